"""What a robot looks like and how its parts move, as data that any screen can draw.

The robots themselves are in robots/. Lengths are in mm, and z is 0 on top of the puzzle's board.
The page's picture.d.ts has these fields in the same order.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import Gripper, Puzzle
from hanoi_exhibit.views.camera import Camera
from hanoi_exhibit.views.space import Point

TABLE = "table"  # the joint that never moves
TOOL = "tool"  # the joint under the middle of a held disk, which every picture has
PEG = "peg"  # the joint at the foot of each peg in turn, for `Picture.under_pegs`
BOARD_THICKNESS = 8

Span = tuple[float, float]


class Drive(IntEnum):
    """A drive is a number that moves a joint: a part of the pose, or the gap between the jaws."""

    ACROSS = 0
    REACH = 1
    Z = 2
    GAP = 3


class Anchor(NamedTuple):
    """An anchor is a place that moves and turns with a joint."""

    joint: str
    x: float = 0
    y: float = 0
    z: float = 0


class Slide(NamedTuple):
    """A slide is a joint that moves by `step` for each unit of its drive."""

    parent: str
    drive: Drive
    step: Point


class Turn(NamedTuple):
    """A turn is a joint that turns anticlockwise, seen from above, by its drive in degrees.

    What it carries must be symmetric in y. Its y always points away from the viewer, so that one
    order of painting holds at every angle.
    """

    pivot: Anchor
    drive: Drive
    degrees_at_zero: float


class Elbow(NamedTuple):
    """An elbow is the joint where two links meet, above the line between their other ends."""

    start: Anchor
    end: Anchor
    start_length: float
    end_length: float


Joint = Slide | Turn | Elbow


class Box(NamedTuple):
    """A box has its edges along its joint's axes."""

    joint: str
    x: Span
    y: Span
    z: Span
    colour: str


class Column(NamedTuple):
    """A column is an upright cylinder."""

    foot: Anchor
    height: float
    radius: float
    colour: str


class Wheel(NamedTuple):
    """A wheel has its axle along its joint's y."""

    centre: Anchor
    radius: float
    thickness: float
    colour: str


class Bar(NamedTuple):
    """A bar has round ends, with their pins along the y of the joint at its start."""

    start: Anchor
    end: Anchor
    start_radius: float
    end_radius: float
    thickness: float
    colour: str


class Shade(NamedTuple):
    """A shade is a round shadow on something level."""

    centre: Anchor
    radius: float


Shape = Box | Column | Wheel | Bar | Shade


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A picture describes one robot. The puzzle's board, pegs and disks are drawn for it.

    Shapes are painted in the order given, so each list must begin with the furthest.
    """

    camera: Camera
    puzzle: Puzzle
    gripper: Gripper
    pegs: Sequence[Point]  # the foot of each
    pad_radius: float  # of the board round each peg
    joints: dict[str, Joint]  # each after those that it depends on
    behind: Sequence[Shape]  # painted before the puzzle
    under_pegs: Sequence[Shape] = ()
    far: Sequence[Shape]  # behind the hub in the jaws, and over its plate
    near: Sequence[Shape]  # in front of that hub
    extremes: Sequence[Pose]  # the poses that take the most room
    # The pose that puts the tool at a place in the simulated world, whose origin is the first peg.
    pose_at: Callable[[Point], Pose]
