"""Real exports, played from their start."""

from math import dist

import pytest
from shapely import Point, Polygon

from tenfoot import Refused
from tenfoot import commands as c
from tenfoot.files.maps import load_map
from tenfoot.views.map_dm import dm_map
from tests.map_files.test_samples import INDEX, SAMPLES
from tests.maps.halls import known, where
from tests.playing import BRANN, start

MOST_PLACES = 12


def walk_to(game, place):
    """Whatever stops them, the DM opens, and they go on."""
    game.do(c.Turn(to=place, moves=9))
    for _ in range(60):
        for hazard in game.status().hazards:
            if hazard.known and hazard.status == "set" and hazard.kind in ("lock", "stuck-door"):
                game.do(c.SetHazard(hazard.key, "open"))
        if not game.game.state.orders.to:
            return
        game.do(c.Continue(5))
    raise AssertionError(f"They never reached {place}")


@pytest.mark.shared
@pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])
def test_a_sample_is_played_from_its_start(sample):
    loaded = load_map(SAMPLES / sample["file"])
    plan, game, reached = loaded.map, start(None, [BRANN], dice="auto", **loaded._asdict()), 0
    game.do(c.Light("Brann", endless=True))
    game.do(c.PlaceGroup(plan.start))
    for hazard in dm_map(game.game).fittings.hazards:
        if hazard.kind == "secret-door":
            game.do(c.SetHazard(hazard.key, known=True))
    places = [*(plan.rooms or plan.doors).items()]
    for key, place in places[:: len(places) // MOST_PLACES + 1]:
        try:
            walk_to(game, key)
        except Refused:
            # A cropped export can hold a door that nothing inside it leads to.
            assert not plan.rooms
            continue
        if plan.rooms:
            # A minute that ends past the threshold has arrived, however far off the middle is.
            assert min(Polygon(ring).distance(Point(where(game))) for ring in place.shape) < 0.01
        else:
            assert dist(where(game), place.middle) < 3
        assert known(game, where(game))
        reached += 1
    assert reached or not places
    game.do(c.AddPatrol("orc", "2", 60))
    for _ in range(2):
        game.do(c.Turn())
    assert game.status().patrols[0].feet == 0
