"""The gantry of hardware/gantry: a beam behind the pegs, and a mast that rides along it.

Its sizes follow tools/parts/gantry.py, and a test compares the two.
"""

from math import ceil

from hanoi_exhibit.rig.spec import GantrySpec, RobotSpec
from hanoi_exhibit.views.picture import (
    BOARD_THICKNESS,
    TABLE,
    TOOL,
    Anchor,
    Box,
    Picture,
    Shape,
    Wheel,
)
from hanoi_exhibit.views.robots.cartesian import (
    CARRIAGE,
    Travel,
    board_radius,
    cartesian_picture,
    palm_face,
    pivot_height,
)
from hanoi_exhibit.views.robots.common import DARK, METAL, PRINTED, STEEL, WOOD, around

EXTRUSION = 20  # square
MOTOR = 42  # square
PULLEY_RADIUS = 9
TO_PULLEY = 55  # from the end of X's travel
MOUNT_WIDTH = 76  # at each end of the beam
RAIL_SPARE = 66  # beyond the travel, for a carriage and its run-out
FLOOR = -BOARD_THICKNESS
BEAM_TOP = FLOOR + EXTRUSION
MAST_FOOT = 30
X_BELT_Z = 18
Z_MOTOR_Z = 52
LOW_MOUNT = "#596383"  # dull, since the disks pass in front of it


def gantry_picture(spec: GantrySpec) -> Picture:
    left = min(spec.x.min, spec.x.switch)
    right = max(spec.x.max, spec.x.switch)
    return mast_picture(spec, Travel(left, right, spec.z.switch))


def mast_picture(spec: RobotSpec, travel: Travel | None = None) -> Picture:
    """Any robot can borrow this, if its rig file gives the x of each peg."""
    if travel is None:
        travel = Travel(spec.pegs[0], spec.pegs[-1], spec.puzzle.peg_height + 15)
    radius = board_radius(spec)
    beam_y = radius + 6
    frame = [*_base(travel, radius, beam_y), *_mast(spec, travel, beam_y)]
    return cartesian_picture(spec, travel, frame, mount_y=beam_y - 9)


def _stock_length(needed: float) -> int:
    return ceil(needed / 50) * 50


def _base(travel: Travel, board_radius: float, beam_y: float) -> list[Shape]:
    """The baseboard, the beam whose front is at `beam_y`, and the X belt."""
    middle = (travel.left + travel.right) / 2
    idler = travel.left - TO_PULLEY
    motor = travel.right + TO_PULLEY
    length = _stock_length(motor - idler + MOUNT_WIDTH)
    beam_x = around(middle, length)
    rail_x = around(middle, _stock_length(travel.right - travel.left + RAIL_SPARE))
    belt_y = beam_y + 38
    mount_y = (belt_y + 5, belt_y + 10)
    baseboard_y = (-board_radius - 22, belt_y + 62)
    return [
        Box(TABLE, around(middle, length + 16), baseboard_y, (FLOOR - 12, FLOOR), WOOD),
        Box(TABLE, around(motor, MOTOR), (belt_y + 10, belt_y + 56), around(X_BELT_Z, MOTOR), DARK),
        Box(TABLE, around(motor, 48), mount_y, (FLOOR, 40), LOW_MOUNT),
        Box(TABLE, around(idler, 30), mount_y, (FLOOR, 28), LOW_MOUNT),
        Box(TABLE, (idler, motor), around(belt_y, 6), around(X_BELT_Z + 6, 2), STEEL),
        Wheel(Anchor(TABLE, motor, belt_y, X_BELT_Z), PULLEY_RADIUS, 8, METAL),
        Wheel(Anchor(TABLE, idler, belt_y, X_BELT_Z), PULLEY_RADIUS, 8, METAL),
        Box(TABLE, beam_x, (beam_y, beam_y + EXTRUSION), (FLOOR, BEAM_TOP), METAL),
        Box(TABLE, beam_x, (beam_y - 1, beam_y), around(FLOOR + EXTRUSION / 2, 4), DARK),
        Box(TABLE, rail_x, (beam_y + 4, beam_y + 16), (BEAM_TOP, BEAM_TOP + 8), STEEL),
    ]


def _mast(spec: RobotSpec, travel: Travel, beam_y: float) -> list[Shape]:
    """The sled, with the mast, the Z motor and its belt."""
    pivot = pivot_height(spec)
    idler = pivot + travel.top + 45
    belt_x = palm_face(spec) - 7
    belt_y = beam_y + 11
    belt_z = (Z_MOTOR_Z, idler)
    mount_y = (belt_y + 5, belt_y + 10)
    mast_x = belt_x + 30
    mast_y = beam_y + 4
    mast_z = (MAST_FOOT, MAST_FOOT + _stock_length(idler))
    slot_x = around(mast_x, 4)
    rail_z = around(pivot + travel.top / 2, _stock_length(travel.top + RAIL_SPARE))
    motor_y = (belt_y + 10, belt_y + 58)
    sled_x = (belt_x - 22, belt_x + 45)
    return [
        Box(CARRIAGE, around(belt_x, MOTOR), motor_y, around(Z_MOTOR_Z, MOTOR), DARK),
        Box(CARRIAGE, around(belt_x, 46), (beam_y - 3, beam_y + 23), (15, 25), METAL),
        Box(CARRIAGE, sled_x, (beam_y - 5, belt_y + 10), (25, MAST_FOOT), LOW_MOUNT),
        Box(CARRIAGE, sled_x, mount_y, (MAST_FOOT, 80), LOW_MOUNT),
        Box(CARRIAGE, around(mast_x, EXTRUSION), (mast_y, mast_y + EXTRUSION), mast_z, METAL),
        Box(CARRIAGE, slot_x, (mast_y - 1, mast_y), mast_z, DARK),
        Box(CARRIAGE, around(mast_x, 12), (mast_y - 8, mast_y), rail_z, STEEL),
        Box(CARRIAGE, (belt_x - 12, belt_x + 20), mount_y, around(idler, 40), PRINTED),
        Box(CARRIAGE, around(belt_x + 6, 2), around(belt_y, 6), belt_z, STEEL),
        Box(CARRIAGE, around(belt_x - 6, 2), around(belt_y, 6), belt_z, STEEL),
        Wheel(Anchor(CARRIAGE, belt_x, belt_y, Z_MOTOR_Z), PULLEY_RADIUS, 8, METAL),
        Wheel(Anchor(CARRIAGE, belt_x, belt_y, idler), PULLEY_RADIUS, 8, METAL),
        Box(TOOL, around(mast_x, 26), (mast_y - 13, mast_y - 3), around(pivot, 46), METAL),
    ]
