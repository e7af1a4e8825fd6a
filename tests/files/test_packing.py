"""A location as one file."""

import json
import random
import struct
import tracemalloc
import zipfile
from io import BytesIO

import pytest
from msgspec.structs import replace

from tenfoot import Refused, load_location
from tenfoot.files import packing, read_location
from tenfoot.files.maps import read_map
from tenfoot.files.named import File
from tests.cli.running import run
from tests.tracing.abbey import keep, red_picture, two_rooms


def zipped(files, how=zipfile.ZIP_DEFLATED):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", how) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def dungeon(tmp_path, home):
    """Two levels in two folders, one with a traced picture, and one with a procedure of the DM's own."""
    keep(tmp_path / "mine" / "upper", two_rooms("door"), "", "{location: ../lower.yaml}")
    (tmp_path / "mine" / "slow.yaml").write_text("name: Slow\nthreat: {name: Dread}\n")
    lower = "# Kept\nname: Lower\nProcedure: slow\n"
    lower += "rooms: [{number: 1, exits: [{to: 2, Location: upper/abbey}]}]"
    (tmp_path / "mine" / "lower.yaml").write_text(lower)
    return tmp_path / "mine" / "upper" / "abbey.yaml"


def assert_whole(location):
    (lower,) = location.linked.values()
    assert (location.name, lower.name, lower.threat.name) == ("The Abbey", "Lower", "Dread")
    assert location.rooms[1].exits[0].location == lower.key
    assert lower.rooms[0].exits[0].location == location.key
    assert (list(location.map.doors), location.picture.data) == (["door-1"], red_picture())


def test_it_works_wherever_a_location_is_named(dungeon, tmp_path):
    out = tmp_path / "abbey.zip"
    assert run("pack", dungeon, "-o", out).code == 0
    (tmp_path / "mine").rename(tmp_path / "gone")
    assert_whole(load_location(out))
    assert_whole(read_location(out.read_bytes(), "abbey.zip"))
    assert [room["number"] for room in run("check", out, "--json").json["rooms"]] == ["1", "2", "3"]
    assert run("new", "--location", out, "--party", "sample").code == 0
    assert run("status", "--json").json["room"] == "1"
    assert run("map", "export", tmp_path / "a.dd2vtt").code == 0
    assert run("map", "export", tmp_path / "b.dd2vtt", "--of", out).code == 0
    assert (tmp_path / "a.dd2vtt").read_bytes() == (tmp_path / "b.dd2vtt").read_bytes()
    assert len(json.loads((tmp_path / "a.dd2vtt").read_bytes())["portals"]) == 1


def test_importing_twice_overwrites_nothing_and_keeps_each_copys_links(dungeon, tmp_path, home):
    assert run("pack", dungeon, "-o", tmp_path / "abbey.zip").code == 0
    assert run("unpack", tmp_path / "abbey.zip", "--json").json["name"] == "abbey"
    first = files_in(home)
    assert run("unpack", tmp_path / "abbey.zip", "--json").json["name"] == "abbey-2"
    assert first.items() <= files_in(home).items()
    for name in ("abbey", "abbey-2"):
        assert_whole(load_location(name))
    assert load_location("abbey").linked.keys().isdisjoint(load_location("abbey-2").linked)
    assert (home / "locations" / "lower-2.yaml").read_text().startswith("# Kept\n")


@pytest.mark.parametrize("name", ["orc-shrine", "bell-foundry"])
def test_a_bundled_location_packs(name, tmp_path):
    assert run("pack", name, "-o", tmp_path / "out.zip").code == 0
    packed, own = load_location(tmp_path / "out.zip", map=True), load_location(name, map=True)
    assert [replace(room, exits=()) for room in packed.rooms] == [
        replace(room, exits=()) for room in own.rooms
    ]
    assert (packed.map, len(packed.linked)) == (own.map, len(own.linked))


@pytest.mark.parametrize("game", ["bx", "../ours.yaml"])
def test_its_game_goes_with_it(game, tmp_path):
    (tmp_path / "ours.yaml").write_text("lights: {torch: {lasts: 2 hours}}\n")
    (tmp_path / "mine").mkdir()
    (path := tmp_path / "mine" / "a.yaml").write_text(f"name: A\ngame: {game}\n")
    wanted, data = load_location(path).game, packing.pack(File.at(path))
    (tmp_path / "ours.yaml").unlink()
    assert wanted.rules
    assert read_location(data, "a.zip").game == wanted
    assert load_location(packing.unpack(File("a.zip", data=data), tmp_path / "into")).game == wanted


def test_any_map_exports(tmp_path):
    assert run("map", "export", tmp_path / "shrine.dd2vtt", "--of", "orc-shrine").code == 0
    exported = read_map((tmp_path / "shrine.dd2vtt").read_bytes(), "shrine.dd2vtt").map
    assert len(exported.doors) == len(load_location("orc-shrine", map=True).map.doors)
    assert "has no map" in run("map", "export", tmp_path / "none.dd2vtt", "--of", "underclock").err


@pytest.mark.parametrize(
    "line",
    [
        "map: %s",
        "optional_map: %s",
        "procedure: %s",
        "game: %s",
        "rooms: [{number: 1, exits: [{location: %s}]}]",
    ],
)
def test_it_names_nothing_outside_itself(line, dungeon, tmp_path, home):
    target = dungeon.parent / "maps" / "abbey.tracing" if "map" in line else tmp_path / "mine" / "slow.yaml"
    for named in (target, target.relative_to(tmp_path), f"../../{target.relative_to(tmp_path)}"):
        (tmp_path / "out.zip").write_bytes(zipped({"a.yaml": f"name: A\n{line % json.dumps(str(named))}"}))
        with pytest.raises(Refused, match=r"did not come with it|no game"):
            load_location(tmp_path / "out.zip", map=True)
        assert run("unpack", tmp_path / "out.zip").code == 1
    assert not files_in(home)


def test_a_tracing_names_no_picture_outside_its_folder(dungeon):
    tracing = dungeon.parent / "maps" / "abbey.tracing"
    (dungeon.parent / "red.png").write_bytes(red_picture())
    tracing.write_text(tracing.read_text().replace("red.png", "../red.png"))
    with pytest.raises(Refused, match="damaged"):
        load_location(dungeon)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../a.yaml": "name: A"}, "outside its own folder"),
        ({"a.yaml": "name: A", "/b.png": ""}, "outside its own folder"),
        ({"a.yaml": "name: A", "maps\\..\\..\\b.png": ""}, "outside its own folder"),
        ({"C:/a.yaml": "name: A"}, "outside its own folder"),
        ({"notes.txt": "name: A"}, "holds no location"),
        ({f"{n}.yaml": "" for n in range(1001)}, "over 1,000 files"),
        ({"a.yaml": bytes(40_000_000)}, "would unpack to 40 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_archive_is_refused_by_its_cause(files, cause, tmp_path):
    with pytest.raises(Refused, match=cause):
        packing.unpack(File("a.zip", data=zipped(files)), tmp_path / "into")
    assert not files_in(tmp_path)


def test_a_file_that_understates_its_size_is_not_unpacked():
    data = bytearray(zipped({"a.yaml": bytes(60_000_000)}))
    struct.pack_into("<I", data, data.rfind(b"PK\1\2") + 24, 100)
    tracemalloc.start()
    with pytest.raises(Refused, match="damaged"):
        read_location(bytes(data), "a.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.choice([chance.randrange(len(data)), max(0, len(data) - chance.randint(1, 400))])
        data[at : at + chance.choice([1, 1, 1, 4, 90])] = chance.choice(
            [b"\0", b"\xff" * 4, b"9", b"-", b"1"]
        )
    return bytes(data)


def test_a_mangled_archive_is_imported_whole_or_not_at_all(dungeon, tmp_path):
    chance, outcomes = random.Random(1), set()
    archive = zipfile.ZipFile(BytesIO(packing.pack(File.at(dungeon))))
    files = {name: archive.read(name) for name in archive.namelist()}
    for n in range(300):
        name, folder = chance.choice(list(files)), tmp_path / "into" / str(n)
        data = (
            mangled(zipped(files), chance) if n % 2 else zipped(files | {name: mangled(files[name], chance)})
        )
        try:
            first = packing.unpack(File("a.zip", data=data), folder)
        except Refused:
            assert not files_in(folder)
            outcomes.add("refused")
        else:
            assert load_location(first).name
            outcomes.add("imported")
    assert outcomes == {"refused", "imported"}
