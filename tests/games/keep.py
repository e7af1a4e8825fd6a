"""A small dungeon to try each game in."""

from tenfoot import Character
from tenfoot import commands as c
from tests.playing import faces, place, play, start

FENN = Character("Fenn", chances={"listen": "2 in 6", "open_locks": "15%", "remove_traps": "10%"})
HULDA = Character("Hulda", chances={"search": "2 in 6", "force_door": "3 in 6"})
PIP = Character("Pip")

KEEP = """
patrols: {rats: {creature: rat, number: 4}}
rooms:
  - number: 1
    size: 10x10
    exits:
      - {to: 2, door: stuck, dc: 20}
      - {to: 3, door: locked, dc: 13}
      - {to: 4, door: secret, dc: 25}
      - {to: 5, feet: 100}
      - {to: 6}
  - {number: 2, occupants: [{creature: goblin, number: 4, stats: "AC 6, ML 8"}]}
  - {number: 3}
  - {number: 4}
  - {number: 5, exits: [{to: 7, feet: 260}]}
  - {number: 6, size: 10x10}
  - {number: 7}
hazards:
  Pit: {where: 6, dc: 13, threat: +2}
"""


def keep(game, characters=(FENN, HULDA, PIP), *, more="", lit=False, safe=True, **options):
    """On real dice. While it is `safe`, nothing wanders."""
    expedition = start(place(f"game: {game}\n{more}{KEEP}"), characters, **options)
    play(expedition, c.SetSafe(safe), *[c.Light(characters[0].name)] * lit)
    return expedition


def rounds_with_a_check(game, rounds):
    """Which of the next so many open with a d6, when it never brings anyone."""
    asked = []
    for _ in range(rounds):
        if (view := play(game, c.Turn())).pending:
            assert view.pending.expression == "1d6"
            asked.append(view.clock.round)
            assert not play(game, faces(2)).patrols
    return asked
