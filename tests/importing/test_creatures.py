import pytest

from tenfoot.files.creatures import creatures_in, patrol_kind


@pytest.mark.parametrize(
    ("line", "creature", "number", "stats", "note"),
    [
        ("2d4 giant rats (AC 12, 7 hp)", "giant rat", "2d4", "AC 12, 7 hp", ""),
        ("1d6 Goblins arguing over a boot", "goblin", "1d6", "", "arguing over a boot"),
        ("4 x Goblin (cr 1/4, mm 166) and 1 x Wolf", "goblin", "4", "cr 1/4, mm 166", "and 1 x Wolf"),
        ("Three wolves", "wolf", "3", "", ""),
        ("Skeletons (1d4+1)", "skeleton", "1d4+1", "", ""),
        ("Zombie x3", "zombie", "3", "", ""),
        ("2-8 lizardmen", "lizardman", "2d4", "", ""),
        ("2-5 harpies", "harpy", "1d4+1", "", ""),
        ("A gelatinous cube", "gelatinous cube", "1", "", ""),
        ("An ogre sleeps here.", "ogre", "1", "", "sleeps here"),
        ("2 swarms of bats", "swarm of bats", "2", "", ""),
        ("Ghoul: AC 6 [13], HD 2 (9hp)", "ghoul", "1", "AC 6 [13], HD 2 (9hp)", ""),
        ("Old Marris (AC 11, 9 hp (2d8))", "Old Marris", "1", "AC 11, 9 hp (2d8)", ""),
        ("???", "???", "1", "", ""),
    ],
)
def test_a_line_becomes_a_patrol(line, creature, number, stats, note):
    kind = patrol_kind(line)
    assert (kind.creature, kind.number, kind.stats, kind.note) == (creature, number, stats, note)


@pytest.mark.parametrize(
    ("line", "creatures"),
    [
        ("An ogre and 1d6 goblins, arguing", ["ogre", "goblin"]),
        ("1d4 mud sprites", ["mud sprite"]),
        ("A cold wind blows out the torches", []),
        ("2d6 gp in a boot", []),
        ("1d4 torches go out", []),
        ("Goblin graffiti", []),
        ("Nothing", []),
    ],
)
def test_only_a_line_that_plainly_names_creatures_gives_any(line, creatures):
    assert [kind.creature for kind in creatures_in(line)] == creatures
