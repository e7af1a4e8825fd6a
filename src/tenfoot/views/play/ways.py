"""Where the group in hand can go, how fast, and at what cost."""

from contextlib import suppress
from math import dist, inf

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.drafts import Draft, Go, SetPace, Stay
from tenfoot.model.map import Point
from tenfoot.model.orders import March
from tenfoot.model.state import Group, Spent
from tenfoot.model.units import duration_text
from tenfoot.rules import drafting, movement
from tenfoot.rules.movement import Leg
from tenfoot.rules.play import Play
from tenfoot.rules.turn import Plan, plan_turn
from tenfoot.views.play.acts import Act
from tenfoot.views.rooms import ExitView, exit_view
from tenfoot.views.routes import Route, routes_of
from tenfoot.views.shared import View
from tenfoot.views.wording import distance, sentence

MOST_WAYS = 6
_NEXT_IN_THE_KEY = 3
_MOST_MEASURED = 10
_TRAPS = {"cautious": "spots traps", "hurried": "may miss traps", "running": "misses traps"}


class Cost(View, frozen=True):
    """`text` is how far and how long. `threat` is what haste adds, in words, or empty."""

    text: str
    threat: str


class WayOut(View, frozen=True):
    """`key` finds its cost. `warning` is what bars or guards it."""

    key: str
    act: Act
    direction: str
    warning: str


class PaceChoice(View, frozen=True):
    act: Act
    threat: str
    traps: str


def threat_text(play: Play, threat: int) -> str:
    return f"{threat:+} {play.location.words.threat}" if threat else ""


def cost_of(play: Play, plan: Plan, routes: list[Route], group: str = "") -> Cost:
    """Groups move side by side, so the hastiest counts, and the longest way unless one `group` is meant."""
    later = 0
    for route in routes:
        leg = next(leg for leg in plan.legs if leg.group == route.group)
        later = max(later, route.threat - _haste(play, leg.group, leg.moves))
    routes = [route for route in routes if group in ("", route.group)]
    legs = [leg for leg in plan.legs if group in ("", leg.group)]
    feet = max([0, *(route.feet for route in routes), *(leg.feet for leg in legs)])
    time = duration_text(max([1, *(route.rounds for route in routes)]) * play.location.round_seconds)
    far = f"{distance(feet, play.location.words)} · " if feet else ""
    return Cost(far + time, threat_text(play, plan.haste + later))


def _haste(play: Play, group: str, moves: int) -> int:
    made = (play.state.spent or Spent()).moves.get(group, 0)
    return max(0, made + moves - max(made, play.rules.movement.free_moves)) * play.rules.haste_threat


def costs(play: Play, draft: Draft) -> dict[str, Cost]:
    """A way that cannot be taken has none."""
    found, group = {}, drafting.in_hand(play, draft)
    for way in ways_out(play, draft, None)[:MOST_WAYS]:
        with suppress(Refused):
            trial, change = play.scratch(), way.act.stage
            chosen = (
                draft
                if way.act.on or not isinstance(change, Go | Stay)
                else drafting.changed(play, draft, change)
            )
            plan = plan_turn(trial, drafting.orders_of(play, chosen))
            found[way.key] = cost_of(trial, plan, routes_of(trial, plan.legs), group)
    return found


def room_at_hand(stands: Group) -> str:
    """Between rooms, it is the one that they have left."""
    return stands.place or (stands.way.start if stands.way else stands.came_from)


def ways_out(play: Play, draft: Draft, leg: Leg | None) -> list[WayOut]:
    """The chosen one is always among them, and a second tap on it calls the move off."""
    group = drafting.in_hand(play, draft)
    march, stands = drafting.march_of(play, draft, group), play.state.groups[group]
    if not play.layout.rooms and not play.setting.charts.get(play.state.here):
        moving = drafting.is_moving(march)
        return [
            WayOut("on", Act(march.to or "Press on", "At the pace below", stage=Go(), on=moving), "", ""),
            WayOut("stay", Act("Stay put", "To listen, search or work", stage=Stay(), on=not moving), "", ""),
        ]
    ways = _on_the_way(play, stands) if stands.way else _from_a_room(play, group)
    ways += [
        _way(name, f"Join {name}", play.layout.name_of(other.place) or "On their way")
        for name, other in play.state.groups.items()
        if name != group
    ]
    if not drafting.is_bound(march):
        return ways
    room = play.layout.place(march.to) if march.to else None
    to = leg.route.stairs.key if leg and leg.route and leg.route.stairs else march.to
    same = (way for way in ways if way.key in (to, march.to) or (room and room == play.layout.place(way.key)))
    name = movement.destination(play, leg.route, march) if leg and leg.route else march.to
    chosen = next(same, None) or _way(march.to or "point", name or "A spot on the map", "Chosen")
    pressed = replace(chosen, act=replace(chosen.act, stage=Stay(), on=True))
    if chosen in ways[: MOST_WAYS - 1] or (chosen in ways and len(ways) <= MOST_WAYS):
        return [pressed if way is chosen else way for way in ways]
    return [pressed, *(way for way in ways if way is not chosen)]


def _way(to: str, label: str, hint: str, direction: str = "", warning: str = "") -> WayOut:
    return WayOut(to, Act(label, hint, stage=Go(to), on=False), direction, warning)


def _to_room(play: Play, key: str, hint: str) -> WayOut:
    room = play.layout.rooms[key]
    return _way(room.number, room.label, hint)


def _on_the_way(play: Play, stands: Group) -> list[WayOut]:
    way, rooms = stands.way, play.layout.rooms
    assert way
    stairs = next((it for it in play.layout.stairs if it.key == way.passage), None)
    if stairs:
        onward = [_way(stairs.key, play.setting.locations[stairs.level].name, "Onward")]
    else:
        onward = [_to_room(play, way.end, "Onward")] if way.end in rooms else []
    return onward + ([_to_room(play, way.start, "The way back")] if way.start in rooms else [])


def _from_a_room(play: Play, group: str) -> list[WayOut]:
    stands = play.state.groups[group]
    ways: dict[str, WayOut] = {}
    room = play.layout.rooms.get(room_at_hand(stands))
    passages = play.layout.passages[room.key] if room else ()
    for passage in passages:
        each = exit_view(play, passage, {stands.came_from})
        if not each.hidden:
            ways.setdefault(each.go, _exit(each))
    if room and room.key != stands.place:
        ways[room.number] = _to_room(play, room.key, "The way back")
    if room and play.layout.has_exits:
        return list(ways.values())
    unlisted = _not_yet_entered(play, group, besides={it.end for it in passages if not it.level})
    stairs = {exit_view(play, it, set()).go for it in passages if it.level}
    return [
        *(way for key, way in ways.items() if key not in stairs),
        *unlisted,
        *(way for key, way in ways.items() if key in stairs),
    ]


def _not_yet_entered(play: Play, group: str, besides: set[str]) -> list[WayOut]:
    """With no exit to go by: the nearest rooms on a map, or else the next in the key."""
    keys, stands = list(play.layout.rooms), play.state.groups[group]
    start = keys.index(stands.place) if stands.place in keys else 0
    new = [
        key
        for key in keys[start:] + keys[:start]
        if key not in play.site.rooms_entered and key not in besides
    ]
    if stands.at and play.state.here in play.setting.charts:
        new = _nearest_on_foot(play, group, stands.at, new)
    return [_to_room(play, key, "Not yet entered") for key in new[:_NEXT_IN_THE_KEY]]


def _nearest_on_foot(play: Play, group: str, at: Point, rooms: list[str]) -> list[str]:
    """No walk beats the straight line, so few need measuring. Any with no known way is left out."""
    straight = {key: dist(at, middle) if (middle := play.ground.middle(key)) else inf for key in rooms}
    walks: dict[str, tuple[float, float]] = {}
    ground = play.scratch().ground
    ground.is_foreseen = True
    for key in sorted(rooms, key=straight.__getitem__)[:_MOST_MEASURED]:
        if sum(feet <= straight[key] for feet, _ in walks.values()) >= _NEXT_IN_THE_KEY:
            break
        with suppress(Refused):
            if route := ground.route(group, March(to=play.layout.rooms[key].number)):
                walks[key] = route.path.feet, route.enough
    return sorted(walks, key=lambda key: walks[key][1])


def _exit(way: ExitView) -> WayOut:
    warning = ", ".join(state for state in way.door_is if state in ("locked", "stuck", "trapped"))
    what = "another level" if way.level else "back" if way.back else "door" if way.door else ""
    what = what or ("visited" if way.visited else "new")
    parts = [way.direction, "" if warning and way.direction else what, "one way" * way.one_way]
    return _way(way.go, way.label, sentence(", ".join(filter(None, parts))), way.direction, warning)


def paces(planned: Play, draft: Draft) -> list[PaceChoice]:
    """The free move, the whole cautious distance, a hurry and a sprint."""
    rules, words = planned.rules.movement, planned.location.words
    group, chosen = drafting.in_hand(planned, draft), drafting.pace_of(planned, draft)
    difficult = drafting.march_of(planned, draft, group).difficult
    move_feet, cautious_feet = movement.strides(planned, group, difficult)
    hurry = min(rules.max_moves, max(rules.cautious_moves + 1, rules.max_moves // 2))
    found = []
    for label, pace, feet in (
        ("Careful", March(gait="free"), min(rules.free_moves * move_feet, cautious_feet)),
        ("Steady", March(gait="cautious"), cautious_feet),
        ("Hurry", March(moves=hurry), hurry * move_feet),
        ("Sprint", March(moves=rules.max_moves), rules.max_moves * move_feet),
    ):
        moves = movement.moves_for(feet, move_feet) if move_feet else 0
        act = Act(
            label,
            distance(feet, words),
            stage=SetPace(pace.gait, pace.moves),
            on=pace == chosen,
        )
        threat = threat_text(planned, max(0, moves - rules.free_moves) * planned.rules.haste_threat)
        found.append(PaceChoice(act, threat, _TRAPS[movement.pace_of(planned, feet, moves, cautious_feet)]))
    return found
