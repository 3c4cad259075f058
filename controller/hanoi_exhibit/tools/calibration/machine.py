"""Calibrating a G-code machine, whose own firmware already knows its axes."""

from statistics import fmean

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Prompt, StepError, agrees
from hanoi_exhibit.tools.calibration.robot import Mistakes, RobotCalibration
from hanoi_exhibit.tools.calibration.steps import Step


class MachineCalibration(RobotCalibration[MachineSpec]):
    """This calibration finds where the puzzle stands on the machine's bed."""

    @staticmethod
    def mistakes(spec: MachineSpec) -> Mistakes:
        origin = spec.origin
        return {Part.PEGS: {("origin", "x"): origin.x + 4, ("origin", "y"): origin.y - 6}}

    def _first_steps(self) -> list[Step]:
        jaws = Step("jaws", _("the jaws"), Part.JAWS, self._check_the_jaws, "gripper")
        # With no switch in the file, the machine's probe input is not read.
        return [jaws, self._grip_step()] if self.spec.gripper.switch else [jaws]

    def _check_the_jaws(self) -> None:
        self._shut_the_empty_jaws()
        if not agrees(self._person, Prompt("jaws-work", _("Did the jaws shut, and open again?"))):
            raise StepError(_("Check the gripper's wires, and `open` and `shut` in the rig file."))

    def _with_pegs(self, pegs: list[Pose], too_low: float) -> MachineSpec:
        spec = self.spec
        asides = [pose.reach for pose in pegs]
        if max(asides) - min(asides) > spec.puzzle.play:
            raise StepError(
                _("The row of pegs is not square to the X axis. Turn the board, and do them again.")
            )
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
