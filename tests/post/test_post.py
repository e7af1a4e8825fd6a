"""A recap tells players each thing once, keeps secrets, and corrects what was undone."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tenfoot import Expedition, Refused, load_location, load_party, posting
from tenfoot import commands as c
from tests.cli.running import do, run, said

SHRINE, PARTY = replace(load_location("orc-shrine"), rooms=(), hazards={}, map=None), load_party("sample")


def start(**how):
    return Expedition.new(SHRINE, PARTY, seed=7, **how)


def posted(expedition, **how):
    return "\n".join(posting.post(expedition, "text", **how).messages)


def test_a_post_starts_where_the_last_one_ended():
    game = start()
    game.do(c.Turn(moves=1))
    assert "go 25 ft" in posted(game)
    game.do(c.Turn(moves=2))
    second = posted(game)
    assert "hurry 50 ft" in second and "25 ft" not in second


def test_printing_again_gives_the_same_post_and_rolls_nothing(tmp_path):
    with start(path=tmp_path / "game.db") as game:
        game.do(c.Turn(moves=3))
        first, status = posting.post(game), game.status()
    with Expedition.open(tmp_path / "game.db") as game:
        assert game.status() == status
        game.do(c.Note("Only for me"))
        again = posting.post(game)
    assert (again.messages, first.repeat, again.repeat) == (first.messages, False, True)
    assert again.dm_notes[-1] == "Minute 2: Only for me"


def test_a_preview_does_not_count_as_posted():
    game = start()
    game.do(c.Turn(moves=1))
    posted(game, preview=True)
    game.do(c.Turn())
    assert "go 25 ft" in posted(game)


def test_it_says_who_owes_which_roll_but_not_the_dc():
    game = start(dice="table", threat=6)
    game.do(c.Threat())
    first = posting.post(game, "text")
    assert "Rolls owed: Group Stealth" in first.messages[0]
    assert "Odo rolls d20-1 (advantage: Wren’s Expertise)." in first.messages[0]
    assert "DC" not in first.messages[0]
    game.do(c.Answer(totals={"Odo": 4}))
    second = posted(game)
    assert "Odo rolls" not in second and "Already in: Odo 4." in second


def test_what_was_told_while_waiting_for_dice_is_not_told_again():
    game = start(dice="table", threat=2)
    for command in (c.Turn(), c.Answer((6, 6))):
        game.do(command)
    assert "two sixes" in posted(game)
    game.do(c.Answer((3,)))
    after = posted(game)
    assert "They wait" in after and "two sixes" not in after and "Correction" not in after


def test_after_an_undo_it_corrects_only_what_changed():
    game = start()
    game.do(c.Turn(moves=1))
    posted(game)
    game.undo()
    game.do(c.Turn())
    made = posting.post(game, "text", rolls=True)
    assert made.corrects
    assert "taken back\n- Minute 1: They go 25 ft" in made.messages[0]
    assert "stays put" in made.messages[0] and "on 1d6" not in made.messages[0]


def test_an_undo_that_is_redone_needs_no_correction():
    game = start()
    game.do(c.Turn(moves=1))
    first = posted(game)
    game.undo()
    game.redo()
    assert posted(game) == first


def test_a_post_that_was_never_sent_can_be_replaced():
    game = start()
    game.do(c.Turn(moves=1))
    posted(game)
    game.undo()
    game.do(c.Turn())
    whole = posted(game, replace=True, rolls=True)
    assert "on 1d6" in whole and "stays put" in whole and "25 ft" not in whole


def test_games_that_differ_only_in_secrets_give_the_same_post():
    plain, secretive = start(), start()
    for command in (c.Note("A mimic"), c.Alarm("Guard", after=120), c.Roll("1d20"), c.AddPatrol(feet=900)):
        secretive.do(command)
    for game in (plain, secretive):
        for command in (c.SetSafe(True), *[c.Turn()] * 5):
            game.do(command)
    assert posted(plain) == posted(secretive)
    assert posting.journal(plain) == posting.journal(secretive)
    assert "Minute 1: A mimic" in posting.post(secretive).dm_notes
    assert "DM only: A mimic" in posting.journal(secretive, for_dm=True)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["note", "note", "undo", "redo", "post"]), max_size=25))
def test_whatever_is_undone_the_posts_add_up_to_the_players_log(steps):
    game, believed = start(), set()
    for number, step in enumerate([*steps, "post"]):
        if step == "post":
            if not (made := posting.post(game, "text")).repeat:
                for line in "\n".join(made.messages).splitlines():
                    if line.startswith("- Minute 1: N"):
                        believed.remove(line.removeprefix("- Minute 1: "))
                    else:
                        news = set(re.findall(r"\bN\d+", line))
                        assert not news & believed
                        believed |= news
            continue
        try:
            game.do({"undo": c.Undo(), "redo": c.Redo()}.get(step) or c.Note(f"N{number}", public=True))
        except Refused:
            assert step != "note"
    assert believed == {line.text for line in game.log(player=True) if line.text[0] == "N"}


@pytest.mark.usefixtures("home")
def test_on_the_command_line_only_the_post_goes_to_standard_output():
    do("new --location orc-shrine --party sample", "note A mimic", "turn")
    ran = run("post", "--format", "bbcode")
    assert "[b]Minute 1.[/b]" in ran.out
    assert "mimic" not in ran.out + ran.err and "post --notes" in ran.err
    assert "A mimic" in said("post --notes")
    do(*[f"note --public {number} {'word ' * 100}" for number in range(6)])
    count = len(do("post --preview")["messages"])
    assert (count > 1, run("post", "--part", count + 1).code) == (True, 1)
    parts = [said(f"post --part {number + 1}").strip() for number in range(count)]
    assert parts == do("post")["messages"]
    assert ("on 1d6" in said("journal"), "on 1d6" in said("journal --rolls")) == (False, True)
