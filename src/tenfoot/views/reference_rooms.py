"""A dungeon's levels and the key of each, for the DM to keep at hand."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.base import slug
from tenfoot.model.contents import USUAL_SIZE, Hazard, Room, Treasure
from tenfoot.model.game import Game
from tenfoot.model.layout import Hoard, Layout
from tenfoot.model.location import Location
from tenfoot.model.passages import Passage
from tenfoot.model.procedures import checks_in
from tenfoot.rules.play import Play
from tenfoot.views.reference import Row, Section
from tenfoot.views.reference_location import hazard_dcs, hazard_notes, location_sections, who_they_are
from tenfoot.views.wording import closed, distance, sentence

READ_ALOUD = "Read aloud"

_DOORS = {"secret-door": "secret", "lock": "locked", "stuck-door": "stuck"}


class LevelSheet(Struct, frozen=True):
    """`sections` say how the level is run, and `rooms` is its key."""

    name: str
    about: str
    credit: str
    sections: list[Section]
    rooms: list[Section]


def location_sheets(location: Location) -> list[LevelSheet]:
    """A location as it was loaded, and then each level that is linked to it."""
    levels = {location.key: location, **location.linked}
    return _sheets(location.key, lambda key: Layout(levels[key], levels[key].map) if key in levels else None)


def game_sheets(game: Game) -> list[LevelSheet]:
    """The party's level and those linked to it, with whatever the DM has written in or marked."""
    play = Play(game.setting, game.state)
    return _sheets(
        game.state.here, lambda key: play.layout_of(key) if key in game.setting.locations else None
    )


def _sheets(first: str, layout_of: Callable[[str], Layout | None]) -> list[LevelSheet]:
    """What a further level has in common with the first is not printed again."""
    layouts: dict[str, Layout] = {}
    waiting = [first]
    for key in waiting:
        if key not in layouts and (layout := layout_of(key)):
            layouts[key] = layout
            waiting += [way.level for way in layout.stairs]
    sheets: list[LevelSheet] = []
    for layout in layouts.values():
        location, sections = layout.location, location_sections(layout.location, _unkeyed(layout))
        sections = [each for each in sections if not (sheets and each in sheets[0].sections)]
        rooms = [_room(room, layout, layouts) for room in layout.rooms.values()]
        sheets.append(LevelSheet(location.name, location.about, location.credit, sections, rooms))
    return sheets


def _unkeyed(layout: Layout) -> list[Hazard]:
    """The hazards that no room's entry has."""
    ways = [way for room in layout.passages.values() for way in room]
    places = {*layout.rooms, *layout.containers, *(door for way in ways for door in way.doors)}
    underfoot = {trap for way in ways for trap in way.traps}
    loose = (it for key, it in layout.hazards.items() if it.where not in places and key not in underfoot)
    return [replace(it, where=layout.name_of(it.where)) for it in loose]


def _room(room: Room, layout: Layout, levels: dict[str, Layout]) -> Section:
    location = layout.location
    rows: list[Row] = [
        ("Room", _outline(room, location)),
        (READ_ALOUD, room.say),
        ("Notes", room.note),
        *(("Here", who_they_are(kind, location)) for kind in room.occupants),
        *(("Treasure", _hoard(hoard, layout)) for hoard in layout.hoards(room.key)),
        *(("Trap" if it.kind == "trap" else "Hazard", _hazard(it, layout)) for it in _on(room.key, layout)),
        *(("Exit", _exit(way, layout, levels)) for way in layout.passages[room.key]),
    ]
    return Section(room.label, (), [row for row in rows if row[1]])


def _text(*sentences: str) -> str:
    return " ".join(map(closed, filter(None, sentences)))


def _outline(room: Room, location: Location) -> str:
    sides = room.size or (() if location.map else USUAL_SIZE)
    size = " × ".join(f"{side:g}" for side in sides) + (" ft" if len(sides) == 2 else " sq ft")
    facts = (f"“{room.known_as}”" * bool(room.known_as), size * all(sides or [0]), room.light or "")
    outline = ", ".join(filter(None, facts))
    return _text(outline and f"{sentence(outline)}.", *_effects("Coming in", room, location))


def _effects(when: str, cause: Room | Treasure, location: Location) -> Iterator[str]:
    if cause.threat and location.threat.is_counted:
        yield f"{when}: {location.words.threat} {cause.threat:+}."
    if cause.goal:
        yield f"Goal: {cause.goal}."


def _on(place: str, layout: Layout) -> list[Hazard]:
    named = (layout.hazards[key] for key in layout.hazards_by_name.get(slug(place), ()))
    return [hazard for hazard in named if hazard.where == place]


def _hazard(hazard: Hazard, layout: Layout) -> str:
    dcs = hazard_dcs(hazard, checks_in(layout.location))
    return _text(f"{sentence(hazard.name)}{dcs and f' ({dcs})'}.", hazard_notes(hazard, layout.location))


def _hoard(hoard: Hoard, layout: Layout) -> str:
    dc = checks_in(layout.location).dc(hoard.dc)
    found = (
        "in plain sight"
        if hoard.plain_sight
        else "search"
        if hoard.dc is None
        else "hidden"
        if dc is None
        else f"find {dc}"
    )
    parts = [f"{sentence(hoard.name)} ({found}){':' if hoard.container else '.'}"]
    for piece in hoard.pieces.values():
        supplies = ", ".join(f"{count} {name}" for name, count in piece.supplies.items())
        parts += [f"{piece.name}." * hoard.container, supplies and f"Supplies: {supplies}.", piece.note]
        parts += _effects("Taking it", piece, layout.location)
    return _text(*parts, *(_hazard(hazard, layout) for hazard in _on(hoard.key, layout)))


def _exit(way: Passage, layout: Layout, levels: dict[str, Layout]) -> str:
    if way.level:
        level = levels.get(way.level)
        end = level.rooms.get(way.end) if level else None
        to = (level.location.name if level else way.level) + (f", {end.label}" if end else "")
    else:
        to = layout.name_of(way.end)
    fitted = [hazard for door in way.doors for hazard in _on(door, layout)]
    states = [
        f"{_DOORS[it.kind]} door{f' ({dcs})' if (dcs := hazard_dcs(it, checks_in(layout.location))) else ''}"
        for it in fitted
        if it.kind in _DOORS
    ]
    facts = (
        distance(way.feet, layout.location.words),
        *(states or ["door"] * bool(way.doors)),
        "difficult" * way.difficult,
        "one way" * way.one_way,
    )
    traps = [*(it for it in fitted if it.kind not in _DOORS), *(layout.hazards[key] for key in way.traps)]
    notes = dict.fromkeys([way.note, *(it.note for it in fitted if it.kind in _DOORS)])
    lead = f"{sentence(way.direction)} to" if way.direction else "To"
    return _text(
        f"{lead} {to}: {', '.join(filter(None, facts))}.", *notes, *(_hazard(it, layout) for it in traps)
    )
