"""Reading a printer's replies by their shape. Any of them may have unasked lines mixed in."""

import re

from hanoi_exhibit.protocol.gcode.channel import Reply
from hanoi_exhibit.protocol.gcode.envelope import Point
from hanoi_exhibit.protocol.gcode.limits import Pace, Span
from hanoi_exhibit.protocol.gcode.marlin_channel import LINE_ERROR, UNKNOWN

_AXES = r" *".join(rf"{axis}:? *(-?\d+\.?\d*)" for axis in "XYZ")
_COMPLAINT = re.compile(r"(?i)^error|invalid|out of range|not supported|disabled|home .*first")


def place(reply: Reply) -> Point | None:
    """From M114. The same line goes on to count steps, and an earlier one may be out of date."""
    found = _all(f"^(?:ok )?(?:C: )?{_AXES}", reply)
    return found[-1] if found else None


def spans(reply: Reply) -> dict[str, Span] | None:
    """From M211."""
    found = _all(f"Min: *{_AXES} *Max: *{_AXES}", reply)
    if not found:
        return None
    return {axis: Span(found[0][n], found[0][n + 3]) for n, axis in enumerate("XYZ")}


def soft_limits_are_off(reply: Reply) -> bool:
    """From M211."""
    return any(re.search(r"(?i)M211 S0|endstops: *off", line) for line in reply)


def paces(reply: Reply) -> dict[str, Pace] | None:
    """From M503. A Prusa MK3 goes on to list those of its quiet mode."""
    speeds = _all(f"M203 +{_AXES}", reply)
    accelerations = _all(f"M201 +{_AXES}", reply)
    if not speeds or not accelerations:
        return None
    return {axis: Pace(speeds[0][n], accelerations[0][n]) for n, axis in enumerate("XYZ")}


def filament_switch(reply: Reply) -> bool | None:
    """From M119: whether it is pressed."""
    for line in reply:
        if found := re.search(r"filament[ _]?\d?: *(open|TRIGGERED)", line):
            return found[1] == "TRIGGERED"
    return None


def complaint(reply: Reply) -> str | None:
    """The first line that objects to something, other than to how the line arrived."""
    for line in reply:
        if (UNKNOWN.search(line) or _COMPLAINT.search(line)) and not LINE_ERROR.match(line):
            return re.sub(r"\bN\d+ |\*\d+", "", line)  # so that a repeat of it is equal
    return None


def _all(pattern: str, reply: Reply) -> list[Point]:
    matches = filter(None, (re.search(pattern, line) for line in reply))
    return [tuple(map(float, found.groups())) for found in matches]
