"""Exits, occupants, treasure, traps and sizes: filled in where plain, and offered where a guess."""

import msgspec
import pytest

from tenfoot.files.importing import Check, accept, as_written, import_text, location_yaml, updated_yaml
from tenfoot.model.contents import Exit, PatrolKind
from tests.importing.adventures import markdown

OTHERS = "\n\n## 2. Cloister\n\n## 3. The Kitchen\n\n## 4. Crypt\n"


def read(body, heading="Hall"):
    return import_text(f"## 1. {heading}\n\n{body}{OTHERS}")


def hall(body, heading="Hall"):
    return read(body, heading).location.rooms[0]


@pytest.mark.parametrize(
    ("body", "exits"),
    [
        ("Exits: 2, 3 and 4", [Exit("2"), Exit("3"), Exit("4")]),
        ("Exits: Cloister, Crypt", [Exit("2"), Exit("4")]),
        (
            "**Exits:** N to 2 (60 ft); SE to 3 (locked, DC 15)",
            [Exit("2", 60, "north"), Exit("3", None, "southeast", "locked", dc=15)],
        ),
        (
            "### Exits\n- West: secret door (DC 14) to room 4\n- East → 2",
            [Exit("4", None, "west", "secret", dc=14), Exit("2", None, "east")],
        ),
        (
            "A door leads east to the cloister (50'), and a stuck door (DC 12) south to the kitchen (30').",
            [Exit("2", 50, "east", "shut"), Exit("3", 30, "south", "stuck", dc=12)],
        ),
        ("Arches lead to 2, 3 and 4.", [Exit("2"), Exit("3"), Exit("4")]),
        ("Steps go down to area 4.", [Exit("4", direction="down")]),
        ("Stairs descend 20' to Room 4.", [Exit("4", 20, "down")]),
        ("A trapdoor opens on the Crypt.", [Exit("4", door="shut")]),
        ("The north door to [[#2. Cloister]] is stuck (DC 12).", [Exit("2", None, "north", "stuck", dc=12)]),
        (
            "There are doors to the east (area 3) and west (area 4). The west door is locked (DC 14).",
            [Exit("3", None, "east", "shut"), Exit("4", None, "west", "locked", dc=14)],
        ),
        ("A 10-foot-wide tunnel runs 80 feet to **3**.", [Exit("3", 80)]),
        ("A one-way chute drops to [[#Crypt]].", [Exit("4", one_way=True)]),
        (
            "A secret door leads to area 4. A DC 16 Perception check finds it.",
            [Exit("4", door="secret", dc=16)],
        ),
        ("The door takes 1 to 3 rounds to open, and up to 4 people can push.", []),
        ("The key to area 3 hangs by the door.", []),
        ("Noise at the door brings the cook from area 3.", []),
        ("Stairs go down to level 2.", []),
    ],
)
def test_exits(body, exits):
    assert list(hall(body).exits) == exits


def test_a_secret_door_is_secret_from_both_sides():
    rooms = import_text(
        "## 1. Hall\nA secret door (DC 15) leads to area 2.\n## 2. Nook\nExits: 1"
    ).location.rooms
    assert rooms[1].exits == (Exit("1", door="secret", dc=15),)


def test_the_party_can_go_anywhere_unless_exits_join_every_room():
    assert not import_text(markdown()).location.go_anywhere
    assert import_text(markdown().replace("opens to area 5", "opens")).location.go_anywhere
    assert read("Exits: 2, 3, 4, 9").location.go_anywhere


@pytest.mark.parametrize(("rooms", "stays"), [("[{number: 1}]", False), ("{1: {exits: [2]}, 2: Loft}", True)])
def test_a_blank_key_takes_its_exits_from_the_first_paste(rooms, stays):
    source = f"name: Mill\ngo_anywhere: true\nrooms: {rooms}\n".encode()
    location = import_text(markdown(), into=as_written(source)).location
    assert as_written(updated_yaml(source, location).encode()).go_anywhere == stays


@pytest.mark.parametrize(
    ("body", "occupants"),
    [
        (
            "2d4 giant rats (AC 12, 7 hp) nest here.",
            [PatrolKind("giant rat", number="2d4", stats="AC 12, 7 hp")],
        ),
        ("Monsters: an ogre and 3 goblins", [PatrolKind("ogre"), PatrolKind("goblin", number="3")]),
        ("Two ghouls are asleep on the altar.", [PatrolKind("ghoul", number="2", attitude="asleep")]),
        (
            "Four salt monks pray here.\n\nSalt Monk: AC 13, HP 16",
            [PatrolKind("salt monk", number="4", stats="AC 13, HP 16")],
        ),
        ("Skeletons (4): AC 13, hp 13", [PatrolKind("skeleton", number="4", stats="AC 13, hp 13")]),
        ("Four pillars hold the roof. Statues of two knights flank three dead orcs.", []),
        ("The oak door (AC 15, 18 hp) is shut. A chest (AC 15, 10 hp) stands by it.", []),
        ("- **Zombie** (x2) AC 8, HP 22", [PatrolKind("zombie", number="2", stats="AC 8, HP 22")]),
        ("Monsters: none", []),
        ("Dust. Loot: 3 gp. Two orcs stand guard.", [PatrolKind("orc", number="2")]),
        ("The King (AC 15) sits here, asleep.", [PatrolKind("The King", stats="AC 15", attitude="asleep")]),
        ("2 ghouls (AC 12) are asleep.", [PatrolKind("ghoul", number="2", stats="AC 12", attitude="asleep")]),
        ("2 ghouls (AC 12) never sleep.", [PatrolKind("ghoul", number="2", stats="AC 12")]),
        ("If the bell rings, three wights arrive.", []),
    ],
)
def test_occupants(body, occupants):
    assert list(hall(body).occupants) == occupants


def test_stats_come_from_the_appendix():
    text = (
        "## 1. Hall\nTwo bog hounds lie here.\n# Appendix\n### Bog Hound\n**Armor Class** 13\n"
        "\n**Hit Points** 19 (3d8+6)"
    )
    assert import_text(text).location.rooms[0].occupants[0].stats == "AC 13, 19 hp"


@pytest.mark.parametrize(
    ("body", "treasure"),
    [
        ("Treasure: A jade comb (cursed). It whispers.", [("A jade comb", None)]),
        (
            "### Treasure\n- 120 gp\n- A map, hidden under the bed (DC 13 to find)",
            [("120 gp", None), ("A map", 13)],
        ),
        ("The urn contains 1,200 sp and 40 gp.", [("1,200 sp and 40 gp", None)]),
        (
            "A DC 14 Investigation check reveals a silver ring worth 25 gp.",
            [("A silver ring worth 25 gp", 14)],
        ),
        ("The ferryman charges 5 gp.", []),
        (
            "Treasure: the ledger; a silver inkstand worth 25 gp.",
            [("The ledger", None), ("A silver inkstand worth 25 gp", None)],
        ),
        (
            "Treasure: 30 sp; a ring of warmth (DC 14 to find); and two jade cups (10 gp each)",
            [("30 sp", None), ("A ring of warmth", 14), ("Two jade cups (10 gp each)", None)],
        ),
        ("Treasure: 30 sp; a potion. Both take DC 12 to find.", [("30 sp", 12), ("A potion", 12)]),
        ("Treasure: A comb; a DC 13 check finds it.", [("A comb", 13)]),
        ("Treasure: A comb (a DC 13 check finds it).", [("A comb", 13)]),
        ("Treasure: A ring that the cook wears on her thumb.", [("A ring", None)]),
        ("Treasure: A ruby; a fake worth 1 gp.", [("A ruby", None)]),
        ("Treasure: A crown; a ghost guards the ring.", [("A crown", None)]),
        ("Treasure: None.", []),
    ],
)
def test_treasure(body, treasure):
    assert [(each.name, each.dc) for each in hall(body).treasure] == treasure


@pytest.mark.parametrize(
    ("body", "offered"),
    [
        ("The desk holds 2 torches and a brass key.", ["2 torches and a brass key"]),
        ("Treasure: 30 sp; a stuffed owl.", ["A stuffed owl"]),
        ("Treasure: A comb. Under the bed are 40 gp.", ["40 gp"]),
        ("Treasure: A comb. It is worth 40 gp.", []),
        ("Treasure: A comb; the cook will miss it.", []),
        ("The crate holds 3 giant rats. The chest hides a poison needle (DC 12). The urn holds nothing.", []),
    ],
)
def test_what_may_be_treasure_is_offered(body, offered):
    assert [check.treasure.name for check in read(body).checks if check.treasure] == offered


def test_labels_are_read_in_the_middle_of_a_paragraph():
    found = read(
        "Vats. Monsters: an ogre. Loot: 3 flasks of oil; bone saws (15 gp); 22 sp. "
        "Trap: Loose step. DC 12 to spot. Light: dim. Exits: north to 2 (40 ft)"
    )
    room = found.location.rooms[0]
    assert [each.name for each in room.treasure] == ["3 flasks of oil", "Bone saws (15 gp)", "22 sp"]
    assert [(each.name, each.dc) for each in found.location.hazards.values()] == [("Loose step", 12)]
    assert (room.occupants, room.light, room.exits) == (
        (PatrolKind("ogre"),),
        "dim",
        (Exit("2", 40, "north"),),
    )


def test_things_listed_in_a_locked_chest_are_all_locked_in():
    treasure = hall("Treasure: 40 gp in a locked chest (DC 12); a potion of flying.").treasure
    assert [(each.container, each.lock.dc) for each in treasure] == [("Chest", 12)] * 2


@pytest.mark.parametrize(
    ("things", "supplies"),
    [
        ("2 torches and a brass key", {"torches": 2}),
        ("10 gp, three flasks of oil, and 5 days’ rations", {"oil": 3, "rations": 5}),
        ("A torch", {"torches": 1}),
        ("1d4 torches", {}),
        ("2 torch brackets", {}),
        ("A painting of 3 candles", {}),
    ],
)
def test_supplies_among_treasure_go_into_stock(things, supplies):
    assert hall(f"Treasure: {things}").treasure[0].supplies == supplies


@pytest.mark.parametrize(
    ("opening", "goals"),
    [
        ("**Goal:** Bring back the ledger. The reeve pays well.", ["Bring back the ledger"]),
        ("Objective - free the miller", ["Free the miller"]),
        ("## Goals\n\n- Find Tam\n- Ring the bell\n\nIt is raining.", ["Find Tam", "Ring the bell"]),
        ("## The quest\n\nFind Tam.\n\nIt is raining.", ["Find Tam"]),
        ("The lich’s goal: wake the god.\n\nGoals are for the players to set.", []),
    ],
)
def test_a_goal_is_offered_once_and_reaches_players_only_when_accepted(opening, goals):
    text = f"# Mill\n\n{opening}{OTHERS}"
    found = import_text(text)
    location = found.location
    assert not location.goals
    for check in found.checks * 2:
        location = accept(location, check)
    saved = as_written(updated_yaml(location_yaml(found.location).encode(), location).encode())
    assert [goal.name for goal in saved.goals] == goals
    assert not any(check.goal for check in import_text(text, into=found.location).checks)


@pytest.mark.parametrize(
    ("body", "traps"),
    [
        (
            "Trap: Scything blade. Spot DC 13, disarm DC 15, DC 12 Dex save.",
            [("Scything blade", 13, 15, 12, "path")],
        ),
        (
            "A pit trap lies inside. A DC 14 Wisdom (Perception) check spots it.",
            [("Pit trap", 14, None, None, "path")],
        ),
        ("The chest has a poison needle (DC 15 to find).", [("Poison needle", 15, None, None, "lid")]),
        ("**Dart Trap.** DC 12 to notice.", [("Dart Trap", 12, None, None, "path")]),
        ("There is no trap here. A trap door (DC 10) is in the floor.", []),
    ],
)
def test_traps(body, traps):
    hazards = read(body).location.hazards.values()
    assert [(each.name, each.dc, each.disable_dc, each.avoid_dc, each.on) for each in hazards] == traps
    assert all(each.where == "1" and not each.say for each in hazards)


@pytest.mark.parametrize(
    ("heading", "body", "size"),
    [
        ("Hall (30' x 40')", "", (30, 40)),
        ("Hall", "Size: 25x60", (25, 60)),
        ("Hall", "This 20-foot-square room is bare.", (20, 20)),
        ("Hall", "The chamber is 15 ft by 35 ft.", (15, 35)),
        ("Hall", "A 10 x 10 rug lies here.", ()),
    ],
)
def test_sizes(heading, body, size):
    assert (hall(body, heading).name, hall(body, heading).size) == ("Hall", size)


def test_a_heading_is_repeated_in_the_note_only_if_it_says_more_than_its_size():
    assert hall("Dust.", "Hall (30 x 40 ft)").note == "Dust."
    assert hall("Dust.", "Hall (30 ft wide by 40)").note == "Hall (30 ft wide by 40)\n\nDust."


def test_a_guess_changes_nothing_until_it_is_accepted():
    found = read(
        "If the lever is pulled, a door opens to area 4.\n\nSix stirges might roost here.\n\n"
        "Beware the net trap.\n\nHer purse has 9 gp."
    )
    before = found.location.rooms[0]
    assert not (before.exits or before.occupants or before.treasure or found.location.hazards)
    location = found.location
    for check in msgspec.json.decode(msgspec.json.encode(found.checks * 2), type=list[Check]):
        location = accept(location, check)
    after = location.rooms[0]
    assert ([way.to for way in after.exits], [each.name for each in after.treasure]) == (["4"], ["9 gp"])
    assert after.occupants == (PatrolKind("stirge", number="6"),)
    assert [each.name for each in location.hazards.values()] == ["Net trap"]


def test_a_name_with_stats_is_offered_wherever_it_stands():
    [check] = read("GM: The Eel Mother (AC 15, HP 60) sleeps here.").checks
    assert (check.occupant.creature, check.occupant.stats) == ("The Eel Mother", "AC 15, HP 60")
    assert not read("Beyond is the Iron Door (AC 19, HP 40).").checks


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_needle_in_a_strongboxs_lock_is_not_on_the_rooms_door(gap):
    [needle] = read(
        f"A strongbox stands here.{gap}Trap: poison needle in the lock, DC 13."
    ).location.hazards.values()
    assert (needle.name, needle.on) == ("Poison needle", "lid")


@pytest.mark.parametrize("body", ["A jade comb. Worth 150 gp.", "### A jade comb\n- Old.\n- Worth 150 gp."])
def test_a_worth_in_a_sentence_of_its_own_is_that_of_the_thing_before(body):
    [check] = read(body).checks
    assert check.treasure.name == "A jade comb, worth 150 gp"


@pytest.mark.parametrize("label", ["", "Treasure: "])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The eggs are worth 1000gp each.", "The eggs, worth 1000gp each"),
        ("Each egg is worth 1000 gp.", "Each egg, worth 1000 gp"),
        ("The eggs were worth 10 gp.", "The eggs, worth 10 gp"),
        ("If sold, the pelts would be worth about 40 gp.", "The pelts, worth about 40 gp"),
        ("The pearls, which are easily worth 90 gp, are loose.", "The pearls, worth 90 gp"),
        ("The goblin carries jewels worth 50 gp.", "Jewels worth 50 gp"),
        ("The chief wears a gold torc worth 50 gp.", "A gold torc worth 50 gp"),
        ("There is jewellery worth 200 gp.", "Jewellery worth 200 gp"),
        ("A ruby sits in the idol’s eye and is worth 500 gp.", "A ruby, worth 500 gp"),
        ("A silver bell (worth 5 gp).", "A silver bell (worth 5 gp)"),
    ],
)
def test_a_treasure_is_named_as_a_thing_and_not_by_its_sentence(label, text, name):
    found = read(label + text)
    offered = [check.treasure for check in found.checks if check.treasure]
    assert [each.name for each in (*found.location.rooms[0].treasure, *offered)] == [name]


def test_a_treasure_that_is_called_it_takes_its_name_from_the_sentence_before():
    [check] = read("A jade comb lies on the table. It is worth 150 gp.").checks
    assert check.offer == "Add A jade comb, worth 150 gp"


@pytest.mark.parametrize(
    ("body", "here"),
    [
        ("Two goblins guard the door.", [("2", "goblin")]),
        ("An ogre guards the door.", [("1", "ogre")]),
        ("Three chaos cultists pray.", [("3", "chaos cultist")]),
        ("Stone guardian (2): Init +0; Atk beak +3; AC 16; hp 11 each.", [("2", "stone guardian")]),
        (
            "### Vat Thing\n*Large ooze, unaligned*\n\n**Armor Class** 8\n\n**Hit Points** 30",
            [("1", "Vat Thing")],
        ),
    ],
)
def test_a_creature_is_named_once_and_without_what_it_does(body, here):
    assert [(kind.number, kind.creature) for kind in hall(body).occupants] == here


def test_a_creature_of_the_wandering_table_is_known_in_a_room():
    table = "## Wandering monsters (d2)\n\n1. 1d4 wax bees\n2. Humming\n\n"
    rooms = import_text(f"{table}## 1. Hall\n\nTwo wax bees doze on four pillars.{OTHERS}").location.rooms
    assert [(kind.number, kind.creature) for kind in rooms[0].occupants] == [("2", "wax bee")]
