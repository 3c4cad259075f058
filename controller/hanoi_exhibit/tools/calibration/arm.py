"""Each servo's direction, zero and scale, from two angles that a person can measure."""

from collections.abc import Sequence
from functools import partial
from math import copysign, degrees

from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose, Waypoint
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.rig.board_limits import MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.rig.spec import ArmPeg, ArmSpec, Servo
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.firmware import US_A_NUDGE, FirmwareCalibration, mistaken_jaws
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Person, Prompt, StepError
from hanoi_exhibit.tools.calibration.robot import Mistakes
from hanoi_exhibit.tools.calibration.steps import Step

SPAN = 45  # degrees between the two angles
MARGIN = 8  # degrees from a joint's limits
US_A_SECOND = 200
TITLES = {"base": N_("the base"), "shoulder": N_("the shoulder"), "elbow": N_("the elbow")}
AIMS = {
    "base": N_(
        "Turn the base until it points {angle:g} degrees from straight ahead (towards peg C is +)."
    ),
    "shoulder": N_(
        "Set the upper arm, pin to pin, at {angle:g} degrees from level (upright is 90)."
    ),
    "elbow": N_("Set the forearm, pin to pin, at {angle:g} degrees from level (downhill is -)."),
}
_OUT_OF_SCALE = {
    "base": N_("The base turned far too much or too little. Check its horn, and `gear`."),
    "shoulder": N_("The shoulder turned far too much or too little. Check its horn, and `gear`."),
    "elbow": N_("The elbow turned far too much or too little. Check its horn, and `gear`."),
}


class ArmCalibration(FirmwareCalibration[ArmSpec]):
    """This calibration measures an arm's three servos before it looks for the pegs."""

    @staticmethod
    def mistakes(spec: ArmSpec) -> Mistakes:
        return {
            Part.JAWS: mistaken_jaws(spec),
            Part.MOTORS: {
                ("base", "center"): spec.base.center + 2,
                ("shoulder", "center"): spec.shoulder.center - 4,
                ("elbow", "reversed"): not spec.elbow.reversed,
            },
            Part.PEGS: {
                ("pegs", 0, "radius"): spec.pegs[0].radius + 4,
                ("pegs", 1, "radius"): spec.pegs[1].radius + 5,
                ("pegs", 2, "angle"): spec.pegs[2].angle + 1,
                ("pegs", 2, "radius"): spec.pegs[2].radius + 4,
            },
        }

    def _motor_steps(self) -> list[Step]:
        return [
            Step(name, _(TITLES[name]), Part.MOTORS, partial(self._find_joint, number, name), name)
            for number, name in enumerate(self.spec.joints)
        ]

    def _find_joint(self, number: int, name: str) -> None:
        if not self._motors_are_free:
            self._free_the_motors()
        servo = _measure_joint(self._bench, self._person, number, name, self.spec.joints[name])
        self._correct(**{name: servo})

    def _free_the_motors(self) -> None:
        bench = self._bench
        joints = self.spec.joints
        if bench.axes:
            words = _("Take the puzzle away. Each servo will turn slowly to its centre.")
        else:
            words = _(
                "Take the puzzle away, and have a protractor or a phone's level to hand. Each "
                "servo will jump to its centre, so first set the joints by hand near these "
                "degrees: {centres}."
            )
        angles = ", ".join(f"{_(TITLES[name])} {servo.center:g}" for name, servo in joints.items())
        self._person.prepare(Prompt("centre", words.format(centres=angles)))
        centres = tuple(servo.center_us for servo in joints.values())
        self._driven_as = None
        bench.axes = bench.axes or centres
        bench.do(bench.dialect.describe())
        for axis in bench.mechanism.axes:
            bench.do(robot.describe_axis(axis._replace(min=MIN_PULSE_US, max=MAX_PULSE_US)))
            bench.do(robot.wake_axis(axis, bench.axes[axis.number]))
        _turn_slowly(bench, centres)
        self._motors_are_free = True

    def _wake(self, mechanism: Mechanism) -> None:
        bench = self._bench
        if not bench.axes:
            words = _("Take the disks off. Put the arm by hand in its park pose, and let go of it.")
            self._person.prepare(Prompt("park", words))
            bench.axes = tuple(axis.home_at for axis in mechanism.axes)
        bench.adopt(mechanism)
        if self._motors_are_free:
            bench.go(mechanism.home)
        self._person.prepare(
            Prompt("puzzle", _("Fix the puzzle in its place, with no disks. Keep hands clear."))
        )

    def _height_between_pegs(self) -> float:
        return self._bench.mechanism.crossing_height

    def _across(self, mm: float, peg: Pose) -> float:
        return degrees(mm / peg.reach)

    def _with_pegs(self, pegs: list[Pose], too_low: float) -> ArmSpec:
        spec = self.spec
        places = [ArmPeg(angle=round(peg.across, 1), radius=round(peg.reach, 1)) for peg in pegs]
        links = spec.arm.model_copy(update={"riser": round(spec.arm.riser + too_low, 1)})
        return spec.model_copy(update={"pegs": places, "arm": links})


def _turn_slowly(bench: Bench, pulses: Sequence[int]) -> None:
    furthest = max(abs(pulse - now) for pulse, now in zip(pulses, bench.axes, strict=True))
    waypoint = Waypoint(bench.pose, tuple(pulses), 1 + 1000 * furthest // US_A_SECOND)
    bench.do(bench.dialect.travel(Path(bench.pose, (waypoint,), bench.mechanism.ramp_ms)))
    bench.axes = tuple(pulses)


def _measure_joint(bench: Bench, person: Person, number: int, name: str, servo: Servo) -> Servo:
    def turn_to(pulse: float) -> None:
        pulses = list(bench.axes)
        pulses[number] = min(MAX_PULSE_US, max(MIN_PULSE_US, round(pulse)))
        _turn_slowly(bench, pulses)

    def pulse_at(angle: float) -> float:
        prompt = Prompt("angle", _(AIMS[name]).format(angle=angle), name, angle)
        size = 0.0
        for _direction, size in person.jog(prompt, ["either"]):
            turn_to(bench.axes[number] + size * US_A_NUDGE)
        # The joint trails its pulse by half the dead band, in the direction of the last nudge.
        trailing = 0.0
        if size:
            trailing = copysign(servo.dead_band / 2 * servo.us_per_degree, size)
        return bench.axes[number] - trailing

    low = max(servo.min + MARGIN, servo.center - SPAN / 2)
    high = min(servo.max - MARGIN, low + SPAN)
    low = round(low)
    high = round(high)
    at_low = pulse_at(low)
    at_high = pulse_at(high)
    slope = (at_high - at_low) / (high - low)
    scale = abs(slope) / servo.gear
    if not 0.5 < scale / servo.us_per_degree < 2:
        raise StepError(_(_OUT_OF_SCALE[name]))
    centre = at_low + slope * (servo.center - low)
    turn_to(centre)
    found = {"center_us": round(centre), "us_per_degree": round(scale, 2), "reversed": slope < 0}
    return servo.model_copy(update=found)
