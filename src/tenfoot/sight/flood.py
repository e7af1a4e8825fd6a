"""The ways out from a point among very many walls, with work and memory that grow only as the walls do.

It spreads from corner to corner, and looks no further along a wedge of sight once that is narrow. A way can
go by the corner at the wedge's edge instead, for very little more.
"""

import math

import numpy as np

from tenfoot.model.map import Point
from tenfoot.sight.geometry import Complexes, Floats
from tenfoot.sight.mesh import Mesh
from tenfoot.sight.rim import Rim
from tenfoot.sight.spots import WIDEST_CORRIDOR
from tenfoot.sight.triangles import Indices
from tenfoot.sight.ways import HAIR

_NARROW = 0.15  # radians
_TOO_LONG = 1.02  # the most that such ways add
_NO_GAIN = 0.1  # feet
_OFF_THE_WALL = 0.4  # feet
_POSTS = 64


def ring(start: Point, feet: float) -> Complexes:
    """Posts for a flood's mesh, since on open ground it would have no corners to end at."""
    headings: Complexes = np.exp(2j * math.pi * np.arange(_POSTS) / _POSTS)
    return np.asarray(complex(*start) + (_TOO_LONG * feet + 1) * headings)


class Flood(Rim):
    """Its places are the first corners past so many feet. If there is none, the one place is the furthest."""

    def __init__(self, mesh: Mesh, start: Point, feet: float) -> None:
        here, feet = complex(*start) + HAIR, _TOO_LONG * feet
        walked, before = _spread(mesh, here, feet)
        reached = np.flatnonzero(np.isfinite(walked))
        ends = reached[walked[reached] >= min(feet, walked[reached].max())]
        is_eye, back = np.zeros(len(walked), dtype=bool), ends
        while len(back := np.unique(before[back])) and len(back := back[(back >= 0) & ~is_eye[back]]):
            is_eye[back] = True
        corners = np.flatnonzero(is_eye)
        super().__init__(mesh, here, corners)

        spare = np.full(len(corners) + 1, WIDEST_CORRIDOR)
        self._note_sight(*mesh.seen_within(self._round_corners(), spare), spare)
        # The start is numbered -1 in `before`.
        eye_of = np.append(is_eye.cumsum(), 0)
        outward = mesh.first[ends] * np.exp(0.5j * mesh.angle[ends]) * ~mesh.is_post[ends]
        places = (mesh.at[ends] + _OFF_THE_WALL * outward).round(4)
        self._note_places(places, eye_of[before[ends]], np.append(0, eye_of[before[corners]]))


def _spread(mesh: Mesh, start: complex, feet: float) -> tuple[Floats, Indices]:
    """The feet to each corner, and the corner before it. It goes on only from those within so many feet."""
    walked, before = np.full(len(mesh.at), np.inf), np.full(len(mesh.at), -1)
    waiting = np.unique(
        mesh.seen(mesh.round_points(np.array([start]), np.array([mesh.triangle_at(start)]))).corner
    )
    walked[waiting] = np.abs(mesh.at[waiting] - start)
    while len(waiting := waiting[walked[waiting] < feet]):
        # The nearest are the least likely to be bettered, and to need a second look.
        waiting, count = waiting[walked[waiting].argsort(kind="stable")], 50 + len(waiting) // 4
        eyes, waiting = waiting[:count], waiting[count:]
        eye, seen, _ = mesh.seen(mesh.round_corners(eyes), _NARROW)
        total = walked[eyes][eye] + np.abs(mesh.at[seen] - mesh.at[eyes][eye])
        better = np.flatnonzero(total < walked[seen] - _NO_GAIN)
        eye, seen, total = eyes[eye[better]], seen[better], total[better]
        np.minimum.at(walked, seen, total)
        best = total == walked[seen]
        before[seen[best]] = eye[best]
        waiting = np.union1d(waiting, seen)
    return walked, before
