"""Each rule of Shadowdark. The tests drive real time."""

import asyncio

import pytest
from pytest import approx

from tenfoot import Character, Refused, forecast, load_location, load_party
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.cli.watching import Watcher
from tenfoot.web.hub import Hub
from tenfoot.web.listener import Listener
from tenfoot.web.screens import as_players
from tenfoot.web.streams import without_countdowns
from tests.cli.running import do, said
from tests.games.keep import keep, rounds_with_a_check
from tests.playing import faces, happened, log_text, place, play, refusal, restart, start, task

HOUR = 3600
SLY = Character(
    "Sly", skills={"stealth": 7, "thieves_tools": 9, "dexterity": 2, "perception": 3}, expertise=("stealth",)
)


def left(game):
    return [light.seconds_left for light in game.status().lights if light.lit]


@pytest.fixture
def game(tmp_path):
    with keep("shadowdark", lit=True, dice="auto", path=tmp_path / "game.tenfoot") as expedition:
        yield expedition


@pytest.mark.parametrize(
    ("written", "dc"), [(5, 9), (10, 9), (11, 12), (13, 12), (14, 15), (17, 18), (25, 18)]
)
def test_a_check_is_a_d20_and_an_ability_against_the_nearest_of_four_dcs(written, dc):
    for face, status in ((dc - 3, "set"), (dc - 2, "open")):
        game = start(place(f"game: shadowdark\nhazards: {{Lock: {{kind: lock, dc: {written}}}}}"), (SLY,))
        asked = play(game, c.SetSafe(True), task("Sly", "pick-lock", "lock")).pending
        assert (asked.title, asked.dc, asked.rollers[0].dice) == ("Dexterity for the lock", dc, "d20+2")
        (lock,) = play(game, faces(face)).hazards
        assert (lock.status, lock.hazard.dc) == (status, dc)


def test_a_sheet_that_lacks_the_ability_uses_its_skill():
    asked = play(keep("shadowdark", (SLY,), lit=True), c.Check("perception")).pending
    assert (asked.title, asked.rollers[0].bonus) == ("Wisdom", 3)


@pytest.mark.parametrize(
    ("danger", "lit", "rounds"),
    [
        ("unsafe", True, [3, 6]),
        ("risky", True, [2, 4, 6]),
        ("deadly", True, [1, 2, 3, 4, 5, 6]),
        ("unsafe", False, [1, 2, 3, 4, 5, 6]),
        ("risky", False, [1, 2, 3, 4, 5, 6]),
    ],
)
def test_danger_sets_how_often_an_encounter_is_checked_for(danger, lit, rounds):
    game = keep("shadowdark", more=f"danger: {danger}\n", lit=lit, safe=False)
    assert rounds_with_a_check(game, 6) == rounds


def test_an_encounter_comes_on_a_1():
    game = keep("shadowdark", safe=False)
    assert [each.creature for each in play(game, c.Threat(), faces(1)).patrols] == ["rat"]


@pytest.mark.parametrize(("level", "checks"), [(0, 4), (1, 6), (2, 12)])
def test_the_odds_follow_the_danger(level, checks):
    shrine = load_location("orc-shrine", game="shadowdark", alone=True)
    assert forecast(shrine, load_party("sample"), 72, threat=level).mean_patrols == approx(checks / 6)


def test_only_the_dm_changes_the_danger(folder):
    do("new --location orc-shrine --party sample --game shadowdark", "light Brann", "set danger Risky")
    assert do("place 8", "take")["threat"] == 1
    assert "danger: risky" in said("status").lower()
    assert "Shadowdark" in refusal(keep("shadowdark"), c.SetThreat(3))
    with pytest.raises(Refused, match=r"Shadowdark.*unsafe, risky, deadly"):
        keep("shadowdark", more="danger: spooky\n")


@pytest.mark.parametrize(("kind", "feet"), [("torch", 30), ("lantern", 60)])
def test_a_light_lasts_one_hour_of_real_time_however_many_rounds_are_played(wall, kind, feet):
    game = keep("shadowdark", dice="auto")
    play(game, c.Light("Pip", kind), *[c.Turn()] * 12)
    assert (game.game.state.lights[0].reach, left(game)) == ((feet, feet), [HOUR])
    wall.watch(game, HOUR - 1)
    assert (left(game), game.player_status().real_time.seconds_left) == ([1], 1)
    wall.watch(game, 1)
    assert (left(game), {each.light for each in game.player_status().characters}) == ([], {"dark"})


def test_it_goes_out_by_itself_once_in_the_log(wall, game):
    game.refresh()
    wall.watch(game, 600)
    assert not game.refresh()
    wall.watch(game, 3000)
    assert game.refresh()
    for step in (c.Note("Dark"), c.Undo(), c.Redo(), c.Note("Still dark")):
        assert [each.what for each in happened(game, e.LightChanged)] == ["lit", "low", "out"]
        play(game, step)
    assert "torch goes out" in log_text(game, player=True)


def test_vague_torch_time_passes_half_by_itself(wall, game):
    play(game, c.SetTorchTime("vague"))
    game.refresh()
    for seconds, is_news, text in (
        (HOUR // 2 - 1, False, "plenty left"),
        (1, True, "past half"),
        (60, False, "past half"),
    ):
        wall.watch(game, seconds)
        assert (game.refresh(), game.player_status().lights[0].time_text) == (is_news, text)


def test_a_second_light_shares_the_timer_or_replaces_it(wall, game):
    wall.watch(game, 1000)
    play(game, c.Light("Pip", "lantern"))
    assert left(game) == [2600, 2600]
    play(game, c.SetLightTime(2000))
    assert left(game) == [2000, 2000]
    assert [each.holder for each in play(game, c.Light("Hulda", fresh=True)).lights] == ["Hulda"]
    wall.watch(game, HOUR - 100)
    play(game, c.Light("Pip"))
    assert left(game) == [HOUR]


def test_skipped_time_comes_off_the_timer(game):
    play(game, c.Skip(600))
    assert left(game) == [3000]
    play(game, task("all", "long-rest"))
    assert left(game) == [3000 - 360]


def test_pause_and_resume_stop_and_start_it_and_are_no_part_of_the_history(wall, game):
    wall.watch(game, 100)
    before = game.revision, game.status().undo
    assert play(game, c.Pause()).real_time.paused
    wall.watch(game, 2 * HOUR)
    play(game, c.Resume())
    wall.watch(game, 50)
    assert (left(game), (game.revision, game.status().undo)) == ([HOUR - 150], before)


def test_real_time_does_not_make_a_click_stale(wall, game):
    revision = game.revision
    wall.watch(game, HOUR)
    game.do(c.Turn(), revision)
    assert game.status().undo == "round 1"


@pytest.mark.parametrize(("gap", "burnt"), [(300, 300), (301, 0), (8 * HOUR, 0), (-HOUR, 0)])
def test_a_gap_of_over_five_minutes_counts_as_paused_across_a_restart(wall, game, gap, burnt):
    wall.watch(game, 500)
    wall.shut(gap)
    with restart(game) as again:
        play(again, c.Note("Back"))
        wall.shut(10)
        assert left(again) == [HOUR - 510 - burnt]


def test_the_players_screen_keeps_nothing_burning(wall, game):
    for _ in range(60):
        wall.shut(120)
        view = game.player_status()
    assert (view.real_time.running, view.real_time.seconds_left) == (False, HOUR)


def test_undo_and_a_reroll_give_no_real_time_back(wall, game):
    wall.watch(game, 100)
    play(game, c.Roll("1d6"))
    wall.watch(game, 200)
    for step in (c.Reroll(), c.Undo(), c.Undo(), c.Redo()):
        play(game, step)
        assert left(game) == [HOUR - 300]


def test_it_burns_on_while_a_roll_is_awaited(wall):
    game = keep("shadowdark", lit=True)
    play(game, c.Roll("1d6"))
    wall.watch(game, HOUR)
    assert (play(game, faces(4)).lights, log_text(game).count("goes out")) == ([], 1)


def test_the_prompt_tells_of_it_by_itself(wall, game):
    watcher, told = Watcher(game), {}
    for second in range(5, HOUR + 20, 5):
        wall.shut(5)
        told |= dict.fromkeys(watcher.news(), second)
    assert told == {"Fenn’s torch is burning low: 5 min left.": 3300, "Fenn’s torch goes out.": HOUR}


def test_commands_in_a_terminal_keep_it_burning(wall, folder):
    do("new --location orc-shrine --party sample --game shadowdark", "light Brann")
    for _ in range(3):
        wall.shut(200)
        view = do("status")
    assert view["lights"][0]["seconds_left"] == HOUR - 600
    assert "real time is paused" in said("pause")


def test_a_secret_is_no_news_to_players_although_the_countdown_has_moved(wall, game):
    listener = Listener(0, shared=False)
    listener.socket.close()
    hub = Hub(listener)
    hub.use(game)
    before = hub.see(as_players)
    wall.shut(70)
    assert hub.see(as_players) != before
    asyncio.run(hub.do(c.Note("They are being followed")))
    assert without_countdowns(hub.see(as_players)) == without_countdowns(before)
    asyncio.run(hub.do(c.SetLightTime(1800)))
    assert without_countdowns(hub.see(as_players)) != without_countdowns(before)


def test_hidden_torch_time_stays_hidden(game):
    play(game, c.SetTorchTime("hidden"))
    timer = game.player_status().real_time
    assert (timer.seconds_left, timer.ends_at) == (None, None)
