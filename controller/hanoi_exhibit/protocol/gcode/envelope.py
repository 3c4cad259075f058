"""Where a machine may be while it follows a path, and for how long it may move."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import OFF_COURSE
from hanoi_exhibit.system.language import _

RADIUS_MM = 1  # a machine follows its lines exactly, and a disk has more play than this

Point = tuple[float, ...]


class Envelope:
    """An envelope is a thin tube round the lines that a machine was sent, with a time limit."""

    def __init__(self, corners: Sequence[Point], allowed_s: float = inf) -> None:
        self._corners = corners
        self._allowed_s = allowed_s
        self._spent_s = 0.0

    @property
    def is_a_path(self) -> bool:
        """Or else it is one place, where the machine should be at rest."""
        return len(self._corners) > 1

    def contains(self, point: Point) -> bool:
        legs = pairwise([self._corners[0], *self._corners])
        return any(_distance_to_leg(point, start, end) <= RADIUS_MM for start, end in legs)

    def strayed_to(self, point: Point) -> RigError:
        return off_course(point, self._corners[-1])

    def spend(self, seconds: float) -> None:
        """Count time in which the machine said that it was moving. Raises past the limit.

        The clock is not used, since a laptop's sleep would use the time up.
        """
        self._spent_s += seconds
        if self._spent_s > self._allowed_s:
            self._spent_s = 0
            advice = _(
                "The machine was still moving after {seconds:.0f} s, far longer than planned. Take "
                "any disk out of the jaws, check that its speed is set to 100%, and try another "
                "cable."
            )
            raise RigError(OFF_COURSE, advice.format(seconds=self._allowed_s))


class Workspace(Envelope):
    """A workspace stands in for a path that is not known. It is the box between two corners.

    A machine may also be on its way into it, as it is after homing.
    """

    def __init__(self, low: Point, high: Point, allowed_s: float) -> None:
        super().__init__([low, high], allowed_s)
        self._closest_mm = inf

    def contains(self, point: Point) -> bool:
        nearest = [sorted(each)[1] for each in zip(point, *self._corners, strict=True)]
        distance = dist(point, nearest)
        self._closest_mm = min(self._closest_mm, distance)
        return distance <= self._closest_mm + RADIUS_MM

    def strayed_to(self, point: Point) -> RigError:
        advice = _(
            "The machine was found moving away from the puzzle, at {reported}. Take any disk out "
            "of the jaws, look for a crash, and try another cable."
        )
        return RigError(OFF_COURSE, advice.format(reported=words(point)))


def off_course(reported: Point, planned: Point) -> RigError:
    advice = _(
        "The machine reports {reported}, off its way to {planned}. Take any disk out of "
        "the jaws, look for a crash, and try another cable."
    )
    return RigError(OFF_COURSE, advice.format(reported=words(reported), planned=words(planned)))


def words(point: Point) -> str:
    """As G-code has it, such as `X-12.5 Y0 Z3`."""
    numbers = (f"{part:.3f}".rstrip("0").rstrip(".") for part in point)
    return " ".join(axis + number for axis, number in zip("XYZ", numbers, strict=True))


def _distance_to_leg(point: Point, start: Point, end: Point) -> float:
    length = dist(start, end)
    if not length:
        return dist(point, start)
    along = sum((p - s) * (e - s) for p, s, e in zip(point, start, end, strict=True)) / length
    share = min(1, max(0, along / length))
    nearest = [s + (e - s) * share for s, e in zip(start, end, strict=True)]
    return dist(point, nearest)
