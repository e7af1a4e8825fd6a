"""The HTTP interface, as a bot or an overlay would use it."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.web.serving import following, held_in, tenfoot

DOCS = Path(__file__).parents[2] / "docs" / "http.md"


def in_terminal(table, *words):
    return subprocess.run(tenfoot("--save", table.save(), *words), capture_output=True, check=True).stdout


def test_the_views_are_the_command_lines(table):
    state = table.do("turn", moves=3)
    assert (state["seconds"], state["feet_moved"]) == (60, 75)
    assert table.players.get("/api/player").json() == json.loads(
        in_terminal(table, "--json", "status", "--player")
    )
    assert state == table.state() == json.loads(in_terminal(table, "--json", "status"))


def test_a_page_already_holds_its_view(table):
    table.do("note", text="</script><!-- <b>", public=True)
    assert held_in(table.dm.get("/").text)["view"] == table.dm.get("/api/play").json()
    assert held_in(table.players.get("/player").text)["view"] == table.players.get("/api/player").json()


def test_of_two_tabs_that_send_the_same_minute_one_loses_and_is_caught_up(table):
    turn = {"type": "turn", "revision": table.state()["revision"]}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: table.dm.post("/api/commands", json=turn), range(2)))
    winner, loser = sorted(answers, key=lambda answer: answer.status_code)
    assert (winner.status_code, loser.status_code) == (200, 409)
    assert loser.json()["state"] == winner.json() == table.state()
    assert table.state()["seconds"] == 60


def test_terminals_and_tabs_write_at_once_with_no_lost_or_doubled_minute(table):
    table.do("set-safe", safe=True)
    terminals = [
        subprocess.Popen(
            tenfoot("--save", table.save(), "play"), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        for _ in range(2)
    ]
    for terminal in terminals:
        terminal.stdin.write(b"turn\n" * 15)
        terminal.stdin.close()
    turns = 0
    while any(terminal.poll() is None for terminal in terminals):
        turn = {"type": "turn", "revision": table.state()["revision"]}
        turns += table.dm.post("/api/commands", json=turn).status_code == 200
    assert [terminal.returncode for terminal in terminals] == [0, 0]
    assert turns
    assert table.state()["seconds"] == 60 * (30 + turns)


def test_a_command_typed_in_the_terminal_reaches_both_streams(table):
    with (
        following(table.dm, "/api/state/stream") as dm,
        following(table.players, "/api/player/stream") as players,
    ):
        next(dm), next(players)
        in_terminal(table, "set", "threat", "5")
        assert json.loads(next(dm))["threat"] == json.loads(next(players))["threat"] == 5


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "turn", "moves": 11}, "0 to 10 moves"),
        ({"type": "trun"}, "Did you mean “turn”"),
        ({"type": "light", "who": "Bran"}, "Did you mean “Brann”"),
        ({"type": "turn", "mvoes": 1}, "mvoes"),
        ({"type": "turn", "revision": "soon"}, "whole number"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(table, command, cause):
    before = table.state()
    response = table.dm.post("/api/commands", json=command)
    assert (response.status_code, table.state()) == (400, before)
    assert cause in response.json()["error"]


def test_the_preview_has_the_cost_and_the_odds_and_changes_nothing(table):
    table.do("threat")
    before = table.do("set-threat", to=1)
    preview = table.dm.post("/api/preview", json={"moves": 3}).json()
    assert (preview["legs"][0]["feet"], preview["threat"], preview["threat_after"]) == (75, 2, 3)
    assert preview["patrol_next"] == pytest.approx(2 / 27)
    assert table.state() == before


def test_a_proposal_reaches_the_dm_without_making_their_click_stale_and_lapses_with_the_minute(table):
    revision = table.state()["revision"]
    table.players.post("/api/player/proposals", json={"who": "wren", "role": "scout"}).raise_for_status()
    assert table.state()["proposals"] == [{"who": "Wren", "role": "scout"}]
    after = table.do("turn", revision=revision)
    assert "proposals" not in after
    assert after["characters"][0]["role"] is None


def test_a_player_can_answer_only_an_open_roll_that_they_owe(table):
    def roll(**fields):
        return table.players.post("/api/player/rolls", json=fields)

    table.do("set-dice", dice="table")
    table.do("threat")
    assert roll(who="DM", faces=[6]).status_code == roll(who="Wren", faces=[6]).status_code == 400
    table.do("answer", hits=0)
    table.do("check", skill="perception", who=["Odo"], dc=17, secret=True)
    assert roll(who="Odo", total=20).status_code == 400
    table.do("check", skill="stealth", who=["Odo", "Isa"], dc=17)
    assert roll(who="Wren", total=20).status_code == 400
    assert roll(who="Odo", total=20, title="Perception").status_code == 400
    assert "17" not in roll(who="Odo", total=500).text
    assert roll(who="Odo", total=12).json()["pending"]["rolled"][0]["total"] == 12
    assert roll(who="Odo", total=20).status_code == 400
    assert roll(who="Isa").json()["pending"] is None


def test_the_schema_fits_what_the_server_takes_and_sends(table):
    schema = table.dm.get("/api/schema").json()
    Draft202012Validator.check_schema(schema)

    def fits(name, value):
        return Draft202012Validator({**schema, "$ref": f"#/$defs/{name}"}).is_valid(value)

    assert fits("command", {"type": "turn", "moves": 2, "revision": 7})
    assert not fits("command", {"type": "turn", "moves": "two"})
    table.do("light", who="Brann")
    table.do("add-patrol")
    table.do("set-dice", dice="table")
    assert fits("state", table.do("fight-start"))
    assert fits("player", table.players.get("/api/player").json())
    assert not fits("player", {})


def test_posts_journals_and_sheets_keep_the_dms_notes_apart(table):
    table.do("note", text="The idol is hollow")
    table.do("turn", moves=1)
    post = table.dm.post("/api/post", json={"format": "bbcode"}).json()
    assert "25 ft" in "".join(post["messages"])
    assert "hollow" not in "".join(post["messages"]) + table.dm.get("/api/journal").text
    assert "hollow" in "".join(post["dm_notes"])
    assert "hollow" in table.dm.get("/api/journal?dm=true").text
    assert "Covered pit" in table.dm.get("/print/location").text
    assert "Torch" in table.dm.get("/print/reference").text


def test_the_examples_in_the_manual_run(table):
    script = "\n".join(re.findall(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL))
    done = subprocess.run(
        [sys.executable, "-c", script, table.dm_link, table.players_link],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stderr == ""
    assert done.stdout.splitlines() == ["50 ft, hurried: +1 threat", "Minute 2", "409", "Minute 2 50"]
