"""Coming into a room, seeing it, and the DM's hand on rooms and doors."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import Pace
from tenfoot.model.contents import Room
from tenfoot.model.events import Overruled, RoomEntered, RoomShown
from tenfoot.model.levels import with_level
from tenfoot.model.passages import FITTINGS, fitting
from tenfoot.model.state import HazardState
from tenfoot.rules import goals, hazards, occupants, patrols, treasure
from tenfoot.rules.play import Play
from tenfoot.rules.threat import change_threat

_UNDERFOOT = ("trap", "ambush", "landmark", "unseen")


def come_in(play: Play, group: str, key: str, pace: Pace | None = None) -> hazards.Stop:
    """A group stands in a room. With no pace it was put there, so it has crossed no trap yet."""
    site, room = play.site, play.layout.rooms[key]
    again, site.room_on_show = key in site.rooms_entered, ""
    if not again:
        site.rooms_entered.append(key)
        play.note(
            RoomEntered(room.label, group if len(play.state.groups) > 1 else "", play.names_if_split(group))
        )
        play.alert("room")
    take_in(play)
    if not again:
        change_threat(play, room.threat, "room", f"coming into {room.label}")
    goals.reach(play, room.goal, again=again)
    stop = None
    for trap in underfoot(play, key) if pace else ():
        if pace and (stop := hazards.come_upon(play, trap, group, pace)):
            break
    return "halted" if occupants.meet(play, group, key) else stop


def underfoot(play: Play, room: str) -> list[str]:
    """The hazards that whoever crosses a room has yet to meet."""
    return [
        key
        for key, hazard in play.hazards_named([room] if room in play.layout.rooms else []).items()
        if (hazard.where, hazard.on, hazard.at_feet) == (room, "path", None)
        and hazard.kind in _UNDERFOOT
        and hazards.lurks(play, key)
        and key not in play.layout.spots
    ]


def take_in(play: Play) -> None:
    """A group that can see learns what its room is like, and what lies in plain sight there."""
    for name, group in play.state.groups.items() if play.layout.rooms else ():
        if group.place not in play.site.rooms_entered or not (room := play.layout.rooms.get(group.place)):
            continue
        plain = [hoard for hoard in treasure.unfound(play, group.place) if hoard.plain_sight]
        if (plain or group.place not in play.site.rooms_shown) and patrols.can_see(play, name):
            if group.place not in play.site.rooms_shown:
                _show(play, room)
            for hoard in plain:
                treasure.find(play, hoard, *play.names_if_split(name)[:1])


def _show(play: Play, room: Room) -> None:
    if room.key not in play.site.rooms_shown:
        play.site.rooms_shown.append(room.key)
    if room.known_as or room.say:
        play.note(RoomShown(room.known_as, room.say))


def show(play: Play, command: commands.ShowRoom) -> None:
    room = play.layout.rooms[play.room(command.room)]
    if not (room.known_as or room.say):
        raise Refused(f"{room.label} has no words for players. Give it something to read aloud first.")
    play.site.room_on_show = room.key
    _show(play, room)


def write(play: Play, command: commands.WriteRoom) -> None:
    key, location, plan = play.room(command.room), play.location, play.layout.plan
    words = {field: getattr(command, field) for field in ("name", "known_as", "say", "note")}
    if not (changes := {field: text.strip() for field, text in words.items() if text is not None}):
        raise Refused("Give the room a name, a name for players, read-aloud text or a note.")
    if plan and plan.stand_in and not location.rooms:
        location = replace(location, rooms=plan.key, hazards=plan.hazards | location.hazards)
    written = {room.key: room for room in location.rooms}
    written[key] = replace(written.get(key) or Room(play.layout.rooms[key].number), **changes)
    location = replace(location, rooms=tuple(written.values()))
    play.use(replace(play.setting, locations=with_level(play.setting.locations, play.state.here, location)))
    play.note(Overruled(play.layout.rooms[key].label, "written in"))


def set_door(play: Play, command: commands.SetDoor) -> None:
    if (key := play.layout.door_named(command.door, play.state.groups[play.group()].place)) is None:
        raise Refused(f"There is no door “{command.door[:60]}” here. Name one as the room’s exits do.")
    site, said = play.site, []
    for state in FITTINGS:
        if (on := getattr(command, state)) is not None:
            _fit(play, key, state, on, command.dc)
            said.append(state if on else f"not {state}")
    if command.kind:
        play.ground.rehang(key, command.kind)
        said.append(f"a {command.kind}")
    if command.open:
        play.open_doors([key])
        said.append("open")
    elif command.open is not None or command.secret or command.locked or command.stuck:
        site.doors_open = sorted(set(site.doors_open) - {key})
        if command.secret:
            site.doors_seen_open = sorted(set(site.doors_seen_open) - {key})
        said.append("shut")
    if not said:
        raise Refused("Say what the door is: open or shut, secret, locked or stuck.")
    play.note(Overruled(play.layout.name_of(key), ", ".join(said)))


def _fit(play: Play, door: str, state: str, on: bool, dc: int | None) -> None:
    """The hazard that makes a door secret, locked or stuck is freshly set, or else put out of play."""
    key, fresh = fitting(door, play.layout.name_of(door), state)
    there = {
        k: it for k, it in play.hazards_named([door]).items() if (it.where, it.kind) == (door, fresh.kind)
    }
    if on and not there:
        play.site.made_up[key] = there[key] = fresh
    for key, hazard in there.items():
        play.site.hazards[key] = HazardState("set" if on else "open")
        if dc is not None:
            play.site.made_up[key] = replace(hazard, dc=dc)
