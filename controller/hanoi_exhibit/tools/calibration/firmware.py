"""The first steps for a robot that runs our own firmware: its stop switch, and its jaws."""

from hanoi_exhibit.protocol import robot
from hanoi_exhibit.rig.board_limits import MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.person import Person, Step, agrees, give_up
from hanoi_exhibit.tools.calibration.steps import S

US_A_NUDGE = 10


def check_the_stop_switch(bench: Bench, person: Person) -> None:
    bench.do(bench.dialect.clear(carrying=False))
    words = _("Space stops any motion. Press and release the stop switch now. Is one fitted?")
    fitted = agrees(person, Step("stop-switch", words))
    if fitted and not bench.do(bench.dialect.recall()).stopped:
        raise give_up(_("The board did not see the stop switch. Wire it from A0 to ground."))
    bench.do(bench.dialect.clear(carrying=False))


def find_jaws(bench: Bench, person: Person, spec: S) -> S:
    gripper = spec.gripper
    pulse = (gripper.open_us + gripper.shut_us) // 2
    bench.do(bench.dialect.describe())
    person.prepare(Step("jaws", _("The jaws will move. Take anything out of them.")))
    bench.do(robot.set_jaws(pulse))
    found = {}
    for key, gap in (("shut_us", gripper.shut_gap), ("open_us", gripper.open_gap)):
        words = _("Set the gap between the fingers to {gap:g} mm.").format(gap=gap)
        for _direction, size in person.jog(Step("gap", words, value=gap), ["either"]):
            pulse = min(MAX_PULSE_US, max(MIN_PULSE_US, round(pulse + size * US_A_NUDGE)))
            bench.do(robot.set_jaws(pulse))
        found[key] = pulse
    if abs(found["open_us"] - found["shut_us"]) < 2 * US_A_NUDGE:
        raise give_up(_("The jaws were not moved between the two gaps. Use the arrow keys."))
    return spec.model_copy(update={"gripper": gripper.model_copy(update=found)})
