"""Each game from the first room to the last, and at random."""

import pytest

from tenfoot import Expedition, explore, load_location, load_party
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.files.importing import import_text, location_yaml
from tests.importing.adventures import markdown
from tests.playing import RandomPlayer, happened, play, task
from tests.rules.test_random_play import try_one

each_game = pytest.mark.parametrize("name", ["bx", "shadowdark"])


class Delve:
    """The sample party, fighting whoever it meets and forcing whatever is shut."""

    def __init__(self, location, wall):
        self.game, self.wall = Expedition.new(location, load_party("sample"), seed=4), wall
        play(self.game, c.SetSupply("torches", 50))

    def do(self, command):
        self.wall.shut(240)
        view = self.game.status()
        if not view.lights:
            play(self.game, c.Light("Brann"))
        view = play(self.game, command)
        while foes := [each for each in view.patrols if not (each.feet or each.calm)]:
            play(self.game, c.FightStart(foes[0].id), c.FightRound(down=foes[0].count))
            view = play(self.game, c.FightEnd())
        return view

    def go(self, room):
        for _ in range(40):
            if (view := self.game.status()).room == room:
                return
            shut = [it for it in view.hazards if it.here and it.known and it.status == "set"]
            barred = next((it.key for it in shut if it.kind in ("lock", "stuck-door")), None)
            self.do(task("Brann", "force-door", barred) if barred else c.Turn(to=room))
        raise AssertionError(f"They never reached {room}")

    def search(self):
        view = self.do(task("all", "search-room"))
        while view.jobs:
            view = self.do(c.Turn())


@each_game
@pytest.mark.parametrize("mapped", [False, True])
def test_the_shrine_from_the_stair_to_the_gem_and_out(name, mapped, wall):
    party = Delve(load_location("orc-shrine", game=name, map=mapped), wall)
    for room in ("2", "3", "4"):
        party.go(room)
    party.search()
    party.go("8")
    party.do(c.Take("The gem"))
    party.go("1")
    view = party.game.status()
    assert (view.goals[0].complete, view.threat) == (True, 0)
    assert "out" in [each.what for each in happened(party.game, e.LightChanged)]
    assert {each.pile.hits_on for each in happened(party.game, e.PileRolled)} == {None}


@each_game
def test_an_imported_dungeon_from_its_first_room_to_its_last(name, wall, tmp_path):
    (path := tmp_path / "mill.yaml").write_text(location_yaml(import_text(markdown()).location), "utf-8")
    party = Delve(load_location(path, game=name), wall)
    for room in ("2", "4", "3"):
        party.go(room)
    party.search()
    party.do(c.Take())
    # They may all have had their one try, and then the DM rules.
    secret = next(each for each in party.game.room().hazards if each.kind == "secret-door")
    party.do(c.SetHazard(secret.key, known=True))
    party.go("5")
    assert any("inkwell" in each.name for each in party.game.status().haul)
    assert {each.pile.hits_on for each in happened(party.game, e.PileRolled)} == {None}


@each_game
def test_exploring_the_shrine_has_odds(name):
    found = explore(load_location("orc-shrine", game=name), load_party("sample"))
    assert found.rooms >= 8 and found.torches > 1 and 0 < found.mean_patrols < 15


@each_game
@pytest.mark.parametrize("dice", ["auto", "table"])
def test_random_play_is_done_or_refused_and_can_be_undone(name, dice):
    game = Expedition.new(load_location("orc-shrine", game=name), load_party("sample"), seed=2, dice=dice)
    player = RandomPlayer(5)
    for _ in range(200):
        try_one(game, player)
    assert game.revision > 100
