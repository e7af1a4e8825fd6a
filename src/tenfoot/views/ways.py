"""The ways out that a character could point at, in words that give away no room's number, name or lock."""

from collections import Counter

from tenfoot.model.map import Point
from tenfoot.model.passages import Passage
from tenfoot.model.state import Chart
from tenfoot.rules.patrols import can_see
from tenfoot.rules.play import Play
from tenfoot.views.wording import sentence


def known_ways(play: Play, who: str) -> dict[str, str]:
    """Each way's wording, with what a turn's `to` takes for it."""
    group = play.group_of(who)
    in_sight = group.place in play.site.rooms_shown and can_see(play, play.state.members[who].group)

    def came_by(way: Passage) -> bool:
        return not way.level and way.end == group.came_from

    openings: dict[str, list[Passage]] = {}
    for way in play.layout.passages.get(group.place, ()):
        if not any(map(play.is_hidden, way.doors)) and (
            came_by(way) or (in_sight and _on_their_map(play, way))
        ):
            openings.setdefault(_opening(play, way), []).append(way)
    ways, uses, entered = {}, Counter[str](), play.site.rooms_entered
    for beyond in openings.values():
        way = min(beyond, key=lambda it: (not came_by(it), it.end in entered, it.feet))
        words = "Back the way we came" if came_by(way) else _wording(play, way)
        uses[words] += 1
        name = words if uses[words] == 1 else f"{words} ({uses[words]})"
        ways[name] = way.key if way.level else play.layout.rooms[way.end].number
    return ways


def _opening(play: Play, way: Passage) -> str:
    """A corridor that forks out of sight is one way, or its count would tell how many rooms lie beyond."""
    if not (chart := _chart_for(play, way)):
        return way.doors[0] if way.doors else way.key
    doors = chart.map.doors
    seen = [key for key in way.doors if key in doors and _has_seen(play, chart, doors[key].middle)]
    return next(iter(seen[-1:] or way.doors), "") or (way.key if way.level else way.direction or way.key)


def _wording(play: Play, way: Passage) -> str:
    """Where a way leads is not said even of a room that they know, since they may not know that it does."""
    thing = "door" if way.doors else "way"
    return sentence(f"the {thing} {way.direction[:40]}" if way.direction else f"a {thing} out")


def _chart_for(play: Play, way: Passage) -> Chart | None:
    """The level's map, if it draws the room that this way leaves."""
    chart = play.setting.charts.get(play.state.here)
    if chart is None or chart.map.diagram:
        return None
    return None if chart.map.format == "traced" and way.start not in chart.map.rooms else chart


def _has_seen(play: Play, chart: Chart, *outline: Point) -> bool:
    """One point, or any of a shape."""
    import shapely

    from tenfoot.ground.mapped import ARMS_LENGTH
    from tenfoot.ground.surroundings import scene_of
    from tenfoot.sight.fog import remembers

    shape = shapely.Polygon(outline) if outline[1:] else shapely.Point(outline[0]).buffer(ARMS_LENGTH)
    return remembers(scene_of(play), chart.explored, shape)


def _on_their_map(play: Play, way: Passage) -> bool:
    """A torch may not reach the far side of a mapped room."""
    if not (chart := _chart_for(play, way)):
        return True
    from tenfoot.ground.surroundings import scene_of

    plan = scene_of(play).map
    if door := plan.doors.get("".join(way.doors[:1])):
        return _has_seen(play, chart, door.middle)
    start, end = plan.rooms.get(way.start), None if way.level else plan.rooms.get(way.end)
    if end and _has_seen(play, chart, *end.shape[0]):
        return True
    return start is not None and all(_has_seen(play, chart, corner) for corner in start.shape[0])
