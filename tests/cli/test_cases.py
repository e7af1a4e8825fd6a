"""Faults that people hit in tools for this job. Each command opens the save afresh, as after a restart."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import do, run, said


def lines_with(words):
    return [line for line in reversed(do("log")["log"]) if words in line["text"]]


def test_searching_a_room_takes_ten_threat_steps_and_one_undo(cellar):
    status = do("light Ash torch", "turn --do Bo:search-room", "continue")
    assert (status["seconds"], status["lights"][0]["seconds_left"]) == (600, 3000)
    assert len(lines_with("on 1d6")) == 10
    assert do("undo")["seconds"] == 60


def test_a_corrected_torch_keeps_its_time_while_doused(cellar):
    do("light Ash torch", "skip 16m", "set time-left Ash 55m", "douse Ash", "turn")
    assert do("relight Ash")["lights"][0]["seconds_left"] == 55 * 60
    assert "corrected: 55 min left" in said("log")


def test_when_the_only_torch_ends_both_screens_go_dark(cellar):
    assert do("light Ash torch --left 1m", "turn --cautious")["last_turn"]["feet"] == 60
    for view in ("status", "status --player"):
        assert [character["light"] for character in do(view)["characters"]] == ["dark", "dark"]
    assert do("turn --cautious")["last_turn"]["feet"] == 20


def test_a_jump_over_the_warning_mark_warns_once(cellar):
    do("set warning 6m", "light Ash torch --left 12m", "skip 10m", "turn")
    assert [line["seconds"] for line in lines_with("burning low")] == [360]


def test_a_light_with_no_duration_never_counts_down(cellar):
    do("light Ash glow --bright 20", "fight start", *["fight round"] * 3, "fight end")
    (light,) = do("skip 8h")["lights"]
    assert (light["lit"], light["seconds_left"]) == (True, None)


def test_a_warning_of_zero_stays_zero(cellar):
    do("set warning 0", "light Ash torch", "skip 59m")
    assert do("status")["warn_at"] == 0
    assert lines_with("burning low") == []


def test_an_alarm_and_a_torch_each_fire_once_in_a_safe_long_rest(cellar):
    status = do("set safe on", "light Ash torch", "alarm Bell --minute 25", "turn --do all:long-rest")
    while status["jobs"]:
        status = do("continue")
    assert status["seconds"] == 8 * 3600
    fired = [line for line in lines_with("") if re.match("Alarm: Bell|.*goes out", line["text"])]
    assert [line["seconds"] for line in fired] == [25 * 60, 60 * 60]
    assert lines_with("on 1d6") == []


def test_one_undo_brings_back_a_torch_a_spell_and_a_patrol():
    do("new --location orc-shrine --party sample --seed 1", "set threat 99", "light Odo torch --left 1m")
    before, players = do("timer Bless 1m"), do("status --player")
    after = do("turn")
    assert (after["lights"], after["timers"], bool(after["patrols"])) == ([], [], True)
    undone = do("undo")
    assert all(undone[key] == before[key] for key in ("lights", "timers", "patrols", "threat"))
    assert do("status --player") == players


def test_hidden_torch_time_is_nowhere_in_what_players_get(cellar):
    do("set torch-time hidden", "light Ash torch", "skip 23m", "douse Ash", "relight Ash")
    assert "37 min" in said("log")
    players = json.dumps(do("status --player") | {"id": ""})
    for text in (players, *map(said, ("status --player", "log --player", "post", "journal"))):
        assert "torch" in text
        assert "37" not in text and "2220" not in text


@pytest.mark.parametrize(
    ("dice", "lowest", "highest"),
    [
        ("3d6 - 3", ("1 1 1", 0), ("6 6 6", 15)),
        ("1d6 + -1", ("1", 0), ("6", 5)),
        ("d%", ("1", 1), ("100", 100)),
        ("2D6 x 10", ("1 1", 20), ("6 6", 120)),
    ],
)
def test_dice_as_people_write_them_span_the_right_totals(cellar, dice, lowest, highest):
    do("set dice table")
    for faces, total in (lowest, highest):
        do(f"roll {dice}")
        assert re.search(rf": {total}\b", said(f"answer {faces}"))


@pytest.mark.parametrize("dice", ["1d1!", "999999999d6"])
def test_endless_or_enormous_dice_are_refused(cellar, dice):
    ran = run("roll", dice)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)


def test_a_d100_table_ends_at_00_and_a_gap_is_named(cellar):
    table = "name: Hall\nsteps:\n- pool: d6\n  min_dice: 1\n  per_hit: {roll: d100, 1-%d: Dust, 99-00: Gold!}"
    Path("whole.yaml").write_text(table % 98)
    Path("gap.yaml").write_text(table % 97)
    do("new --location whole.yaml --party two.yaml --dice table", "threat", "answer 6")
    assert "Gold!" in said("answer 100")
    for line in ("check gap.yaml", "new --location gap.yaml --party two.yaml"):
        ran = run(*line.split())
        assert ran.code == 1
        assert re.search(r"gap.yaml, line 5: .*\b98\b", ran.err)


def test_a_watcher_rolls_one_d20_in_dim_light_and_fails_in_the_dark(cellar):
    do("set light dim", "turn --watch Ash", "set dice table")
    assert do("ask perception Ash --dc 5")["pending"]["rollers"][0]["mode"] == "normal"
    do("answer Ash=12", "set light dark")
    assert "Ash fails" in said("ask perception Ash --dc 5")
    assert do("status")["pending"] is None


def test_every_confirmed_command_survives_a_kill(cellar):
    command = [sys.executable, "-m", "tenfoot", "--json", "play"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as playing:
        for _ in range(20):
            playing.stdin.write(b"turn\n")
            confirmed = json.loads(playing.stdout.readline())
        playing.kill()
    assert confirmed["seconds"] == 1200
    assert do("status") == confirmed


def test_a_save_cut_short_is_named_kept_and_restored(cellar, home):
    do(*["turn"] * 12)
    save = home / "saves" / "Cellar.tenfoot"
    save.write_bytes(cut := save.read_bytes()[:5000])
    ran = run("status")
    assert ran.code == 1
    assert "damaged" in ran.err and "tenfoot restore" in ran.err
    assert 0 < do("restore")["seconds"] <= 720
    assert [path.read_bytes() for path in save.parent.glob("*.damaged-*")] == [cut]
