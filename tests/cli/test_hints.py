"""What the terminal suggests can be typed, and helps."""

from pathlib import Path

import pytest

from tests.cli.running import do, run, said


def test_a_party_in_the_dark_with_no_stock_is_shown_how_to_get_some():
    Path("names.yaml").write_text("characters: [{name: Ash}]")
    assert "set supply torches N" in said("new --location orc-shrine --party names.yaml")
    do("set supply torches 2")
    assert "Next: tenfoot light Ash torch" in said("status")


def test_a_post_that_replaces_another_does_not_suggest_replacing_it(shrine):
    do("turn --move", "post", "undo")
    assert "post --replace" in run("post").err
    replaced = run("post", "--replace")
    assert "Correction" in replaced.out
    assert "post --replace" not in replaced.err


@pytest.mark.parametrize(("door", "task"), [("locked", "pick-lock"), ("stuck", "force-door")])
def test_a_barred_way_names_the_task_that_opens_it(door, task):
    dungeon = Path("two.yaml")
    dungeon.write_text(f"name: Two\nrooms:\n  1: {{exits: [{{to: 2, door: {door}, dc: 1}}]}}\n  2: Hall\n")
    do(f"new --location {dungeon.name} --party sample")
    assert f"`--do NAME:{task}`" in said("go 2")
    assert do(f"go 2 --moves 2 --do Brann:{task}")["room"] == "2"


def test_a_card_names_darkness_and_a_trapped_treasure_plainly():
    Path("one.yaml").write_text("name: One\nrooms: {1: {light: dark, treasure: {name: Relic, trap: 12}}}")
    do("new --location one.yaml --party sample")
    card = said("room")
    assert "20 × 20 ft · dark\n" in card
    assert "Relic: not found" in card
