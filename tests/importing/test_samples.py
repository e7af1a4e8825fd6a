"""Other people's adventures, as they are and as they might have been saved."""

import re

import pytest

from tenfoot.files.importing import import_text
from tests import samples
from tests.cli.running import run
from tests.importing.adventures import assert_the_file_holds, kept_words, printed, words

pytestmark = pytest.mark.shared

KEYS = samples.SAMPLES / "keys"
SAMPLES = samples.index_of(KEYS)
MARKUP = (
    "descriptive pagenumber auto footnote page column wide frame classtable margin top px background color"
)
MARKUP += " white border width radius padding left"


def plain(text):
    text = re.sub(r"(?s)\A---.*?---\n", "", text)
    text = re.sub(r"(?m)^(?:\{\{.*|\}\}|:+|\\\w+|___)$", "", text)
    return re.sub(r"[*_]", "", re.sub(r"(?m)^ *[*-] ", "• ", re.sub(r"!?\[([^]]*)\]\([^)]*\)", r"\1", text)))


RESAVED = {
    "as it is": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "bold": lambda text: re.sub(r"(?m)^#{2,} (.*?) *$", r"\n**\1**\n", text),
    "setext": lambda text: re.sub(r"(?m)^#{2,3} (.*)$", r"\n\1\n---", text),
    "no marks": plain,
    "narrow pdf": lambda text: printed(plain(text), 45, 50, "A Book of Dungeons"),
    "wide pdf": lambda text: printed(
        plain(text), 90, 40, "A Book of Dungeons", "{n} | {head}\f", spaced=True
    ),
}


@pytest.mark.parametrize("resaved", RESAVED)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_every_room_comes_out(sample, resaved):
    original = (KEYS / sample["file"]).read_text("utf-8")
    rooms = import_text(RESAVED[resaved](original)).location.rooms
    if "numbers" in sample:
        assert [room.number for room in rooms] == sample["numbers"]
    assert [room.name for room in rooms] == sample.get(
        "names", [room.name for room in import_text(original).location.rooms]
    )


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_no_word_is_lost(sample):
    text = (KEYS / sample["file"]).read_text("utf-8")
    assert words(text) - kept_words(import_text(text).location) <= set(MARKUP.split())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_the_file_that_is_written_is_sound(sample, tmp_path):
    assert run("import", KEYS / sample["file"], "-o", tmp_path / "out.yaml").code == 0
    assert run("check", tmp_path / "out.yaml", "--json").json["ok"]
    text = (KEYS / sample["file"]).read_text("utf-8")
    assert_the_file_holds(import_text(text).location, text)
