"""Every kind of command has the rule that was written for it."""

from typing import get_args, get_type_hints

import pytest

from tenfoot import commands as c
from tenfoot.model.game import Beat
from tenfoot.rules.engine import handler_for


@pytest.mark.parametrize("kind", get_args(Beat | c.MapMove), ids=lambda kind: kind.__name__)
def test_each_kind_has_a_handler_that_takes_it(kind):
    assert list(get_type_hints(handler_for(kind)).values())[1] is kind


def test_each_command_class_is_in_the_command_set():
    classes = {each for each in vars(c).values() if isinstance(each, type) and each.__module__ == c.__name__}
    assert classes - {c._Command, c.Bookkeeping} == set(get_args(c.Command))
