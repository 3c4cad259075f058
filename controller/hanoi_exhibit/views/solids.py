"""The three things that a painter can paint. The page's solids.js does the same."""

from math import cos, radians, sin
from typing import NamedTuple

from hanoi_exhibit.views.camera import Camera, Flat
from hanoi_exhibit.views.joints import Joints, locate
from hanoi_exhibit.views.picture import Bar, Box, Column, Shade, Shape, Wheel
from hanoi_exhibit.views.space import UP, Point

HALF_CIRCLE = [radians(-82.5 + 15 * corner) for corner in range(12)]


class Prism(NamedTuple):
    """A prism is a convex outline, pushed along `thickness`."""

    outline: tuple[Point, ...]
    thickness: Point
    colour: str


class Cylinder(NamedTuple):
    """A cylinder stands upright, and is a cone if its radii differ."""

    foot: Point
    height: float
    radius: float
    top_radius: float
    colour: str


class Shadow(NamedTuple):
    """A shadow is level and round, and fades at its edge."""

    centre: Point
    radius: float


Solid = Prism | Cylinder | Shadow


def solid_of(shape: Shape, joints: Joints) -> Solid:
    match shape:
        case Box():
            return _box(shape, joints)
        case Column(foot, height, radius, colour):
            return Cylinder(locate(foot, joints), height, radius, radius, colour)
        case Wheel(centre, radius, thickness, colour):
            return _bar(Bar(centre, centre, radius, radius, thickness, colour), joints)
        case Bar():
            return _bar(shape, joints)
        case Shade(centre, radius):
            return Shadow(locate(centre, joints), radius)


def outer_places(solid: Solid, camera: Camera) -> list[Flat]:
    """Any area that holds these places holds the solid."""
    match solid:
        case Prism(outline, thickness):
            corners = [*outline, *(corner.plus(thickness) for corner in outline)]
            return [camera.flat(corner) for corner in corners]
        case Cylinder(foot, height, radius, top_radius):
            top = foot.raised(height)
            return circle_box(foot, radius, camera) + circle_box(top, top_radius, camera)
        case Shadow(centre, radius):
            return circle_box(centre, radius, camera)


def circle_box(centre: Point, radius: float, camera: Camera) -> list[Flat]:
    """The top left and the bottom right of a level circle."""
    x, y = camera.flat(centre)
    half_height = radius * camera.flattening
    return [(x - radius, y - half_height), (x + radius, y + half_height)]


def _box(box: Box, joints: Joints) -> Prism:
    left, right = box.x
    front, back = box.y
    bottom, top = box.z
    corners = [(left, front), (right, front), (right, back), (left, back)]
    outline = tuple(joints[box.joint].point(x, y, bottom) for x, y in corners)
    return Prism(outline, UP.times(top - bottom), box.colour)


def _bar(bar: Bar, joints: Joints) -> Prism:
    pin = joints[bar.start.joint].y
    start = locate(bar.start, joints).plus(pin, -bar.thickness / 2)
    end = locate(bar.end, joints).plus(pin, -bar.thickness / 2)
    along = UP if start == end else end.minus(start).unit()
    aside = pin.cross(along)
    outline = tuple(
        centre.plus(along, radius * cos(angle)).plus(aside, radius * sin(angle))
        for centre, radius in ((end, bar.end_radius), (start, -bar.start_radius))
        for angle in HALF_CIRCLE
    )
    return Prism(outline, pin.times(bar.thickness), bar.colour)
