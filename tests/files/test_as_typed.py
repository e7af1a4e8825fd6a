"""YAML, lists, rows and times as people and rule books write them."""

import pytest

from tenfoot import Character, Expedition, Location, Party, Refused, commands, files
from tenfoot.files import values
from tenfoot.files.editing import Edit, FileDraft
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.units import parse_duration


def location(text):
    return files.read_location(text.encode())


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Level #1", "Level #1"),
        ("Level #1 # the top", "Level #1"),
        ("Level # 1", "Level # 1"),
        ("Room #B2, east", "Room #B2, east"),
        ("#3", "#3"),
        ("Crypt  # 2", "Crypt"),
        ("Crypt #working title", "Crypt"),
        ("'Crypt' #2nd draft", "Crypt"),
        ("“Crypt: level #2”", "Crypt: level #2"),
        ("\u2018The abbot’s crypt’", "The abbot’s crypt"),
        ("“Old” and “New”", "“Old” and “New”"),
        ('"“Crypt”"', "“Crypt”"),
    ],
)
def test_a_text_keeps_what_belongs_to_it(typed, name):
    assert location(f"name: {typed}\nthreat: #1 thing\n  start: 2 #3 is too hard\n").name == name


def test_a_numbered_text_can_be_edited():
    draft = FileDraft("name: Level #1 # top\nhazards: {Pit: {where: Room #3, dc: 9}}\n")
    draft.apply(Edit("set", ("name",), "Crypt"))
    assert draft.text.startswith("name: Crypt # top\n")
    assert draft.location().hazards["pit"].where == "Room #3"


@pytest.mark.parametrize(
    "typed",
    [
        *(f"characters:\n  {mark}Ash\n  {mark}Bryn\n" for mark in ("• ", "•\t", "-", "* ", "– ", "1. ", "")),
        "characters:\n- Ash\n-Bryn\n",
        "characters:\n  -name: Ash\n    speed: 30\n  • name: “Bryn”\n",
        "• Ash\n• Bryn",
        "characters: [“Ash”, \u2018Bryn’]",
        "characters: Ash and Bryn",
    ],
)
def test_any_list_of_characters(typed):
    assert files.read_party(typed.encode()) == Party((Character("Ash"), Character("Bryn")))


def test_bullets_in_a_text_stay():
    assert location("name: A\nsecret: |\n  goals:\n  • one\n  -two\n").secret == "goals:\n• one\n-two"


@pytest.mark.parametrize(
    "typed",
    [
        "Ash, Bryn, Cole and Dee",
        "Ash, Bryn, Cole, and Dee",
        "Ash; Bryn; Cole & Dee",
        "• Ash\n-Bryn\n3. Cole\n“Dee”",
    ],
)
def test_typed_names(typed):
    assert values.listed(typed) == ["Ash", "Bryn", "Cole", "Dee"]


def test_quotes_keep_a_name_whole():
    assert values.listed('Sandy, "Odo, the Bold", "Salt and Pepper"') == [
        "Sandy",
        "Odo, the Bold",
        "Salt and Pepper",
    ]


def test_skills_in_a_list_and_scores_among_them():
    typed = (
        b"characters:\n- name: A\n  skills:\n  - Stealth (Dex) +12\n  - Str 8\n  - Dex 16\n  - Dex (save) +5"
    )
    skills = files.read_party(typed).characters[0].skills
    assert skills == {"stealth": 12, "strength": -1, "dexterity": 3, "dexterity_save": 5}


def test_a_skill_falls_back_on_the_ability_that_the_house_rules_give_it():
    wren = Character("Wren", skills={"dexterity": 3, "wisdom": 1, "acrobatics": 0, "wits": 2})
    asked = ("stealth", "thieves_tools", "initiative", "perception", "acrobatics", "arcana")
    assert [wren.bonus(skill, rules_in_force()) for skill in asked] == [3, 3, 3, 1, 0, 0]
    house = rules_in_force(files.read_house_rules(b"abilities: {Stealth: none, Perception: Wits}"))
    assert [wren.bonus(skill, house) for skill in asked] == [0, 3, 3, 2, 0, 0]
    with Expedition.new(Location("A"), Party((wren,))) as game:
        (made,) = game.do(commands.Check("stealth"))
    assert made.event.check.rollers[0].bonus == 3


def rows(table):
    return [(row.low, row.high) for row in location(f"name: A\nsteps:\n- {table}").steps[0].result.table.rows]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("{roll: 2d6, 2 or less: a, 3–11: b, 12 or more: c}", [(2, 2), (3, 11), (12, None)]),
        ("{roll: 2d6-3, ≤2: a, 3 or 4: b, >=5: c}", [(-1, 2), (3, 4), (5, None)]),
        ("{roll: 1d6, under 3: a, 3 to 4: b, 5 and up: c}", [(1, 2), (3, 4), (5, None)]),
        (
            "{roll: d66, " + ", ".join(f"{n}1-{n}6: a" for n in range(1, 7)) + "}",
            [(n + 1, n + 6) for n in range(10, 70, 10)],
        ),
        ("{roll: 1d2 x 10, 10: a, 20: b}", [(10, 10), (20, 20)]),
        ("{roll: 2d2, rows: [a, b, {threat: +1}]}", [(2, 2), (3, 3), (4, 4)]),
        ("{table: [a, b]}", [(1, 1), (2, 2)]),
        ("{roll: 1d6, rows: [{1-5: a}, {6: b}]}", [(1, 5), (6, 6)]),
    ],
)
def test_rows_as_rule_books_write_them(table, expected):
    assert rows(table) == expected


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("{roll: 1d6, rows: [a, b]}", "6 ways, but the list has 2 rows"),
        ("{roll: d66, 11-16: a, 22-66: b}", "no row for 21\\."),
        ("{roll: 1d3, '1, 3': a, 2: b}", "do not follow"),
        ("{pool: d6, by_count: [a, b]}", "Number its rows"),
        ("{threat: 1}\npatrols: {orcs: {creature: orc, number: 2-8}}", "is a range"),
    ],
)
def test_a_table_that_could_mean_two_things_is_refused(table, said):
    with pytest.raises(Refused, match=said):
        rows(table)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[(typed, 90) for typed in ("1h30", "1½ hours", "1 1/2 hrs.", "an hour and a half", "1 hr. 30 min.")],
        *[(typed, 30) for typed in ("half an hour", "½ hour", "thirty minutes", "three turns", "30-minute")],
        ("1 week", 7 * 1440),
        ("a fortnight", 14 * 1440),
        ("1d 6h", 30 * 60),
        ("1,000 rounds", 100),
    ],
)
def test_lengths_of_time(typed, minutes):
    assert parse_duration(typed) == minutes * 60


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1d6 turns", "dice"),
        ("1 month", "days or weeks"),
        ("1:30", "1h 30m"),
        ("twenty five minutes", "not a"),
        ("5ms", "not a"),
    ],
)
def test_a_time_that_could_mean_two_things_is_refused(typed, said):
    with pytest.raises(Refused, match=said):
        parse_duration(typed)


@pytest.mark.parametrize(
    ("characters", "said"),
    [
        ((Character("A"), Character("")), "The name of character 2 cannot be empty."),
        ((Character("A", speed=0),), "The speed of character 1 must be at least 1."),
        ((Character("A", speed=2.5),), "The speed of character 1 must be a whole number."),
        ((Character("A" * 101),), "The name of character 1 must have at most 100 characters."),
        ((Character("A", skills={"stealth": 51}),), "One of the skills of character 1 must be at most 50."),
        ((Character("A"),) * 101, "The characters must have at most 100 entries."),
    ],
)
def test_a_value_past_its_limit_is_refused_in_plain_words(characters, said):
    with pytest.raises(Refused) as refusal:
        Expedition.new(Location("A"), Party(characters))
    assert str(refusal.value) == f"That cannot be used. {said}"
