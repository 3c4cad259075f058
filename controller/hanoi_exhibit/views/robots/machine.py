"""A CNC machine and a 3D printer, with the gantry's gripper on a bracket.

A rig file gives only their travel, so each is the usual machine of its sort, made to that size.
"""

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.views.picture import BOARD_THICKNESS, TABLE, TOOL, Box, Picture, Shape
from hanoi_exhibit.views.robots.cartesian import (
    BRIDGE,
    CARRIAGE,
    LIFT,
    Travel,
    board_radius,
    cartesian_picture,
    pivot_height,
)
from hanoi_exhibit.views.robots.common import BLACK, DARK, METAL, STEEL, around

BED_TOP = -BOARD_THICKNESS
FLOOR = BED_TOP - 30
MOUNT_X = 27  # the middle of the gripper's flange
SIDE_ROOM = 70  # from each end of the travel to the frame


def cnc_picture(spec: MachineSpec) -> Picture:
    """Its beam stays at one height, and carries a slide for Z."""
    travel = _travel(spec)
    pivot = pivot_height(spec)
    front = board_radius(spec)
    left = travel.left - SIDE_ROOM
    right = travel.right + SIDE_ROOM
    beam_z = pivot + 20
    beam_y = (front + 22, front + 42)
    side_y = (front + 10, front + 60)
    side_z = (FLOOR, beam_z + 45)
    slide_z = (pivot - 30, pivot + travel.top + 30)
    motor_z = (slide_z[1], slide_z[1] + 36)
    frame = [
        Box(BRIDGE, (right, right + 10), side_y, side_z, DARK),
        *_bed(spec, travel, STEEL),
        Box(BRIDGE, (left, right), beam_y, around(beam_z - 22, 20), METAL),
        Box(BRIDGE, (left, right), beam_y, around(beam_z + 22, 20), METAL),
        Box(BRIDGE, (left - 10, left), side_y, side_z, DARK),
        Box(CARRIAGE, around(MOUNT_X, 56), (front + 10, front + 22), slide_z, DARK),
        Box(CARRIAGE, around(MOUNT_X + 16, 7), (front + 3, front + 10), slide_z, STEEL),
        Box(CARRIAGE, around(MOUNT_X - 16, 7), (front + 3, front + 10), slide_z, STEEL),
        Box(CARRIAGE, around(MOUNT_X, 42), (front - 12, front + 30), motor_z, DARK),
        Box(TOOL, around(MOUNT_X, 52), (front - 6, front + 4), around(pivot, 52), METAL),
    ]
    return cartesian_picture(spec, travel, frame, mount_y=front - 6)


def printer_picture(spec: MachineSpec) -> Picture:
    """Its whole beam rises between two uprights."""
    travel = _travel(spec)
    pivot = pivot_height(spec)
    front = board_radius(spec)
    left = travel.left - SIDE_ROOM
    right = travel.right + SIDE_ROOM
    top = pivot + travel.top + 45
    upright_y = (front + 22, front + 42)
    beam_y = (front + 2, front + 22)
    frame = [
        Box(BRIDGE, (right, right + 30), upright_y, (FLOOR, top), DARK),
        *_bed(spec, travel, BLACK),
        Box(BRIDGE, (left - 30, left), upright_y, (FLOOR, top), DARK),
        Box(BRIDGE, (left - 30, right + 30), upright_y, (top, top + 20), DARK),
        Box(LIFT, (left, right + 30), beam_y, around(pivot, 20), METAL),
        Box(LIFT, (left - 36, left + 6), (front - 14, front + 22), around(pivot, 42), DARK),
        Box(TOOL, around(MOUNT_X, 60), (front - 4, front + 2), around(pivot, 56), BLACK),
    ]
    return cartesian_picture(spec, travel, frame, mount_y=front - 4)


def _travel(spec: MachineSpec) -> Travel:
    return Travel(spec.x.min, spec.x.max, spec.z.max)


def _bed(spec: MachineSpec, travel: Travel, colour: str) -> list[Shape]:
    base_x = (travel.left - SIDE_ROOM, travel.right + SIDE_ROOM)
    bed_x = (base_x[0] + 12, base_x[1] - 12)
    radius = board_radius(spec)
    return [
        Box(TABLE, base_x, (-radius - 30, radius + 70), (FLOOR, FLOOR + 20), DARK),
        Box(TABLE, bed_x, around(0, 2 * radius + 36), (BED_TOP - 8, BED_TOP), colour),
    ]
