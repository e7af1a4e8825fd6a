"""What the players get must not depend on anything that they have not found."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from tenfoot import Hazard
from tenfoot import commands as c
from tenfoot.rules.play import Play
from tenfoot.sight.backdrop import Backdrop
from tenfoot.views.map_pictures import dm_picture, player_picture
from tenfoot.views.map_player import party_map
from tenfoot.views.ways import known_ways
from tests.maps.halls import all_that_players_get, known, on, shrine
from tests.playing import FOUR, play, task
from tests.sight.maps import encoded, tsv, uvtt, watabou

ROOMS, DOORS = [(1, -1, 5, 4), (7, -1, 3, 3)], [(0, 0, 1, 0, 3), (6, 0, 1, 0, 1)]


def painted(hidden_colour, kind):
    picture = Image.new("RGB", (640, 320), "tan")
    ImageDraw.Draw(picture).rectangle((336, 0, 640, 320), hidden_colour)
    return encoded(picture, kind)


def split_room(doors, colour):
    return uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=doors, image=painted(colour, "PNG"))


# Each is a plain map, its twin with a secret door and a room behind it, and a walk past that door.
TWINS = {
    "watabou": (
        watabou(ROOMS, DOORS),
        watabou([(1, -30, 9, 28), *ROOMS], [(3, -2, 0, -1, 6), *DOORS]),
        [(17.5, -3.5), (42, 7), (7, -3), (28, -4), (7, 12)],
    ),
    "donjon": (
        tsv(". . . . . . . .", ". SU SUU F F DL F .", ". . . F F . F .", *[". . . . . . . ."] * 3),
        tsv(
            ". . . . . . . .",
            ". SU SUU F F DL F .",
            ". . . F F . F .",
            ". . . DSB . . . .",
            ". . F F F . . .",
            ". . F F F . . .",
        ),
        [(25, 18), (55, 15), (21, 19), (38, 18)],
    ),
}


def same_for_players(games, command):
    for game in games:
        game.do(command)
    one, other = games
    assert all_that_players_get(one) == all_that_players_get(other), command


def pictures(games, draw):
    return [draw(game.game, game.picture() and Backdrop(game.picture()), 400) for game in games]


def walk_both(games, points):
    same_for_players(games, c.Light("Brann"))
    for number, point in enumerate(points):
        same_for_players(games, c.Turn(point=point, gait="cautious", scout=("Wren",) * (number % 2)))
    same_for_players(games, task("Odo", "listen"))
    same_for_players(games, c.AddPatrol("orc", "2", 30))
    same_for_players(games, c.Turn())
    one, other = pictures(games, player_picture)
    assert one == other
    one, other = pictures(games, dm_picture)
    assert one != other


@pytest.mark.parametrize("twins", TWINS)
def test_an_unfound_secret_door_and_its_room_make_no_difference_to_players(twins):
    *files, points = TWINS[twins]
    walk_both([on(file, "orc-shrine", FOUR, dice="auto") for file in files], points)


def test_nor_do_they_on_a_map_with_a_picture():
    games = [
        on(split_room(*twin), None, FOUR, dice="auto") for twin in (([], "black"), ([(5, 2, 5, 3)], "red"))
    ]
    for game in games:
        play(game, c.PlaceGroup((10, 10)))
    games[1].do(c.SetDoor("door 1", secret=True))
    walk_both(games, [(23, 12.5), (23, 3), (23, 22), (3, 3)])


def test_a_search_that_misses_the_door_reads_like_one_with_nothing_to_find():
    games = [on(file, None, FOUR, dice="auto") for file in TWINS["watabou"][:2]]
    games[1].do(c.SetDoor("door 1", secret=True, dc=99))
    for command in (
        c.Light("Brann"),
        c.PlaceGroup((17.5, 5)),
        task("all", "check-for-traps", "here"),
        c.Continue(),
    ):
        same_for_players(games, command)


def test_marks_and_doors_out_of_sight_make_no_difference_to_players():
    game = shrine("guardroom")
    game.do(c.PlaceGroup("entry stair"))
    before = all_that_players_get(game)
    play(
        game,
        c.MarkHazard(Hazard("Wire"), (75, 90)),
        c.MarkNote("Loose stone", (75, 90)),
        c.SetDoor("cistern door", open=True),
        c.SetDoor("barracks door", locked=True),
        c.MarkDifficult("sanctum"),
        c.MendWall((110, 50, 120, 50)),
    )
    assert all_that_players_get(game) == before


def test_players_get_no_name_or_number_of_what_they_have_not_seen():
    data = all_that_players_get(shrine()).lower()
    assert "entry stair" in data
    assert not [
        word for word in ("vestry", "sanctum", "pit", "panel", "bounds", "bootprints") if word in data
    ]


def test_a_guessed_start_shows_players_nothing_and_does_not_tell_the_size_of_the_map():
    games = [on(uvtt((side, side), walls=[(4, 0, 4, 4, 0, 4)])) for side in (20, 90)]
    same_for_players(games, c.Light("Brann"))
    assert (party_map(games[0].game).ground.tiles, party_map(games[0].game).tokens) == ({}, [])
    same_for_players(games, c.PlaceGroup((10, 10)))
    assert known(games[0], (15, 15))


def test_undo_takes_sight_back():
    game = shrine()
    before = all_that_players_get(game)
    assert not known(game, (75, 35))
    game.do(c.Turn(to="pillared hall", moves=5))
    assert known(game, (75, 35))
    game.undo()
    assert all_that_players_get(game) == before


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_players_picture_has_the_near_room_and_none_of_the_far_one(kind):
    game = on(uvtt((10, 5), walls=[(5, 0, 5, 5)], image=painted("lime", kind)))
    play(game, c.PlaceGroup((10, 10)), c.SetPlaceLight("bright"))

    def greenest(draw):
        drawn = Image.open(BytesIO(pictures([game], draw)[0]))
        return max(green - red for _, (red, green, _) in drawn.getcolors(1 << 20))

    assert greenest(dm_picture) > 200
    assert greenest(player_picture) < 20


@pytest.mark.parametrize(("opening", "words"), [(0, "The way east"), (1, "The door east")])
def test_a_phone_is_not_told_how_many_rooms_lie_down_one_corridor(opening, words):
    rooms = [(1, -1, 3, 3), (5, 0, 12, 1), (15, -4, 3, 3), (15, 2, 3, 3)]
    doors = [(0, 0, 1, 0, 3), (4, 0, 1, 0, opening), (16, -1, 0, -1, 0), (16, 1, 0, 1, 0)]
    game = on(watabou(rooms, doors))
    play(game, c.PlaceGroup("1"), c.Light("Brann"))
    seen = Play(game.game.setting, game.game.state)
    assert len(seen.layout.passages[seen.group_of("Brann").place]) == 2
    assert list(known_ways(seen, "Brann")) == [words]
