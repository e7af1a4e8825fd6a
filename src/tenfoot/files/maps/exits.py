"""Each room's exits, worked out from a grid of cells: the nearest rooms that each opening leads to."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tenfoot.files.maps.draft import MapDraft
from tenfoot.model.contents import Exit
from tenfoot.model.map import Point

ROCK, PASSAGE = 0, -1
"""Any other cell holds the place of its room in the draft's key, counted from 1."""

_ROOMS_PER_OPENING = 3
_MOST_EXITS = 100
_CELLS_SEARCHED = 500_000

Walk = list[int]
"""Cells, from the last of one room to the first of another."""


class _Cells:
    """The grid as one list, with rock all round it, so that a step is an addition."""

    def __init__(self, draft: MapDraft, grid: NDArray[np.int64], corner: Point, size: float) -> None:
        self.flat, self.width = np.pad(grid, 1).ravel(), grid.shape[1] + 2
        self.holds: list[int] = self.flat.tolist()
        self.first, self.size = complex(*corner) - (0.5 + 0.5j) * size, size
        self.steps = {-self.width: "north", 1: "east", self.width: "south", -1: "west"}
        self.doors = {}
        for door in draft.doors.values():
            ends = [complex(*face[end : end + 2]) for face in door.faces for end in (0, 2)]
            at = (sum(ends) / len(ends) - self.first) / size
            self.doors[round(at.imag) * self.width + round(at.real)] = door

    def middle(self, cell: int) -> complex:
        return self.first + complex(cell % self.width, cell // self.width) * self.size

    def openings(self) -> dict[tuple[int, int, int], list[int]]:
        """The cells just outside each, by room, step and door. A side's open gaps count as one."""
        inside, found = np.flatnonzero(self.flat > 0), defaultdict(list)
        for step in self.steps:
            beyond = self.flat[inside + step]
            for cell in inside[(beyond != ROCK) & (beyond != self.flat[inside])].tolist():
                found[self.opening(cell, cell + step)].append(cell + step)
        return found

    def opening(self, inside: int, outside: int) -> tuple[int, int, int]:
        return self.holds[inside], outside - inside, outside if outside in self.doors else 0

    def walks(self, room: int, step: int, outside: list[int], most_cells: int) -> Iterator[Walk]:
        """The shortest to each of the nearest rooms. A room behind a secret door does not use up a place."""
        came_from = {cell: cell - step for cell in outside}
        queue, reached, plain = deque(outside), set[int](), set[int]()
        while queue and len(plain) < _ROOMS_PER_OPENING and len(came_from) < most_cells + len(outside):
            cell = queue.popleft()
            if (other := self.holds[cell]) == PASSAGE:
                for onward in (cell + each for each in self.steps):
                    if onward not in came_from and self.holds[onward] not in (ROCK, room):
                        came_from[onward] = cell
                        queue.append(onward)
            elif other not in plain:
                walk = [cell]
                while walk[-1] in came_from:
                    walk.append(came_from[walk[-1]])
                secret = any(self.doors[each].secret for each in walk[1:-2] if each in self.doors)
                if not (secret and other in reached):
                    reached.add(other)
                    plain.update(() if secret else (other,))
                    yield walk[::-1]

    def feet(self, walk: Walk, start: Point, end: Point) -> float:
        """From one room's middle to the other's, keeping to the inside of each bend."""
        at = [self.middle(cell) for cell in walk]
        bends = [(a + c) / 2 for a, b, c in zip(at, at[1:], at[2:], strict=False) if b - a != c - b]
        first, last = complex(*start), complex(*end)
        points = [first, _in_the_gap(first, *at[:2]), *bends, _in_the_gap(last, *at[-2:]), last]
        return sum(abs(b - a) for a, b in pairwise(points))


def _in_the_gap(point: complex, one: complex, other: complex) -> complex:
    """The nearest point of the edge between two cells' middles."""
    middle, along = (one + other) / 2, (other - one) * 1j
    return middle + along * max(-0.5, min(0.5, ((point - middle) / along).real))


def add_exits(draft: MapDraft, grid: NDArray[np.int64], corner: Point, size: float) -> None:
    """Call this once the rooms and doors are in. The grid's first cell is at `corner`."""
    cells = _Cells(draft, grid, corner, size)
    openings, walks = cells.openings(), dict[frozenset[tuple[int, int, int]], Walk]()
    most_cells = max(20, _CELLS_SEARCHED // (len(openings) + 1))
    for (room, step, door), outside in openings.items():
        for walk in cells.walks(room, step, outside, most_cells):
            walks.setdefault(frozenset([(room, step, door), cells.opening(walk[-1], walk[-2])]), walk)
    exits: list[list[Exit]] = [[] for _ in draft.key]
    for walk in sorted(walks.values(), key=len):
        one, other = cells.holds[walk[0]] - 1, cells.holds[walk[-1]] - 1
        if max(len(exits[one]), len(exits[other])) < _MOST_EXITS:
            middles = (draft.rooms[draft.key[end].key].middle for end in (one, other))
            feet = 5.0 * max(1, round(cells.feet(walk, *middles) / 5))
            for start, end, way in ((one, other, walk), (other, one, walk[::-1])):
                name = next((cells.doors[cell].name for cell in way if cell in cells.doors), "")
                exits[start].append(
                    Exit(draft.key[end].number, feet, cells.steps[way[1] - way[0]], name=name)
                )
    draft.key = [replace(room, exits=tuple(own)) for room, own in zip(draft.key, exits, strict=True)]
