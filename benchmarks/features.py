"""Rooms, levels, the road, prep and the papers through each interface, at the usual size and ten times it.

The usual size is two levels of 20 rooms after 100 rounds, and a road of 6 places. Each figure is the best of
three, in milliseconds. The command line's is processor time, and includes starting Python.
"""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import yaml

import tenfoot
from benchmarks.commands import TENFOOT, process, served, timed
from benchmarks.megadungeon import WORDS, walk_to
from tenfoot import Expedition, load_location, load_party, posting
from tenfoot import commands as c
from tenfoot.cli.play import split
from tenfoot.files import finding, packing
from tenfoot.files.importing import import_text, location_yaml
from tenfoot.files.named import File
from tenfoot.views.reference_rooms import game_sheets
from tenfoot.views.sheets import dungeon_page
from tests.importing.adventures import large

PARTY = load_party("sample")


def written(name, **file):
    path = finding.kept("location").folder / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump({"name": name, **file}, sort_keys=False))
    return path


def dungeon(rooms):
    def room(number):
        return {
            **{"number": number, "name": f"Vault {number}", "say": WORDS, "note": WORDS},
            "exits": [{"to": other} for other in (number + 1, number + 5) if other <= rooms],
            "occupants": [{"creature": "ghoul", "number": "1d4"}] * (number % 3 == 0),
            "treasure": [{"name": f"{number} gp", "plain_sight": True}],
        }

    level = {"procedure": "orc-shrine", "pacing": "full-session"}
    level["tables"] = {"finds": {"roll": f"1d{rooms}", **{n + 1: f"Find {n}." for n in range(rooms)}}}
    keys = [[room(n + 1) for n in range(rooms)] for _ in range(2)]
    keys[0][0]["exits"].append({"to": 1, "location": f"lower-{rooms}.yaml"})
    written(f"lower-{rooms}", **level, rooms=keys[1])
    return written(f"upper-{rooms}", **level, rooms=keys[0])


def road(places):
    stops = [{"number": n, "say": WORDS, "exits": [{"to": n + 1, "miles": 30}]} for n in range(1, places)]
    return written(f"road-{places}", procedure="overland-trek", rooms=[*stops, {"number": places}])


def delving(path, file, rooms, rounds, game=None):
    with Expedition.new(load_location(file, game=game), PARTY, seed=1) as played:
        played.do_all([c.Light("Brann", endless=True), c.SetSafe(True)])
        for number in () if game else (*range(2, rooms // 2), 1):
            walk_to(played, str(number))
        while played.game.site.rounds < rounds:
            played.do(c.Turn())
        played.do(c.SetSafe(False))
        played.save.copy_to(path)
    return path


def in_play(game, client, features):
    def line(words):
        command = [*TENFOOT, "--save", str(game.save.path)]
        return lambda: process([*command, *split(words.replace("NEW", os.urandom(4).hex()))])

    def ask(path, body=None):
        return lambda: timed(
            lambda: client.request("POST" if body else "GET", path, json=body).raise_for_status()
        )

    def best(way):
        start, times = game.save.head.id, []
        for _ in range(3):
            times.append(way())
            game.refresh()
            while game.save.head.id != start:
                game.undo()
        return 1000 * min(times)

    for name, (call, words, *request) in features.items():
        if isinstance(call, c.Command):
            call, request = partial(game.do, call), ["/api/commands?view=play", msgspec.to_builtins(call)]
        yield (
            name,
            [
                way and best(way)
                for way in (call and partial(timed, call), words and line(words), ask(*request))
            ],
        )


def in_the_dungeon(folder, scale):
    rooms = 20 * scale
    file, text = dungeon(rooms), folder / f"{rooms}.md"
    text.write_text(large(rooms))
    source, location = {"origin": "kept", "name": file.stem}, load_location(file)
    path = delving(folder / f"{rooms}.tenfoot", file, rooms, 100 * scale)
    with Expedition.open(path) as game, served(path) as (_, client):
        opened = client.post("/api/prep/open", json={"kind": "location", "source": source}).json()["file"]
        edit = {"do": "set", "keys": ["rooms", 1, "name"], "value": "Crypt"}
        sample, far = {"origin": "bundled", "name": "sample"}, str(rooms)
        yield from in_play(
            game,
            client,
            {
                "The next room": (c.Turn(to="2"), "go 2"),
                "Heading for the last room": (c.Turn(to=far), f"go {far}"),
                "Staging that": (None, None, "/api/play/orders", {"change": {"type": "go", "to": far}}),
                "Its odds, and each way out": (None, None, "/api/play/prospects"),
                "Changing level": (c.Turn(to=f"lower-{rooms}", moves=3), f"go lower-{rooms} --moves 3"),
                "Taking treasure": (c.Take(), "take"),
                "Writing in a room": (c.WriteRoom(note="Hm"), "room --note Hm"),
                "A named table": (c.RollTable("finds"), "table finds"),
                "A week in town": (c.Away(7 * 86400), "away 7 days"),
                "Every room’s card": (game.rooms, "room --all", "/api/rooms"),
                "A recap": (partial(posting.draft, game), "post --preview", "/api/post", {"preview": True}),
                "The journal": (partial(posting.journal, game), "journal", "/api/journal"),
                "The printed dungeon": (
                    lambda: dungeon_page(game_sheets(game.game)),
                    "print",
                    "/print/location",
                ),
                "The cost of exploring": (
                    partial(tenfoot.explore, location, PARTY),
                    f"odds --location {file.stem} --party sample --explore",
                    *("/api/explore", {"location": source, "party": sample}),
                ),
                "Importing text": (
                    lambda: location_yaml(import_text(text.read_text()).location),
                    f"import {text} --out {folder}/NEW.yaml",
                    *("/api/prep/paste", {"text": text.read_text()}),
                ),
                "Opening a location": (
                    partial(load_location, file),
                    f"check {file}",
                    *("/api/prep/open", {"kind": "location", "source": source}),
                ),
                "An edit in prep": (None, None, "/api/prep/edit", {"file": opened, "edits": [edit]}),
                "Packing it": (
                    partial(packing.pack, File.at(file)),
                    None,
                    f"/api/packed?origin=kept&name={file.stem}",
                ),
            },
        )
    for name in ("bx", "shadowdark"):
        path = delving(folder / f"{name}-{rooms}.tenfoot", file, rooms, 100 * scale, name)
        with Expedition.open(path) as game, served(path) as (_, client):
            yield from in_play(game, client, {f"The next room under {name}": (c.Turn(to="2"), "go 2")})


def on_the_road(folder, scale):
    path = folder / f"road-{scale}.tenfoot"
    with Expedition.new(load_location(road(6 * scale)), PARTY, path, seed=1) as game:
        game.do(c.SetSafe(True))
        with served(path) as (_, client):
            yield from in_play(game, client, {"A day’s travel": (c.Travel(), "travel")})
            game.do(c.Travel())
            yield from in_play(game, client, {"A night’s camp": (c.Camp(), "camp")})


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"TENFOOT_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        usual, tenfold = (
            {**dict(in_the_dungeon(folder, n)), **dict(on_the_road(folder, n))} for n in (1, 10)
        )
    print(f"{'Usual, and ten times it (ms)':32}{'library':>16}{'command line':>16}{'HTTP':>16}")
    for feature, times in usual.items():
        pairs = (
            f"{one:.0f}, {ten:.0f}" if one else "" for one, ten in zip(times, tenfold[feature], strict=True)
        )
        print(f"{feature:32}" + "".join(f"{pair:>16}" for pair in pairs))


if __name__ == "__main__":
    main()
