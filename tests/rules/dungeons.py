"""Keyed dungeons for the tests."""

from msgspec.structs import replace

from tenfoot import commands as c
from tenfoot.model.contents import Exit, Room
from tests.playing import FOUR, place, play, start

BARROW = """
goals: [{name: Rob the barrow, steps: [Find the hall, Lift the ring, Get out]}]
rooms:
  - number: 1
    name: False tomb
    known_as: A low chamber
    say: Roots hang through the roof.
    note: The slab is a decoy.
    goal: Get out
    exits:
      - {to: 2, feet: 60, direction: north}
      - {to: 3, feet: 20, door: secret, dc: 14}
      - {to: 4, door: locked, dc: 12, name: Iron gate}
  - number: 2
    name: Hall
    say: Benches line the walls.
    goal: Find the hall
    size: 40x20
    treasure:
      - {name: Silver ring, dc: 12, goal: Lift the ring, threat: +2}
      - {name: A bundle, supplies: {torches: 3}}
    exits: [{to: 5}]
  - {number: 3, name: Crawlway, exits: [{to: 5, feet: 10}]}
  - number: 4
    name: Vault
    light: dim
    treasure:
      - {name: Idol, plain_sight: true}
      - {name: 30 gp, container: Oak chest, lock: {dc: 10}, trap: {name: Needle, dc: 15}}
  - number: 5
    name: Lair
    occupants: [{creature: ghoul, number: 2, stats: "AC 12, 22 hp"}]
    exits: [{to: 6}]
  - {number: 6, name: Spike Trap}
hazards:
  Pit: {where: 6, dc: 12}
"""

TABLES = """
steps: [{patrol: orcs}]
patrols: {orcs: {creature: orc}, rats: {creature: rat, number: 4}}
tables:
  wandering: {roll: 1d2, 1: {patrol: rats}, 2: {note: Only the wind.}}
  reaction: {roll: 1d2, 1: {note: They attack.}, 2: {note: They beg.}}
  Odd smells: {roll: 1d2, 1-2: {note: Tar.}}
"""


def barrow(text=BARROW, characters=FOUR, torch=True, **options):
    game = start(place(text, "The Barrow"), characters, **options)
    play(game, *[c.Light("Brann")] * torch)
    return game


def go(to, moves=5, **more):
    return c.Turn(to=str(to), moves=moves, **more)


def two_levels(upper_text=BARROW, lower_text="", stairs_from=2):
    """The barrow, with stairs that only it lists, down to the second room of a crypt."""
    crypt = "rooms: [{number: 1, name: Well, exits: [{to: 2}]}, {number: 2, name: Landing}]\n"
    upper, lower = place(upper_text, "The Barrow"), place(lower_text + crypt, "The Crypt")
    stairs = Exit("2", 40, location=lower.key)
    rooms = tuple(
        replace(room, exits=(*room.exits, stairs)) if room.number == str(stairs_from) else room
        for room in upper.rooms or (Room(str(stairs_from)),)
    )
    return replace(upper, rooms=rooms, linked={lower.key: lower})
