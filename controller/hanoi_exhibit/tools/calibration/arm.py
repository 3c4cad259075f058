"""Each servo's direction, zero and scale, from two angles that a person can measure."""

from math import copysign, degrees

from hanoi_exhibit.motion.path import Path, Pose, Waypoint
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.rig.board_limits import MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.rig.spec import ArmPeg, ArmSpec, Servo
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration import firmware
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.person import Person, Step, give_up
from hanoi_exhibit.tools.calibration.steps import RobotCalibration

SPAN = 45  # degrees between the two angles
MARGIN = 8  # degrees from a joint's limits
US_A_NUDGE = 10
US_A_SECOND = 200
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


class ArmCalibration(RobotCalibration[ArmSpec]):
    """This calibration measures an arm's three servos before it looks for the pegs."""

    def _find_axes(self, spec: ArmSpec) -> ArmSpec:
        bench = self._bench
        firmware.check_the_stop_switch(bench, self._person)
        spec = firmware.find_jaws(bench, self._person, spec)
        spec = _find_joints(bench, self._person, spec)
        bench.adopt(self._mechanism(spec))
        bench.go(bench.mechanism.home)
        self._person.prepare(Step("puzzle", _("Fix the puzzle in its place, with no disks.")))
        return spec

    def _height_between_pegs(self) -> float:
        return self._bench.mechanism.crossing_height

    def _across(self, mm: float, peg: Pose) -> float:
        return degrees(mm / peg.reach)

    def _with_pegs(self, spec: ArmSpec, pegs: list[Pose], too_low: float) -> ArmSpec:
        places = [ArmPeg(angle=round(peg.across, 1), radius=round(peg.reach, 1)) for peg in pegs]
        links = spec.arm.model_copy(update={"riser": round(spec.arm.riser + too_low, 1)})
        return spec.model_copy(update={"pegs": places, "arm": links})


def _find_joints(bench: Bench, person: Person, spec: ArmSpec) -> ArmSpec:
    centres = ", ".join(f"{name} {servo.center:g}" for name, servo in spec.joints.items())
    words = _(
        "Take the puzzle away, and have a protractor or a phone's level to hand. Each servo will "
        "jump to its centre, so first set the joints by hand near these degrees: {centres}."
    )
    person.prepare(Step("centre", words.format(centres=centres)))
    bench.axes = tuple(servo.center_us for servo in spec.joints.values())
    for axis in bench.mechanism.axes:
        bench.do(robot.describe_axis(axis._replace(min=MIN_PULSE_US, max=MAX_PULSE_US)))
        bench.do(robot.wake_axis(axis, bench.axes[axis.number]))
    joints = {
        name: _find_joint(bench, person, number, name, servo)
        for number, (name, servo) in enumerate(spec.joints.items())
    }
    return spec.model_copy(update=joints)


def _find_joint(bench: Bench, person: Person, number: int, name: str, servo: Servo) -> Servo:
    def turn_to(pulse: float) -> None:
        axes = list(bench.axes)
        axes[number] = min(MAX_PULSE_US, max(MIN_PULSE_US, round(pulse)))
        ms = 1 + 1000 * abs(axes[number] - bench.axes[number]) // US_A_SECOND
        path = Path(bench.pose, (Waypoint(bench.pose, tuple(axes), ms),), bench.mechanism.ramp_ms)
        bench.do(bench.dialect.travel(path))
        bench.axes = tuple(axes)

    def pulse_at(angle: float) -> float:
        step = Step("angle", _(AIMS[name]).format(angle=angle), name, angle)
        size = 0.0
        for _direction, size in person.jog(step, ["either"]):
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
        raise give_up(_(_OUT_OF_SCALE[name]))
    centre = at_low + slope * (servo.center - low)
    turn_to(centre)
    found = {"center_us": round(centre), "us_per_degree": round(scale, 2), "reversed": slope < 0}
    return servo.model_copy(update=found)
