"""Treasure: found in a room, and taken to the party's haul."""

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug, the
from tenfoot.model.contents import Treasure
from tenfoot.model.events import TreasureChanged
from tenfoot.model.layout import Hoard
from tenfoot.model.state import Loot
from tenfoot.rules import goals, hazards, lights
from tenfoot.rules.play import Play, refuse_blank
from tenfoot.rules.threat import change_threat

MAX_HAUL = 2000


def unfound(play: Play, room: str) -> list[Hoard]:
    hoards = play.layout.hoards(room) if room in play.layout.rooms else []
    return [hoard for hoard in hoards if not play.site.treasure.keys() >= hoard.pieces.keys()]


def to_take(play: Play, hoard: Hoard) -> dict[str, Treasure]:
    return {key: piece for key, piece in hoard.pieces.items() if play.site.treasure.get(key) == "found"}


def find(play: Play, hoard: Hoard, who: str = "") -> None:
    """What is in a container is not told until it is taken."""
    for key in hoard.pieces:
        play.site.treasure.setdefault(key, "found")
    play.note(TreasureChanged("found", (hoard.name,), who))
    play.alert("found")


def _called(hoard: Hoard, what: str) -> dict[str, Treasure]:
    """Its pieces that fit a name, or a part of one."""
    wanted = slug(what)
    if wanted in ("", "all") or what == hoard.key or wanted in slug(hoard.name):
        return hoard.pieces
    return {key: piece for key, piece in hoard.pieces.items() if what == key or wanted in slug(piece.name)}


def _chosen(hoards: list[Hoard], what: str) -> list[tuple[Hoard, dict[str, Treasure]]]:
    """A whole name means that piece alone, although it may be a part of another's."""
    fitting = [(hoard, pieces) for hoard in hoards if (pieces := _called(hoard, what))]
    exact = [
        (hoard, named)
        for hoard, pieces in fitting
        if (named := {key: piece for key, piece in pieces.items() if slug(piece.name) == slug(what)})
    ]
    return exact or fitting


def take(play: Play, command: commands.Take) -> None:
    groups = [play.group(command.group)] if command.group else list(play.state.groups)
    rooms = {play.state.groups[group].place: group for group in reversed(groups)}
    found = [hoard for room in rooms if room in play.layout.rooms for hoard in play.layout.hoards(room)]
    found = [hoard for hoard in found if to_take(play, hoard)]
    if not found:
        raise Refused("Nothing that the party has found is here to take. They can search first.")
    wanted = [
        (hoard, pieces)
        for hoard, named in _chosen(found, command.what)
        if (pieces := {key: piece for key, piece in to_take(play, hoard).items() if key in named})
    ]
    if not wanted:
        raise Refused(unknown("found treasure here called", command.what, (hoard.name for hoard in found)))
    free = [(hoard, pieces) for hoard, pieces in wanted if not is_locked(play, hoard)]
    if not free:
        raise Refused(f"{the(wanted[0][0].name).capitalize()} is locked. Pick the lock or force it first.")
    for hoard, pieces in free:
        _lift(play, rooms[hoard.room], hoard, pieces)


def is_locked(play: Play, hoard: Hoard) -> bool:
    return any(play.fittings(hoard.key, "lock"))


def _lift(play: Play, group: str, hoard: Hoard, pieces: dict[str, Treasure]) -> None:
    who = (play.in_group(group, "scout") or play.in_group(group))[0].name
    if hazards.handle(play, hoard.key, who, group) == "replan":
        return
    notes = " ".join(piece.note for piece in pieces.values() if piece.note)
    names = tuple(piece.name for piece in pieces.values())
    play.note(TreasureChanged("taken", names, who if len(play.state.groups) > 1 else "", notes))
    for key, piece in pieces.items():
        play.site.treasure[key] = "taken"
        _carry(play, Loot(piece.name, piece.note))
        for supply, count in piece.supplies.items():
            lights.change_stock(play, supply, count)
        change_threat(play, piece.threat, "room", f"taking {the(piece.name)}")
        goals.reach(play, piece.goal, in_order=False)


def _carry(play: Play, loot: Loot) -> None:
    if len(play.state.haul) >= MAX_HAUL:
        raise Refused(f"The haul has {MAX_HAUL:,} things in it already. Remove some first.")
    play.state.haul.append(loot)


def overrule(play: Play, command: commands.SetTreasure) -> None:
    room = play.room(command.room)
    hoards = play.layout.hoards(room)
    if not (chosen := _chosen(hoards, command.what)):
        label = play.layout.rooms[room].label
        raise Refused(unknown(f"treasure in {label} called", command.what, (hoard.name for hoard in hoards)))
    for hoard, pieces in chosen:
        for key, piece in pieces.items():
            if play.site.treasure.pop(key, None) == "taken":
                _drop(play, piece.name)
        if command.found:
            find(play, hoard)
        else:
            play.note(TreasureChanged("missed", (hoard.name,)))


def _drop(play: Play, name: str) -> bool:
    loot = next((each for each in reversed(play.state.haul) if slug(each.name) == slug(name)), None)
    if loot:
        play.state.haul.remove(loot)
        play.note(TreasureChanged("dropped", (loot.name,)))
    return loot is not None


def change_haul(play: Play, command: commands.ChangeHaul) -> None:
    refuse_blank(command.name, "treasure")
    if not command.remove:
        _carry(play, Loot(command.name.strip()))
        play.note(TreasureChanged("taken", (command.name.strip(),)))
    elif not _drop(play, command.name):
        raise Refused(
            unknown("thing in the haul called", command.name, (each.name for each in play.state.haul))
        )
