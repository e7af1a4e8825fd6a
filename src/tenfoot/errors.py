"""The errors that Tenfoot raises on purpose. Their text is fit to show to a DM."""

from collections.abc import Iterable


class Refused(Exception):
    """The input cannot be used, and nothing has changed."""


class Stale(Refused):
    """The command was sent against a revision that is no longer the newest."""


class SaveError(Refused):
    """The save cannot be read or written."""


class DamagedSave(SaveError):
    """The save is not as Tenfoot wrote it. The message offers the last good backup."""


def unknown(what: str, typed: str, choices: Iterable[str]) -> str:
    """Say that `typed` is no known `what`, and what would work."""
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    problem = f"There is no {what} “{typed[:60]}”."
    if close := get_close_matches(typed[:60].casefold(), known, n=1):
        return f"{problem} Did you mean “{known[close[0]]}”?"
    if not known:
        return problem
    more = ", …" if len(known) > 12 else ""
    return f"{problem} Choose from: {', '.join(list(known.values())[:12])}{more}."
