"""What robots with their pegs in a row share: two slides, and the gantry's long gripper."""

from collections.abc import Sequence
from typing import NamedTuple

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.views.camera import Camera
from hanoi_exhibit.views.picture import TABLE, TOOL, Anchor, Bar, Box, Drive, Picture, Shape, Slide
from hanoi_exhibit.views.robots.common import (
    FAR_JAW,
    JAWS,
    NEAR_JAW,
    PRINTED,
    SERVO,
    WHITE,
    around,
    fingertip_height,
    pad_radius,
)
from hanoi_exhibit.views.space import AWAY, RIGHT, UP, Point

BRIDGE = "y"  # the joint that follows the tool only away from the viewer
CARRIAGE = "x"  # follows it in every way but up
LIFT = "z"  # follows it in every way but across

FINGER_THICKNESS = 6
PALM_THICKNESS = 5


class Travel(NamedTuple):
    """A travel says how far the tool can go."""

    left: float
    right: float
    top: float


def pivot_height(spec: RobotSpec) -> float:
    """Of the pins that the fingers hang from, above the tool."""
    return fingertip_height(spec) + spec.gripper.finger_height + 75.5


def palm_face(spec: RobotSpec) -> float:
    """The x of the palm's side that the fingers are on."""
    return spec.gripper.finger_width / 2 + 1


def board_radius(spec: RobotSpec) -> float:
    return pad_radius(spec.puzzle, [Point(x) for x in spec.pegs])


def cartesian_picture(
    spec: RobotSpec, travel: Travel, frame: Sequence[Shape], mount_y: float
) -> Picture:
    """The gripper is bolted to something in the `frame` whose front is at `mount_y`."""
    first_peg = spec.pegs[0]
    return Picture(
        camera=Camera(yaw=24, pitch=15),
        puzzle=spec.puzzle,
        gripper=spec.gripper,
        pegs=[Point(x) for x in spec.pegs],
        pad_radius=board_radius(spec),
        joints={
            BRIDGE: Slide(TABLE, Drive.REACH, AWAY),
            CARRIAGE: Slide(BRIDGE, Drive.ACROSS, RIGHT),
            LIFT: Slide(BRIDGE, Drive.Z, UP),
            TOOL: Slide(CARRIAGE, Drive.Z, UP),
            **JAWS,
        },
        behind=frame,
        far=[*_palm(spec, mount_y), _finger(spec, FAR_JAW, 1), _cam(spec)],
        near=[_finger(spec, NEAR_JAW, -1)],
        extremes=[Pose(x, 0, travel.top) for x in (travel.left, travel.right)],
        pose_at=lambda place: Pose(first_peg + place.x, place.y, place.z),
    )


def _palm(spec: RobotSpec, mount_y: float) -> list[Shape]:
    pivot = pivot_height(spec)
    face = palm_face(spec)
    back = face + PALM_THICKNESS
    flange_y = mount_y - 5
    return [
        Box(TOOL, (face, face + 38), (flange_y, mount_y), around(pivot, 46), PRINTED),
        Box(TOOL, (back, face + 25), around(0, 12), around(pivot - 45, 24), SERVO),
        Box(TOOL, (face, back), around(0, 28), (pivot - 64, pivot - 23), PRINTED),
        Box(TOOL, (face, back), (-24, flange_y), around(pivot, 46), PRINTED),
    ]


def _cam(spec: RobotSpec) -> Shape:
    return Box(TOOL, (-4, 1), around(0, 22), around(pivot_height(spec) - 50, 26), PRINTED)


def _finger(spec: RobotSpec, jaw: str, side: int) -> Shape:
    y = side * FINGER_THICKNESS / 2
    radius = spec.gripper.finger_width / 2
    tip_radius = 0.6 * radius
    tip = Anchor(jaw, 0, y, fingertip_height(spec) + tip_radius)
    pivot = Anchor(jaw, 0, y, pivot_height(spec))
    return Bar(tip, pivot, tip_radius, radius, FINGER_THICKNESS, WHITE)
