"""A gantry's directions, scales and switches, before it may be homed."""

from functools import partial

from hanoi_exhibit.motion.path import Axis, Pose
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.rig.spec import GantrySpec, Stepper
from hanoi_exhibit.system.language import N_, _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.firmware import FirmwareCalibration, mistaken_jaws
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import Person, Prompt, StepError, agrees
from hanoi_exhibit.tools.calibration.robot import Mistakes
from hanoi_exhibit.tools.calibration.steps import Step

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


class GantryCalibration(FirmwareCalibration[GantrySpec]):
    """This calibration checks a gantry's two motors and switches before it may home."""

    jog_directions = ("across", "up")

    @staticmethod
    def mistakes(spec: GantrySpec) -> Mistakes:
        return {
            Part.JAWS: mistaken_jaws(spec),
            Part.MOTORS: {("x", "reversed"): not spec.x.reversed},
            Part.PEGS: {
                ("pegs", 0): spec.pegs[0] + 4,
                ("pegs", 1): spec.pegs[1] + 7,
                ("pegs", 2): spec.pegs[2] + 4,
            },
        }

    def _motor_steps(self) -> list[Step]:
        return [
            Step("z", _("the Z axis"), Part.MOTORS, partial(self._find_axis, 1, "z"), "z"),
            Step("x", _("the X axis"), Part.MOTORS, partial(self._find_axis, 0, "x"), "x"),
        ]

    def _find_axis(self, number: int, name: str) -> None:
        bench = self._bench
        if not self._motors_are_free:
            words = _(
                "Take the disks off. By hand, push the carriage to the middle, and Z half way "
                "up. If the motors hold it, switch their power off while you push."
            )
            self._person.prepare(Prompt("centre", words))
            self._driven_as = None
            self._motors_are_free = True
            bench.do(bench.dialect.describe())
        axis = _measure_axis(bench, self._person, number, name, getattr(self.spec, name))
        self._correct(**{name: axis})

    def _spec_for_jogging(self) -> GantrySpec:
        """It has more travel, since the pegs may not be where the file says."""
        x = self.spec.x
        beyond = {"max": x.max + ROOM_MM} if x.switch < x.min else {"min": x.min - ROOM_MM}
        return self.spec.model_copy(update={"x": x.model_copy(update=beyond)})

    def _with_pegs(self, pegs: list[Pose], too_low: float) -> GantrySpec:
        spec = self.spec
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


def _measure_axis(bench: Bench, person: Person, number: int, name: str, axis: Stepper) -> Stepper:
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
    person.prepare(Prompt("watch", words.format(axis=label, mm=GLANCE_MM), name))
    if nudge(GLANCE_MM) != Reason.NO_SWITCH:
        advice = _("{axis}'s switch reads as pressed. Move off it, or wire it normally open.")
        raise StepError(advice.format(axis=label))
    seen = person.choose(
        Prompt("direction", _("Which way did it go?"), name),
        [*ways, _("it did not move, or the other axis did"), _("much further than that")],
    )
    if seen == 2:
        advice = _("Check the motors' power, and {axis}'s plug and driver on the shield.")
        raise StepError(advice.format(axis=label))
    if seen == 3:
        advice = _("Check the microstep jumpers under {axis}'s driver, or its steps_per_mm.")
        raise StepError(advice.format(axis=label))
    if seen == 1:
        axis = axis.model_copy(update={"reversed": not axis.reversed})

    words = _("Hold a ruler by {axis}: it will move a few cm.")
    person.prepare(Prompt("ruler", words.format(axis=label), name))
    if nudge(MEASURE_MM) != Reason.NO_SWITCH:
        raise StepError(_("{axis} reached its switch. Start it further away.").format(axis=label))
    axis = _with_its_scale_measured(person, name, axis)

    words = _("Hold {axis}'s home switch down with a pencil. {axis} will move {mm} mm.")
    person.prepare(Prompt("hold-switch", words.format(axis=label, mm=TOUCH_MM), name))
    ending = nudge(-TOUCH_MM)
    person.prepare(Prompt("let-go", _("Let the switch go.")))
    if ending != Reason.STUCK_SWITCH:
        advice = _("The board did not see {axis}'s switch. Check its pin in hardware/.")
        raise StepError(advice.format(axis=label))
    at_top = person.choose(Prompt("switch-end", _("Where is that switch?"), name), ways) == 0
    if name == "z" and not at_top:
        raise StepError(_("Z's switch must be at the top, so that homing lifts the gripper clear."))
    if at_top != (axis.switch > axis.max):
        axis = axis.model_copy(update={"switch": axis.min + axis.max - axis.switch})
    return axis


def _with_its_scale_measured(person: Person, name: str, axis: Stepper) -> Stepper:
    """The axis has just been told to move by MEASURE_MM."""
    label = name.upper()
    ratio = MEASURE_MM / person.measure(Prompt("distance", _("How far did it go?"), name))
    likely = min(LIKELY_RATIOS, key=lambda each: abs(each / ratio - 1))
    advice = _(
        "{axis} should have moved by about {mm} mm. Measure again; or check its belt, pulley "
        "and driver, and its steps_per_mm."
    ).format(axis=label, mm=MEASURE_MM)
    if abs(likely / ratio - 1) > 0.1:
        raise StepError(advice)
    # A typing slip can look like another pulley.
    words = _("{axis} was told to move by {mm} mm. Are you sure of your measurement?")
    question = Prompt("new-scale", words.format(axis=label, mm=MEASURE_MM), name)
    if likely != 1 and not agrees(person, question):
        raise StepError(advice)
    return axis.model_copy(update={"steps_per_mm": round(axis.steps_per_mm * likely, 4)})
