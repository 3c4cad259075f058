"""What the robots' pictures share."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from hanoi_exhibit.rig.spec import Puzzle, RobotSpec
from hanoi_exhibit.views.picture import TOOL, Drive, Joint, Slide, Span
from hanoi_exhibit.views.space import AWAY, Point

WOOD = "#7A6044"
METAL = "#AEB7C6"
STEEL = "#7E889C"
DARK = "#474F69"
BLACK = "#262A38"
WHITE = "#F2F4F8"
PRINTED = "#E4572E"
SERVO = "#2F6FDE"

FAR_JAW = "far"
NEAR_JAW = "near"
JAWS: dict[str, Joint] = {
    FAR_JAW: Slide(TOOL, Drive.GAP, AWAY.times(0.5)),
    NEAR_JAW: Slide(TOOL, Drive.GAP, AWAY.times(-0.5)),
}


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def fingertip_height(spec: RobotSpec) -> float:
    """Above the tool."""
    return spec.puzzle.plate_thickness + spec.gripper.finger_lift


def pad_radius(puzzle: Puzzle, pegs: Sequence[Point]) -> float:
    """The board has room for as many disks as a peg holds."""
    closest = min(dist(one, other) for one, other in pairwise(pegs))
    return min(puzzle.plate_radius(puzzle.most_disks) + 4, closest / 2)
