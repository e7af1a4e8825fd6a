"""The examples in the manual and in the help work as written."""

import re
from pathlib import Path

import pytest

from tenfoot.cli.play import split
from tests.cli.running import do, run, said
from tests.cli.test_commands import every_command

DOCS = Path(__file__).parents[2] / "docs"
OTHERS = ("serve", "map", "odds", "forecast", "pace", "simulate", "tune")
NEED_MORE_PLAY = {
    "answer ": "No roll is awaited",
    "patrol hold": "There is no patrol about",
    "patrol edit": "There is no patrol about",
    "fight round": "No fight is on",
    "fight end": "No fight is on",
    "turn --do Odo:listen --group Scouts": "There is no group “Scouts”",
    "rejoin": "The party is together already",
    "goal complete captives": "There is no goal “captives”",
    "go 115,50": "This location has no map",
    "travel": "The Orc Shrine is not a journey",
    "haul find": "There is no treasure in 1 Entry stair",
    'enter "The Orc Shrine"': "The party is in The Orc Shrine already",
    "set rule tasks.short-rest --as-written": "There is no house rule",
}
"""The examples that a new game must refuse, each with its reason."""


@pytest.mark.parametrize("page", ["command-line.md", "journeys.md", "play-by-post.md"])
def test_a_page_plays_from_top_to_bottom(page):
    """A `text` block is what the command before it prints."""
    printed = None
    for language, block in re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL):
        if language == "sh":
            printed = [said(line) for line in block.splitlines()][-1]
        elif language == "python":
            exec(block, {})
        elif language == "text":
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
    for example in examples:
        do("new --location orc-shrine --party sample", "light Brann torch")
        ran, line = run(*split(example)), example.removeprefix("tenfoot ")
        reason = next((why for start, why in NEED_MORE_PLAY.items() if line.startswith(start)), "")
        assert (ran.code, ran.err[: len(reason)]) == (bool(reason), reason), example
