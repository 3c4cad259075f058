"""A servo arm with parallel linkages, and the puzzle on its risers.

The rig file gives the lengths of the links. Their shapes are only those of a typical arm.
"""

from cmath import phase, rect
from functools import partial
from math import degrees, radians

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import ArmSpec
from hanoi_exhibit.views.camera import Camera
from hanoi_exhibit.views.picture import (
    BOARD_THICKNESS,
    PEG,
    TABLE,
    TOOL,
    Anchor,
    Bar,
    Box,
    Column,
    Drive,
    Elbow,
    Joint,
    Picture,
    Shade,
    Shape,
    Slide,
    Span,
    Turn,
    Wheel,
)
from hanoi_exhibit.views.robots.common import (
    DARK,
    FAR_JAW,
    JAWS,
    METAL,
    NEAR_JAW,
    PRINTED,
    SERVO,
    WHITE,
    around,
    fingertip_height,
    pad_radius,
)
from hanoi_exhibit.views.space import RIGHT, UP, Point

BASE = "base"  # its x points at the tool
REACH = "reach"
ELBOW = "elbow"

USUAL_UPPER_ARM = 135  # the shapes are drawn for this, and scaled for any other
FINGER_THICKNESS = 6
PALM_FRONT = -30  # from the middle of the jaws
FACING_THE_VIEWER = -90  # degrees from x


def arm_picture(spec: ArmSpec) -> Picture:
    spots = [rect(peg.radius, radians(FACING_THE_VIEWER + peg.angle)) for peg in spec.pegs]
    pegs = [Point(spot.real, spot.imag) for spot in spots]
    top = spec.puzzle.peg_height + spec.gripper.clearance
    # From the side as far as the stacks allow. Widely fanned pegs are seen best from the front.
    fan = spec.pegs[-1].angle - spec.pegs[0].angle
    return Picture(
        camera=Camera(yaw=36 if fan < 60 else 18, pitch=18),
        puzzle=spec.puzzle,
        gripper=spec.gripper,
        pegs=pegs,
        pad_radius=pad_radius(spec.puzzle, pegs),
        joints=_joints(spec),
        behind=[*_base(spec), *_upper_arm(spec)],
        under_pegs=_riser(spec),
        far=[*_forearm(spec), *_gripper(spec)],
        near=[_finger(spec, NEAR_JAW, -1, (PALM_FRONT, spec.gripper.finger_width / 2))],
        extremes=[
            *(Pose(peg.angle, peg.radius, top) for peg in spec.pegs),
            _parked(spec),
        ],
        pose_at=partial(_pose_at, spots[0], spots[-1]),
    )


def _pose_at(first_peg: complex, last_peg: complex, place: Point) -> Pose:
    """The world's x runs from the first peg to the last, and its y away from the arm."""
    along = (last_peg - first_peg) / abs(last_peg - first_peg)
    spot = first_peg + along * complex(place.x, -place.y)
    angle = degrees(phase(spot / rect(1, radians(FACING_THE_VIEWER))))
    return Pose(angle, abs(spot), place.z)


def _parked(spec: ArmSpec) -> Pose:
    upper_arm = rect(spec.arm.upper_arm, radians(spec.shoulder.park))
    wrist = upper_arm + rect(spec.arm.forearm, radians(spec.elbow.park))
    z = wrist.imag + _shoulder_z(spec) - spec.arm.tool_drop
    return Pose(spec.base.park, wrist.real + spec.arm.tool_offset, z)


def _wrist(spec: ArmSpec) -> Anchor:
    return Anchor(TOOL, -spec.arm.tool_offset, z=spec.arm.tool_drop)


def _shoulder_z(spec: ArmSpec) -> float:
    return spec.arm.base_height - spec.arm.riser


def _size(spec: ArmSpec) -> float:
    return spec.arm.upper_arm / USUAL_UPPER_ARM


def _joints(spec: ArmSpec) -> dict[str, Joint]:
    shoulder = Anchor(BASE, z=_shoulder_z(spec))
    wrist = _wrist(spec)
    return {
        BASE: Turn(Anchor(TABLE), Drive.ACROSS, FACING_THE_VIEWER),
        REACH: Slide(BASE, Drive.REACH, RIGHT),
        TOOL: Slide(REACH, Drive.Z, UP),
        ELBOW: Elbow(shoulder, wrist, spec.arm.upper_arm, spec.arm.forearm),
        **JAWS,
    }


def _base(spec: ArmSpec) -> list[Shape]:
    size = _size(spec)
    floor = Anchor(TABLE, z=-spec.arm.riser)
    height = spec.arm.base_height / 2
    return [
        Shade(floor, 85 * size),
        Column(floor, 8, 58 * size, DARK),
        Column(floor._replace(z=floor.z + 8), height - 16, 42 * size, WHITE),
        Column(floor._replace(z=floor.z + height - 8), 8, 48 * size, DARK),
    ]


def _upper_arm(spec: ArmSpec) -> list[Shape]:
    size = _size(spec)
    shoulder = Anchor(BASE, z=_shoulder_z(spec))
    elbow = Anchor(ELBOW)
    cheek_z = shoulder.z - spec.arm.base_height / 2 + 22 * size
    # A second rod, behind the upper arm, works the forearm.
    rod_foot = Anchor(BASE, -30 * size, 0, shoulder.z + 18 * size)
    rod_top = Anchor(ELBOW, -30 * size, 0, 18 * size)

    def cheek(y: float) -> Shape:
        foot = Anchor(BASE, 0, y, cheek_z)
        return Bar(foot, shoulder._replace(y=y), 24 * size, 20 * size, 7 * size, PRINTED)

    return [
        cheek(24 * size),
        Bar(rod_foot, rod_top, 4 * size, 4 * size, 6 * size, METAL),
        Bar(shoulder, rod_foot, 8 * size, 6 * size, 10 * size, DARK),
        Bar(elbow, rod_top, 10 * size, 6 * size, 12 * size, DARK),
        _forearm_side(spec, 1),
        Bar(shoulder, elbow, 17 * size, 13 * size, 30 * size, WHITE),
        cheek(-24 * size),
        Wheel(shoulder._replace(y=-30 * size), 9 * size, 6 * size, DARK),
    ]


def _forearm(spec: ArmSpec) -> list[Shape]:
    size = _size(spec)
    elbow = Anchor(ELBOW)
    wrist = _wrist(spec)
    # A rod over the forearm keeps the gripper level.
    rod_start = elbow._replace(z=26 * size)
    rod_end = wrist._replace(z=wrist.z + 26 * size)
    return [
        Bar(elbow, rod_start, 9 * size, 6 * size, 10 * size, DARK),
        Bar(rod_start, rod_end, 3.5 * size, 3.5 * size, 6 * size, METAL),
        Bar(wrist._replace(z=0), rod_end, 10 * size, 6 * size, 20 * size, DARK),
        _forearm_side(spec, -1),
        Wheel(elbow._replace(y=-23 * size), 5 * size, 3, METAL),
        Wheel(wrist._replace(y=-23 * size), 5 * size, 3, METAL),
    ]


def _forearm_side(spec: ArmSpec, side: int) -> Shape:
    size = _size(spec)
    elbow = Anchor(ELBOW, y=side * 19 * size)
    wrist = _wrist(spec)._replace(y=elbow.y)
    return Bar(elbow, wrist, 13 * size, 9 * size, 6 * size, PRINTED)


def _finger(spec: ArmSpec, jaw: str, side: int, length: Span) -> Shape:
    bottom = fingertip_height(spec)
    y = around(side * FINGER_THICKNESS / 2, FINGER_THICKNESS)
    return Box(jaw, length, y, (bottom, bottom + 8), WHITE)


def _gripper(spec: ArmSpec) -> list[Shape]:
    """All but the end of the near finger. The palm lies on the fingers, and carries their servo."""
    back = 8 - spec.arm.tool_offset
    bottom = fingertip_height(spec) + 8
    top = bottom + 5
    width = spec.gripper.open_gap + FINGER_THICKNESS
    return [
        _finger(spec, FAR_JAW, 1, (back, spec.gripper.finger_width / 2)),
        _finger(spec, NEAR_JAW, -1, (back, PALM_FRONT)),
        Box(TOOL, (back, PALM_FRONT), around(0, width), (bottom, top), PRINTED),
        Box(TOOL, (-56, -33), around(0, 12), (top, top + 20), SERVO),
    ]


def _riser(spec: ArmSpec) -> list[Shape]:
    floor = Anchor(PEG, z=-spec.arm.riser)
    height = spec.arm.riser - BOARD_THICKNESS - 4
    if height <= 0:
        return []
    return [
        Shade(floor, 50),
        Column(floor, 4, 35, DARK),
        Column(floor._replace(z=floor.z + 4), height, 21, METAL),
    ]
