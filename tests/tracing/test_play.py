"""Playing on a traced map, with its written key."""

import random
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image

from tenfoot import Do, Refused, load_location, tracing
from tenfoot import commands as c
from tenfoot.files.maps import read_map
from tenfoot.model.layout import layout_of
from tenfoot.sight.backdrop import Backdrop
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_pictures import dm_picture, player_picture
from tenfoot.views.map_player import party_map
from tests.playing import play, start
from tests.tracing.abbey import keep, pins, two_rooms


def go(game, room, **how):
    """Until they are there, or stop. It gives the room that they are in."""
    for _ in range(3):
        if (status := play(game, c.Turn(to=str(room), moves=5, **how))).room == str(room):
            break
    return status.room


def has_red(png):
    colours = Image.open(BytesIO(png)).convert("RGB").getcolors(10**6)
    return any(red > 60 and red > 8 * green for _, (red, green, _) in colours)


@pytest.mark.parametrize("for_players", [False, True])
def test_players_get_the_picture_only_if_it_is_their_version(tmp_path, for_players):
    game = start(load_location(keep(tmp_path, two_rooms(), for_players=for_players)))
    backdrop = Backdrop(game.picture())
    assert dm_map(game.game).plan.bounds == game.picture().box
    assert has_red(dm_picture(game.game, backdrop, 300))
    assert has_red(player_picture(game.game, backdrop, 300)) == for_players
    assert party_map(game.game).picture == for_players
    assert party_map(game.game).ground.tiles


def test_a_traced_picture_stays_the_dms_through_universal_vtt(tmp_path):
    location = load_location(keep(tmp_path, two_rooms()))
    assert read_map(tracing.to_uvtt(location.map, location.picture), "abbey.dd2vtt").map.secret_picture


@pytest.mark.parametrize("traced", [None, "door", "secret"])
@pytest.mark.parametrize(("state", "kind"), [("locked", "lock"), ("secret", "secret-door")])
@pytest.mark.parametrize("exits", [("{to: 2, %s}", ""), ("", "{to: 1, %s}"), ("{to: 2}", "{to: 1, %s}")])
def test_the_texts_door_and_the_tracings_are_one(tmp_path, traced, state, kind, exits):
    written = (each.replace("%s", f"door: {state}, dc: 17, name: Iron door") for each in exits)
    location = load_location(keep(tmp_path, two_rooms(traced), *written))
    layout = layout_of(location, location.map)
    assert list(layout.doors) == list(location.map.doors) == ["door-1"]
    assert [(it.where, it.dc) for it in layout.hazards.values() if it.kind == kind] == [("door-1", 17)]
    assert len(layout.passages["room-1"]) == 1
    game = start(location)
    with suppress(Refused):
        go(game, 2)
    assert game.status().room != "2"


def test_a_room_that_was_not_tapped_is_reached_by_the_keys_exits(tmp_path):
    game = start(load_location(keep(tmp_path, two_rooms("door"), "", "{to: 3, feet: 70}")))
    assert go(game, 2) == "2"
    before = game.status().feet_moved
    assert go(game, 3) == "3"
    assert game.status().feet_moved - before == 70
    assert go(game, 1) == "1"
    assert dm_map(game.game).positions.groups.popitem()[1] == (12.5, 12.5)


def test_with_no_exit_to_it_the_dm_says_how_far(tmp_path):
    game = start(load_location(keep(tmp_path, two_rooms())))
    with pytest.raises(Refused, match="say how far"):
        go(game, 3)
    assert go(game, 3, distance=45) == "3"
    assert game.status().feet_moved == 45


def test_rooms_with_no_traced_passage_between_them_keep_the_keys_exit(tmp_path):
    game = start(load_location(keep(tmp_path, tracing.erase(two_rooms(), (200, 80)), "{to: 2, feet: 50}")))
    assert (go(game, 2), game.status().feet_moved) == ("2", 50)


def test_the_party_starts_in_the_first_room_though_it_was_not_tapped(tmp_path):
    game = start(load_location(keep(tmp_path, tracing.erase(two_rooms(), (80, 80)), "{to: 2}")))
    assert game.status().room == "1"
    assert (party_map(game.game).ground.tiles, party_map(game.game).tokens) == ({}, [])
    assert dm_map(game.game).positions.tokens == []
    assert go(game, 2) == "2"
    assert party_map(game.game).ground.tiles


def test_a_diagram_plays_by_the_key_and_is_the_dms_alone(tmp_path):
    game = start(load_location(keep(tmp_path, pins(), "{to: 2, feet: 90}", for_players=True)))
    assert (go(game, 2), game.status().feet_moved) == ("2", 90)
    assert {token.at for token in dm_map(game.game).positions.tokens} == {(52.5, 12.5)}
    theirs = party_map(game.game)
    assert (theirs.picture, theirs.tokens, theirs.ground.tiles) == (False, [], {})
    assert not has_red(player_picture(game.game, Backdrop(game.picture()), 300))


@pytest.mark.parametrize("page", [two_rooms("door"), pins(), tracing.erase(two_rooms(), (80, 80))])
def test_any_wandering_on_and_off_the_map_plays(tmp_path, page):
    path = keep(tmp_path, page, "{to: 2}", "{to: 3, feet: 70}")
    game, chance, visited = (
        start(load_location(path, procedure="orc-shrine"), dice="auto"),
        random.Random(1),
        set(),
    )
    for _ in range(60):
        room = chance.choice("123")
        orders = [
            c.Turn(
                to=room, moves=chance.randint(1, 4), scout=chance.choice([(), ("Wren",)]), then_threat=True
            ),
            c.Turn(point=(52, 12), moves=1),
            c.Turn(do=(Do("Odo", chance.choice(["listen", "search-room"])),)),
            c.PlaceGroup(room),
        ]
        with suppress(Refused):
            game.do(chance.choice(orders))
        visited.add(game.status().room)
        assert dm_map(game.game).positions.groups
        assert not party_map(game.game).picture
    assert visited >= {"1", "2", "3"}
