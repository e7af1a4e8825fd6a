"""The charts, the commands and the manual's examples."""

import csv
import doctest
import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from tenfoot import forecast
from tenfoot.files import bundled_locations
from tenfoot.views import charts, charts_text
from tests.cli.running import run, spawn
from tests.odds.parties import PARTY, SHRINE
from tests.playing import bundled, place

IN_THE_SHRINE = ("--location", "orc-shrine", "--party", "sample")
MANUAL = Path(__file__).parents[2] / "docs" / "odds.md"
SVG = "{http://www.w3.org/2000/svg}"
pytestmark = pytest.mark.usefixtures("home")


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_the_shrine_s_charts_carry_its_figures():
    odds = forecast(SHRINE, PARTY)
    assert {"1.9", "16.3", "20", "Group Stealth", "Larger patrols", "60 min"} <= set(
        words_in(charts.threat_chart(odds, SHRINE))
    )
    assert {"9.6% by 10", "54% by 20", "86% by 30"} <= set(words_in(charts.patrol_chart(odds, SHRINE)))


def test_a_long_chart_gives_hours_and_minutes():
    words = words_in(charts.patrol_chart(forecast(SHRINE, PARTY, 480), SHRINE))
    assert any(each.endswith(" by 1 h 20 min") for each in words)


@pytest.mark.parametrize("name", bundled_locations())
@pytest.mark.parametrize("rounds", [0, 1, 7, 300])
def test_every_line_stays_inside_its_chart(name, rounds):
    location = bundled(name)
    odds = forecast(location, PARTY, rounds * location.round_seconds // 60)
    for chart in ElementTree.fromstring(charts.charts_file(odds, location)).findall(f"{SVG}svg"):
        _, _, width, height = map(float, chart.get("viewBox").split())
        points = [point.split(",") for part in chart.iter() for point in part.get("points", "").split()]
        assert points
        assert all(0 <= float(x) <= width and 0 <= float(y) <= height for x, y in points)
        assert not any("style" in part.attrib for part in chart.iter())


def test_a_user_s_words_stay_words():
    name = '=1+1"><script>&'
    location = place(
        f"steps: [{{threat: +1}}]\nthresholds: [{{reaches: 3, name: '{name}'}}]", name=f"'{name}'"
    )
    odds = forecast(location, PARTY, 6)
    svg = charts.charts_file(odds, location)
    assert {name, f"Chance that “{name}” has come"} <= set(words_in(svg))
    assert "<script" not in svg
    assert next(csv.reader(charts_text.as_csv(odds).splitlines()))[-1] == f"chance: {name}"


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-6, "under 0.1%"),
        (0.0963, "9.6%"),
        (0.0999, "10%"),
        (0.996, "99.6%"),
        (0.9999, "over 99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_certainty(chance, shown):
    assert charts.percent(chance) == shown


def test_the_odds_command_gives_the_fixed_keys():
    odds = run("--json", "odds", *IN_THE_SHRINE, "--minutes", 10, "--moves", 3).json
    figures = {
        "mean_threat": 22.586,
        "patrol_chance": 0.9999,
        "mean_patrols": 7.6148,
        "mean_creatures": 44.467,
    }
    for holder in (odds, odds["by_minute"][9]):
        assert {key: holder[key] for key in figures} == approx(figures, abs=5e-4)
    played = run("--json", "simulate", *IN_THE_SHRINE, "--minutes", 10, "--moves", 3, "--runs", 200).json
    assert {key: played["by_minute"][9][key] for key in figures} == approx(figures, rel=0.1)


def test_odds_go_to_files_and_never_over_one(tmp_path):
    svg, sheet, data = (tmp_path / f"shrine.{kind}" for kind in ("svg", "CSV", "json"))
    assert run("odds", *IN_THE_SHRINE, "-o", svg, "-o", sheet, "-o", data).code == 0
    assert "The Orc Shrine" in words_in(svg.read_text(encoding="utf-8"))
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()))
    assert (len(rows), float(rows[9]["patrol_chance"])) == (60, approx(0.09633646))
    assert json.loads(data.read_bytes())["mean_threat"] == approx(16.326, abs=5e-4)
    for second in (svg, tmp_path / "shrine.png"):
        assert run("odds", *IN_THE_SHRINE, "-o", tmp_path / "new.svg", "-o", second).code == 1
        assert not (tmp_path / "new.svg").exists()


def test_forecast_reads_the_save_and_leaves_it_alone():
    assert "tenfoot new" in run("forecast").err
    before = run("--json", "new", *IN_THE_SHRINE, "--threat", 3).json
    assert run("--json", "forecast", "--minutes", 1).json["patrol_chance"] == approx(2 / 27)
    assert run("--json", "forecast", "--plan", "long rest", "--safe").json["mean_threat"] == 3
    assert run("--json", "status").json == before


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["odds", *IN_THE_SHRINE, "--minutes", 10**7], 1, "simulate"),
        (["odds", *IN_THE_SHRINE, "--plan", "rest", "--moves", 2], 2, "leave out"),
        (["odds", "--location", "orc-shrine"], 2, "--party"),
        (["odds", "--dice", "2d"], 1, "dice notation"),
        (["pace", *IN_THE_SHRINE, "--feet", 600, "--never", "fast"], 1, "running"),
        (["simulate", *IN_THE_SHRINE, "--runs", 0], 1, "runs"),
        (["tune", "--location", "nowhere", "--party", "sample"], 1, "nowhere"),
    ],
)
def test_a_command_that_cannot_be_done_says_why(words, code, said):
    ran = run(*words)
    assert (ran.code, ran.out) == (code, "")
    assert said in ran.err


def test_the_installed_command_simulates_on_two_cores_as_on_one():
    words = ["--json", "simulate", *IN_THE_SHRINE, "--minutes", "12", "--runs", "2000"]
    assert spawn(*words, "--cores", "2").json == run(*words, "--cores", "1").json


def test_the_manual_s_commands_print_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"^\$ tenfoot (.*)\n((?:(?!\$ |```).*\n)*)", MANUAL.read_text(encoding="utf-8"), re.M
    )
    assert len(examples) >= 8
    for command, shown in examples:
        ran = run(*shlex.split(command))
        assert ran.code == 0, ran
        assert set(shown.splitlines()) - {"...", ""} <= set(ran.out.splitlines()), command


def test_the_manual_s_python_gives_what_it_shows():
    text = MANUAL.read_text(encoding="utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "odds.md", None, 0)
    )
    assert (failed, tried > 5) == (0, True)
