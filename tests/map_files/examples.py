"""One small file of each kind."""

import json

from tests.sight.maps import tsv, uvtt, watabou

UVTT = uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=[(5, 2, 5, 3)], lights=[(2, 2, 4)])
WATABOU = watabou(
    [(1, -1, 3, 3), (5, -1, 3, 3), (1, 3, 3, 3, True)],
    [(0, 0, 1, 0, 3), (4, 0, 1, 0, 5), (2, 2, 0, 1, 6), (8, 0, 1, 0, 8), (8, 0, -1, 0, 7)],
    notes=[{"text": "A café table.", "ref": "1", "pos": {"x": 6.5, "y": -0.5}}],
    water=[{"x": 1, "y": -1}, {"x": 1, "y": -2}],
    columns=[{"x": 6, "y": 1}],
)
TSV = tsv(". . . . . .", ". F F DSL F .", ". F F . DPT .", ". DB . . SD .", ". SU SUU . SDD .")


def donjon(desc, trap):
    """A room, a door east of it and a corridor, padded by a bleed of 1."""
    room, corridor, trapped = 2 | 1 << 6, 4, 4 | 1 << 19
    door = {"row": 0, "col": 2, "type": "trapped", "desc": desc, "trap": trap}
    file = {
        "cell_bit": {"room": 2, "corridor": 4, "room_id": 65472, "trapped": 1 << 19},
        "cells": [[0] * 7, [0, room, room, trapped, corridor, corridor, 0], [0, room, room, 0, 0, 0, 0]],
        "settings": {"name": "The Cellar", "bleed": 1, "n_cols": 99},
        "rooms": [None, {"id": "1", "doors": {"east": [door]}, "contents": {"detail": {"trap": [trap]}}}],
        "stairs": [{"row": 0, "col": 4, "dir": "west", "key": "up"}],
        "corridor_features": {
            "a": {"detail": trap, "marks": [{"row": 1, "col": 4}]},
            "b": {"detail": "It smells of smoke", "marks": [{"row": 1, "col": 5}]},
        },
        "wandering_monsters": {"1": "4 x Goblin (cr 1/4); hungry", "2": "Ogre (cr 2) and 2 x Wolf; lost"},
    }
    return json.dumps(file).encode()


DONJON_5E = donjon(
    "Trapped and Locked Oak Door (DC 25 to open, DC 30 to break)", "Darts: DC 15 to find, DC 20 to disable"
)
DONJON_3E = donjon(
    "Trapped and Locked Oak Door (Open Lock DC 25, break DC 30)", "Darts: Search DC 15; Disable Device DC 20"
)
EXAMPLES = {"uvtt": UVTT, "watabou": WATABOU, "donjon": DONJON_5E, "tsv": TSV}
