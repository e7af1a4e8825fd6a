"""The heavy work on walls, done once at import so that play never has to."""

import numpy as np
import shapely
from shapely import STRtree

from tenfoot.errors import Refused
from tenfoot.model.map import MAX_SEGMENTS, Segment
from tenfoot.sight.geometry import Floats, Indices, alongside, as_lines, as_segments, crossings, split

_OVER_A_DOOR = 0.75  # feet to either side
_WIDEST_GAP = 5.01


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refused(
            f"It has {count:,} {what}, and the limit is {limit:,}. Export a smaller part of the map."
        )


def as_rows(segments: Floats) -> tuple[Segment, ...]:
    return tuple(map(tuple, segments.tolist()))


def neighbours(segments: Floats) -> Indices:
    """The pairs of segments whose boxes meet. A tangle is refused before it can cost n² time or memory."""
    check_count(len(segments), MAX_SEGMENTS, "wall segments")
    lines = as_lines(segments)
    tree, found = STRtree(lines), [np.empty((2, 0), dtype=np.intp)]
    pairs_left, crossings_left = 12 * len(lines) + 200_000, len(lines) // 2 + 10_000
    for first in range(0, len(lines), 32):
        pairs = tree.query(lines[first : first + 32]) + np.array([[first], [0]])
        found.append(pairs[:, pairs[0] < pairs[1]])
        if (pairs_left := pairs_left - found[-1].shape[1]) < 0:
            break
    if pairs_left < 0 or len(crossings(segments, segments, np.hstack(found))[0]) > crossings_left:
        raise Refused("Its walls cross or lie on one another far more than in any real map. Export it again.")
    return np.hstack(found)


def noded(walls: Floats) -> tuple[Segment, ...]:
    """Cut one of each two walls where they cross. That is all that casting light needs."""
    return as_rows(split(walls, *crossings(walls, walls, neighbours(walls)))[0])


def fitted_round(walls: Floats, doors: Floats) -> tuple[Floats, int, int]:
    """Cut away wall that is drawn over a door, and wall up the gap beside a freestanding one.

    Gives the walls, and how many doors and gaps were dealt with.
    """
    neighbours(np.vstack([walls, doors]))
    pairs = STRtree(as_lines(walls)).query(as_lines(doors), "dwithin", _OVER_A_DOOR)[::-1]
    pieces, over = alongside(walls, doors, pairs)
    taken = pieces[over & (np.hypot(*(pieces[:, 2:] - pieces[:, :2]).T) > 1e-3)]
    cut = STRtree(as_lines(doors)).nearest(shapely.centroid(as_lines(taken))) if len(taken) else ()
    walls = pieces[~over]
    jambs = _jambs(walls, doors)
    gaps = int((np.hypot(*(jambs[:, 2:] - jambs[:, :2]).T) > 0.5).sum())
    return np.vstack([walls, jambs]), len(set(cut)), gaps


def _jambs(walls: Floats, doors: Floats) -> Floats:
    """From each end of a door to the nearest wall or other door that is not back across the doorway."""
    lines = as_lines(np.vstack([walls, doors]))
    tree, jambs = STRtree(lines), []
    for n, door in enumerate(doors.reshape(-1, 2, 2)):
        for end, other_end in (door, door[::-1]):
            point, outward = shapely.Point(end), (end - other_end) / np.hypot(*(end - other_end))
            near = tree.query(point, "dwithin", _WIDEST_GAP)
            check_count(len(near), 500, "walls beside one door")
            joins = as_segments(
                shapely.get_coordinates(shapely.shortest_line(point, lines[near[near != len(walls) + n]]))
            )
            joins = joins[(joins[:, 2:] - end) @ outward > -0.5]
            lengths = np.hypot(*(joins[:, 2:] - end).T)
            if len(joins) and lengths.min() > 0:
                jambs.append(joins[lengths.argmin()])
    return as_segments(jambs)
