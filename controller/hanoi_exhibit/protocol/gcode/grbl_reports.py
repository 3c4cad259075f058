"""Reading the status reports of grbl 0.9 and 1.1, grblHAL and FluidNC."""

import re
from typing import NamedTuple

from hanoi_exhibit.protocol.gcode.envelope import Point

MM_PER_INCH = 25.4
INCH_DECIMALS = 4  # millimetres have three

# 1.1 parts its fields with bars, and 0.9 with commas. A machine may have more than three axes.
_REPORT = re.compile(r"<(?P<state>[A-Z][a-z]+)(:\d+)?(?P<fields>[|,].*)?>")
_NUMBER = r"(-?\d+\.\d+)"
_PROBE_PIN = re.compile(r"\|Pn:[A-Z]*P")


class Report(NamedTuple):
    """A report is what grbl answers to `?`."""

    state: str
    place: Point | None  # in the machine's coordinates, and in mm
    probe_is_pressed: bool
    can_show_pins: bool  # 0.9 cannot

    @property
    def is_moving(self) -> bool:
        return self.state in ("Run", "Jog", "Home")

    @property
    def is_held(self) -> bool:
        return self.state in ("Hold", "Door", "Queue")


class ReportReader:
    """This reader remembers the work offset, which grbl gives only now and then."""

    def __init__(self) -> None:
        self.in_inches: bool | None = None  # until a setting says, the decimals do
        self._offset: Point | None = None

    def read(self, line: str) -> Report | None:
        found = _REPORT.fullmatch(line)
        if not found:
            return None
        fields = found["fields"] or ""
        self._offset = self._point("WCO", fields) or self._offset
        place = self._point("MPos", fields)
        in_work = self._point("WPos", fields)
        if not place and in_work and self._offset:
            place = tuple(round(a + b, 3) for a, b in zip(in_work, self._offset, strict=True))
        pressed = _PROBE_PIN.search(fields) is not None
        return Report(found["state"], place, pressed, can_show_pins=fields.startswith("|"))

    def _point(self, name: str, fields: str) -> Point | None:
        found = re.search(f"[|,]{name}:{_NUMBER},{_NUMBER},{_NUMBER}", fields)
        if not found:
            return None
        in_inches = self.in_inches
        if in_inches is None:
            decimals = {len(number.partition(".")[2]) for number in found.groups()}
            in_inches = decimals == {INCH_DECIMALS}
        scale = MM_PER_INCH if in_inches else 1
        return tuple(round(scale * float(number), 3) for number in found.groups())
