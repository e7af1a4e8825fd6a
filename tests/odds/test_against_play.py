"""The odds against real play through `engine.decide`, from the middle of a game."""

import random
from statistics import mean, pstdev

import pytest
from msgspec.structs import asdict, replace
from pytest import approx

from tenfoot import Do, Refused, events, forecast, simulate
from tenfoot import commands as c
from tenfoot.files import CONTENT
from tenfoot.files.maps import load_map
from tenfoot.model.game import Game
from tenfoot.model.state import Site, State
from tenfoot.odds import state_fields
from tenfoot.odds.live import outlook
from tenfoot.rules import engine, threat
from tenfoot.views import charts, charts_text
from tests.odds.parties import SHRINE
from tests.playing import place, play, start

RATS = "patrols: {rats: {creature: rat, number: 1d3}}\n"
POOL = "{pool: d6, min_dice: 1, by_count: {1: {threat: +1}, 2+: {patrol: rats}}}"
LOOK = "{group_check: perception, dc: 5, on_failure: {threat: +1}}"
GUST = "{roll: 1d4, 1: {lights: {torch: 0}}, 2-4: Still air.}"
PLACES = [
    place(f"{RATS}steps: [{POOL}]"),
    place(f"{RATS}steps: [{LOOK}, {POOL}]"),
    place(f"{RATS}steps: [{LOOK}, {POOL}, {GUST}]"),
    place(f"{RATS}steps: [{LOOK}, {{every: 3, at: end, threat: +2}}, {POOL}]"),
    place(f"{RATS}steps: [{POOL}]\nhazards: {{Pit: {{dc: 14, at_feet: 110, threat: +3}}}}"),
    place(f"{RATS}steps: [{POOL}]\nhazards: {{Nest: {{kind: ambush, at_feet: 90, creature: rat}}}}"),
]
MAP = c.UseMap(*load_map(CONTENT / "maps" / "orc-shrine.json"))


def played_once(game, seed, rounds):
    """A DM who presses Continue through everything, and lights a spare torch when the last goes out."""
    game = Game(game.setting, replace(game.state, cup=replace(game.state.cup, seed=seed)))
    end, patrols, gone_out = game.site.rounds + rounds, 0, False
    while game.site.rounds < end:
        try:
            game, told = engine.decide(game, c.Continue(1))
        except Refused:
            # With a patrol at hand, a long task goes one minute at a time.
            game, told = engine.decide(game, c.Turn(**asdict(game.state.orders)))
        for event in [each.event for each in told]:
            if isinstance(event, events.PatrolChanged) and event.what == "appears":
                patrols += event.groups
        gone_out |= "light-out" in game.state.alerts
        if gone_out and not game.state.threat_done and not game.state.step:
            gone_out = False
            if game.state.supplies["torches"] and not any(each.lit for each in game.state.lights):
                game, _ = engine.decide(game, c.Light("Wren"))
    return game.site.threat, patrols > 0, patrols


def assert_agrees_with_play(odds, game, rounds, runs=100):
    ours = odds.mean_threat, odds.patrol_chance, odds.mean_patrols
    ends = zip(*[played_once(game, seed, rounds) for seed in range(runs)], strict=True)
    for figure, each in zip(ours, ends, strict=True):
        # Four standard errors, and room for what is too rare to have come up.
        assert figure == approx(
            mean(each), abs=4 * pstdev(each) * (1 / runs + 1 / (odds.runs or 1e9)) ** 0.5 + 0.04
        )


def mid_game(seed):
    dice = random.Random(seed)
    game = start(PLACES[seed % len(PLACES)], dice="auto", seed=seed, supplies={"torches": dice.randint(0, 1)})
    orders = [
        c.Turn(moves=1),
        c.Turn(moves=2),
        c.Turn(gait="cautious"),
        c.Turn(gait="free", scout=("Odo",)),
        c.Turn(moves=1, watch=("Isa",)),
        c.Turn(do=(Do("all", "pray", seconds=300),)),
    ]
    play(game, c.Light("Wren", seconds_left=dice.choice([150, 240, 3600]), from_stock=False))
    play(game, *[c.SetLever(each) for each in ("cooling", "garrison", "slow-threat") if dice.random() < 0.4])
    play(game, dice.choice(orders), c.SetThreat(dice.randint(0, 3)))
    twists = [
        [c.SetSafe(True)],
        [c.SetRules({"garrison": 4}), c.AddPatrol(number="3", feet=30), c.ChangePatrol(fleeing=True)],
        [c.AddPatrol(number="2", feet=dice.choice([0, 60]))],
        [c.TendLight("drop")],
        [c.LeaveOut("Odo")],
        [c.SetPlaceLight("dim")],
        [c.Timer("Bless", 120)],
        [c.Threat()],
    ]
    for commands in dice.sample(twists, 2):
        try:
            play(game, *commands)
        except Refused:
            continue
    return game.game


@pytest.mark.parametrize("seed", range(36))
def test_from_the_middle_of_a_game_the_odds_agree_with_play(seed, monkeypatch):
    monkeypatch.setattr("tenfoot.odds.limits.MOST_RUNS", 300)
    game = mid_game(seed)
    assert_agrees_with_play(forecast(game, minutes=6, moves=None), game, 6)
    if seed % 5 == 0:
        assert_agrees_with_play(simulate(game, minutes=6, moves=None, runs=200), game, 6)


def test_a_standing_path_ends_where_they_arrive():
    game = start(replace(SHRINE, hazards={}), dice="auto")
    play(game, MAP, c.Light("Wren"), c.Turn(to="Guardroom", gait="cautious"))
    assert game.game.state.orders.to
    assert_agrees_with_play(forecast(game.game, minutes=8, moves=None), game.game, 8, runs=30)


@pytest.mark.parametrize(("spares", "dark_minutes"), [(0, 97), (1, 37), (2, 0)])
def test_the_light_lasts_as_long_as_the_torch_and_the_stock(spares, dark_minutes):
    game = start(place(f"steps: [{LOOK.replace('5', '1')}]"), supplies={"torches": spares})
    play(game, c.Light("Wren", seconds_left=180, from_stock=False))
    odds = forecast(game.game, minutes=100)
    assert (odds.mean_threat, odds.method) == (approx(dark_minutes), "exact")
    assert simulate(game.game, minutes=100, runs=1).mean_threat == dark_minutes


def test_safe_place_stays_on_when_they_walk():
    game = start(SHRINE, threat=12)
    play(game, c.SetSafe(True))
    assert forecast(game.game, plan="walk 250 ft").patrol_chance == 0
    assert simulate(game.game, plan="walk 250 ft", runs=5).patrol_chance == 0


@pytest.mark.parametrize("kind", [State, Site])
def test_every_field_of_the_state_is_classed_once(kind):
    classes = state_fields.TRACKED, state_fields.HARMLESS, state_fields.UNSUPPORTED
    assert sorted(name for each in classes for name in each[kind].split()) == sorted(kind.__struct_fields__)


class TestARuleThatReadsOtherState:
    @pytest.fixture
    def hungry(self, monkeypatch):
        """Each roll of the pool eats a ration. With none left, it adds threat."""
        roll_pool = threat.roll_pool

        def eat_first(play, step):
            if play.state.supplies["rations"]:
                play.state.supplies["rations"] -= 1
            else:
                threat.change_threat(play, 1, "step", "hunger")
            return roll_pool(play, step)

        monkeypatch.setattr(threat, "roll_pool", eat_first)
        monkeypatch.setattr("tenfoot.odds.limits.MOST_RUNS", 100)
        return start(
            place("steps: [{pool: d6, by_count: {1: Drip.}}]", "Larder"), supplies={"rations": 3}
        ).game

    def test_is_simulated(self, hungry):
        odds = forecast(hungry, minutes=5, count_patrols=True)
        assert [row.mean_threat for row in odds.by_minute] == [0, 0, 0, 1, 2]
        assert (odds.by_minute[-1].threat_chances, odds.patrol_counts) == ([0, 0, 1], [1])

    def test_says_so_wherever_it_is_shown(self, hungry):
        odds = forecast(hungry, minutes=5)
        assert (odds.method, odds.runs) == ("simulation", 100)
        assert "by simulation, because a threat step depends on the game’s “supplies”" in odds.assumptions[0]
        assert "by simulation" in charts.summary(odds, hungry.location)
        assert "By simulation" in charts.charts_file(odds, hungry.location)
        assert "simulated_runs" in charts_text.as_csv(odds)
        assert outlook(hungry, c.Turn()).simulated


def test_a_rule_at_the_end_of_the_round_that_reads_other_state_is_followed(monkeypatch):
    def eat(play, reckless, pace):
        if play.state.supplies["rations"]:
            play.state.supplies["rations"] -= 1
        else:
            threat.change_threat(play, 1, "step", "hunger")

    monkeypatch.setattr(threat, "closing_steps", eat)
    monkeypatch.setattr("tenfoot.odds.limits.MOST_RUNS", 100)
    assert forecast(start(supplies={"rations": 20}).game, minutes=30).mean_threat == approx(10)
