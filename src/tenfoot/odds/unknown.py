"""A number that stands for a whole range, so that one run of a rule covers every threat that it treats alike.

The rules add to it and compare it like any other. A comparison whose answer differs across the range cuts
the range there: the run goes on with the lower part, and the rest is put by for a run of its own.
"""

from typing import Protocol


class Ranges(Protocol):
    def at_most(self, axis: int, limit: int) -> bool:
        """Whether the range is within the limit, once it has been cut there."""

    def pin(self, axis: int) -> int:
        """Cut the range down to its lowest value."""


class Unknown:
    """`offset + slope * x`, for each x in the range along one axis."""

    __slots__ = ("axis", "offset", "ranges", "slope")

    def __init__(self, ranges: Ranges, axis: int, offset: int = 0, slope: int = 1) -> None:
        self.ranges, self.axis, self.offset, self.slope = ranges, axis, offset, slope

    def __index__(self) -> int:
        return self.offset + self.slope * self.ranges.pin(self.axis)

    def __add__(self, other: "Number") -> "Number":
        offset, slope = line(other, self.axis)
        return self._like(self.offset + offset, self.slope + slope)

    __radd__ = __add__

    def __sub__(self, other: "Number") -> "Number":
        offset, slope = line(other, self.axis)
        return self._like(self.offset - offset, self.slope - slope)

    def __rsub__(self, other: int) -> "Number":
        return self._like(other - self.offset, -self.slope)

    def __le__(self, other: "Number") -> bool:
        return self._under(other, 0)

    def __lt__(self, other: "Number") -> bool:
        return self._under(other, 1)

    def __gt__(self, other: "Number") -> bool:
        return not self._under(other, 0)

    def __ge__(self, other: "Number") -> bool:
        return not self._under(other, 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Unknown) and self._under(other, 0) and not self._under(other, 1)

    def __bool__(self) -> bool:
        return self != 0

    def _like(self, offset: int, slope: int) -> "Number":
        return Unknown(self.ranges, self.axis, offset, slope) if slope else offset

    def _under(self, other: "Number", margin: int) -> bool:
        """Whether `self + margin <= other`."""
        offset, slope = line(other, self.axis)
        room, slope = offset - self.offset - margin, self.slope - slope
        if slope > 0:
            return self.ranges.at_most(self.axis, room // slope)
        if slope < 0:
            return not self.ranges.at_most(self.axis, (room + 1) // slope)
        return room >= 0


Number = int | Unknown


def line(number: Number, axis: int) -> tuple[int, int]:
    """Its offset and slope along an axis. One that lies along another axis is pinned to a single value."""
    if not isinstance(number, Unknown):
        return number, 0
    return (number.offset, number.slope) if number.axis == axis else (int(number), 0)
