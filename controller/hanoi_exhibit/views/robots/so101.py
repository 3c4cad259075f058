"""An SO-101, and the puzzle on the table in front of it."""

from cmath import phase, rect
from functools import partial
from math import degrees, radians

from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.motion.so101 import HOME_REACH, PADS_ABOVE, PADS_BEYOND
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.views.camera import Camera
from hanoi_exhibit.views.picture import (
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
    Turn,
    Wheel,
)
from hanoi_exhibit.views.robots.common import (
    BLACK,
    DARK,
    FAR_JAW,
    JAWS,
    METAL,
    NEAR_JAW,
    PRINTED,
    WHITE,
    around,
    fingertip_height,
    pad_radius,
)
from hanoi_exhibit.views.space import RIGHT, UP, Point

BASE = "base"  # its x points at the tool
REACH = "reach"
ELBOW = "elbow"

FACING_THE_VIEWER = -90  # degrees from x
# In mm back from the pads, along the gripper.
KNUCKLE = 30
PALM = 78
ROLL = 104


def so101_picture(spec: So101Spec) -> Picture:
    spots = [rect(peg.radius, radians(FACING_THE_VIEWER + peg.angle)) for peg in spec.pegs]
    pegs = [Point(spot.real, spot.imag) for spot in spots]
    top = spec.puzzle.peg_height + spec.gripper.clearance
    return Picture(
        camera=Camera(yaw=36, pitch=18),
        puzzle=spec.puzzle,
        gripper=spec.gripper,
        pegs=pegs,
        pad_radius=pad_radius(spec.puzzle, pegs),
        joints=_joints(spec),
        behind=[*_base(spec), *_upper_arm(spec)],
        far=[*_forearm(spec), *_gripper(spec)],
        near=[_finger(spec, NEAR_JAW, -1, 0, KNUCKLE)],
        extremes=[
            *(Pose(peg.angle, peg.radius, top) for peg in spec.pegs),
            Pose(0, HOME_REACH, top),
        ],
        pose_at=partial(_pose_at, spots[0], spots[-1]),
    )


def _pose_at(first_peg: complex, last_peg: complex, place: Point) -> Pose:
    """The world's x runs from the first peg to the last, and its y towards the arm."""
    along = (last_peg - first_peg) / abs(last_peg - first_peg)
    spot = first_peg + along * complex(place.x, place.y)
    angle = degrees(phase(spot / rect(1, radians(FACING_THE_VIEWER))))
    # A folding arm tips its gripper, which the picture cannot show.
    return Pose(angle, max(HOME_REACH, abs(spot)), place.z)


def _shoulder(spec: So101Spec, y: float = 0) -> Anchor:
    return Anchor(BASE, chain.SHOULDER.real, y, chain.SHOULDER.imag - spec.arm.board_height)


def _on_the_gripper(spec: So101Spec, back: float, y: float = 0, joint: str = TOOL) -> Anchor:
    pads = complex(PADS_BEYOND, fingertip_height(spec) + PADS_ABOVE)
    place = pads - rect(back, -radians(spec.arm.pitch))
    return Anchor(joint, place.real, y, place.imag)


def _wrist(spec: So101Spec, y: float = 0) -> Anchor:
    return _on_the_gripper(spec, abs(chain.LINKS[2]), y)


def _joints(spec: So101Spec) -> dict[str, Joint]:
    return {
        BASE: Turn(Anchor(TABLE), Drive.ACROSS, FACING_THE_VIEWER),
        REACH: Slide(BASE, Drive.REACH, RIGHT),
        TOOL: Slide(REACH, Drive.Z, UP),
        ELBOW: Elbow(_shoulder(spec), _wrist(spec), abs(chain.LINKS[0]), abs(chain.LINKS[1])),
        **JAWS,
    }


def _base(spec: So101Spec) -> list[Shape]:
    table = -spec.arm.board_height
    return [
        Shade(Anchor(TABLE, 0, 15, table), 75),
        Box(TABLE, around(0, 100), (-25, 62), (table, table + 14), PRINTED),
        Box(TABLE, around(0, 46), (14, 62), (table + 14, table + 70), PRINTED),
        Box(TABLE, around(0, 26), (-12, 14), (table + 26, table + 62), BLACK),
        Column(Anchor(TABLE, z=table + 64), 10, 20, WHITE),
    ]


def _upper_arm(spec: So101Spec) -> list[Shape]:
    shoulder = _shoulder(spec)
    foot = shoulder._replace(x=shoulder.x - 6, z=shoulder.z - 40)

    def side(y: float) -> Shape:
        return Bar(_shoulder(spec, y), Anchor(ELBOW, y=y), 14, 14, 7, PRINTED)

    return [
        side(24),
        Bar(foot, shoulder, 20, 15, 38, BLACK),
        Wheel(Anchor(ELBOW), 17, 38, BLACK),
        side(-24),
        Wheel(_shoulder(spec, -29), 7, 3, METAL),
    ]


def _forearm(spec: So101Spec) -> list[Shape]:
    return [
        Bar(Anchor(ELBOW), _wrist(spec), 13, 13, 34, WHITE),
        Wheel(Anchor(ELBOW, y=-29), 7, 3, METAL),
    ]


def _finger(spec: So101Spec, jaw: str, side: int, front: float, back: float) -> Shape:
    """It grows from its tip to the palm."""
    y = side * 4
    root = _on_the_gripper(spec, back, y, jaw)
    tip = _on_the_gripper(spec, front, y, jaw)
    return Bar(root, tip, 5 + back / 12, 5 + front / 12, 8, WHITE)


def _gripper(spec: So101Spec) -> list[Shape]:
    """All but the end of the near finger."""
    roll = _on_the_gripper(spec, ROLL)
    palm = _on_the_gripper(spec, PALM)
    return [
        Bar(_wrist(spec), roll, 17, 15, 38, BLACK),
        Wheel(_wrist(spec, -21), 7, 3, METAL),
        _finger(spec, FAR_JAW, 1, 0, PALM),
        Bar(roll, palm, 16, 18, 48, PRINTED),
        Wheel(palm._replace(y=-26), 7, 3, DARK),
        _finger(spec, NEAR_JAW, -1, KNUCKLE, PALM),
    ]
