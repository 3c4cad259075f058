"""Whether the six servos, as their owner has set them, can play."""

from collections.abc import Iterator

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.protocol.feetech.bus import GRIPPER, Bus
from hanoi_exhibit.protocol.feetech.packets import STS3215, Settings
from hanoi_exhibit.protocol.remarks import Remark, Weight, warning
from hanoi_exhibit.rig.so101_spec import SERVO_NAMES
from hanoi_exhibit.system.language import _

LEAST_VOLTS = 4.5
HARDEST_SQUEEZE = 220  # in 0.1%: about 6 N at the pads on 5 V
WEAKEST_SQUEEZE = 80
SAFE_PART = 0.88  # of the load at which the servo gives up
SAG_ROOM = 5 * chain.COUNTS_A_DEGREE


def squeeze(gripper: Settings) -> int:
    """The gripper's torque limit. Held above its overload threshold, it would go slack."""
    return min(HARDEST_SQUEEZE, gripper.most_torque, round(SAFE_PART * 10 * gripper.overload))


def has_ranges(settings: dict[int, Settings]) -> bool:
    """Whether LeRobot has calibrated them: it narrows the range of all but the roll."""
    return sum((each.lowest, each.highest) == (0, 4095) for each in settings.values()) <= 1


def check_servos(bus: Bus) -> None:
    """Raise for whatever no calibration can put right."""
    for servo, settings in bus.settings.items():
        if settings.model != STS3215 or settings.mode != 0:
            advice = _(
                "Servo {number} is model {model} in mode {mode}, and must be an STS3215 (777) in "
                "position mode (0). Run `lerobot-calibrate`, which sets the mode."
            )
            words = advice.format(number=servo, model=settings.model, mode=settings.mode)
            raise RigError("unsafe-settings", words)
    if bus.volts < LEAST_VOLTS:
        advice = _(
            "The servos have only {volts:.1f} V, and need {least:.1f}. Use the arm's own supply "
            "of 5 V and 4 A, and not a USB port."
        )
        raise RigError("low-voltage", advice.format(volts=bus.volts, least=LEAST_VOLTS))


def remarks(bus: Bus, mechanism: So101) -> Iterator[Remark]:
    words = _(
        "The servos have {volts:.1f} V, and the hottest is at {degrees} °C. The gripper will "
        "squeeze at {squeeze:g}%, under its overload threshold of {overload}%."
    )
    gripper = bus.settings[GRIPPER]
    facts = {
        "volts": bus.volts,
        "degrees": max(state.temperature for state in bus.states.values()),
        "squeeze": squeeze(gripper) / 10,
        "overload": gripper.overload,
    }
    yield Remark(Weight.FACT, words.format(**facts))
    if not has_ranges(bus.settings):
        words = _("These servos hold no LeRobot calibration. Run `hanoi calibrate` before a game.")
        yield warning(words)
    if problem := mismatch(bus, mechanism):
        yield Remark(Weight.PROBLEM, problem)


def mismatch(bus: Bus, mechanism: So101) -> str | None:
    """Why the rig file would send these servos to the wrong place."""
    for (servo, name), encoder, (least, most) in zip(
        SERVO_NAMES.items(), mechanism.spec.encoders, _ranges_needed(mechanism), strict=True
    ):
        settings = bus.settings[servo]
        if settings.offset != encoder.offset:
            advice = _(
                "The rig file is for another arm or calibration: {name} has the homing offset "
                "{found}, and not {wanted}. `hanoi calibrate` corrects that, in your own rig file."
            )
            return advice.format(name=name, found=settings.offset, wanted=encoder.offset)
        if encoder.zero + least < settings.lowest or encoder.zero + most > settings.highest:
            advice = _(
                "The game needs more of the range of {name} than its servo allows. If it has "
                "played before, hold the arm, and switch it off and on. Otherwise run "
                "`lerobot-calibrate`, sweep each joint to its stops, and run `hanoi calibrate`."
            )
            return advice.format(name=name)
    if squeeze(bus.settings[GRIPPER]) < WEAKEST_SQUEEZE:
        return _(
            "The gripper's servo is set too weak to hold a disk. Connect to it once with LeRobot, "
            "which sets its limits."
        )
    return None


def _ranges_needed(mechanism: So101) -> list[tuple[float, float]]:
    heights = (0, mechanism.crossing_height)
    poses = [peg._replace(z=z) for peg in mechanism.pegs.values() for z in heights]
    columns = zip(*map(mechanism.axes_for, [*poses, mechanism.home]), strict=True)
    ranges = [(min(values) - SAG_ROOM, max(values) + SAG_ROOM) for values in columns]
    gripper = mechanism.gripper
    return [*ranges, (chain.jaw_for(gripper.shut_gap), chain.jaw_for(gripper.open_gap))]
