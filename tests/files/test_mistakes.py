import random
import re
import tracemalloc
from contextlib import suppress

import pytest

from tenfoot import files
from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.files.editing import FileDraft
from tenfoot.files.writing import block
from tenfoot.model.problems import within_limits
from tenfoot.model.units import parse_duration, parse_time_of_day


def mistakes(text):
    data = text if isinstance(text, bytes) else text.encode()
    return [str(mistake) for mistake in files.check_bytes(data, "f.yaml").mistakes]


def test_every_mistake_is_listed_once_with_its_line():
    text = """\
name: Crypt
threat: {start: 1000, show: hiden}
steps:
  - pool: d6
    min_dcie: 1
    per_hit:
      roll: 1d6
      1-3: {patrol: gouls}
      3-4: Drip.
      6: {threat: lots}
  - {group_check: stealth}
  - {roll: 1d6, 1-5: a, 6x: b}
patrols:
  ghouls: {number: 1d}
Name: Tomb
"""
    expected = [
        (2, "`start` cannot be 1000. It goes from 0 to 999"),
        (2, "Did you mean “hidden”"),
        (5, "Did you mean “min_dice”"),
        (6, "no row for 5"),
        (8, "Did you mean “ghouls”"),
        (9, "Two rows cover 3"),
        (10, "“lots” is not a whole number"),
        (11, "needs `dc`"),
        (12, "“6x” is not a row"),
        (14, "“1d” is not dice"),
        (14, "needs `creature`"),
        (15, "`Name` is already given on line 1"),
    ]
    found = mistakes(text)
    for mistake, (line, words) in zip(found, expected, strict=True):
        assert mistake.startswith(f"f.yaml, line {line}: ") and words in mistake
    with pytest.raises(Refused) as refusal:
        files.read_location(text.encode(), "f.yaml")
    assert str(refusal.value).splitlines() == found


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "This is no location"),
        ("free_moves: 2", "line 1: “free_moves” goes under `movement`"),
        ("name: A\nstart: 2", "line 2: “start” goes under `threat`"),
        ("name: A\nthreat:\n\tstart: 1", "line 3: .*not tabs"),
        ("name: Crypt: level 2", "line 1: .*in quotes"),
        ("name: A\nsecret: 'open\n\nlight: dim\n", "line 2: .*Close the quot"),
        ("name: A\ngoals: [a, b\nlight: dim\n", "line 2: .*Close each"),
        ("name: A\nsteps: [{say: Voices, far off}]", "line 2: .*comma in quotes"),
        ("name: A\nsteps: [{roll: 1d2, 1: Voices, far off, 2: b}]", "comma in quotes"),
        ("name: A\nsteps: [{pol: d6, min_dice: 1}]", "Did you mean “pool”"),
        ("name: A\nsteps: [{roll: 1d6}]", "needs a row"),
        ("name: A\nsteps: [{1-6: Drip.}]", "needs `roll`"),
        ("name: A\nsteps: [{pool: 3d6}]", "one kind of die"),
        ("name: A\nround: 10", "not a length of time"),
        ("name: A\nsecret: !!! careful", "quotes"),
        ("name: A\n<<: 3", "`<<` needs"),
        ("name: A\nrules: {lights: {spell: {dim: 5}}}", "line 2: .*needs `bright`"),
        ("name: A\nhazards: {Pit: {}, pit: {}}", "already given"),
        ("name: A\n---\nname: B", "line 3: A second document"),
        ("name: A\nsecret: \x07", "line 2: .*control character"),
        ("%YAML 1.7\n---\nname: A", "not YAML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ("characters:\n- Wren\n- WREN", "line 3: Two characters"),
        ("characters: []", "needs a character"),
        ("charactres: [Wren]", "Did you mean “characters”"),
        ("name: Friday\ncharacters: [{name: A, skills: {stelth: 7}}]", "Did you mean “stealth”"),
        ("characters: [{name: A, skills: {stealth:7}}]", "colon and a space"),
        ("characters: [{name: A, speed: fast}]", "not a distance"),
        ("levers: [garison]", "Did you mean “garrison”"),
    ],
)
def test_a_mistake_says_what_would_work(text, said):
    assert re.search(said, "\n".join(mistakes(text)))


def test_check_tells_the_kind_of_file():
    texts = [b"name: A", b"name: A\ncharacters: [B]", b"warn_at: 0", b"- Wren"]
    assert [files.check_bytes(text, "f").kind for text in texts] == [
        "location",
        "party",
        "house-rules",
        "party",
    ]
    with pytest.raises(Refused, match="holds a party, not a location"):
        files.load_location(files.party_path("sample"))


def test_a_message_carries_no_escape_codes():
    assert "\x1b" not in mistakes('name: A\n"\\e[2Jx": 1')[0]


def laughs(first, step):
    return f"name: A\na0: &a0 {first}\n" + "".join(
        f"a{n}: &a{n} {step.replace('@', f'*a{n - 1}')}\n" for n in range(1, 60)
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        pytest.param(b"name: " + b"x" * 8_000_000, "too large", id="size"),
        pytest.param(laughs("[x]", "[@, @, @, @, @, @, @, @, @]"), "aliases written out", id="alias bomb"),
        pytest.param(laughs("{k: v}", "{<<: [@, @, @, @]}"), "aliases written out", id="merge bomb"),
        pytest.param(laughs("[x]", "[@]"), "nested too deeply", id="deep through aliases"),
        pytest.param("name: " + "[" * 100_000, "nested too deeply", id="deep brackets"),
        pytest.param("- " * 100_000, "nested too deeply", id="deep dashes"),
        pytest.param("name: A\nsteps: &s [{table: *s}]", "must come after", id="alias of itself"),
        pytest.param("name: A\ngoals: [" + "a, " * 51 + "]", "The limit is 50", id="long list"),
        pytest.param(
            "name: A\n" + "".join(f"k{n}: 1\n" for n in range(99)), "more mistakes", id="many mistakes"
        ),
        pytest.param(
            "name: A\nsteps:\n- " + "{roll: d1, 1: " * 12 + "x" + "}" * 12, "8 deep", id="deep tables"
        ),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(text, said):
    mistakes("name: Warm up")
    tracemalloc.start()
    found = mistakes(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert said in "".join(found)
    assert peak < 10_000_000


PIECES = [
    *"0123456789 +-–/%.,x!d:'",
    "00",
    "ft",
    "min",
    "h",
    "miles",
    "to",
    "1e999",
    "nan",
    "²",
    "٣",
    "9" * 30,
    "pm",
]


def test_any_typed_value_is_read_or_refused():
    rng, read = random.Random(1), 0
    readers = [parse_duration, parse_time_of_day, values.row, values.whole, values.number, values.feet]
    readers += [values.whole_feet, values.feet_or_dice, values.sides, values.seconds, values.area]
    for _ in range(1500):
        typed = "".join(rng.choices(PIECES, k=rng.randint(0, 5)))
        for reader in readers:
            with suppress(Refused):
                read += reader(typed) is not None
    assert read > 500


def assert_read_or_refused(data, name):
    checked = files.check_bytes(data, name)
    assert (checked.value is None) == bool(checked.mistakes)
    if checked.value and checked.kind != "house-rules":
        assert within_limits(checked.value) == checked.value


SEEDS = {f"{name}.yaml": files.location_path(name).read_bytes() for name in files.bundled_locations()} | {
    "party.yaml": files.party_path("sample").read_bytes(),
    "party.csv": b"Name,Speed,Dex,Skills,Torches\nWren,25,+3,Stealth +7,2\nOdo,30,0,,1\n",
    "rules.yaml": b"levers: [cooling]\nlights: {torch: {lasts: 2h}}\ntasks: {dig: {takes: 1m, area: 5x5}}\n",
}


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_is_read_or_refused(name):
    rng = random.Random(name)
    for _ in range(25):
        data = bytearray(SEEDS[name])
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 8)] = rng.choices(
            b"{}[]:,-&*!|>'\"#%?\\\n\t 09d\xff\0", k=rng.randint(0, 2)
        )
        assert_read_or_refused(bytes(data), name)


def groups(data):
    if isinstance(data, dict | list) and data:
        yield data
        for entry in data.values() if isinstance(data, dict) else data:
            yield from groups(entry)


@pytest.mark.parametrize("name", [name for name in SEEDS if name.endswith("yaml")])
def test_any_value_under_any_key_is_read_or_refused(name):
    rng, draft = random.Random(name), FileDraft(SEEDS[name])
    odd = [
        None,
        "",
        "none",
        "x",
        -1,
        0,
        10**11,
        "1d6",
        "1/2",
        [],
        {},
        [None],
        [[]],
        {"1": None},
        {"name": []},
    ]
    for _ in range(15):
        data = draft.data()
        for group in rng.choices(list(groups(data)), k=3):
            group[rng.choice(list(group) if isinstance(group, dict) else range(len(group)))] = rng.choice(odd)
        assert_read_or_refused(block(data, 0).encode(), name)


def test_a_file_of_too_many_values_is_refused_before_its_end():
    assert re.search(
        "line 299998: .*300,000 keys and values", mistakes("name: A\ngoals:\n" + "-\n" * 900_000)[0]
    )
