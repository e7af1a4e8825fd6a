"""Users' text stays text, and a long post is cut to fit."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tenfoot.views.post_markup import Block, document, messages

FORMATS = st.sampled_from(["markdown", "bbcode", "text"])
TRICKY = st.text("ab1 *_`~|[]()<>#&!\\-+.=:@\n", min_size=1, max_size=20).filter(str.strip)


@given(TRICKY)
def test_markdown_shows_just_what_was_written(text):
    tokens = (
        MarkdownIt("commonmark").enable("strikethrough").parse(document([Block("item", text)], "markdown"))
    )
    assert [token.type for token in tokens[:4]] == [
        "bullet_list_open",
        "list_item_open",
        "paragraph_open",
        "inline",
    ]
    (shown,) = tokens[3].children
    assert (shown.type, shown.content.replace("\u200b", "")) == ("text", " ".join(text.split()))


@given(TRICKY, st.sampled_from(["prose", "quote"]))
def test_so_does_a_paragraph_or_a_quotation(text, kind):
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(document([Block(kind, text)], "markdown"))
    assert len(tokens) == {"prose": 3, "quote": 5}[kind]
    (shown,) = tokens[len(tokens) // 2].children
    assert (shown.type, shown.content.replace("\u200b", "")) == ("text", " ".join(text.split()))


def test_a_long_number_does_not_start_a_list():
    assert "<ol" not in MarkdownIt().render(document([Block("item", "1234. Run")], "markdown"))


def test_a_name_cannot_open_or_close_a_bbcode_tag():
    line = document([Block("heading", "[/b][url=x]Wren[/url][img]")], "bbcode")
    assert re.findall(r"\[/?\w+", line) == ["[b", "[/b"]


@pytest.mark.parametrize("format", ["markdown", "bbcode", "text"])
def test_no_text_can_mention_anyone(format):
    line = document([Block("item", "@everyone @here <@123> <@&45> <@!6>")], format)
    assert not re.search(r"@\\?[\w&!]", line)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["heading", "item", "aloud", "prose", "quote"]),
            st.sampled_from("x*@😀["),
            st.integers(1, 4000),
        ),
        min_size=1,
        max_size=6,
    ),
    FORMATS,
)
def test_every_message_fits_and_nothing_is_lost(lines, format):
    cut = messages([Block(kind, f"{letter}q" * (count // 2 + 1)) for kind, letter, count in lines], format)
    assert all(0 < len(message.encode("utf-16-le")) // 2 <= 2000 for message in cut)
    assert "".join(cut).count("q") == sum(count // 2 + 1 for _, _, count in lines)


def test_a_heading_stays_with_the_line_under_it():
    blocks = [Block("item", "a" * 1900), Block("heading", "Minute 2"), Block("item", "b" * 200)]
    assert messages(blocks, "text")[1].startswith("Minute 2\n- bbb")


@pytest.mark.parametrize(
    "link", ["https://a.example/my_map_2?x=1&y=~2#top", "http://a.example/@sam/Orc_(folklore)"]
)
@pytest.mark.parametrize("around", ["{}", "See {}.", "The *map* ({}), at last", "“{}”", "[here]({})"])
def test_a_link_stays_whole(link, around):
    block = Block("aloud", around.format(link))
    inline = MarkdownIt().parse(document([block], "markdown"))[3].children
    assert [token.attrs["href"] for token in inline if token.type == "link_open"] == [link]
    assert "".join(token.content for token in inline) == block.text
    assert link in document([block], "bbcode")


def test_a_link_cannot_mention_everyone_or_open_a_tag():
    line = document([Block("item", "https://a.example/@everyone[b]")], "bbcode")
    assert "@everyone" not in line
    assert "[b]" not in line
