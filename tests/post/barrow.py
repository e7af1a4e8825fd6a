"""A dungeon of two levels, and an evening in it. Every word that players must not get begins with Z."""

from tenfoot import Do, Expedition, load_location, load_party
from tenfoot import commands as c

UPPER = """
name: The Barrow
procedure: orc-shrine
tables:
  rumours: {roll: 1d2, rows: {1: {note: Zking sleeps}, 2: {note: Zqueen walks}}}
rooms:
  - number: 1
    name: Zfalse tomb
    known_as: A low chamber
    say: Roots hang through the roof.
    note: Zslab is a decoy.
    exits:
      - {to: 2, feet: 60, direction: north}
      - {to: 3, feet: 20, door: secret, dc: 29}
  - number: 2
    name: Zhall
    known_as: A long hall
    say: Something small is snoring.
    size: 20x10
    occupants: [{creature: goblin, name: Znik, attitude: asleep, stats: "ZAC 12, 7 hp"}]
    treasure:
      - {name: A bundle, supplies: {torches: 3}, note: Zcursed}
      - {name: Zring, dc: 30}
    exits: [{to: 1, location: lower.yaml, direction: down}]
  - {number: 3, name: Zcrawlway, say: Zbones lie here.}
hazards:
  Blade: {where: 2, dc: 1, note: Z2d6 slashing.}
"""
LOWER = """
name: The Crypt
words: {round: turn}
rooms:
  - {number: 1, name: Zlanding, say: Water drips.}
  - {number: 2, name: Zvault, occupants: [{creature: wight, number: 2, stats: Zdrain}], exits: [{to: 1}]}
"""


def load(folder, upper=UPPER, lower=LOWER):
    (folder / "lower.yaml").write_text(lower, encoding="utf-8")
    (folder / "barrow.yaml").write_text(upper, encoding="utf-8")
    return load_location(folder / "barrow.yaml")


def evening(location, path=None):
    """They walk to the hall, search it, take a bundle, go down, and spend two days in town."""
    game = Expedition.new(location, load_party("sample"), path, seed=3)
    for command in (c.Light("Brann"), c.SetSafe(True), *[c.Turn(to="2", moves=1, scout=("Wren",))] * 3):
        game.do(command)
    while game.status().room != "2":
        game.do(c.Turn(to="2", moves=1))
    game.do(c.Turn(do=(Do("Odo", "search-room"),)))
    while game.status().jobs:
        game.do(c.Turn())
    for command in (c.Take(), c.Turn(to="The Crypt", moves=3), c.Turn(), c.Away(2 * 86400), c.Turn()):
        game.do(command)
    return game
