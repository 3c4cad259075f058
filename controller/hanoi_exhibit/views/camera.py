"""From a picture's millimetres to a screen's pixels. The page's camera.js does the same."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from hanoi_exhibit.views.space import Point

Flat = tuple[float, float]
"""A place in the plane of the screen: to the right, and down."""


class Area(NamedTuple):
    """An area is an upright rectangle in the plane of the screen."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, places: Iterable[Flat], margin: float = 0) -> "Area":
        xs, ys = zip(*places, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)


class Camera:
    """A camera looks from `yaw` degrees to the left and `pitch` above, without perspective."""

    def __init__(self, yaw: float, pitch: float) -> None:
        self.yaw = yaw
        self.pitch = pitch
        self.flattening = sin(radians(pitch))  # a level circle's height on screen, over its width
        self._upright = cos(radians(pitch))
        self._right = Point(cos(radians(yaw)), -sin(radians(yaw)), 0)
        self.ahead = Point(sin(radians(yaw)), cos(radians(yaw)), 0)
        self.to_viewer = self.ahead.times(-self._upright).raised(self.flattening)

    def depth(self, point: Point) -> float:
        return point.dot(self.ahead)

    def flat(self, point: Point) -> Flat:
        height = point.z * self._upright + self.depth(point) * self.flattening
        return point.dot(self._right), -height


class Zoom(NamedTuple):
    """A zoom says which part of the camera's plane a screen shows."""

    scale: float  # pixels to the mm
    left: float
    top: float

    def pixel(self, place: Flat) -> Flat:
        x, y = place
        return (x - self.left) * self.scale, (y - self.top) * self.scale


def zoom_to_fit(whole: Area, close_up: Area, size: tuple[int, int], least_scale: float) -> Zoom:
    """Show the whole. If that would be too small, show less of it, but all of the close-up."""
    width, height = size
    legible = min(least_scale, close_up.scale_to_fit(width, height))
    scale = max(legible, whole.scale_to_fit(width, height))
    left = _start(width / scale, whole.left, whole.right, (close_up.left + close_up.right) / 2)
    top = _start(height / scale, whole.top, whole.bottom, (close_up.top + close_up.bottom) / 2)
    return Zoom(scale, left, top)


def _start(shown: float, low: float, high: float, focus: float) -> float:
    """Where to begin showing so much of the range from `low` to `high`."""
    if shown >= high - low:
        return (low + high - shown) / 2
    return min(max(focus - shown / 2, low), high - shown)
