"""What grbl's settings must be. Its relatives list fewer, more or other ones."""

import re
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine_fit import Travel
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.gcode.channel import Reply
from hanoi_exhibit.protocol.gcode.dialect import ASKS, TOLERANCE_MM, query
from hanoi_exhibit.protocol.gcode.envelope import Point
from hanoi_exhibit.protocol.gcode.limits import Inspection, Pace, Span
from hanoi_exhibit.protocol.script import Task
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _

IDLE_DELAY = 1
IN_INCHES = 13
SOFT_LIMITS = 20
HOMING = 22
HOMING_BACKWARD = 23  # a bit for each axis that homes to its low end
LOCATING_RATE = 24
SEEKING_RATE = 25
LASER_MODE = 32
# Each of these is followed by those of Y and Z.
RATES = 110
ACCELERATIONS = 120
TRAVELS = 130

NEVER_RELEASED = 255
LONGEST_HOMING_S = 120  # if its settings do not say
AXES = "XYZ"

_OF_AXES = {first + axis for first in (RATES, ACCELERATIONS, TRAVELS) for axis in range(3)}
_WANTED = {IDLE_DELAY, IN_INCHES, SOFT_LIMITS, HOMING, HOMING_BACKWARD, LASER_MODE}
_WANTED |= {LOCATING_RATE, SEEKING_RATE, *_OF_AXES}
_SETTING = re.compile(r"\$(\d+)=(\d+\.?\d*)( +\(.*\))?")  # 0.9 adds a remark

Settings = dict[int, float]


def read_settings() -> Task[Settings]:
    """Each is believed once it has been read twice."""
    seen: set[tuple[int, float]] = set()
    settings: Settings = {}
    last_listed = None
    for _try in range(ASKS):
        reply = yield Command("$$")
        lines = filter(None, map(_SETTING.fullmatch, reply))
        listed = {(int(line[1]), float(line[2])) for line in lines}
        settings.update(listed & seen)
        if settings.keys() >= _WANTED or listed == last_listed:
            break
        seen |= listed
        last_listed = listed
    return settings


def ask_if_home_is_zero() -> Task[bool | None]:
    """If so, an axis that homes to its low end counts up. None if only homing will tell."""

    def read(reply: Reply) -> bool | None:
        text = "\n".join(reply)
        options = re.search(r"\[OPT:([^,\]]*)", text)
        if not options or re.search("FluidNC|ESP32", text):  # whose home may be any number
            return None
        return "Z" in options[1]

    return query("$I", read)


def inspect_settings(inspection: Inspection, settings: Settings, home_is_zero: bool | None) -> None:
    _check_switches(inspection, settings)
    if travels := _of_each_axis(settings, TRAVELS):
        _check_travel(inspection, Travel(*travels), settings, home_is_zero)
    else:
        words = _("The machine does not list its travel ($130 to $132). Check the puzzle's fit.")
        inspection.warn(words)
    rates = _of_each_axis(settings, RATES)
    accelerations = _of_each_axis(settings, ACCELERATIONS)
    if rates and accelerations:
        paces = (Pace(rate / 60, most) for rate, most in zip(rates, accelerations, strict=True))
        inspection.check_paces(dict(zip(AXES, paces, strict=True)))
    else:
        words = _("The machine does not list its speeds ($110 to $122), so they were not checked.")
        inspection.warn(words)


def check_reach(spec: MachineSpec, settings: Settings, home: Point) -> None:
    """For a machine whose coordinates were not known until it had homed."""
    spans = {}
    for number, axis in enumerate(AXES):
        length = settings.get(TRAVELS + number, inf)
        goes_up = _homes_backward(settings, axis) or HOMING_BACKWARD not in settings
        goes_down = not _homes_backward(settings, axis)
        least = home[number] - (length if goes_down else TOLERANCE_MM)
        most = home[number] + (length if goes_up else TOLERANCE_MM)
        spans[axis] = Span(least, most)
    inspection = Inspection(spec)
    inspection.check_place(spans)
    if inspection.refusals:
        raise RigError("unsafe-settings", " ".join(inspection.refusals))


def homing_seconds(settings: Settings) -> float:
    travels = _of_each_axis(settings, TRAVELS)
    if not travels or not settings.get(SEEKING_RATE) or not settings.get(LOCATING_RATE):
        return LONGEST_HOMING_S
    travel = Travel(*travels)
    seeking_minutes = 1.5 * (max(travel.x, travel.y) + travel.z) / settings[SEEKING_RATE]
    locating_minutes = 20 / settings[LOCATING_RATE]
    return 60 * (seeking_minutes + locating_minutes)


def _check_switches(inspection: Inspection, settings: Settings) -> None:
    if HOMING not in settings:
        inspection.warn(_("The machine does not list $22. Check that it can home."))
    elif not int(settings[HOMING]) & 1:  # grblHAL keeps other choices in the higher bits
        words = _("Homing is off, so a restart loses the position. Fit switches; set $22=1.")
        inspection.refuse(words)
    if _homes_backward(settings, "Z"):
        words = _("Z homes downward, into the puzzle. Put its switch at the top, and mend $23.")
        inspection.refuse(words)

    if IDLE_DELAY not in settings:
        words = _("The machine does not list $1. Check that its motors stay on when it is idle.")
        inspection.warn(words)
    elif settings[IDLE_DELAY] != NEVER_RELEASED:
        inspection.refuse(_("The motors let go when idle, so Z may fall. Set $1=255."))

    if SOFT_LIMITS not in settings:
        inspection.warn(_("The machine does not list $20. Check that its soft limits are on."))
    elif not settings[SOFT_LIMITS]:
        words = _(
            "The machine's soft limits are off, so a spoiled line can drive it past the end of "
            "an axis. Set $20=1."
        )
        inspection.warn(words)

    uses_spindle = any(line.split()[0] in ("M3", "M4") for line in inspection.spec.gripper.shut)
    if settings.get(LASER_MODE) == 1 and uses_spindle:
        inspection.refuse(_("Laser mode turns M3 off at rest. Set $32=0, with no laser fitted."))


def _check_travel(
    inspection: Inspection, travel: Travel, settings: Settings, home_is_zero: bool | None
) -> None:
    if not inspection.check_size(travel):
        inspection.refuse(_("If it is larger than that, mend $130 to $132."))
    elif home_is_zero is not None:
        spans = {}
        for axis, length in zip(AXES, travel, strict=True):
            counts_up = home_is_zero and _homes_backward(settings, axis)
            spans[axis] = Span(0, length) if counts_up else Span(-length, 0)
        inspection.check_place(spans)


def _homes_backward(settings: Settings, axis: str) -> bool:
    return bool(int(settings.get(HOMING_BACKWARD, 0)) >> AXES.index(axis) & 1)


def _of_each_axis(settings: Settings, first: int) -> list[float] | None:
    numbers = range(first, first + len(AXES))
    if any(number not in settings for number in numbers):
        return None
    return [settings[number] for number in numbers]
