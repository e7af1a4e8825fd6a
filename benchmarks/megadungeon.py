"""A dungeon of 30 linked levels as a DM would write it, and a party that has been through some of it."""

import json

import yaml

from tenfoot import commands

LEVELS, ROWS, COLUMNS = 30, 10, 20
ROOMS = ROWS * COLUMNS
WORDS = "Water drips from a cracked vault onto heaps of rotten sacking. " * 4


def _room(level, number):
    exits = [{"to": number + 1, "direction": "east"}] * (number < ROOMS)
    exits += [{"to": number + COLUMNS, "feet": 60, "door": "shut"}] * (number % 5 == 0 and number <= 180)
    exits += [{"to": 1, "location": f"level-{level + 1}.yaml"}] * (number == 70 and level < LEVELS)
    room = {"number": number, "name": f"Vault {level}.{number}", "say": WORDS, "note": WORDS, "exits": exits}
    if number % 3 == 2:
        room["occupants"] = [{"creature": "ghoul", "number": "1d4", "stats": "AC 12, 22 hp"}]
    if number % 2 == 0:
        room["treasure"] = [
            {"name": f"{number} gp", "plain_sight": True},
            {"name": "Silver ring", "in": "Chest", "locked": 15},
        ]
    if number % 6 == 4:
        room["traps"] = [{"name": "Pit", "dc": 12}]
    return room


def _plan():
    """In donjon's format: rows of rooms, each row on a corridor."""
    cells = [[4] + [0] * 5 * COLUMNS for _ in range(6 * ROWS)]
    for n in range(ROOMS):
        row, column = 6 * (n // COLUMNS), 2 + 5 * (n % COLUMNS)
        for line in cells[row : row + 4]:
            line[column : column + 4] = [2 | (n + 1) << 6] * 4
        cells[row + 4][column], cells[row + 5] = 4, [4] * (1 + 5 * COLUMNS)
    bits = {"room": 2, "corridor": 4, "room_id": 65472}
    return {"cell_bit": bits, "cells": cells, "rooms": [None, *({"id": n + 1} for n in range(ROOMS))]}


def written(folder, mapped):
    """The first level's file."""
    folder.mkdir()
    (folder / "plan.json").write_text(json.dumps(_plan()))
    for level in range(1, LEVELS + 1):
        file = {"name": f"Level {level}", "procedure": "orc-shrine", "pacing": "full-session"}
        file |= {"map": "plan.json"} if mapped else {}
        file["rooms"] = [_room(level, number) for number in range(1, ROOMS + 1)]
        (folder / f"level-{level}.yaml").write_text(yaml.dump(file, Dumper=yaml.CDumper, sort_keys=False))
    return folder / "level-1.yaml"


def explore(game, levels, rooms):
    """Walk through the first rooms of each level, taking what lies about, and stop in the last of them."""
    game.do(commands.Light("Brann", endless=True))
    for level in range(1, levels + 1):
        if level > 1:
            game.do(commands.Enter(f"level-{level}"))
        for number in range(2, rooms + 1):
            walk_to(game, str(number))
            if number % 2 == 0:
                game.do(commands.Take())


def walk_to(game, number):
    for _ in range(50):
        game.do(commands.Turn(to=number, moves=3))
        game.do(commands.SetThreat(0))
        status = game.status()
        if status.patrols:
            game.do(commands.DismissPatrol("all"))
        if any(card.groups and card.number == number for card in status.rooms):
            return
    raise RuntimeError(f"The party did not reach room {number}.")
