"""The worst that the stated limits allow, each in a process with a cap on its memory and its CPU time."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_DATA")

ROOT = Path(__file__).parents[1]
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tenfoot import Character, Expedition, Goal, Party, Refused, commands as c, load_party
from tenfoot.files import read_location, read_party
from tests.fuzz.sizes import *

def start(steps, party=None):
    location = f"name: Din\\nsteps: {steps}\\npatrols: {{rats: {{creature: rat, number: 1d6}}}}"
    return Expedition.new(read_location(location.encode()), party or load_party("sample"), threat=999, seed=1)

try:
"""
ALIAS_BOMB = "k0: &k0 [x]\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}x]\n" for n in range(30))


def capped(script):
    body = "".join(f"    {line.strip()}\n" for line in script.strip().splitlines())
    program = f"{CAPPED}{body}except Refused as refusal:\n    print(refusal)"
    return subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def test_the_longest_run_of_the_noisiest_table_stops_early():
    rounds = capped("""
        game = start("[{pool: d2, per_hit: {roll: 1d6, 1-6: Drip.}}]")
        game.do(c.Continue(1440))
        print(game.status().seconds // 60)
    """)
    # About 500 hits a round, each with a roll and its words, come to 100,000 events in about 100 rounds.
    assert 90 <= int(rounds) <= 110


def test_thousands_of_patrols_in_one_roll_join_the_first_500_and_nobody_is_lost():
    assert capped("""
        game = start("[{pool: d1, per_hit: {roll: 1d6, 1-6: {patrol: rats, groups: 20}}}]")
        news = [logged.event for logged in game.do(c.Threat())]
        came = sum(event.patrol.count for event in news if getattr(event, "what", "") == "appears")
        print(len(game.status().patrols), came - sum(patrol.count for patrol in game.status().patrols))
    """).split() == ["500", "0"]


def test_the_largest_party_checks_every_minute_of_the_longest_run():
    assert capped("""
        party = Party(tuple(Character(f"Guard {number}") for number in range(100)))
        game = start("[{group_check: stealth, dc: 10}]", party)
        game.do(c.Continue(1440))
        print(game.status().seconds // 60)
    """).split() == ["1440"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("start('[]').do(c.Continue(1441))", "1,440 rounds"),
        ("start('[]').do(c.Skip(366 * 86400))", "at most"),
        ("start('[]').do(c.Roll('999999999d6'))", "1,000"),
        ("start('[]', Party(tuple(Character(f'G{n}') for n in range(101))))", "100"),
        ("g = start('[]'); [g.do(c.Timer(f't{n}', 60)) for n in range(501)]", "500 timers"),
        ("g = start('[]'); [g.do(c.Light('Odo', from_stock=False)) for n in range(501)]", "500 lights"),
        ("g = start('[]'); [g.do(c.AddGoal(Goal(f'g{n}'))) for n in range(201)]", "200 goals"),
        ("read_party(b'a: ' + b'[' * 400_000)", "deep"),
        ("read_party(b'#' * 50_000_000)", "8 MB"),
        (f"read_party({ALIAS_BOMB.encode()})", "alias"),
    ],
)
def test_past_a_limit_the_refusal_names_it(script, cause):
    assert cause in capped(script)


@pytest.mark.parametrize(
    ("make", "most", "cause"),
    [
        ("rooms", 10_000, "10,000"),
        ("levels", 100, "100"),
        ("rooms_on_levels", 20_000, "20,000"),
        ("exits", 100, "100"),
        ("occupants", 50, "50"),
        ("words_said", 200_000, "200,000"),
        ("tables", 200, "200"),
        ("rows", 1000, "1,000"),
        ("rolls_on_other_tables", 8, "8"),
        ("sheet_columns", 500, "500"),
        ("text_rooms", 10_000, "10,000"),
        ("text_tables", 200, "200"),
        ("text_in_a_room", 200_000, "200,000"),
        ("text_brackets", 100_000, "100,000"),
        ("map_walls", 200_000, "200,000"),
        ("map_doors", 10_000, "10,000"),
        ("picture_width", 16_384, "16,384"),
    ],
)
def test_what_is_at_a_limit_is_whole_and_one_more_is_refused(make, most, cause):
    at, past = capped(f"print({make}({most}))\nprint('accepted', {make}({most + 1}))").split("\n", 1)
    assert at == str(most)
    assert cause in past and not past.startswith("accepted")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("'[' * 3_900_000", "100,000"), ("'*a' * 1_900_000", "200,000"), ("'1\\n' * 150_001", "150,000")],
)
def test_a_long_text_of_nothing_but_marks_is_refused(text, cause):
    assert cause in capped(f"import_text({text})")
