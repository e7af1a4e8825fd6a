"""What the odds tests share."""

from msgspec.structs import replace

from tenfoot import Party
from tests.playing import FOUR, bundled, place

SHRINE = bundled("orc-shrine")
PARTY = Party(FOUR)
SPEED_30 = Party(tuple(replace(character, speed=30) for character in FOUR))
RUNAWAY = place("""
steps: [{pool: d6, min_dice: 1, per_hit: {roll: 1d6, 1-3: {threat: +1}, 4-5: {patrol: ghouls}, 6: Bones.}}]
patrols: {ghouls: {creature: ghoul, number: 1d4}}
""")


def figures(odds):
    return odds.mean_threat, odds.patrol_chance, odds.mean_patrols, odds.mean_creatures


def two_sixes(dice):
    """The chance of two or more."""
    return 1 - (5 / 6) ** dice - dice / 6 * (5 / 6) ** (dice - 1)
