"""A gantry's directions, scales and switches, before it may be homed."""

from hanoi_exhibit.motion.path import Axis, Pose
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.rig.spec import GantrySpec, Stepper
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration import firmware
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.person import Person, Step, give_up
from hanoi_exhibit.tools.calibration.steps import RobotCalibration

GLANCE_MM = 4
MEASURE_MM = 20
TOUCH_MM = 1
NUDGE_MM_A_SECOND = 10
ROOM_MM = 15
# What another microstep setting, or a 16-tooth pulley, does to a scale. They beat any ruler.
LIKELY_RATIOS = [2**power * pulley for power in range(-2, 3) for pulley in (0.8, 1, 1.25)]
WAYS = {
    "x": (N_("towards peg C's end"), N_("towards peg A's end")),
    "z": (N_("up"), N_("down")),
}


class GantryCalibration(RobotCalibration[GantrySpec]):
    """This calibration checks a gantry's two motors and switches before it may home."""

    jog_directions = ("across", "up")

    def _find_axes(self, spec: GantrySpec) -> GantrySpec:
        bench = self._bench
        firmware.check_the_stop_switch(bench, self._person)
        spec = firmware.find_jaws(bench, self._person, spec)
        spec = _find_steppers(bench, self._person, spec)
        self._person.prepare(Step("puzzle", _("It will now go to its switches. Keep hands clear.")))
        bench.adopt(self._mechanism(_with_room(spec, ROOM_MM)))
        return spec

    def _with_pegs(self, spec: GantrySpec, pegs: list[Pose], too_low: float) -> GantrySpec:
        margin = spec.puzzle.play
        travel = {
            "min": min(spec.x.min, pegs[0].across - margin),
            "max": max(spec.x.max, pegs[-1].across + margin),
        }
        heights = {
            "switch": round(spec.z.switch - too_low, 1),
            "max": round(spec.z.max - too_low, 1),
        }
        changes = {
            "pegs": [round(peg.across, 1) for peg in pegs],
            "x": spec.x.model_copy(update=travel),
            "z": spec.z.model_copy(update=heights),
        }
        return spec.model_copy(update=changes)


def _find_steppers(bench: Bench, person: Person, spec: GantrySpec) -> GantrySpec:
    words = _("Take the disks off. By hand, push the carriage to the middle, and Z half way up.")
    person.prepare(Step("centre", words))
    axes = {
        name: _find_axis(bench, person, number, name, getattr(spec, name))
        for number, name in ((1, "z"), (0, "x"))
    }
    return spec.model_copy(update=axes)


def _find_axis(bench: Bench, person: Person, number: int, name: str, axis: Stepper) -> Stepper:
    def nudge(mm: float) -> str | None:
        """A short search for the switch is the only motion that an unhomed board allows."""
        steps = max(4, round(abs(mm) * axis.steps_per_mm))
        sign = 1 if (mm < 0) == axis.reversed else -1
        edge = steps // 4
        low, high = sorted((0, sign * (steps - 2 * edge)))
        speed = max(8, round(NUDGE_MM_A_SECOND * axis.steps_per_mm))
        short = Axis(number, low, high, speed, sign * (steps - edge), speed, steps / speed)
        bench.do(robot.describe_axis(short))
        return bench.ending(bench.dialect.home(short))

    label = name.upper()
    ways = [_(way) for way in WAYS[name]]
    words = _("{axis} will move by {mm} mm. Watch it.")
    person.prepare(Step("watch", words.format(axis=label, mm=GLANCE_MM), name))
    if nudge(GLANCE_MM) != Reason.NO_SWITCH:
        advice = _("{axis}'s switch reads as pressed. Move off it, or wire it normally open.")
        raise give_up(advice.format(axis=label))
    seen = person.choose(
        Step("direction", _("Which way did it go?"), name),
        [*ways, _("it did not move, or the other axis did"), _("much further than that")],
    )
    if seen == 2:
        advice = _("Check the motors' power, and {axis}'s plug and driver on the shield.")
        raise give_up(advice.format(axis=label))
    if seen == 3:
        advice = _("Check the microstep jumpers under {axis}'s driver, or its steps_per_mm.")
        raise give_up(advice.format(axis=label))
    if seen == 1:
        axis = axis.model_copy(update={"reversed": not axis.reversed})

    words = _("Hold a ruler by {axis}: it will move a few cm.")
    person.prepare(Step("watch", words.format(axis=label), name))
    if nudge(MEASURE_MM) != Reason.NO_SWITCH:
        raise give_up(_("{axis} reached its switch. Start it further away.").format(axis=label))
    ratio = MEASURE_MM / person.measure(Step("distance", _("How far did it go?"), name))
    likely = min(LIKELY_RATIOS, key=lambda each: abs(each / ratio - 1))
    if abs(likely / ratio - 1) > 0.1:
        advice = _("{axis} is far from its steps_per_mm. Check its belt, pulley and driver.")
        raise give_up(advice.format(axis=label))
    axis = axis.model_copy(update={"steps_per_mm": round(axis.steps_per_mm * likely, 4)})

    words = _("Hold {axis}'s home switch down with a pencil. {axis} will move {mm} mm.")
    person.prepare(Step("hold-switch", words.format(axis=label, mm=TOUCH_MM), name))
    ending = nudge(-TOUCH_MM)
    person.prepare(Step("let-go", _("Let the switch go.")))
    if ending != Reason.STUCK_SWITCH:
        advice = _("The board did not see {axis}'s switch. Check its pin in hardware/.")
        raise give_up(advice.format(axis=label))
    at_top = person.choose(Step("switch-end", _("Where is that switch?"), name), ways) == 0
    if name == "z" and not at_top:
        raise give_up(_("Z's switch must be at the top, so that homing lifts the gripper clear."))
    if at_top != (axis.switch > axis.max):
        axis = axis.model_copy(update={"switch": axis.min + axis.max - axis.switch})
    return axis


def _with_room(spec: GantrySpec, mm: float) -> GantrySpec:
    """For jogging to pegs that are not where the file says."""
    x = spec.x
    beyond = {"max": x.max + mm} if x.switch < x.min else {"min": x.min - mm}
    return spec.model_copy(update={"x": x.model_copy(update=beyond)})
