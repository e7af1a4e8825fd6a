"""The examples in the manual and in the help work as written."""

import re
from pathlib import Path

import pytest

from tenfoot.cli.play import split
from tests.cli.running import do, run, said
from tests.cli.test_commands import every_command

DOCS = Path(__file__).parents[2] / "docs"
OTHERS = ("serve", "map", "odds", "forecast", "pace", "simulate", "tune")
NEED_MORE_PLAY = {}
"""The examples that a new game must refuse, each with its reason."""


@pytest.mark.parametrize("page", ["command-line.md", "play-by-post.md"])
def test_a_page_plays_from_top_to_bottom(page):
    """A `text` block is what the command before it prints."""
    printed = None
    for language, block in re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL):
        if language == "sh":
            printed = [said(line) for line in block.splitlines()][-1]
        elif language == "python":
            exec(block, {})
        else:
            assert printed == block
    assert printed


def test_every_example_in_the_help_is_good_usage():
    examples = [
        line.strip()
        for path, command in every_command()
        for line in command.help.splitlines()
        if line.strip().startswith("tenfoot ") and path[0] not in OTHERS
    ]
    assert len(examples) > 40
    refused = {}
    for example in examples:
        do("new --location orc-shrine --party sample", "light Brann torch")
        if (ran := run(*split(example))).code:
            refused[example.removeprefix("tenfoot ")] = ran.err.split(".")[0]
    assert refused == NEED_MORE_PLAY
