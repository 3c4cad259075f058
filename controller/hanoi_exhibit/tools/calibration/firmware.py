"""The first steps for a robot that runs our own firmware: its stop switch, and its jaws."""

from abc import abstractmethod

from hanoi_exhibit.protocol import robot
from hanoi_exhibit.rig.board_limits import MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.rig.files import Place
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Prompt, StepError, agrees
from hanoi_exhibit.tools.calibration.robot import RobotCalibration, S
from hanoi_exhibit.tools.calibration.steps import Step

US_A_NUDGE = 10


class FirmwareCalibration(RobotCalibration[S]):
    """This calibration checks the stop switch and the jaws before it moves a motor."""

    @abstractmethod
    def _motor_steps(self) -> list[Step]: ...

    def _first_steps(self) -> list[Step]:
        return [
            Step("stop", _("the stop switch"), Part.SWITCHES, self._check_the_stop_switch),
            Step("jaws", _("the jaws"), Part.JAWS, self._find_jaws, "gripper"),
            *self._motor_steps(),
            self._grip_step(),
        ]

    def _check_the_stop_switch(self) -> None:
        bench = self._bench
        self.recover()  # an earlier stop would pass for a press
        words = _("Press and release the stop switch now. Is one fitted?")
        fitted = agrees(self._person, Prompt("stop-switch", words))
        if fitted and not bench.do(bench.dialect.recall()).stopped:
            raise StepError(_("The board did not see the stop switch. Wire it from A0 to ground."))
        self.recover()

    def _find_jaws(self) -> None:
        bench = self._bench
        gripper = self.spec.gripper
        pulse = (gripper.open_us + gripper.shut_us) // 2
        self._driven_as = None
        self._motors_are_free = False
        bench.do(bench.dialect.describe())
        self._person.prepare(Prompt("jaws", _("The jaws will move. Take anything out of them.")))
        bench.do(robot.set_jaws(pulse))
        found = {}
        for key, gap in (("shut_us", gripper.shut_gap), ("open_us", gripper.open_gap)):
            words = _("Set the gap between the fingers to {gap:g} mm.").format(gap=gap)
            for _direction, size in self._person.jog(Prompt("gap", words, value=gap), ["either"]):
                pulse = min(MAX_PULSE_US, max(MIN_PULSE_US, round(pulse + size * US_A_NUDGE)))
                bench.do(robot.set_jaws(pulse))
            found[key] = pulse
        if abs(found["open_us"] - found["shut_us"]) < 2 * US_A_NUDGE:
            raise StepError(_("The jaws were not moved between the two gaps. Use the arrow keys."))
        self._correct(gripper=gripper.model_copy(update=found))


def mistaken_jaws(spec: RobotSpec) -> dict[Place, object]:
    """Their servo's horn is on a little askew."""
    gripper = spec.gripper
    shift = 60 if max(gripper.open_us, gripper.shut_us) < MAX_PULSE_US - 60 else -60
    return {
        ("gripper", "open_us"): gripper.open_us + shift,
        ("gripper", "shut_us"): gripper.shut_us + shift,
    }
