"""All that lies within so many feet's walk of a point, and the places that are just that far.

A shortest way runs straight from its last turn, so those places lie on arcs about the corners.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tenfoot.model.map import Point
from tenfoot.sight.costs import untied_feet
from tenfoot.sight.geometry import Complexes, Floats, counting
from tenfoot.sight.mesh import STRAIGHT, Mesh, Wedges, skirts
from tenfoot.sight.rim import SLIVER, START_ANGLE, STRETCH, Rim
from tenfoot.sight.scene import CLEARANCE
from tenfoot.sight.triangles import AT_ONCE, Indices
from tenfoot.sight.ways import HAIR

_COMPASS = START_ANGLE + math.pi / 4 * np.arange(8)
_PLACES_APART = 0.4  # radians


class Reach(Rim):
    """Its places are just so many feet away. There may be none."""

    def __init__(self, mesh: Mesh, start: Point, feet: float) -> None:
        here = complex(*start) + HAIR
        triangle = mesh.triangle_at(here)
        corners = np.flatnonzero(mesh.reachable_from(triangle) & (np.abs(mesh.at - here) < feet))
        super().__init__(mesh, here, corners)
        self._width = np.concatenate([[2 * math.pi], mesh.angle[corners]])
        wedges = Wedges.joined(mesh.round_points(self._at[:1], np.array([triangle])), self._round_corners())
        sight, walled = mesh.seen_within(wedges, feet - np.abs(self._at - here))
        self._walked, before = self._shortest_ways(sight.eye, sight.corner)
        self._note_sight(sight, walled, feet - self._walked)
        self._note_places(*self._rim(before), before)

    def _shortest_ways(self, eye: Indices, seen: Indices) -> tuple[Floats, Indices]:
        """The feet to each eye, and the eye before it. All steps are tried at once until none helps."""
        corners = self._corners
        eye_at = np.zeros(len(self._mesh.at), dtype=np.intp)
        eye_at[corners[1:]] = np.arange(1, len(corners))
        eye, other = eye[eye_at[seen] > 0], eye_at[seen][eye_at[seen] > 0]
        taut = skirts(self._first[other], self._width[other], self._at[other] - self._at[eye])
        eye, other = eye[taut], other[taut]
        feet, walked = untied_feet(self._at[eye], self._at[other]), np.full(len(corners), np.inf)
        walked[0], before = 0, np.zeros(len(corners), dtype=np.intp)
        while ((total := walked[eye] + feet) < walked[other]).any():
            np.minimum.at(walked, other, total)
        best = total == walked[other]
        before[other[best]] = eye[best]
        return walked, before

    def _in_sight(self, eye: Indices, points: Complexes) -> NDArray[np.bool_]:
        ray = points - self._at[eye]
        angle = self._angle(eye, ray)
        ahead: NDArray[np.bool_] = angle < self._width[eye]
        if len(self._low):
            angle += STRETCH * eye
            piece = self._low.searchsorted(angle) - 1
            foot, faces = self._foot[piece], (piece >= 0) & (angle < self._high[piece] + SLIVER)
            ahead &= ~faces | ((ray * foot.conj()).real < np.abs(foot) ** 2)
        return ahead

    def _arcs(self, before: Indices) -> tuple[Indices, Floats, Floats]:
        """Each eye and angles between which a way can leave it and run on for the rest of its feet."""
        mesh, spare, wall_eye = self._mesh, self._spare, self._wall_eye
        half = np.arccos(np.minimum(np.abs(self._foot) / spare[wall_eye], 1))
        low, high = np.maximum(self._low, self._square - half), np.minimum(self._high, self._square + half)
        # A wall that is seen end on has no width, but parts an arc.
        ray = mesh.at[self._seen] - self._at[self._eye]
        near = (np.abs(ray) < spare[self._eye]) & mesh.turns[self._seen] & ~mesh.is_post[self._seen]
        tips = self._angle(self._eye[near], ray[near]) + STRETCH * self._eye[near]
        # A taut way bends only towards the wall that the corner hid.
        eye = np.arange(len(spare))
        back = self._angle(eye, self._at[before] - self._at)
        begin = np.where(back < math.pi, back + math.pi, 0)
        end = np.where(back < math.pi, self._width, back - math.pi)
        end[(spare <= 0) | mesh.is_post[self._corners]] = 0
        begin[0], end[0] = 0, 2 * math.pi
        begin, end = np.minimum(begin, end) + STRETCH * eye, end + STRETCH * eye

        # The arcs are the gaps between all that is shut.
        lows = np.sort(np.concatenate([[-np.inf], end, low[low < high], tips]))
        highs = np.sort(np.concatenate([begin, [np.inf], high[low < high], tips]))
        gaps = np.flatnonzero(lows[1:] - highs[:-1] > STRAIGHT)
        eye = (lows[1:][gaps] // STRETCH).astype(np.intp)
        low, high = highs[gaps] - STRETCH * eye, lows[1:][gaps] - STRETCH * eye
        wide = (high - low) * spare[eye] > CLEARANCE
        return eye[wide], low[wide], high[wide]

    def _rim(self, before: Indices) -> tuple[Complexes, Indices]:
        """Places along every arc, and their eyes, but for those to which there is a shorter way."""
        eye, low, high = self._arcs(before)
        margin, own = CLEARANCE / self._spare[0], eye == 0
        compass = _COMPASS[
            ((low[own, None] + margin < _COMPASS) & (high[own, None] - margin > _COMPASS)).any(0)
        ]
        parts = ((high - low) // _PLACES_APART + 1).astype(np.intp)
        arc, nth = counting(parts)
        share = (nth + 0.5) / parts[arc]
        angle = np.concatenate([compass, low[arc] + share * (high - low)[arc]])
        eye = np.concatenate([np.zeros(len(compass), dtype=np.intp), eye[arc]])
        points = self._at[eye] + self._spare[eye] * self._first[eye] * np.exp(1j * angle)

        # The eyes with the most feet to spare rule out the most places, so few are left for the rest to try.
        rivals = (-self._spare).argsort()[: np.count_nonzero(self._spare > 0)]
        while len(rivals) and len(points):
            count = 1 + AT_ONCE // len(points)
            some, rivals = rivals[:count], rivals[count:]
            point, other = np.nonzero(np.abs(points[:, None] - self._at[some]) < self._spare[some] - 0.05)
            kept = np.ones(len(points), dtype=bool)
            kept[point[self._in_sight(some[other], points[point])]] = False
            points, eye = points[kept], eye[kept]
        return points.round(4), eye

    def corners_to(self, place: int) -> list[int]:
        return [int(self._corners[eye]) for eye in self._trails[::-1, place] if eye]

    def furthest(self) -> float:
        """The feet to the corner that is the longest walk away."""
        mesh, feet = self._mesh, np.full(len(self._mesh.at), np.inf)
        legs = np.abs(mesh.at[self._seen] - self._at[self._eye])
        np.minimum.at(feet, self._seen, self._walked[self._eye] + legs)
        corners = np.isfinite(feet) & (np.abs(mesh.angle - math.pi) > STRAIGHT)
        return round(float(feet[corners].max(initial=0)), 4)
