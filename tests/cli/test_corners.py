"""Corners of the rules, as a script meets them."""

from pathlib import Path

import pytest

from tests.cli.running import do, run

RATS = """name: Cellar
steps: [{pool: d6, min_dice: 1, by_count: {1: {patrol: rats}}}]
patrols: {rats: {creature: rat, number: NUMBER, feet_away: 500, feet_per_round: 30}}
"""


def rats(number):
    Path("cellar.yaml").write_text(RATS.replace("NUMBER", number))
    return "--location cellar.yaml --party sample"


def test_a_patrol_whose_dice_come_to_nothing_does_not_come():
    status = do(f"new {rats('3d6 - 3')} --dice table", "threat", "answer 6", "answer 1 1 1")
    assert (status["patrols"], status["pending"]) == ([], None)


@pytest.mark.parametrize(("number", "mean", "some"), [("3d6 - 3", 7.5, 215 / 216), ("1d6 + -1", 2.5, 5 / 6)])
def test_the_odds_agree_that_a_patrol_can_come_to_nothing(number, mean, some):
    odds = run("--json", "odds", *rats(number).split(), "--minutes", 6).json
    assert (odds["mean_creatures"], odds["mean_patrols"]) == pytest.approx((mean, some))


def test_odds_past_the_work_budget_are_by_simulation():
    runaway = "per_hit: {roll: 1d2, 1: {patrol: rats}, 2: {threat: +1}}"
    asked = rats("1d4").split()
    file = Path("cellar.yaml")
    file.write_text(file.read_text().replace("by_count: {1: {patrol: rats}}", runaway))
    odds = run("--json", "odds", *asked, "--minutes", 480, "--lever", "garrison").json
    assert (odds["method"], odds["mean_threat"], odds["mean_creatures"]) == ("simulation", 999, 20)


def test_with_one_path_every_patrol_comes_the_same_way():
    minutes = ["turn", "answer 6", "answer 2"] * 6
    patrols = do(f"new {rats('1d6')} --dice table", "set paths 1", *minutes)["patrols"]
    assert (len(patrols), len({patrol["direction"] for patrol in patrols})) == (6, 1)


def test_a_fight_goes_on_without_typed_initiative():
    status = do("new --location orc-shrine --party sample --dice table", "fight start", "fight round")
    assert (status["seconds"], status["threat"], status["pending"]) == (6, 1, None)
