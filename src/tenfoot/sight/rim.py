"""Ways that lead out from a point to a rim of places, and which of them share a corridor or doorway.

The start and each corner that a way may turn at is an "eye" here, and the start is eye 0. An eye's angles are
measured from its right wall, and each eye has its own stretch of one line of angles, so that a single sort
puts them all in order.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tenfoot.sight.geometry import Complexes, Floats
from tenfoot.sight.mesh import STRAIGHT, Mesh, Sight, Wedges
from tenfoot.sight.spots import WIDEST_CORRIDOR
from tenfoot.sight.triangles import AT_ONCE, Indices

STRETCH = 8
SLIVER = 1e-4  # radians
# The start has no wall to measure from. This is midway between two points of the compass.
START_ANGLE = math.pi / 8
_AT_HAND = 5.0  # feet; ways that join this near have arrived


def _crossing(
    starts: Complexes, ends: Complexes, corners: Complexes, across: Complexes
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether each leg meets any line from a corner, and whether each line meets any leg."""
    legs, lines = np.zeros(len(starts), dtype=bool), np.zeros(len(corners), dtype=bool)
    count, scale = 1 + AT_ONCE // (len(corners) + 1), 1 / across
    for first in range(0, len(starts), count):
        # Measured so that each line runs from 0 to 1.
        one, other = ((end[first : first + count, None] - corners) * scale for end in (starts, ends))
        rise = other.imag - one.imag
        met = np.abs((one * other.conj()).imag + rise / 2) < (0.5 + SLIVER) * np.abs(rise)
        met &= (one.imag * other.imag < SLIVER**2) & (np.abs(rise) > SLIVER)
        legs[first : first + count] = met.any(axis=1)
        lines |= met.any(axis=0)
    return legs, lines


class Rim:
    """`places` are the far ends of the ways. A subclass finds them."""

    def __init__(self, mesh: Mesh, start: complex, corners: Indices) -> None:
        self._mesh, self._corners = mesh, np.concatenate([[-1], corners])
        self._at = np.concatenate([[start], mesh.at[corners]])
        self._first = np.concatenate([[np.exp(1j * START_ANGLE)], mesh.first[corners]])

    def _round_corners(self) -> Wedges:
        about = self._mesh.round_corners(self._corners[1:])
        return about._replace(eye=about.eye + 1)

    def _note_sight(self, sight: Sight, walled: Wedges, spare: Floats) -> None:
        """Keep what is seen by each eye that has feet to `spare`."""
        self._spare, reached = spare, spare[sight.eye] > 0
        self._eye, self._seen = sight.eye[reached], sight.corner[reached]
        self._note_walls(walled.some(np.flatnonzero(spare[walled.eye] > 0)))

    def _note_places(self, places: Complexes, last: Indices, before: Indices) -> None:
        """`last` is the eye before each place, and `before` the eye before each eye."""
        self.places, self._before, trails = places, before, [last]
        while trails[-1].any():
            trails.append(before[trails[-1]])
        # Row by row, the eyes on the way back from each place.
        self._trails = np.array(trails)

    def _angle(self, eye: Indices, headings: Complexes) -> Floats:
        return np.asarray((np.angle(headings / self._first[eye]) + SLIVER) % (2 * math.pi) - SLIVER)

    def _note_walls(self, wedges: Wedges) -> None:
        """For each piece of wall in sight: its eye, angles from and to, and the perpendicular to its line."""
        one, other = self._mesh.ends_of(wedges.side)
        foot = 1j * (other - one) * ((one - wedges.origin) / (other - one)).imag
        eye, width = wedges.eye, np.abs(np.angle(wedges.left / wedges.right))
        low, square = self._angle(eye, wedges.right), np.angle(foot / wedges.right)
        # A piece can lie across the heading that the start's angles are measured from.
        twice = np.flatnonzero((eye == 0) & (low + width > 2 * math.pi))
        piece = np.concatenate([np.arange(len(eye)), twice])
        low = np.concatenate([low, low[twice] - 2 * math.pi]) + STRETCH * eye[piece]
        order = low.argsort()
        piece, self._low = piece[order], low[order]
        self._high, self._square = self._low + width[piece], self._low + square[piece]
        self._wall_eye, self._foot = eye[piece], foot[piece]

    def joining(self, place: int, others: Indices) -> NDArray[np.bool_]:
        """Whether the way to each other place shares a corridor or doorway with this one's."""
        at, trails, (corners, across) = self._at, self._trails[:, others], self._narrows
        way = np.append(self.places[place], at[self._trails[:, place]])
        _, own = _crossing(way[:-1], way[1:], corners, across)
        turns, passes = np.bincount(trails.ravel()).nonzero()[0], np.zeros(len(at), dtype=bool)
        starts, ends = (
            at[np.append(self._before[turns], trails[0])],
            np.append(at[turns], self.places[others]),
        )
        legs, _ = _crossing(starts, ends, corners[own], across[own])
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
            return np.asarray((off_middle < juts + SLIVER) & (juts > STRAIGHT) & ~mesh.is_post[corner])

        square = (self._low - SLIVER < self._square) & (self._square < self._high + SLIVER)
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
