import subprocess
import sys

import msgspec
import pytest
from PIL import Image
from pytest import approx

from tenfoot.files.maps import counts, load_map, looks_like_map, read_map
from tenfoot.model.layout import Layout
from tenfoot.model.location import Location
from tenfoot.model.map import Doors, Map
from tenfoot.sight.light import visible_area
from tenfoot.sight.paths import find_path
from tests.map_files.examples import DONJON_3E, DONJON_5E, EXAMPLES, TSV, WATABOU, donjon
from tests.sight.maps import encoded, points, scene_of, uvtt


def read(data):
    return read_map(data, "test").map


def test_the_origin_moves_walls_doors_and_lights_alike():
    plan = read(uvtt(origin=(10, 5), walls=[(12, 7, 15, 7)], doors=[(15, 7, 16, 7)], lights=[(13, 9, 4)]))
    assert (10, 10, 25, 10) in plan.walls
    assert plan.doors["door-1"].segment == (25, 10, 30, 10)
    assert [(lamp.at, lamp.bright, lamp.dim, lamp.colour) for lamp in plan.lights] == [
        ((15, 20), 10, 20, "#eccd8b")
    ]
    assert plan.squares == (20, 20)


def test_a_cropped_export_keeps_only_what_is_inside():
    walls = [(-5, 2, 30, 2), (40, 0, 40, 9), (3, 3, 3, 3)]
    plan = read(uvtt((10, 10), walls, doors=[(50, 1, 51, 1)], lights=[(50, 5, 2)]))
    assert plan.walls[0] == approx((0, 10, 50, 10)) and len(plan.walls) == 1 + 4
    assert not plan.doors and not plan.lights
    assert sum("outside the map" in remark for remark in plan.remarks) == 2


def test_a_portal_is_shut_unless_it_says_otherwise():
    portals = [{"bounds": points(1, 1, 2, 1)}, {"bounds": points(5, 5, 6, 5), "closed": False}]
    assert [door.kind for door in read(uvtt(portals=portals)).doors.values()] == ["door", "window"]


def test_gaps_beside_freestanding_double_doors_are_walled_up():
    walls, doors = [(5, 0, 5, 1), (5, 4, 5, 5)], [(5.1, 1.6, 5.1, 2.5), (5.1, 2.5, 5.1, 3.4)]
    scene = scene_of(uvtt((10, 5), walls, doors))
    assert visible_area(scene, Doors(), (10, 12), 99).bounds[2] == approx(25.5)
    assert find_path(scene, (10, 12), (40, 12), ["door-1", "door-2"]) is None
    assert find_path(scene, (10, 12), (40, 12), ["door-1"])


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_the_picture_is_kept_apart(kind):
    picture = read_map(uvtt((4, 2), image=encoded(Image.new("RGB", (8, 4)), kind)), "test").picture
    assert (picture.media_type, picture.box) == (f"image/{kind.lower()}", (0, 0, 20, 10))


def test_a_picture_named_by_its_path_is_never_opened(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "map.png")
    plan, picture = read_map(uvtt(image=str(tmp_path / "map.png")), "test")
    assert picture is None and any("picture" in remark for remark in plan.remarks)


def test_watabou_gives_rooms_doors_notes_and_water():
    plan = read(WATABOU)
    assert (plan.squares, plan.start) == ((9, 7), (2.5, 2.5))
    assert [(d.locked, d.secret, d.stuck) for d in plan.doors.values()] == [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    assert plan.doors["door-2"].faces == ((10, 10, 15, 10), (10, 15, 15, 15))
    assert (Layout(Location("x"), plan).rooms["room-1"].note, plan.rooms["room-1"].area) == (
        "A café table.",
        225,
    )
    assert 170 < plan.rooms["room-3"].area < 200
    assert [sorted(shape[0]) for shape in plan.water] == [[(5, -5), (5, 0), (10, -5), (10, 0)]]


@pytest.mark.parametrize("data", [DONJON_5E, DONJON_3E], ids=["5e", "3e"])
def test_donjon_gives_dcs_from_its_prose(data):
    plan = read(data)
    lock = plan.hazards["door-1-lock"]
    assert (lock.kind, lock.dc, lock.force_dc, lock.where) == ("lock", 25, 30, "door-1")
    traps = [(h.dc, h.disable_dc, h.on, h.where) for h in plan.hazards.values() if h.kind == "trap"]
    assert traps == [(15, 20, "path", "room-1"), (15, 20, "door", "door-1"), (15, 20, "path", "")]
    assert plan.hazards["darts"].note.startswith("Darts: ")


def test_donjon_adds_the_bleed_to_all_but_corridor_marks():
    plan = read(DONJON_5E)
    assert (plan.squares, plan.start, plan.rooms["room-1"].area) == ((7, 3), (5, 5), 400)
    assert plan.doors["door-1"].segment == (-15, 0, -15, 10)
    assert [spot.at for spot in plan.spots.values()] == [(-5, 5)]
    assert [(note.at, note.text) for note in plan.notes] == [((5, 5), "It smells of smoke")]


def test_an_unlocked_door_is_not_locked():
    door = read(donjon("Trapped and Unlocked Oak Door", "Darts")).doors["door-1"]
    assert door.trapped and not door.locked


def test_wandering_monsters_become_patrols():
    assert [(k.creature, k.number) for k in read(DONJON_5E).patrols.values()] == [
        ("goblin", "4"),
        ("ogre", "1"),
    ]


def test_tsv_gives_doors_stairs_and_rooms():
    plan = read_map(TSV, r"C:\Maps\The Cellar 01 (tsv).txt").map
    assert (plan.name, plan.squares) == ("The Cellar 01", (6, 5))
    assert [(door.kind, door.secret, door.segment) for door in plan.doors.values()] == [
        ("door", True, (20, -30, 20, -20)),
        ("portcullis", False, (30, -15, 40, -15)),
        ("door", False, (0, -5, 10, -5)),
    ]
    assert [room.area for room in plan.rooms.values()] == [400]
    assert sorted(stairs.leads for stairs in plan.stairs) == ["down", "down", "up", "up"]


def test_ragged_lines_leave_a_tsv_map_as_it_was():
    ragged = b"\r\n".join(line.rstrip(b"\t") for line in TSV.split(b"\n")) + b"\r\n\r\n"
    assert (read(ragged).walls, read(ragged).doors) == (read(TSV).walls, read(TSV).doors)


@pytest.mark.parametrize("kind", EXAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_is_the_same_map(kind, encoding):
    saved = EXAMPLES[kind].decode().replace("\n", "\r\n").encode(encoding)
    assert looks_like_map(saved) and read(saved) == read(EXAMPLES[kind])


@pytest.mark.parametrize(
    "data", [b"", b"name: F\nsteps: []", b'{"characters": [{"name": "rects"}]}', b"\x89PNG"]
)
def test_other_files_do_not_look_like_maps(data):
    assert not looks_like_map(data)


@pytest.mark.parametrize("codec", [msgspec.json, msgspec.msgpack])
@pytest.mark.parametrize("kind", EXAMPLES)
def test_a_map_comes_back_whole_from_a_save(kind, codec):
    plan = read(EXAMPLES[kind])
    assert codec.decode(codec.encode(plan), type=Map) == plan


def test_the_shrine_is_counted_with_what_its_key_holds():
    found = counts(load_map("Orc Shrine").map)
    assert [found[what] for what in ("rooms", "doors", "secret_doors", "locked_doors", "traps")] == [
        10,
        7,
        2,
        1,
        3,
    ]


def test_telling_a_map_from_other_files_loads_no_heavy_library():
    code = "import sys, tenfoot.files.maps; print({'numpy', 'shapely', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
