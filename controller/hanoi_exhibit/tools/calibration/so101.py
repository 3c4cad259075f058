"""Calibrating an SO-101, which is guided by hand with its torque off."""

from math import atan2, degrees

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.protocol.faults import OFF_COURSE
from hanoi_exhibit.protocol.feetech.bus import GRIPPER
from hanoi_exhibit.protocol.feetech.dialect import So101Dialect
from hanoi_exhibit.protocol.feetech.settings import has_ranges
from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.lerobot import SHUT_TO_ZERO, Sweep, encoders_from
from hanoi_exhibit.rig.so101_spec import SERVO_NAMES, Encoder, Encoders, So101Spec
from hanoi_exhibit.rig.spec import ArmPeg
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Prompt, StepError
from hanoi_exhibit.tools.calibration.robot import Mistakes, RobotCalibration
from hanoi_exhibit.tools.calibration.steps import Step

SHOULDER = 2  # its servo's id
ROLL = 5
FINGERTIPS_MM = 4  # above whatever the fingers lie on
# Beyond these, the gripper cannot be where the person was asked to put it.
MOST_OFF_PITCH = 20  # degrees
MOST_OFF_HEIGHT = 50  # mm
LEAST_APART = 30  # mm


class So101Calibration(RobotCalibration[So101Spec]):
    """This calibration reads where a person holds the fingertips, on the tip of each peg.

    The arm is then in nearly its working posture, so any error in its zeros cancels out.
    """

    @staticmethod
    def mistakes(spec: So101Spec) -> Mistakes:
        return {
            Part.MOTORS: {
                ("servos", "shoulder_lift", "offset"): 312,
                ("servos", "elbow_flex", "zero"): 2010,
            },
            Part.PEGS: {
                ("arm", "board_height"): spec.arm.board_height + 5,
                ("pegs", 0, "radius"): spec.pegs[0].radius + 4,
                ("pegs", 2, "angle"): spec.pegs[2].angle + 1,
            },
        }

    @property
    def _dialect(self) -> So101Dialect:
        assert isinstance(self._bench.dialect, So101Dialect)
        return self._bench.dialect

    def _first_steps(self) -> list[Step]:
        return [Step("zeros", _("the servos' zeros"), Part.MOTORS, self._find_zeros, "servos")]

    def _find_zeros(self) -> None:
        self._take_rough_zeros()
        self._find_the_lean()

    def _take_rough_zeros(self) -> None:
        """From the LeRobot calibration that the servos hold, or else from a pose."""
        self._go_limp()
        settings = self._dialect.bus.settings
        if has_ranges(settings):
            sweeps = {
                SERVO_NAMES[servo]: Sweep(
                    id=servo,
                    homing_offset=each.offset,
                    range_min=each.lowest,
                    range_max=each.highest,
                )
                for servo, each in settings.items()
            }
            self._correct(servos=encoders_from(sweeps))
            return
        words = _(
            "Hold the arm straight ahead, with its upper arm upright, its forearm and its gripper "
            "level, and its jaws shut with the moving one on top."
        )
        self._person.prepare(Prompt("zero-pose", words))
        zeros = self._positions()
        zeros[GRIPPER] += SHUT_TO_ZERO
        self._correct(servos=Encoders(**dict(map(self._encoder, zeros, zeros.values()))))

    def _find_the_lean(self) -> None:
        """A peg is upright. If it seems to lean, the shoulder's zero is out by that much."""
        tip = self._guided_to_the_tip(PEGS[1])
        words = _(
            "Keep that slope, and bring the fingertips down to the board, against the side of peg "
            "{peg} that faces the arm."
        )
        foot = self._guided(Prompt("foot", words.format(peg=PEGS[1]), PEGS[1]), FINGERTIPS_MM)
        outward = tip.reach - foot.reach - self.spec.puzzle.peg_diameter / 2
        lean = round(atan2(outward, tip.z - foot.z) * chain.COUNTS_A_RADIAN)
        shoulder = self._encoder(SHOULDER, self.spec.servos.shoulder_lift.zero + lean)
        self._correct(servos=self.spec.servos.model_copy(update=dict([shoulder])))

    def _find_peg(self, name: str) -> None:
        tip = self._guided_to_the_tip(name)
        for other, found in self.tips.items():
            if other < name and tip.across < found.across + degrees(LEAST_APART / found.reach):
                advice = _(
                    "That is not to the right of peg {peg}. As you face the arm, peg A is on your "
                    "left."
                )
                raise StepError(advice.format(peg=other))
        self.tips[name] = tip

    def _guided_to_the_tip(self, name: str) -> Pose:
        self._go_limp()
        self._check_the_offsets()
        words = _(
            "Shut the jaws by hand, and hold their very tips on the tip of peg {peg}. The gripper "
            "must slope down by about {pitch:g} degrees, with its jaws side by side and the moving "
            "one on the arm's own right."
        )
        pitch = self.spec.arm.pitch
        prompt = Prompt("guide", words.format(peg=name, pitch=pitch), name, pitch)
        return self._guided(prompt, self.spec.puzzle.peg_height)

    def _guided(self, prompt: Prompt, usual_height: float) -> Pose:
        """Where the person holds the fingertips, as the pose that has the fingers so high."""
        self._person.prepare(prompt)
        bench = self._bench
        # LeRobot does not sweep the roll, so the jaws as they are held here say where level is.
        roll = self._encoder(ROLL, self._positions()[ROLL] - chain.JAWS_LEVEL)
        servos = self.spec.servos.model_copy(update=dict([roll]))
        # Links that a hand holds up are anywhere in their play.
        arm = self.spec.arm.model_copy(update={"backlash": 0})
        as_held = self.spec.model_copy(update={"servos": servos, "arm": arm})
        bench.do(bench.dialect.adopt(self._mechanism(as_held)))
        axes = bench.do(bench.dialect.recall()).axes
        assert axes is not None
        tips = chain.fingertips_at(axes)
        height = tips.imag - self.spec.arm.board_height
        pitch = sum(axes[1:4]) / chain.COUNTS_A_DEGREE
        is_off_pitch = abs(pitch - self.spec.arm.pitch) > MOST_OFF_PITCH
        if is_off_pitch or abs(height - usual_height) > MOST_OFF_HEIGHT:
            advice = _(
                "The fingertips seem to be {height:.0f} mm above the board, and to slope down by "
                "{pitch:.0f} degrees. Hold them in place until you have pressed Enter. If you "
                "did, run `lerobot-calibrate` again, or correct arm.board_height."
            )
            raise StepError(advice.format(height=height, pitch=pitch))
        self._correct(servos=servos)
        across = -axes[0] / chain.COUNTS_A_DEGREE
        return Pose(across, tips.real, height - bench.mechanism.finger_bottom)

    def _with_pegs(self, pegs: list[Pose], too_low: float) -> So101Spec:
        spec = self.spec
        places = [ArmPeg(angle=round(peg.across, 1), radius=round(peg.reach, 1)) for peg in pegs]
        arm = spec.arm.model_copy(
            update={"board_height": round(spec.arm.board_height + too_low, 1)}
        )
        return spec.model_copy(update={"pegs": places, "arm": arm})

    def _wake(self, mechanism: Mechanism) -> None:
        words = _(
            "Fold the arm onto its base, and let go. Take the disks off. It will then unfold."
        )
        self._person.prepare(Prompt("park", words))
        bench = self._bench
        bench.do(bench.dialect.adopt(mechanism))
        bench.axes = bench.do(bench.dialect.recall()).axes or ()
        bench.adopt(mechanism)

    def _try_it(self, to_the_foot: bool) -> None:
        self._driven_as = None
        try:
            super()._try_it(to_the_foot=True)
        except RigError as error:
            if error.code in ("limp", OFF_COURSE):
                raise StepError(str(error)) from None
            raise

    def _go_limp(self) -> None:
        self._bench.do(self._dialect.greet())
        if any(state.torque for state in self._dialect.bus.states.values()):
            words = _("Hold the gripper. The arm will go limp, and would fall.")
            self._person.prepare(Prompt("hold", words))
            self._bench.do(self._dialect.let_go())

    def _check_the_offsets(self) -> None:
        offsets = [each.offset for each in self._dialect.bus.settings.values()]
        if offsets != [encoder.offset for encoder in self.spec.encoders]:
            advice = _("The rig file has another arm's zeros. Calibrate again without --only.")
            raise RigError("not-calibrated", advice)

    def _positions(self) -> dict[int, int]:
        bus = self._dialect.bus
        self._bench.do(bus.read_when_still())
        return {servo: bus.states[servo].position for servo in SERVO_NAMES}

    def _encoder(self, servo: int, zero: int) -> tuple[str, Encoder]:
        """With its name."""
        name = SERVO_NAMES[servo]
        if not 0 <= zero <= 4095:
            advice = _(
                "The encoder of {name} would run past its end. If the arm was held as asked, run "
                "`lerobot-calibrate`, which centres each servo."
            )
            raise StepError(advice.format(name=name))
        return name, Encoder(zero=zero, offset=self._dialect.bus.settings[servo].offset)
