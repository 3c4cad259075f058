"""Points in a picture, in mm: x is to the right, y is away from the viewer, and z is up."""

from math import hypot
from typing import NamedTuple


class Point(NamedTuple):
    """A point is a place, or a direction."""

    x: float = 0
    y: float = 0
    z: float = 0

    def plus(self, other: "Point", times: float = 1) -> "Point":
        return Point(self.x + other.x * times, self.y + other.y * times, self.z + other.z * times)

    def minus(self, other: "Point") -> "Point":
        return self.plus(other, -1)

    def times(self, factor: float) -> "Point":
        return Point(self.x * factor, self.y * factor, self.z * factor)

    def raised(self, height: float) -> "Point":
        return Point(self.x, self.y, self.z + height)

    def dot(self, other: "Point") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Point") -> "Point":
        return Point(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def unit(self) -> "Point":
        return self.times(1 / (hypot(*self) or 1))


ORIGIN = Point()
RIGHT = Point(1, 0, 0)
AWAY = Point(0, 1, 0)
UP = Point(0, 0, 1)
