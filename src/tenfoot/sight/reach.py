"""All that lies within so many feet's walk of a point, and the places that are just that far.

A shortest way runs straight from its last turn, so those places lie on arcs about the corners. The start and
each corner is an "eye" here, and the start is eye 0. An eye's angles are measured from its right wall, and
each eye has its own stretch of one line of angles, so that a single sort puts them all in order.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tenfoot.model.map import Point
from tenfoot.sight.costs import untied_feet
from tenfoot.sight.geometry import Complexes, Floats, counting
from tenfoot.sight.mesh import STRAIGHT, Mesh, Wedges, skirts
from tenfoot.sight.scene import CLEARANCE
from tenfoot.sight.spots import WIDEST_CORRIDOR
from tenfoot.sight.triangles import Indices
from tenfoot.sight.ways import HAIR

_STRETCH = 8
_SLIVER = 1e-4  # radians
# The start has no wall to measure from. This is midway between two points of the compass.
_START_ANGLE = math.pi / 8
_COMPASS = _START_ANGLE + math.pi / 4 * np.arange(8)
_PLACES_APART = 0.4  # radians
_AT_HAND = 5.0  # feet; ways that join this near have arrived


def _crossing(starts: Complexes, ends: Complexes, corners: Complexes, across: Complexes) -> NDArray[np.bool_]:
    """For each leg, and each line from a corner, whether they meet."""
    # Measured so that each line runs from 0 to 1.
    one, other = ((end[:, None] - corners) * (1 / across) for end in (starts, ends))
    rise = other.imag - one.imag
    met = np.abs((one * other.conj()).imag + rise / 2) < (0.5 + _SLIVER) * np.abs(rise)
    return np.asarray(met & (one.imag * other.imag < _SLIVER**2) & (np.abs(rise) > _SLIVER))


class Reach:
    """`rim` holds the places that are just so many feet away. There may be none."""

    def __init__(self, mesh: Mesh, start: Point, feet: float) -> None:
        self._mesh, here = mesh, np.array([complex(*start) + HAIR])
        triangle = mesh.triangle_at(here[0])
        corners = np.flatnonzero(mesh.reachable_from(triangle) & (np.abs(mesh.at - here) < feet))
        self._corners = np.concatenate([[-1], corners])
        self._at = np.concatenate([here, mesh.at[corners]])
        self._first = np.concatenate([[np.exp(1j * _START_ANGLE)], mesh.first[corners]])
        self._width = np.concatenate([[2 * math.pi], mesh.angle[corners]])
        about = mesh.round_corners(corners)
        wedges = Wedges.joined(
            mesh.round_points(here, np.array([triangle])), about._replace(eye=about.eye + 1)
        )
        sight, walled = mesh.seen_within(wedges, feet - np.abs(self._at - here))

        self._walked, self._before = self._shortest_ways(sight.eye, sight.corner)
        self._spare = feet - self._walked
        reached = self._spare[sight.eye] > 0
        self._eye, self._seen = sight.eye[reached], sight.corner[reached]
        self._note_walls(walled.some(np.flatnonzero(self._spare[walled.eye] > 0)))
        self.rim, last = self._rim()
        # Row by row, the eyes on the way back from each place on the rim.
        trails = [last]
        while trails[-1].any():
            trails.append(self._before[trails[-1]])
        self._trails = np.array(trails)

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

    def _angle(self, eye: Indices, headings: Complexes) -> Floats:
        return np.asarray((np.angle(headings / self._first[eye]) + _SLIVER) % (2 * math.pi) - _SLIVER)

    def _note_walls(self, wedges: Wedges) -> None:
        """For each piece of wall in sight: its eye, angles from and to, and the perpendicular to its line."""
        one, other = self._mesh.ends_of(wedges.side)
        foot = 1j * (other - one) * ((one - wedges.origin) / (other - one)).imag
        eye, width = wedges.eye, np.abs(np.angle(wedges.left / wedges.right))
        low, square = self._angle(eye, wedges.right), np.angle(foot / wedges.right)
        # A piece can lie across the heading that the start's angles are measured from.
        twice = np.flatnonzero((eye == 0) & (low + width > 2 * math.pi))
        piece = np.concatenate([np.arange(len(eye)), twice])
        low = np.concatenate([low, low[twice] - 2 * math.pi]) + _STRETCH * eye[piece]
        order = low.argsort()
        piece, self._low = piece[order], low[order]
        self._high, self._square = self._low + width[piece], self._low + square[piece]
        self._wall_eye, self._foot = eye[piece], foot[piece]

    def _in_sight(self, eye: Indices, points: Complexes) -> NDArray[np.bool_]:
        ray = points - self._at[eye]
        angle = self._angle(eye, ray)
        ahead: NDArray[np.bool_] = angle < self._width[eye]
        if len(self._low):
            angle += _STRETCH * eye
            piece = self._low.searchsorted(angle) - 1
            foot, faces = self._foot[piece], (piece >= 0) & (angle < self._high[piece] + _SLIVER)
            ahead &= ~faces | ((ray * foot.conj()).real < np.abs(foot) ** 2)
        return ahead

    def _arcs(self) -> tuple[Indices, Floats, Floats]:
        """Each eye and angles between which a way can leave it and run on for the rest of its feet."""
        mesh, spare, wall_eye = self._mesh, self._spare, self._wall_eye
        half = np.arccos(np.minimum(np.abs(self._foot) / spare[wall_eye], 1))
        low, high = np.maximum(self._low, self._square - half), np.minimum(self._high, self._square + half)
        # A wall that is seen end on has no width, but parts an arc.
        ray = mesh.at[self._seen] - self._at[self._eye]
        near = (np.abs(ray) < spare[self._eye]) & mesh.turns[self._seen] & ~mesh.is_post[self._seen]
        tips = self._angle(self._eye[near], ray[near]) + _STRETCH * self._eye[near]
        # A taut way bends only towards the wall that the corner hid.
        eye = np.arange(len(spare))
        back = self._angle(eye, self._at[self._before] - self._at)
        begin = np.where(back < math.pi, back + math.pi, 0)
        end = np.where(back < math.pi, self._width, back - math.pi)
        end[(spare <= 0) | mesh.is_post[self._corners]] = 0
        begin[0], end[0] = 0, 2 * math.pi
        begin, end = np.minimum(begin, end) + _STRETCH * eye, end + _STRETCH * eye

        # The arcs are the gaps between all that is shut.
        lows = np.sort(np.concatenate([[-np.inf], end, low[low < high], tips]))
        highs = np.sort(np.concatenate([begin, [np.inf], high[low < high], tips]))
        gaps = np.flatnonzero(lows[1:] - highs[:-1] > STRAIGHT)
        eye = (lows[1:][gaps] // _STRETCH).astype(np.intp)
        low, high = highs[gaps] - _STRETCH * eye, lows[1:][gaps] - _STRETCH * eye
        wide = (high - low) * spare[eye] > CLEARANCE
        return eye[wide], low[wide], high[wide]

    def _rim(self) -> tuple[Complexes, Indices]:
        """Places along every arc, and their eyes, but for those to which there is a shorter way."""
        eye, low, high = self._arcs()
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

        reached = np.flatnonzero(self._spare > 0)
        point, other = np.nonzero(np.abs(points[:, None] - self._at[reached]) < self._spare[reached] - 0.05)
        kept = np.ones(len(points), dtype=bool)
        kept[point[self._in_sight(reached[other], points[point])]] = False
        return points[kept].round(4), eye[kept]

    def corners_to(self, place: int) -> list[int]:
        return [int(self._corners[eye]) for eye in self._trails[::-1, place] if eye]

    def joining(self, place: int, others: Indices) -> NDArray[np.bool_]:
        """Whether the way to each other place on the rim shares a corridor or doorway with this one's."""
        at, trails, (corners, across) = self._at, self._trails[:, others], self._narrows
        way = np.append(self.rim[place], at[self._trails[:, place]])
        own = _crossing(way[:-1], way[1:], corners, across).any(axis=0)
        turns, passes = np.bincount(trails.ravel()).nonzero()[0], np.zeros(len(at), dtype=bool)
        starts, ends = at[np.append(self._before[turns], trails[0])], np.append(at[turns], self.rim[others])
        legs = np.asarray(_crossing(starts, ends, corners[own], across[own]).any(axis=1))
        passes[turns] = legs[: len(turns)]
        return np.asarray(passes[trails].any(axis=0) | legs[len(turns) :])

    @cached_property
    def _narrows(self) -> tuple[Complexes, Complexes]:
        """Lines across corridors and doorways: from a corner to where a wall that it faces comes nearest."""
        mesh = self._mesh

        def faces(corner: Indices, headings: Complexes) -> NDArray[np.bool_]:
            off_middle = np.abs(
                np.angle(headings / mesh.first[corner]) % (2 * math.pi) - mesh.angle[corner] / 2
            )
            juts = (mesh.angle[corner] - math.pi) / 2
            return np.asarray((off_middle < juts + _SLIVER) & (juts > STRAIGHT) & ~mesh.is_post[corner])

        square = (self._low - _SLIVER < self._square) & (self._square < self._high + _SLIVER)
        ray = mesh.at[self._seen] - self._at[self._eye]
        near = np.flatnonzero(np.abs(ray) < WIDEST_CORRIDOR)
        near = near[faces(self._seen[near], -ray[near])]
        eye = np.concatenate([self._wall_eye[square], self._eye[near]])
        across = np.concatenate([self._foot[square], ray[near]])
        kept = (eye > 0) & (np.abs(across) < np.minimum(self._spare[eye], WIDEST_CORRIDOR))
        eye, across = eye[kept], across[kept]
        # Those that the walker stands in do not count.
        kept = (
            np.abs(self._at[eye] + across / 2 - self._at[0]) > np.maximum(np.abs(across) / 2, _AT_HAND) - 0.01
        )
        kept &= faces(self._corners[eye], across)
        return self._at[eye[kept]], across[kept]

    def furthest(self) -> float:
        """The feet to the corner that is the longest walk away."""
        mesh, feet = self._mesh, np.full(len(self._mesh.at), np.inf)
        legs = np.abs(mesh.at[self._seen] - self._at[self._eye])
        np.minimum.at(feet, self._seen, self._walked[self._eye] + legs)
        corners = np.isfinite(feet) & (np.abs(mesh.angle - math.pi) > STRAIGHT)
        return round(float(feet[corners].max(initial=0)), 4)
