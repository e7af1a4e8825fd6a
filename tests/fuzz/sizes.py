"""Each makes input with so many of one thing, reads it, and counts how many came through."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.files import read_location, read_party
from tenfoot.files.importing import import_text


def _played(location):
    Expedition.new(location, load_party("sample"), seed=1).do(commands.Turn(then_threat=True))
    return location


def _file(**keys):
    return _played(read_location(json.dumps({"name": "Deep", **keys}).encode()))


def _row_of_rooms(count):
    return {n: {"exits": [n + 1] if n < count else []} for n in range(1, count + 1)}


def _linked(sizes):
    with TemporaryDirectory() as folder:
        for n, size in enumerate(sizes):
            level = {"name": f"Level {n}", "rooms": _row_of_rooms(size)}
            level["rooms"][size]["exits"] = [{"to": 1, "location": f"{(n + 1) % len(sizes)}.yaml"}]
            Path(folder, f"{n}.yaml").write_text(json.dumps(level))
        game = Expedition.new(load_location(Path(folder, "0.yaml")), load_party("sample"))
    return list(game.game.setting.locations.values())


def rooms(count):
    return len(_file(rooms=_row_of_rooms(count)).rooms)


def levels(count):
    return len(_linked([2] * count))


def rooms_on_levels(count):
    return sum(len(level.rooms) for level in _linked([2000] * 9 + [count - 18_000]))


def exits(count):
    hub = {1: {"exits": list(range(2, count + 2))}}
    return len(_file(rooms=_row_of_rooms(count + 1) | hub).rooms[0].exits)


def occupants(count):
    return len(_file(rooms={1: {"occupants": ["2 rats"] * count}}).rooms[0].occupants)


def words_said(count):
    return len(_file(rooms={1: {"say": "a" * count}}).rooms[0].say)


def tables(count):
    return len(_file(tables={f"t{n}": {"roll": "1d2", "1-2": "Drip."} for n in range(count)}).tables)


def rows(count):
    table = {"roll": "2d1000", **{n + 2: "Drip." for n in range(count - 1)}, f"{count + 1}+": "Drop."}
    return len(_file(tables={"long": table}).tables["long"].rows)


def rolls_on_other_tables(count):
    chain = {f"t{n}": {"roll": "1d2", "1-2": {"roll_on": f"t{n + 1}"}} for n in range(count)}
    return len(_file(tables=chain | {f"t{count}": {"roll": "1d2", "1-2": "Drip."}}).tables) - 1


def sheet_columns(count):
    sheet = "Name," + "Notes," * (count - 2) + "Speed\nAda," + "x," * (count - 2) + f"{count}\n"
    return int(read_party(sheet.encode(), "party.csv").characters[0].speed)


def text_rooms(count):
    text = "".join(f"## {n % 5000 + 1}{'ab'[n // 5000 % 2]}. Cell\n" for n in range(count))
    return len(_played(import_text(text).location).rooms)


def text_tables(count):
    text = "".join(
        f"## Omens {n}\n\n| d2 | Omen |\n|-|-|\n| 1 | Crows |\n| 2 | Fog |\n\n" for n in range(count)
    )
    return len(_played(import_text(text).location).tables)


def text_in_a_room(count):
    text = f"## 1. Hall\n\n{'a' * 1000}\n\n{'a' * (count - 1002)}\n\n## 2. Cell"
    return len(import_text(text).location.rooms[0].note)


def text_brackets(count):
    return import_text(f"## 1. Hall\n\n{'[' * count}\n\n## 2. Cell").location.rooms[0].note.count("[")


def _map(**parts):
    from tenfoot.files.maps import read_map
    from tests.sight.maps import uvtt

    return read_map(uvtt((1000, 1000), **parts), "big.dd2vtt").map


def _dashes(count):
    return [(n % 500 * 2, n // 500 + 1, n % 500 * 2 + 1, n // 500 + 1) for n in range(count)]


def map_walls(count):
    """The map’s edge is four of them."""
    return len(_map(walls=_dashes(count - 4)).walls)


def map_doors(count):
    return len(_map(walls=[(0, 900, 5, 900)], doors=_dashes(count)).doors)


def picture_width(count):
    from PIL import Image

    from tenfoot.tracing import Sheet
    from tests.tracing.drawing import saved

    return Sheet(saved(Image.new("L", (count, 64), 255), "PNG"), lambda *_: None).size[0]
