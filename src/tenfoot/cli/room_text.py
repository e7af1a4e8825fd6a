"""A room's card, in a terminal."""

from collections.abc import Sequence

from tenfoot.cli.terminal import say, say_labelled, say_table
from tenfoot.views.rooms import DmHazard, ExitView, OccupantView, RoomCard, TreasureView


def show_room(card: RoomCard, with_words: bool = True) -> None:
    """The log may have given its read-aloud `words` just now."""
    light = card.light if card.light in (None, "dark") else f"{card.light} light"
    facts = (card.label, card.size, light, "searched" * card.searched)
    say(" · ".join(filter(None, facts)), "title")
    if with_words:
        for paragraph in filter(None, card.say.split("\n")):
            say(f"“{paragraph}”", "aloud", wrap=True)
    say_labelled("Note", card.note.split("\n"), "secret")
    say_labelled("Here", map(_occupant, card.occupants), "secret")
    say_labelled("Treasure", map(_treasure, card.treasure), "secret")
    say_labelled("Hazards", map(_hazard, card.hazards), "secret")
    say_labelled("Exits", map(_exit, card.exits))


def show_key(cards: Sequence[RoomCard]) -> None:
    rows = [
        (
            card.number,
            card.name,
            "here" if card.groups else "searched" if card.searched else "entered" * card.entered,
            ", ".join(way.number or way.label for way in card.exits),
        )
        for card in cards
    ]
    if rows:
        say_table([("Room", "Name", "State", "Exits"), *rows])
    else:
        say("This location has no rooms.")


def _parts(*texts: str | None) -> str:
    return "; ".join(filter(None, texts))


def _occupant(it: OccupantView) -> str:
    return _parts(
        f"{it.name}, {it.text}" if it.name else it.text, it.attitude, it.reaction, it.stats, it.note
    )


def _treasure(it: TreasureView) -> str:
    name = f"{it.name} ({', '.join(it.contents)})" if it.contents else it.name
    state = "not found" + ("" if it.dc is None else f", DC {it.dc}") if it.state == "unfound" else it.state
    return _parts(f"{name}: {state}", "locked" * it.locked, it.note)


def _hazard(it: DmHazard) -> str:
    dc = "" if it.hazard.dc is None else f"DC {it.hazard.dc}"
    return _parts(
        f"{it.name}: {it.status}{', not found' * (not it.known)}", dc, it.hazard.stats, it.hazard.note
    )


def _exit(way: ExitView) -> str:
    door = way.door and f"{way.door_name}: {', '.join(way.door_is)}{', not found' * way.hidden}"
    return _parts(
        ", ".join(filter(None, (way.label, way.direction, way.distance, way.terrain))), door, way.note
    )
