"""No word is lost, and only what is marked as read-aloud can reach players."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import Refused
from tenfoot.files.importing import accept, import_text, move_paragraph
from tests.importing.adventures import assert_the_file_holds, kept_words, words


def room(body):
    return import_text(f"# Mill\n\n## 1. Porch\n\n{body}\n\n## 2. Loft\n\nOwls.").location.rooms[0]


@pytest.mark.parametrize(
    "body",
    [
        "> Moss everywhere.\n\nSECRET",
        "> *Moss\n> everywhere.*\nSECRET",
        "> Moss everywhere.\n>\n> **DM note:** SECRET\n>\n> More SECRET.",
        "> Moss everywhere.\n> GM: SECRET",
        "> [!read-aloud]\n> Moss everywhere.\n\n> [!warning] Careful\n> SECRET",
        "> [!quote]+ SECRET title\n> Moss everywhere.",
        "> [!info] Read aloud\n> Moss everywhere.\n> > [!secret]\n> > SECRET",
        "> [!gm]\n> > SECRET\n\n> Moss everywhere.",
        "> Moss everywhere. %%SECRET%%",
        "> Moss <!-- a\n\nSECRET --> everywhere.",
        "> [[SECRET|Moss]] everywhere.",
        "> Moss ~~and a SECRET~~ everywhere.",
        '> Moss everywhere. <span class="gm-only">SECRET</span>',
        "> Moss everywhere. <del>SECRET</del>",
        "> Moss everywhere.\n\nTo whoever touches the orb, read the following:\n\nSECRET",
        "{{descriptive\nMoss everywhere. {{spoiler SECRET}}\n}}",
        "> ==Moss== everywhere. ^SECRET",
        "```ad-quote\ntitle: SECRET\nMoss everywhere.\n```",
        "When they enter, read the following:\nMoss everywhere.\n\nSECRET",
        "Read or paraphrase the following boxed text aloud:\nMoss everywhere.\n\nSECRET",
        "> Moss everywhere.\n\nA dwarf can read the following:\n\nSECRET",
        "> Moss everywhere.\n\nIf they lift the mat, read the following:\n\nSECRET",
        "> [Moss](#SECRET) everywhere. ![SECRET](map.png)",
        "{{descriptive\nMoss everywhere.\n}}\n{{note\n> SECRET\n}}",
        "{{descriptive,wide\nMoss everywhere.}}\nSECRET",
        "{{descriptive Moss everywhere.}}\nSECRET",
        "<div class='descriptive'>\nMoss everywhere.\n</div>\nSECRET",
        "```ad-readaloud\nMoss everywhere.\n```\nSECRET",
        "**Read aloud:** Moss everywhere.\nSECRET",
        "Read aloud:\nMoss everywhere.\n\nSECRET",
        "### Boxed text\nMoss everywhere.\n\nSECRET",
        "When they enter, read:\n\n> Moss everywhere.\n\nIf they lift the mat, read:\n\n> SECRET",
        "> Moss everywhere.\n\n### Development\n\n> SECRET",
        "### Description\n> Moss everywhere.\n\n___\n> ## SECRET\n> *Small beast*\n> - **Armor Class** 12",
        "> Moss everywhere.\n\n> A DC 15 check finds the SECRET.",
        "> Moss everywhere.\n\n*In italics, and long enough to be a box, is a SECRET.*",
    ],
)
def test_only_what_is_marked_is_read_aloud(body):
    porch = room(body)
    assert (porch.say, porch.known_as) == ("Moss everywhere.", "")
    assert porch.note.count("SECRET") == body.count("SECRET")


def test_a_box_that_is_never_closed_ends_with_its_room():
    rooms = import_text("## 1. Porch\n{{descriptive\nMoss.\n## 2. Loft\nA SECRET.").location.rooms
    assert [each.say for each in rooms] == ["Moss.", ""]


def test_a_quote_outside_the_rooms_stays_the_dms():
    location = import_text("---\ntitle: Mill\ntags: [eels]\n---\n> A rhyme.\n\n## 1. Porch\nBare.").location
    assert (location.name, location.about, location.goals) == ("Mill", "", ())
    assert "A rhyme." in location.secret and "eels" in location.secret


def test_html_and_links_stay_text():
    html = '<script>alert(1)</script> <img src=x onerror="go()"> [a](javascript:go())'
    assert room(f"{html}\n\n[map](https://example.org/é)").note == f"{html}\n\nmap\n\n(https://example.org/é)"


def test_one_call_moves_a_paragraph_either_way():
    location = import_text("## 1. Porch\n> Moss.\n\nA key.\n\nA smell.").location
    location = move_paragraph(location, "1", "note", 1)
    assert (location.rooms[0].say, location.rooms[0].note) == ("Moss.\n\nA smell.", "A key.")
    location = move_paragraph(location, "1", "say", 0)
    assert (location.rooms[0].say, location.rooms[0].note) == ("A smell.", "A key.\n\nMoss.")
    with pytest.raises(Refused, match="no such paragraph"):
        move_paragraph(location, "1", "say", 1)


def test_italics_are_offered_as_read_aloud():
    line = "Moss has grown over everything, even the door."
    found = import_text(f"## 1. Porch\n*{line}*\n\nA key.")
    porch = accept(found.location, *found.checks).rooms[0]
    assert (found.location.rooms[0].say, porch.say, porch.note) == ("", line, "A key.")


def from_a_pdf(*lines):
    body = (
        "The miller has not been seen since the river took\nthe wheel, and nobody from the village will go\n"
    )
    body += "near the place after dark or even speak his name\naloud."
    return import_text("\n".join([body, "1. Porch", *lines, "2. Loft", "Owls."]))


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        (
            ["Read aloud: Moss has grown over the whole porch."],
            ["Something small is moving underneath", "it."],
        ),
        (["Read aloud:", "Moss has grown over all of the", "porch, and over its one door."], ["It stirs."]),
    ],
    ids=["as wide as the page", "in a narrow box"],
)
def test_a_sentence_after_a_full_line_of_a_box_is_offered_and_not_said(first, rest):
    found = from_a_pdf(*first, *rest, "Treasure: A key.")
    said, more = " ".join(first).removeprefix("Read aloud: "), " ".join(rest)
    [check] = found.checks
    assert (found.location.rooms[0].say, check.question) == (said, "Is this read aloud too?")
    assert accept(found.location, check).rooms[0].say == f"{said}\n\n{more}"


@pytest.mark.parametrize(
    "after", ["A DC 12 check finds a SECRET.", "DM note: A SECRET.", "Secret! A SECRET."]
)
def test_what_is_plainly_the_dms_is_not_offered(after):
    found = from_a_pdf("Read aloud: Moss has grown over the whole porch.", after)
    assert (found.location.rooms[0].say, found.checks) == ("Moss has grown over the whole porch.", ())


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["Read aloud: “Moss has grown over the whole porch.", "It stirs.”"], 2),
        (['Read aloud: "Moss.', 'Something small is moving about underneath it."'], 2),
        (["Read aloud: Moss is all over the", "Miller’s porch."], 2),
        (['Read aloud: "Moss has grown over the whole porch.', 'The SECRET ogre says "Hello."'], 1),
    ],
)
def test_a_box_runs_on_where_its_quotes_or_its_grammar_leave_no_doubt(lines, said):
    porch = from_a_pdf(*lines, "A SECRET lies under it.").location.rooms[0]
    assert porch.say == " ".join(lines[:said]).removeprefix("Read aloud: ")


SHAPES = [
    *("{}", "{} {}.", "", "", "# {}", "## {}", "### {n}. {}", "## Room {n}: {} ({}, 20x30)", "{n}. {} {}."),
    *(
        "**{n}. {}** {}",
        "{n} {}",
        "{n}",
        "- {}",
        "  - {}",
        "\t{}",
        "{}\t{}",
        "{n}\t{}\t{}",
        "---",
        "===",
        "> {}",
    ),
    *("> > {}", "> [!note] {}", "| {n} | {} | {} |", "| d6 | {} |", "|---|---|", "| Room | {} |", "d4 {}"),
    *(
        "{n}-{n} {} {n} {}",
        "[{}]({})",
        "[{}]: {}",
        '![{}]({} "{}")',
        "[[{}|{}]]",
        "![[{}]]",
        "[[{}#{}]]",
        "`{}`",
    ),
    *("<{}>{}</{}>", "<!-- {} -->", "%% {}", "{{{{descriptive", "{{{{note {}", "}}}}", "{{{{footnote {}}}}}"),
    *(
        "\\page",
        "```",
        "Read aloud: {}",
        "Exits: {n}, {}",
        "Treasure: {}",
        "Trap: {}",
        "Level {n}: {}",
        "\f{}",
    ),
    *("*{}* _{}_", "{n} {} (AC 12, {})", "Wandering monsters {}", "{}, {}; {}", '{n},"{}, {}"'),
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(SHAPES), st.integers(1, 6), st.booleans()), max_size=30))
def test_no_word_is_lost_and_no_unmarked_word_is_said(shapes):
    unique = (f"zq{a}{b}" for a in "abcdefghij" for b in "abcdefghij")
    lines, marked = [], False
    for shape, n, capital in shapes:
        lines.append(
            shape.format(*(next(unique).title() if capital else next(unique) for _ in range(3)), n=n)
        )
        marked = marked or shape.startswith((">", "Read aloud", "{{{{descriptive"))
    text = "\n".join([*lines, "", "## 99. End"])
    location = import_text(text).location
    assert {word for word in words(text) if word.startswith("zq")} <= kept_words(location)
    assert marked or not any(each.say for each in location.rooms)
    assert_the_file_holds(location, text)
