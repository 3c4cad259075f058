"""How a grbl machine spells its answers to `?`, `$G` and `$I`."""

from dataclasses import dataclass

from hanoi_exhibit.sim.grbl_firmwares import GrblFirmware
from hanoi_exhibit.sim.grbl_gcode import MM_PER_INCH, Modes
from hanoi_exhibit.sim.grbl_settings import INCHES, STATUS_FIELDS, GrblSettings
from hanoi_exhibit.sim.motors import Point

AXIS_LETTERS = "XYZABCUV"
RARE_FIELDS_EVERY = 10  # status reports


@dataclass(frozen=True)
class Status:
    """A status is all that a report may tell. The firmware and its settings choose from it."""

    state: str
    place: Point
    speed: float  # mm a second
    free_blocks: int
    free_bytes: int
    probe_is_pressed: bool
    coolant_is_on: bool


class GrblReports:
    """This class writes one firmware's reports, from one reset to the next."""

    def __init__(self, values: dict[str, float], firmware: GrblFirmware) -> None:
        self._values = values
        self._settings = GrblSettings(values, firmware)
        self._firmware = firmware
        self._axes = int(values.get("axes", 3))
        self._statuses = 0

    def build_info(self) -> list[str]:
        origin = "Z" if self._settings.forces_origin else ""
        letters = AXIS_LETTERS[: self._axes]
        return [
            line.format(origin=origin, count=self._axes, letters=letters)
            for line in self._firmware.build_info
        ]

    def modes(self, modes: Modes) -> str:
        coolants = sorted(modes.coolants) or ["M9"]
        return self._firmware.modes.format(
            motion=modes.motion,
            units=modes.units,
            distance=modes.distance,
            outputs=" ".join([modes.spindle, *coolants]),
            feed=round(modes.feed),
            rpm=modes.rpm,
        )

    def status(self, status: Status) -> str:
        if self._firmware.old_status:
            return self._old_status(status)
        self._statuses += 1
        frame = "MPos" if self._settings.has_bit(STATUS_FIELDS, 1) else "WPos"
        fields = [status.state, f"{frame}:{self._coordinates(status.place)}"]
        if self._settings.has_bit(STATUS_FIELDS, 2):
            fields.append(f"Bf:{status.free_blocks},{status.free_bytes}")
        rate = 60 * status.speed
        feed = f"{rate / MM_PER_INCH:.1f}" if self._values[INCHES] else f"{rate:.0f}"
        fields.append(f"FS:{feed},0")
        if status.probe_is_pressed:
            fields.append("Pn:P")
        if self._statuses % RARE_FIELDS_EVERY == 1:
            fields.append(f"WCO:{self._coordinates([0, 0, 0])}")
        if self._statuses % RARE_FIELDS_EVERY == 2:
            fields.append("Ov:100,100,100")
            if status.coolant_is_on:
                fields.append("A:F")
        return f"<{'|'.join(fields)}>"

    def _old_status(self, status: Status) -> str:
        place = self._coordinates(status.place)
        fields = [status.state.partition(":")[0]]
        if self._settings.has_bit(STATUS_FIELDS, 1):
            fields.append(f"MPos:{place}")
        if self._settings.has_bit(STATUS_FIELDS, 2):
            fields.append(f"WPos:{place}")
        return f"<{','.join(fields)}>"

    def _coordinates(self, place: Point) -> str:
        if self._values[INCHES]:
            numbers = [f"{mm / MM_PER_INCH:.4f}" for mm in place]
        else:
            numbers = [f"{mm:.3f}" for mm in place]
        rotary = ["0.000"] * (self._axes - len(place))
        return ",".join(numbers + rotary)
