"""A robot and its puzzle at one moment, as solids in the order of painting.

The page's arrangement.js does the same.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.palette import disk_colour
from hanoi_exhibit.rig.spec import Puzzle
from hanoi_exhibit.views.joints import Axes, place_joints
from hanoi_exhibit.views.picture import BOARD_THICKNESS, PEG, TOOL, Picture
from hanoi_exhibit.views.solids import Cylinder, Prism, Shadow, Solid, solid_of
from hanoi_exhibit.views.space import UP, Point

BOARD_COLOUR = "#5A6482"
PEG_COLOUR = "#E8D5B0"
HOLE_COLOUR = "#20222C"
BRIDGE_WIDTH = 30  # of the board, between two pegs


class Moment(NamedTuple):
    """A moment holds everything in a picture that can change."""

    pose: Pose
    gap: float  # between the jaws
    stacks: tuple[tuple[int, ...], ...]  # without the disk in the jaws
    held: int | None = None
    slip: float = 0  # of the held disk, up through the jaws


def arrange(picture: Picture, moment: Moment) -> list[Solid]:
    joints = place_joints(picture, (*moment.pose, moment.gap))
    tool = joints[TOOL].origin
    far = [solid_of(shape, joints) for shape in picture.far]
    near = [solid_of(shape, joints) for shape in picture.near]
    feet = sorted(picture.pegs, key=picture.camera.depth, reverse=True)
    nearest_to_tool = min(feet, key=lambda foot: _level_distance(foot, tool))

    solids = [solid_of(shape, joints) for shape in picture.behind]
    for foot in feet:
        solids += [solid_of(shape, {PEG: Axes(foot)}) for shape in picture.under_pegs]
    solids += _board(picture, feet)
    for foot in feet:
        stack = moment.stacks[picture.pegs.index(foot)]
        if foot != nearest_to_tool:
            solids += _tower(picture.puzzle, foot, stack, [])
        elif moment.held:
            solids += _tower(picture.puzzle, foot, stack, [])
            solids += _held_disk(picture.puzzle, foot, moment.held, tool.raised(moment.slip), far)
            solids += near
        else:
            solids += _tower(picture.puzzle, foot, stack, far)
            solids += near
    return solids


def _board(picture: Picture, feet: Sequence[Point]) -> list[Solid]:
    radius = picture.pad_radius
    undersides = [foot.raised(-BOARD_THICKNESS) for foot in feet]
    pads = [Cylinder(under, BOARD_THICKNESS, radius, radius, BOARD_COLOUR) for under in undersides]
    bridges = [_bridge(start, end) for start, end in pairwise(picture.pegs)]
    return [*bridges, *pads]


def _bridge(start: Point, end: Point) -> Prism:
    aside = UP.cross(end.minus(start)).unit().times(BRIDGE_WIDTH / 2)
    outline = (start.plus(aside), end.plus(aside), end.minus(aside), start.minus(aside))
    return Prism(outline, UP.times(-BOARD_THICKNESS), BOARD_COLOUR)


def _tower(puzzle: Puzzle, foot: Point, stack: Sequence[int], far: list[Solid]) -> list[Solid]:
    """The `far` solids go behind the top hub and the peg."""
    if not stack:
        return far + _peg(puzzle, foot, 0)
    solids: list[Solid] = [Shadow(foot, puzzle.plate_radius(stack[0]) + 5)]
    for level, disk in enumerate(stack):
        is_top = level == len(stack) - 1
        solids += _disk(puzzle, disk, foot.raised(level * puzzle.pitch), far if is_top else [])
    return solids + _peg(puzzle, foot, len(stack) * puzzle.pitch)


def _held_disk(
    puzzle: Puzzle, foot: Point, disk: int, underside: Point, far: list[Solid]
) -> list[Solid]:
    solids = _disk(puzzle, disk, underside, far)
    if _level_distance(foot, underside) < puzzle.hub_diameter / 2:
        solids += _peg(puzzle, foot, underside.z + puzzle.pitch)
    return solids


def _disk(puzzle: Puzzle, disk: int, underside: Point, behind_hub: list[Solid]) -> list[Solid]:
    colour = disk_colour(disk)
    plate = puzzle.plate_radius(disk)
    hub = puzzle.hub_diameter / 2
    hole = puzzle.hole_diameter / 2
    on_plate = underside.raised(puzzle.plate_thickness)
    return [
        Cylinder(underside, puzzle.plate_thickness, plate, plate, colour),
        Shadow(on_plate, min(plate, 1.4 * hub)),
        *behind_hub,
        Cylinder(on_plate, puzzle.hub_height, hub, hub, colour),
        Cylinder(underside.raised(puzzle.pitch), 0, hole, hole, HOLE_COLOUR),
    ]


def _peg(puzzle: Puzzle, foot: Point, above: float) -> list[Solid]:
    """The part of a peg that is above a height."""
    radius = puzzle.peg_diameter / 2
    tip = puzzle.tip_diameter / 2
    shaft_top = puzzle.peg_height - puzzle.cone_height
    cone_height = min(puzzle.cone_height, puzzle.peg_height - above)
    solids: list[Solid] = []
    if above < shaft_top:
        solids.append(Cylinder(foot.raised(above), shaft_top - above, radius, radius, PEG_COLOUR))
    if cone_height > 0:
        cone_foot = foot.raised(puzzle.peg_height - cone_height)
        cone_radius = tip + (radius - tip) * cone_height / puzzle.cone_height
        solids.append(Cylinder(cone_foot, cone_height, cone_radius, tip, PEG_COLOUR))
    return solids


def _level_distance(one: Point, other: Point) -> float:
    return hypot(one.x - other.x, one.y - other.y)
