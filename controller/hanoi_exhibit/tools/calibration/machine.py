"""Calibrating a G-code machine, whose own firmware already knows its axes."""

from statistics import fmean

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.person import Step, agrees, give_up
from hanoi_exhibit.tools.calibration.steps import RobotCalibration


class MachineCalibration(RobotCalibration[MachineSpec]):
    """This calibration finds where the puzzle stands on the machine's bed."""

    def _find_axes(self, spec: MachineSpec) -> MachineSpec:
        words = _(
            "Take the disks off. It will home, and then work its jaws. Space stops any motion."
        )
        self._person.prepare(Step("puzzle", words))
        self._bench.adopt(self._bench.mechanism)
        return spec

    def _check_the_grip(self, spec: MachineSpec) -> MachineSpec:
        noticed = self._shut_the_empty_jaws()
        if not agrees(self._person, Step("jaws-work", _("Did the jaws shut, and open again?"))):
            raise give_up(_("Check the gripper's wires, and `open` and `shut` in the rig file."))
        # With no switch in the file, the machine's probe input has not been read.
        return self._with_grip_switch(spec, noticed) if spec.gripper.switch else spec

    def _with_pegs(self, spec: MachineSpec, pegs: list[Pose], too_low: float) -> MachineSpec:
        asides = [pose.reach for pose in pegs]
        if max(asides) - min(asides) > spec.puzzle.play:
            raise give_up(_("The row of pegs is not square to the X axis. Turn the board."))
        origin = {
            "y": round(spec.origin.y + fmean(asides), 1),
            "z": round(spec.origin.z + too_low, 1),
        }
        changes = {
            "pegs": [round(pose.across, 1) for pose in pegs],
            "origin": spec.origin.model_copy(update=origin),
            "z": spec.z.model_copy(update={"max": round(spec.z.max - too_low, 1)}),
        }
        return spec.model_copy(update=changes)
