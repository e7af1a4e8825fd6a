"""The ways out that a character could point at, in words that give away no room's number, name or lock."""

from collections import Counter

from tenfoot.model.map import Point
from tenfoot.model.passages import Passage
from tenfoot.rules.patrols import can_see
from tenfoot.rules.play import Play
from tenfoot.views.wording import sentence


def known_ways(play: Play, who: str) -> dict[str, str]:
    """Each way's wording, with what a turn's `to` takes for it."""
    group = play.group_of(who)
    in_sight = group.place in play.site.rooms_shown and can_see(play, play.state.members[who].group)
    ways, uses = {}, Counter[str]()
    for way in play.layout.passages.get(group.place, ()):
        came_by = not way.level and way.end == group.came_from
        if not any(map(play.is_hidden, way.doors)) and (came_by or (in_sight and _on_their_map(play, way))):
            words = "Back the way we came" if came_by else _wording(play, way)
            uses[words] += 1
            name = words if uses[words] == 1 else f"{words} ({uses[words]})"
            ways[name] = way.key if way.level else play.layout.rooms[way.end].number
    return ways


def _wording(play: Play, way: Passage) -> str:
    """Where a way leads is not said even of a room that they know, since they may not know that it does."""
    thing = "door" if way.doors else "way"
    return sentence(f"the {thing} {way.direction[:40]}" if way.direction else f"a {thing} out")


def _on_their_map(play: Play, way: Passage) -> bool:
    """A torch may not reach the far side of a mapped room."""
    chart = play.setting.charts.get(play.state.here)
    if (
        chart is None
        or chart.map.diagram
        or (chart.map.format == "traced" and way.start not in chart.map.rooms)
    ):
        return True
    import shapely

    from tenfoot.ground.mapped import ARMS_LENGTH
    from tenfoot.ground.surroundings import scene_of
    from tenfoot.sight.fog import remembers

    scene = scene_of(play)

    def seen(at: Point) -> bool:
        return remembers(scene, chart.explored, shapely.Point(at).buffer(ARMS_LENGTH))

    if door := scene.map.doors.get("".join(way.doors[:1])):
        return seen(door.middle)
    start, end = scene.map.rooms.get(way.start), None if way.level else scene.map.rooms.get(way.end)
    if end and remembers(scene, chart.explored, shapely.Polygon(end.shape[0])):
        return True
    return start is not None and all(map(seen, start.shape[0]))
