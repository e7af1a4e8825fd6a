"""Changes to a location's text that take more than a form's edits. Each returns the new text."""

from typing import Annotated, Any

from msgspec import Meta, to_builtins

from tenfoot.errors import Refused
from tenfoot.files import finding, importing
from tenfoot.files.document import file_bytes
from tenfoot.files.editing import Edit, FileDraft
from tenfoot.files.importing.levels import Parting
from tenfoot.files.importing.writing import with_section
from tenfoot.model.base import Frozen, Label, slug
from tenfoot.views.wording import counted

MOST_CHECKS = 500


class Paste(Frozen, frozen=True):
    """An adventure's `text`, for a new location or `into` this one's. `name` is for one with no title."""

    text: str
    into: str | None = None
    name: str = ""
    under: str = ""
    table: bool = False


class Pasted(Frozen, frozen=True, omit_defaults=False):
    """With no `text`, the DM has to pick one of the `headings`. `room` is the first that it changed."""

    text: str | None
    headings: tuple[importing.Heading, ...]
    under: str = ""
    summary: str = ""
    room: str = ""


class Moving(Frozen, frozen=True):
    """The rooms of `text` from index `first` on go to a new level. `other` names the other level's file."""

    text: str
    first: int
    other: Label
    stairs: Annotated[int, Meta(ge=0)] = 0


def pasted(paste: Paste) -> Pasted:
    source = None if paste.into is None else paste.into.encode(errors="replace")
    before = None if source is None else importing.as_written(source, "The open location")
    found = importing.import_text(
        paste.text, name=paste.name[:100], under=paste.under, table=paste.table, into=before
    )
    if found.needs_heading:
        return Pasted(None, found.headings)
    location, changed = found.location, (*found.added, *found.updated)
    text = importing.location_yaml(location) if source is None else importing.updated_yaml(source, location)
    added, tables = set(found.added), before.tables if before else {}
    counts = (
        (len(added), "new room" if before and before.rooms else "room"),
        (len(found.updated), "changed room"),
        (sum(table != tables.get(key) for key, table in location.tables.items()), "table"),
        (sum(len(room.exits) for room in location.rooms if room.number in added), "exit"),
    )
    summary = ", ".join(counted(number, word) for number, word in counts if number)
    text = _with_checks(text, found.checks, set(changed))
    return Pasted(text, found.headings, found.under, summary or "nothing new", "".join(changed[:1]))


def _with_checks(text: str, checks: tuple[importing.Check, ...], changed: set[str]) -> str:
    """Those of a room that has changed make way for its new ones."""
    draft = FileDraft(text)
    old = _checks(draft)
    asked = {(check.room, check.question) for check in checks}
    about = ((str(each.get("room") or ""), str(each.get("question")), each) for each in old)
    kept = [each for room, question, each in about if room not in changed and (room, question) not in asked]
    draft.apply(Edit("remove", ("to_check",)))
    every = [*kept, *to_builtins(checks)][:MOST_CHECKS]
    return with_section(draft.text, "to_check", every)


def level_below(moving: Moving) -> str:
    parting = Parting(
        importing.as_written(moving.text.encode(errors="replace"), "The open location"), moving.first
    )
    text = importing.location_yaml(parting.below(moving.other))
    return with_section(text, "to_check", _checks_on_one_side(FileDraft(moving.text), parting, below=True))


def level_above(moving: Moving) -> str:
    source = moving.text.encode(errors="replace")
    parting = Parting(importing.as_written(source, "The open location"), moving.first)
    draft = FileDraft(importing.updated_yaml(source, parting.above(moving.other, moving.stairs)))
    kept = _checks_on_one_side(draft, parting, below=False)
    draft.apply(Edit("remove", ("to_check",)))
    return with_section(draft.text, "to_check", kept)


def _checks_on_one_side(draft: FileDraft, parting: Parting, below: bool) -> list[dict[str, Any]]:
    """One that offers an exit between the two levels is on neither."""

    def rooms(check: dict[str, Any]) -> list[object]:
        way = check.get("exit")
        return [check.get("room"), *([way.get("to")] if isinstance(way, dict) else [])]

    checks = _checks(draft)
    return [each for each in checks if all(parting.goes_below(str(it or "")) == below for it in rooms(each))]


def with_wandering(text: str, table: str) -> str:
    source = text.encode(errors="replace")
    location = importing.make_wandering(importing.as_written(source, "The open location"), slug(table))
    draft = FileDraft(importing.updated_yaml(source, location))
    asked = [index for index, check in enumerate(_checks(draft)) if check.get("wandering") == table]
    draft.apply(*(Edit("remove", ("to_check", index)) for index in reversed(asked)))
    return draft.text


def _checks(draft: FileDraft) -> list[dict[str, Any]]:
    listed = draft.data().get("to_check")
    return [each if isinstance(each, dict) else {} for each in listed] if isinstance(listed, list) else []


def with_own_steps(text: str) -> str:
    """What it borrows from its procedure is written into it, where it can be changed. It plays the same."""
    draft = FileDraft(text, "The open location")
    own, before = draft.data(), draft.location()
    if not (name := own.get("procedure")):
        return text
    path = finding.location_named_in(None, name, "procedure")
    lent = FileDraft(with_own_steps(FileDraft(file_bytes(path), path.name).text), path.name).data()

    def recast(value: Any, key: str = "") -> Any:
        if key == "words":
            return value
        if key == "patrol" and isinstance(value, str) and slug(value) not in before.patrols:
            return next(iter(before.patrols), value)
        if key == "say" and isinstance(value, list):
            return "".join(value[:1])
        if isinstance(value, dict):
            return {name: recast(each, name) for name, each in value.items() if name != "or_say"}
        return [recast(each) for each in value] if isinstance(value, list) else value

    whole = ("steps", "thresholds", "fight", "round", "round_seconds", "words")
    edits = [
        Edit("set", (key,), recast(lent[key], key)) for key in whole if lent.get(key) and not own.get(key)
    ]
    if not own.get("pacing") and lent.get("pacing"):
        edits.append(Edit("set", ("pacing",), lent["pacing"]))
    for group, held in (("tables", before.tables), ("patrols", before.patrols), ("rules", None)):
        written = {slug(key) for key in own.get(group) or ()}
        edits += [
            Edit("set", (group, key), recast(value))
            for key, value in (lent.get(group) or {}).items()
            if slug(key) not in written and (held is None or slug(key) in held)
        ]
    draft.apply(*edits, Edit("remove", ("procedure",)))
    threat = draft.location().threat
    for key in ("name", "start", "show"):
        if getattr(threat, key) != (value := getattr(before.threat, key)):
            draft.apply(Edit("set", ("threat", key), value))
    if draft.location() != before:
        raise Refused(f"The steps of “{name}” cannot be copied as they play here. Open it, and edit a copy.")
    return draft.text
