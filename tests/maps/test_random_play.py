"""Map commands at random among the ordinary ones."""

from typing import get_args

import msgspec
import pytest

from tenfoot import Refused
from tenfoot import commands as c
from tenfoot.files.maps import read_map
from tenfoot.ground.surroundings import scene_of
from tenfoot.rules.play import Play
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_planning import place_at
from tenfoot.views.routes import routes
from tests.map_files.examples import EXAMPLES
from tests.maps.halls import all_that_players_get, shrine_map
from tests.playing import RandomPlayer, restart, start
from tests.rules.test_random_play import try_one

MAPS = {"shrine": shrine_map(), **{name: read_map(data, name).map for name, data in EXAMPLES.items()}}
MAP_MOVES = get_args(c.MapMove)


class MapPlayer(RandomPlayer):
    def command(self, game):
        self.game = game.game
        return self.makers[self.one(*MAP_MOVES)]() if self.maybe(0.25) else super().command(game)

    @property
    def chart(self):
        return self.game.setting.charts.get(self.game.state.here)

    @property
    def map(self):
        return self.chart.edits.over(self.chart.map) if self.chart else MAPS["shrine"]

    def point(self):
        """Anywhere, or just on a wall's end or a door, where geometry is likeliest to slip."""
        west, north, east, south = self.map.bounds
        anywhere = self.random.uniform(west - 1, east), self.random.uniform(north - 1, south)
        awkward = [self.one(*self.map.walls)[:2], *(door.middle for door in self.map.doors.values())]
        marked = [*(spot.at for spot in self.map.spots.values()), *(note.at for note in self.map.notes)]
        return self.one(anywhere, anywhere, self.one(*awkward), self.one(anywhere, *marked))

    def place_name(self):
        return self.word("here", *self.map.rooms, *self.map.doors)

    def hazard_name(self):
        return self.word(*self.map.hazards) if self.maybe() else super().hazard_name()

    def where(self):
        return self.point() if self.maybe(0.7) else self.place_name()

    def area(self):
        return self.one(self.place_name(), ((self.point(), self.point(), self.point(), self.point()),))

    def march(self):
        march = super().march()
        return self.one(march, march | {"to": self.place_name()}, march | {"to": "", "point": self.point()})

    def _makers(self):
        def flag():
            return self.one(None, None, None, True, False)

        kinds = (None, None, None, "door", "window", "portcullis")
        return super()._makers() | {
            c.UseMap: lambda: c.UseMap(self.one(*MAPS.values())) if self.maybe(0.3) else self.turn(),
            c.PlaceGroup: lambda: c.PlaceGroup(self.where(), self.group()),
            c.PlacePatrol: lambda: c.PlacePatrol(self.where(), self.patrol()),
            c.SetDoor: lambda: c.SetDoor(
                self.word(*self.map.doors), flag(), flag(), flag(), flag(), self.one(*kinds)
            ),
            c.MarkHazard: lambda: c.MarkHazard(self.hazard(), self.where(), self.number(0, 15)),
            c.MarkRoom: lambda: c.MarkRoom(self.point(), self.word("", "1", "40")),
            c.AddDoor: lambda: c.AddDoor(self.point(), secret=self.maybe()),
            c.MarkNote: lambda: c.MarkNote(self.word("Loose stone"), self.where()),
            c.MarkDifficult: lambda: c.MarkDifficult(self.area()),
            c.MendWall: lambda: c.MendWall((*self.point(), *self.point())),
            c.EraseMark: lambda: c.EraseMark(self.one(self.point(), self.hazard_name())),
            c.ShowArea: lambda: c.ShowArea(self.area(), self.maybe()),
            c.AimLight: lambda: c.AimLight(self.one("", self.who()), self.one(None, self.point())),
            c.AdoptPatrols: c.AdoptPatrols,
            c.Enter: lambda: (
                c.Enter(self.location(), self.one(*MAPS.values()))
                if self.maybe()
                else c.Enter("the orc shrine")
            ),
        }


def views(game):
    return msgspec.json.encode(dm_map(game.game)), all_that_players_get(game)


def play_on(name, seed, count, path):
    game, player = (
        start("orc-shrine", path=path, map=MAPS[name], dice=("auto", "table")[seed % 2]),
        MapPlayer(f"{name} {seed}"),
    )
    for _ in range(count):
        charts, revision = msgspec.msgpack.encode(game.game.setting.charts), game.revision
        try_one(game, player)
        if game.revision == revision:
            assert msgspec.msgpack.encode(game.game.setting.charts) == charts
        scene = scene_of(Play(game.game.setting, game.game.state))
        assert all(scene.on_floor(at) for at in dm_map(game.game).positions.groups.values())
        views(game)
        try:
            place_at(game.game, player.where())
            routes(game.game, c.Turn(point=player.point(), scout=player.some(player.who)))
        except Refused as error:
            assert str(error)
    before = game.game, views(game)
    with restart(game) as game:
        assert (game.game, views(game)) == before
        game.undo()
        game.redo()
        assert (game.game, views(game)) == before


def test_the_random_player_knows_every_map_command():
    assert set(MapPlayer(0).makers) >= set(MAP_MOVES)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(MAPS)))
def test_random_play_is_only_ever_refused_and_survives_undo_and_a_restart(name, seed, tmp_path):
    play_on(name, seed, 100, tmp_path / "game.tenfoot")
