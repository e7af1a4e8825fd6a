"""A button, as the server describes it."""

from typing import Literal

from tenfoot.model.commands import Command, Continue
from tenfoot.model.drafts import Change
from tenfoot.views.shared import View

Dialog = Literal["talk", "patrol", "hazard", "room", "proposal"]


class Act(View, frozen=True, omit_defaults=True):
    """It sends a `command`, and `then` a run. Or it makes a change to `stage`, or it `opens` a dialog.

    With none of them it cannot be pressed. It is `on` while it is what is staged.
    """

    label: str
    hint: str = ""
    command: Command | None = None
    then: Continue | None = None
    stage: Change | None = None
    opens: Dialog | None = None
    on: bool | None = None
