"""Where a picture's joints are in one pose. The page's joints.js does the same."""

from collections.abc import Sequence
from math import cos, dist, radians, sin, sqrt
from typing import NamedTuple

from hanoi_exhibit.views.picture import TABLE, Anchor, Elbow, Picture, Slide, Turn
from hanoi_exhibit.views.space import AWAY, ORIGIN, RIGHT, UP, Point


class Axes(NamedTuple):
    """These axes say where a joint is and which way it faces. Its z is always up."""

    origin: Point
    x: Point = RIGHT
    y: Point = AWAY

    def point(self, x: float, y: float, z: float) -> Point:
        return self.origin.plus(self.x, x).plus(self.y, y).raised(z)


Joints = dict[str, Axes]


def place_joints(picture: Picture, drives: Sequence[float]) -> Joints:
    joints = {TABLE: Axes(ORIGIN)}
    for name, joint in picture.joints.items():
        match joint:
            case Slide():
                parent = joints[joint.parent]
                origin = parent.point(*joint.step.times(drives[joint.drive]))
                joints[name] = parent._replace(origin=origin)
            case Turn():
                joints[name] = _turned(joint, joints, drives[joint.drive], picture.camera.ahead)
            case Elbow():
                joints[name] = _bent(joint, joints)
    return joints


def locate(anchor: Anchor, joints: Joints) -> Point:
    return joints[anchor.joint].point(anchor.x, anchor.y, anchor.z)


def _turned(turn: Turn, joints: Joints, degrees: float, ahead: Point) -> Axes:
    parent_x = joints[turn.pivot.joint].x
    angle = radians(turn.degrees_at_zero + degrees)
    x = parent_x.times(cos(angle)).plus(UP.cross(parent_x), sin(angle))
    y = UP.cross(x)
    if y.dot(ahead) < 0:
        y = y.times(-1)
    return Axes(locate(turn.pivot, joints), x, y)


def _bent(elbow: Elbow, joints: Joints) -> Axes:
    start = locate(elbow.start, joints)
    end = locate(elbow.end, joints)
    span = dist(start, end) or 1
    along = end.minus(start).unit()
    upward = UP.plus(along, -along.z).unit()
    distance_along = (span**2 + elbow.start_length**2 - elbow.end_length**2) / (2 * span)
    # Before a robot has woken, its pose may be one that the links cannot make.
    distance_along = max(-elbow.start_length, min(distance_along, elbow.start_length))
    distance_up = sqrt(elbow.start_length**2 - distance_along**2)
    origin = start.plus(along, distance_along).plus(upward, distance_up)
    return joints[elbow.start.joint]._replace(origin=origin)
