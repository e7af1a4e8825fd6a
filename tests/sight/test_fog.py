import random
from io import BytesIO

import msgspec
import pytest
import shapely
from PIL import Image
from pytest import approx

from tenfoot.files.maps import load_map, read_map
from tenfoot.model.map import Door, Doors, Edits, Lamp
from tenfoot.sight.backdrop import Backdrop
from tenfoot.sight.drawing import Mark, draw_dm_map, draw_player_map
from tenfoot.sight.fog import explore, forget, player_map, reveal, tile_area
from tenfoot.sight.light import Viewer, look
from tenfoot.sight.scene import Scene
from tests.sight.maps import caves, encoded, rooms, scene_of, tsv, uvtt, watabou

SHUT = Doors()
RED, BLUE = (200, 0, 0), (0, 0, 200)


def seen_from(scene, *places, doors=SHUT, ambient="bright"):
    view = look(scene, doors, [Viewer(at) for at in places], ambient=ambient)
    return player_map(scene, doors, explore(scene, {}, view.seen), view)


def feet_of_wall(known):
    return sum(shapely.LineString([w[:2], w[2:]]).length for tile in known.tiles.values() for w in tile.walls)


def square_feet(explored):
    return sum(tile_area(explored, key).area for key in explored)


def wander(scene, box, seed):
    """The players' data after each of some random steps, with every kind of light."""
    dice, explored = random.Random(seed), {}
    for _ in range(6):
        at = (dice.uniform(box[0], box[2]), dice.uniform(box[1], box[3]))
        if dice.random() < 0.5:
            at = (at[0] // 2.5 * 2.5, at[1] // 2.5 * 2.5)
        lamps = [Lamp(at, 5, 12), Lamp(at, 20, 40), Lamp(at, 15, 30, dice.choice([0, 45, 90, 200, 270]))]
        viewers = [Viewer(at, dice.choice([0, 0, 10, 60])), Viewer(box[:2])][: dice.randint(1, 2)]
        view = look(scene, SHUT, viewers, dice.sample(lamps, dice.randint(1, 2)))
        explored = explore(scene, explored, view.seen)
        yield player_map(scene, SHUT, explored, view)


def painted(behind):
    picture = Image.new("RGB", (640, 320), RED)
    picture.paste(behind, (320, 0, 640, 320))
    return encoded(picture)


def slanted_pair():
    plain = scene_of(uvtt((10, 8), walls=[(5, 0, 7, 8)]))
    behind = [(5, 0, 7, 8), (5.75, 3, 9, 3, 9, 4, 6, 4)]
    data = uvtt((10, 8), walls=behind, doors=[(5.75, 3, 6, 4)], lights=[(7, 3.5, 9)])
    edits = Edits(doors={"door-1": Door("Door 1", (28.75, 15, 30, 20), secret=True)})
    return plain, Scene(msgspec.structs.replace(read_map(data, "test").map, start=plain.map.start), edits)


WAY_IN = (0, 0, 1, 0, 3)
PAIRS = {
    "donjon": lambda: (
        scene_of(tsv("F F F", "SU F F", "F F F")),
        scene_of(tsv("F . . . . .", "F . . . . .", "F F DSL F F F", ". . . SU F F", ". . . F F F")),
        (2.5, -7.5, 27.5, 17.5),
    ),
    "watabou": lambda: (
        scene_of(watabou([(1, -2, 5, 5)], [WAY_IN])),
        scene_of(watabou([(1, -2, 5, 5), (-3, -9, 9, 6)], [(3, -3, 0, -1, 6), WAY_IN])),
        (7.5, -7.5, 27.5, 12.5),
    ),
    "from the hidden side": lambda: (
        scene_of(watabou([(1, -2, 5, 5)], [WAY_IN])),
        scene_of(watabou([(7, 0, 3, 3), (1, -2, 5, 5)], [(6, 2, -1, 0, 6), WAY_IN])),
        (7.5, -7.5, 27.5, 12.5),
    ),
    "rotunda": lambda: (
        scene_of(watabou([(1, -2, 5, 5, True)], [WAY_IN])),
        scene_of(watabou([(1, -2, 5, 5, True), (7, -1, 3, 3)], [WAY_IN, (6, 0, 1, 0, 6)])),
        (10, -5, 25, 10),
    ),
    "slanted wall": lambda: (*slanted_pair(), (2.5, 2.5, 24, 37.5)),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_an_unfound_secret_door_leaves_no_trace_for_players(kind):
    plain, secret, box = PAIRS[kind]()
    for seed in range(8):
        for one, other in zip(wander(plain, box, seed), wander(secret, box, seed), strict=True):
            assert msgspec.json.encode(one) == msgspec.json.encode(other)
    assert one.tiles and draw_player_map(one, pixels=300) == draw_player_map(other, pixels=300)


def test_a_secret_door_shows_once_found():
    scene = scene_of(tsv("SU F DSL F"))
    assert not seen_from(scene, (5, 5)).tiles["0,0"].doors
    found = seen_from(scene, (5, 5), doors=Doors(found=frozenset({"door-1"})))
    assert [door.segment for door in found.tiles["0,0"].doors] == [(20, 0, 20, 10)]


def test_players_get_the_walls_they_see_and_no_door_beyond():
    known = seen_from(scene_of(tsv("SU F DL F DL F")), (5, 5))
    assert feet_of_wall(known) == approx(25 + 25 + 10, abs=1)
    assert [door.segment for tile in known.tiles.values() for door in tile.doors] == [(25, 0, 25, 10)]


@pytest.mark.parametrize("door", [(5, 1, 5, 2), (5, 2, 5, 3), (5, 0, 5, 1), (5, 3.5, 5, 5)])
def test_the_wall_beside_a_shut_door_is_drawn_right_up_to_it(door):
    known = seen_from(scene_of(uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=[door])), (10, 10))
    assert feet_of_wall(known) == approx(100 - 5 * (door[3] - door[1]), abs=0.5)


def test_the_edge_of_the_light_is_not_a_wall():
    scene = scene_of(uvtt((40, 40)))
    view = look(scene, SHUT, [Viewer((100, 100))], [Lamp((100, 100), 20, 40)])
    explored = explore(scene, {}, view.seen)
    assert square_feet(explored) == approx(3.14159 * 40**2, rel=0.002)
    assert feet_of_wall(player_map(scene, SHUT, explored, view)) == 0


def test_a_thin_wall_seen_from_both_sides_is_still_a_wall():
    known = seen_from(scene_of(uvtt((8, 4), walls=[(3, 0, 3, 4)])), (5, 5), (30, 5))
    assert feet_of_wall(known) == approx(2 * (15 + 20) + 2 * (25 + 20), abs=2)


def test_seeing_the_same_again_changes_nothing():
    scene = Scene(load_map("orc-shrine").map)
    view = look(scene, SHUT, [Viewer((75, 50))], [Lamp((75, 50), 20, 40)])
    explored = explore(scene, {}, view.seen)
    again = explore(scene, explored, view.seen)
    assert again == explored
    before, after = (player_map(scene, SHUT, each, view).tiles for each in (explored, again))
    assert all(before[key] is after[key] for key in before)


@pytest.mark.parametrize("data", [rooms(300, lights=8), caves(1500)], ids=["rooms", "caves"])
def test_what_is_remembered_is_all_that_was_seen(data):
    scene, dice, explored, seen = scene_of(data), random.Random(1), {}, shapely.Polygon()
    for _ in range(40):
        at = scene.off_walls((dice.uniform(30, 70), dice.uniform(30, 70)), 0.3)
        view = look(scene, SHUT, [Viewer(at)], [Lamp(at, 20, 40)])
        explored, seen = explore(scene, explored, view.seen), seen | view.seen
        remembered = shapely.union_all([tile_area(explored, key) for key in explored])
        assert (remembered - seen.buffer(0.05)).is_empty
        assert (view.seen - remembered.buffer(0.05)).area < 1


def test_only_rooms_that_are_both_seen_and_known_are_named():
    scene = Scene(load_map("orc-shrine").map)
    view = look(scene, SHUT, [Viewer((75, 95))], ambient="bright")
    known = player_map(scene, SHUT, explore(scene, {}, view.seen), view, {"room-1": "In", "room-8": "Gem"})
    assert [name.name for name in known.names] == ["In"]


def test_the_dm_reveals_and_hides_an_area():
    scene = scene_of(tsv("SU F DL F", ". . . F"))
    explored = reveal(scene, {}, (((-99, -99), (99, -99), (99, 99), (-99, 99)),))
    assert square_feet(explored) == approx(500, rel=0.02)
    assert square_feet(forget(scene, explored, (((-9, -9), (20, -9), (20, 30), (-9, 30)),))) == approx(
        300, rel=0.02
    )


def test_the_picture_behind_a_wall_never_reaches_players():
    tiles = []
    for behind in (RED, BLUE):
        plan, picture = read_map(uvtt((10, 5), walls=[(5, 0, 5, 5)], image=painted(behind)), "test")
        scene, backdrop = Scene(plan), Backdrop(picture)
        known = seen_from(scene, (5, 5))
        tiles.append([backdrop.tile(key, tile, scene.origin) for key, tile in known.tiles.items()])
        tiles[-1].append(draw_player_map(known, backdrop=backdrop, origin=scene.origin))
    assert tiles[0] == tiles[1]
    colours = Image.open(BytesIO(tiles[0][-1])).getcolors(99999)
    assert sum(count for count, (red, green, _) in colours if red > 190 and green < 60) > 100_000


def test_the_dms_picture_holds_the_whole_map_and_the_players_only_their_part():
    scene = Scene(load_map("orc-shrine").map)
    whole = Image.open(BytesIO(draw_dm_map(scene, SHUT, marks=[Mark((20, 50), "4", "patrol")], pixels=925)))
    assert whole.size == (925, 625)
    assert whole.getpixel(((20 + 10) * 5 + 10, (50 + 10) * 5)) == (0xA9, 0x32, 0x18)
    part = Image.open(BytesIO(draw_player_map(seen_from(scene, (60 + 15, 10)))))
    assert part.width / part.height < 1.3
