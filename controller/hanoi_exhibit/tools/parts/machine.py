"""What there is to print for a CNC machine or a printer."""

from collections.abc import Iterator

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.tools.parts import puzzle
from hanoi_exhibit.tools.parts.hanging_gripper import HangingGripper
from hanoi_exhibit.tools.parts.model import Machine, Part, shifted, steps
from hanoi_exhibit.tools.parts.solid import RIGHT


class PuzzleAndGripper(Machine):
    """These are the puzzle, and a gripper whose plain palm goes on a bracket of the owner's."""

    def __init__(self, spec: MachineSpec, disks: int) -> None:
        self._spec = spec
        self._gripper = HangingGripper(spec)
        self.pegs = [(x, 0) for x in spec.pegs]
        self.table = -puzzle.THICKNESS
        self.landmarks = {}
        radius = puzzle.pad_radius(spec.puzzle, disks, self.pegs)
        self.fixed = puzzle.board(spec.puzzle, self.pegs, radius)

    def moving(self, pose: Pose, gap: float) -> list[list[Part]]:
        palm = Part("palm", self._gripper.hang(self._gripper.tongs.palm), RIGHT)
        return [shifted([palm, *self._gripper.parts(gap)], (pose.across, 0, pose.z))]

    def travel(self, step: float) -> Iterator[Pose]:
        for x in steps(self._spec.x.min, self._spec.x.max, step):
            for z in steps(self._spec.z.min, self._spec.z.max, step):
                yield Pose(x, 0, z)
