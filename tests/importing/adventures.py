"""One adventure of our own, and the many ways in which people would have saved it."""

import re
import textwrap

from tenfoot.files import read_location
from tenfoot.files.importing import import_text, location_yaml

TITLE = "The Drowned Mill"
INTRODUCTION = (
    "The miller bargained with the river and could not pay. Nobody in the village will say so, "
    "but they leave bread on the weir every evening and hurry home."
)
RUMOURS = [
    "The miller walks the weir on moonless nights.",
    "There is silver under the grindstone.",
    "His daughter was seen in the reeds last spring.",
    "Eels have grown as thick as a leg.",
]
# Each room's name, what is read aloud, and the DM's paragraphs.
ROOMS = [
    (
        "Cart Yard",
        "Nettles stand taller than the broken cartwheels, and something underneath them is breathing.",
        ["A door leads north to area 2 (40 ft). The gatepost is scratched with an unfinished apology."],
    ),
    (
        "Grinding Floor",
        "Flour lies everywhere in undisturbed drifts, although the enormous grindstone is still warm.",
        [
            "Three giant rats (AC 12, 7 hp) nest behind the hopper and scatter from any open flame.",
            "A locked door (DC 14) leads east to area 3, and a ladder climbs to area 4.",
        ],
    ),
    (
        "Counting Room",
        "Ledgers have swollen until their bindings burst across the overturned writing table.",
        ["Treasure: A silver inkwell worth 40 gp.", "A secret door (DC 15) opens to area 5."],
    ),
    (
        "Sack Loft",
        "Hundreds of empty sacks hang from the rafters, turning slowly without any wind.",
        ["Trap: Rotten boards. DC 13 to spot, DC 11 Dexterity save or fall through to the floor below."],
    ),
    (
        "The Wheel Pit",
        "Black water slides between the paddles, and a pale handprint marks every one of them.",
        ["The drowned miller waits underneath the wheel and trades answers for bread, never for money."],
    ),
]
NAMES = [name for name, _, _ in ROOMS]
WANDERING = [
    ("1-2", "1d6 goblins looking for flour"),
    ("3", "A heron screams"),
    ("4-6", "2d4 eels (AC 11, 3 hp)"),
]


def markdown(heading="## {n}. {name}", aloud="> {}", extras=True):
    parts = [f"# {TITLE}", INTRODUCTION]
    if extras:
        parts += ["## Rumours", "\n".join(f"{n}. {each}" for n, each in enumerate(RUMOURS, 1))]
        rows = "".join(f"\n| {roll} | {text} |" for roll, text in WANDERING)
        parts += ["## Wandering monsters", f"| d6 | Encounter |\n|---|---|{rows}", "## The mill"]
    for n, (name, say, notes) in enumerate(ROOMS, 1):
        parts += [heading.format(n=n, name=name, NAME=name.upper()), aloud.format(say), *notes]
    return "\n\n".join(parts) + "\n"


def printed(
    text, width=48, page=14, head="THE DROWNED MILL", folio="{head}\n{n}", hyphens=True, spaced=False
):
    """As copied from a PDF: no marks, wrapped lines, broken words, and a running head on each page."""
    text = re.sub(r"(?m)^(?:#+|>) ?|\*\*|^\|[-|: ]+\|$|^\| | \|$", "", text).replace(" | ", " ")
    lines = []
    for paragraph in text.split("\n"):
        wrapped = textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
        for at in range(len(wrapped) - 1):
            word = wrapped[at + 1].split()[0]
            if hyphens and word.isalpha() and word.islower() and len(word) > 8:
                wrapped[at] += f" {word[:3]}-"
                wrapped[at + 1] = wrapped[at + 1][3:]
        lines += wrapped or [""] * spaced
    pages = ["\n".join(lines[at : at + page]) for at in range(0, len(lines), page)]
    return "".join(f"{each}\n{folio.format(head=head, n=n)}\n" for n, each in enumerate(pages, 1))


def large(rooms):
    parts = []
    for n in range(1, rooms + 1):
        name, say, notes = ROOMS[n % len(ROOMS)]
        way = f"A passage leads to area {n % rooms + 1}."
        parts += [f"## {n}. {name}", f"> {say}", *(note for note in notes if "area" not in note), way]
    return "\n\n".join(parts)


def assert_the_file_holds(location, text):
    """Its YAML reads back as it was, so pasting the same text again finds nothing to change."""
    read = read_location(location_yaml(location).encode())
    for field in ("name", "rooms", "hazards", "tables", "secret", "pasted", "go_anywhere"):
        assert getattr(read, field) == getattr(location, field)
    assert read.steps and import_text(text, into=read).location == read


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


def kept_words(location):
    texts = [location.name, location.secret]
    texts += [text for room in location.rooms for text in (room.number, room.name, room.say, room.note)]
    texts += [row.result.note for table in location.tables.values() for row in table.rows]
    return words(" ".join(texts))
