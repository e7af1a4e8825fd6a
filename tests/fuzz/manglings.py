"""Good input, spoiled at random. Each `try_…` raises `Refused`, or goes on to use what was accepted."""

import random
import re
from contextlib import suppress
from functools import cache

from PIL import Image

from tenfoot import Do, Expedition, Refused, distribution, load_location, load_party, tracing
from tenfoot import commands as c
from tenfoot.files import CONTENT, read_location, read_party
from tenfoot.files.importing import accept, import_text, location_yaml
from tenfoot.files.locations import File, open_location
from tenfoot.views.reference_rooms import location_sheets
from tenfoot.views.sheets import dungeon_page
from tests.importing import adventures
from tests.tracing.drawing import saved

ODD_WORDS = r"""
0 -1 1 2 00 1.5 1e9 999 99999999999999999999 ² ٣ ½ nan .inf null true [] {} [1,2] {a:1} '' d0 0d6 d1
1d6! 1000d1000 1d4-9 d% d66 6-1 1-1000 3+ 1a * ** # ## > | , ; : " ( ) [ ] ß İ 💀 <b> {{ }} %% \
"""
ODD = [*ODD_WORDS.split(), *" \n\t\r\x0c\x85\u2028\ufeff", "x" * 120, "9" * 5000, "DC 0", "0 ft"]
TABLES = [
    "| d6 | Encounter |\n|---|---|\n| 1-2 | 2d4 goblins (AC 15, hp 7) and a wolf |\n| 3 | Roll twice |\n"
    "| 4-5 | Three rats, 1-4 bats |\n| 6 | Ogre x2 |\n",
    "d100,Result\n01-50,1d6+1 skeletons\n51-99,Dripping water\n00,A dragon\n",
    "Wandering monsters (2d6), 1 in 6 every 2 turns\n"
    "2-6 Orcs (1d8)\n7 Nothing\n8-12 Giant spider: HD 2, AC 7\n",
]
SHEETS = [
    "Name,Speed,Stealth,Perception,Darkvision,Torches\nAda,30 ft,+5,2,60,3\nBram,25,-1,+4,,0\n",
    "Name\tAda\tBram\nSpeed\t9 m\t30\nDex\t16 (+3)\t8\nLevel\t3\t4\nPassive Perception\t12\t14\n",
]
DICE = "1 2 6 20 0 1000 d d6 2d6 4d6kh3 d% d66 ! !! kh kl dl r ro < >= + - x / ( ) floor ceil /up minimum"
shrine, party = cache(lambda: load_location("orc-shrine")), cache(lambda: load_party("sample"))


def mangled(text, dice):
    for _ in range(dice.choice((1, 1, 2, 4))):
        pattern = dice.choice((r"\d+", r"\d+", r"\w+", r"(?<=: )[^,}\n]+", r".*\n", r"\W"))
        if spots := list(re.finditer(pattern, text)):
            spot, other = dice.choice(spots), dice.choice(spots)[0]
            new = dice.choice((dice.choice(ODD), dice.choice(ODD), other, other, "", spot[0] * 2))
            text = text[: spot.start()] + new + text[spot.end() :]
    return text


def play(location, who, dice):
    """A single order may be refused, but not the start, a round's wait or the printing."""
    try:
        game = Expedition.new(location, who, seed=1)
        game.do(c.Turn(then_threat=True))
        assert dungeon_page(location_sheets(location))
    except Refused as refusal:
        raise AssertionError(f"Accepted, and then refused: {refusal}") from refusal
    rooms = [room.number for room in location.rooms] or [None]
    for order in (c.Turn(to=dice.choice(rooms)), c.Turn(do=(Do("all", "search-room"),)), c.Continue(3)):
        with suppress(Refused):
            game.do(order)
    assert game.status() and game.player_status()


def try_location(dice):
    path = dice.choice(sorted((CONTENT / "locations").glob("*.yaml")))
    text = mangled(re.sub(r"(?m)^ *#.*\n", "", path.read_text("utf-8")), dice)
    play(open_location(File(path.name, path, data=text.encode())), party(), dice)


def try_text(dice, texts=None):
    text = mangled(
        dice.choice(texts or [adventures.markdown(), adventures.printed(adventures.markdown()), *TABLES]),
        dice,
    )
    found = import_text(text, table=dice.random() < 0.1)
    if found.needs_heading:
        found = import_text(text, under=dice.choice(found.headings).title)
    location = found.location
    for check in found.checks[:3]:
        with suppress(Refused):
            location = accept(location, check)
    try:
        location = read_location(location_yaml(location).encode())
    except Refused as refusal:
        raise AssertionError(f"Imported, but its file does not open: {refusal}") from refusal
    play(location, party(), dice)


def try_dice(dice):
    text = "".join(dice.choices(DICE.split(), k=dice.randint(1, 5)))
    assert Expedition.new(shrine(), party(), seed=1).do(c.Roll(text))
    with suppress(Refused):
        distribution(text)


def try_sheet(dice):
    play(shrine(), read_party(mangled(dice.choice(SHEETS), dice).encode(), "party.csv"), dice)


def try_picture(dice):
    size = dice.choice((1, 32, 33, 64, 150)), dice.choice((32, 64, 120))
    picture = Image.new("L", size, 255)
    for _ in range(dice.randrange(6)):
        x, y = dice.randrange(size[0]), dice.randrange(size[1])
        picture.paste(0, (x, y, x + 40, y + 40))
        picture.paste(255, (x + 3, y + 3, x + 37, y + 37))
    kind, modes = dice.choice([("PNG", "1 L P LA RGBA I;16"), ("JPEG", "L RGB CMYK"), ("WEBP", "RGB RGBA")])
    data = bytearray(saved(picture.convert(dice.choice(modes.split())), kind))
    for _ in range(dice.choice((0, 1, 3))):
        at = dice.randrange(min(len(data), dice.choice((40, 10_000))))
        data[at : at + dice.choice((1, 1, 1, 30))] = dice.randbytes(1)
    sheet = tracing.Sheet(bytes(data), lambda *_: None)
    traced = tracing.Tracing(sheet.size, sheet.grid or tracing.scale_from((0, 0), (10, 0), 5, None))
    with suppress(Refused):
        traced = tracing.fill(traced, sheet, (dice.uniform(0, size[0]), dice.uniform(0, size[1])), "1")
        tracing.exits(traced)


TRIES = [try_location, try_text, try_dice, try_sheet, try_picture]


def outcome(attempt, seed):
    try:
        attempt(random.Random(seed))
    except Refused as refusal:
        assert str(refusal).strip()
        return "refused"
    return "accepted"
