"""The board for an SO-101: the puzzle, tied to a cradle that the arm's base is pushed into."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin

from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.motion.so101 import PADS_ABOVE, PADS_BEYOND, So101
from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.tools.parts import puzzle
from hanoi_exhibit.tools.parts.model import Machine, Part, moved, steps
from hanoi_exhibit.tools.parts.solid import DOWN, Point, Solid, around, box, hull, prism, rod

# Half the outline of the base's foot, from its makers' model: sideways, and ahead of the pan axis.
FOOT = ((41.2, -61.2), (55.5, -23.4), (55.3, -14.5), (32.8, 24.5), (31.1, 25.8))
TOES_FREE = 1  # mm, so that the base seats on its two sloping flanks
CRADLE = ((50, -5), (62, -5), (62, 12), (42, 42))
TIE_STARTS = 30
FINGER_LENGTH = 65
GRIPPER_LENGTH = 104


class So101Machine(Machine):
    """The pan axis is at the origin, and y points straight ahead. The arm itself is bought."""

    def __init__(self, spec: So101Spec, disks: int) -> None:
        self._spec = spec
        self._arm = So101(spec, disks)
        self.pegs = [
            (-peg.radius * sin(radians(peg.angle)), peg.radius * cos(radians(peg.angle)))
            for peg in spec.pegs
        ]
        self.table = -puzzle.THICKNESS
        self.landmarks = {"the base's axis": (0, 0)}
        radius = puzzle.pad_radius(spec.puzzle, disks, self.pegs)
        base = Part("arm base", prism(_mirrored(FOOT), (self.table, self.table + 16)))
        self.fixed = [base, *self._tied(puzzle.board(spec.puzzle, self.pegs, radius), radius)]

    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        """Only the gripper comes near the puzzle, and only its outline is drawn."""
        fingers = [Part("finger", _finger(side * gap / 2, side)) for side in (-1, 1)]
        palm = box(around(0, 66), (-GRIPPER_LENGTH, -FINGER_LENGTH), around(0, 48))
        height = pose.z + self._arm.finger_bottom + PADS_ABOVE

        def carry(solid: Solid) -> Solid:
            sloping = solid.rotate((-self._spec.arm.pitch, 0, 0))
            placed = sloping.translate((0, pose.reach + PADS_BEYOND, height))
            return placed.rotate((0, 0, pose.across))

        return [moved([*fingers, Part("palm", palm)], carry)]

    def travel(self, step: float) -> Iterator[Pose]:
        for peg in self._arm.pegs.values():
            yield from (peg._replace(z=z) for z in steps(0, self._arm.crossing_height, step))
        yield self._arm.home

    def _tied(self, board: list[Part], radius: float) -> list[Part]:
        """The board, with a strip from its middle peg to the cradle."""
        middle = len(self.pegs) // 2
        peg = self.pegs[middle]
        depth = (self.table, 0)
        (stub, _socket), *links, (end, socket) = puzzle.strips((0, TIE_STARTS), peg, radius)
        seat = [*FOOT[:-2], _along_the_flank(FOOT[-1][1] + TOES_FREE)]
        cradle = prism(_mirrored(CRADLE), depth) + stub
        cradle -= prism(_mirrored(seat), (self.table - 1, 1))
        parts = [Part("cradle", cradle, DOWN)]
        for number, (strip, its_socket) in enumerate(links, 1):
            parts.append(Part(f"tie-{number}", strip - its_socket, DOWN))
        end -= rod(2 * radius - 2, 20, (*peg, -15))  # the pad has holes there
        for part in board:
            is_middle = part.name == f"board-{PEGS[middle].lower()}"
            parts.append(part._replace(solid=part.solid + end - socket) if is_middle else part)
        return parts


def _mirrored(half: Sequence[Point]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


def _along_the_flank(ahead: float) -> Point:
    (back_x, back_y), (front_x, front_y) = FOOT[2:4]
    return back_x + (front_x - back_x) * (ahead - back_y) / (front_y - back_y), ahead


def _finger(face: float, side: int) -> Solid:
    """It points along y, with the middle of its pad at y = 0."""
    sections = ((chain.PADS_TO_TIPS, 4, 3), (0, 7, 10), (-FINGER_LENGTH, 20, 22))
    return hull(
        *(
            box((face, face + side * thickness), (along, along + 0.1), around(0, width))
            for along, thickness, width in sections
        )
    )
