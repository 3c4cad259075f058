"""A grbl machine's numbered settings, and the space that they give it to move in."""

from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.grbl_firmwares import GrblFirmware
from hanoi_exhibit.sim.motors import Point

STATUS_FIELDS = "10"
INCHES = "13"
SOFT_LIMITS = "20"
HOMING = "22"
HOMING_DIRECTIONS = "23"
HOMING_RATE = "25"
PULL_OFF = "27"

# Each of these is X's number. Y's and Z's follow it.
RATE = 110
ACCELERATION = 120
TRAVEL = 130

# grblHAL's bits of $22
MUST_HOME = 4
ORIGIN_AT_HOME = 8

_DECIMALS = {"24", "25", "27"}  # besides those of the axes


def default_settings(spec: MachineSpec, firmware: GrblFirmware) -> dict[str, float]:
    """Those of a machine that has been set up for this rig file."""
    return {
        "1": 255,  # The motors stay on.
        STATUS_FIELDS: 1,
        INCHES: 0,
        SOFT_LIMITS: 0,
        "21": 0,  # hard limits
        HOMING: 1,
        HOMING_DIRECTIONS: 0,
        "24": 300,  # the slow rate of homing
        HOMING_RATE: 3000,
        PULL_OFF: 1,
        "30": 1000,  # the spindle's top speed
        "32": 0,  # laser mode
        **_per_axis(100, [250, 250, 250]),  # steps a mm
        **_per_axis(RATE, [60 * spec.x.speed, 60 * spec.x.speed, 60 * spec.z.speed]),
        **_per_axis(ACCELERATION, [spec.x.acceleration, spec.x.acceleration, spec.z.acceleration]),
        **_per_axis(TRAVEL, [220, 100, 110]),
        **firmware.settings,
    }


def _per_axis(first: int, values: Point) -> dict[str, float]:
    return {str(first + axis): value for axis, value in enumerate(values)}


class GrblSettings:
    """This class says what the settings mean to one firmware. It sees any change to them."""

    def __init__(self, values: dict[str, float], firmware: GrblFirmware) -> None:
        self._values = values
        self._firmware = firmware

    def has_bit(self, name: str, bit: int) -> bool:
        return bool(int(self._values[name]) & bit)

    def of_axes(self, first: int) -> Point:
        return [self._values[str(first + axis)] for axis in range(3)]

    @property
    def can_home(self) -> bool:
        return self.has_bit(HOMING, 1)

    @property
    def starts_locked(self) -> bool:
        if self._firmware.homing_is_bits:
            return self.can_home and self.has_bit(HOMING, MUST_HOME)
        return self.can_home

    @property
    def forces_origin(self) -> bool:
        if self._firmware.homing_is_bits and self.has_bit(HOMING, ORIGIN_AT_HOME):
            return True
        return bool(self._values.get("force_origin"))

    def home(self, axis: int) -> float:
        """Where an axis is after homing."""
        if self._firmware.homes_anywhere:
            return self._values.get(f"home_{'xyz'[axis]}", 0)
        if self.forces_origin:
            return 0
        if self._homes_to_least(axis):
            return self._values[PULL_OFF] - self.of_axes(TRAVEL)[axis]
        return -self._values[PULL_OFF]

    def is_in_travel(self, axis: int, place: float) -> bool:
        travel = self.of_axes(TRAVEL)[axis]
        if not (self.forces_origin or self._firmware.homes_anywhere):
            return -travel <= place <= 0
        from_home = place - self.home(axis)
        if self._homes_to_least(axis):
            return 0 <= from_home <= travel
        return -travel <= from_home <= 0

    def listing(self) -> list[str]:
        """The answer to $$. A setting with a name is a choice of the build, and is not in it."""
        numbered = {name for name in self._values if name.isdecimal()}
        return [self._line(name) for name in sorted(numbered - self._firmware.unlisted, key=int)]

    def _line(self, name: str) -> str:
        value = self._values[name]
        if name == HOMING and self._firmware.homing_is_bits and self.forces_origin:
            value = int(value) | ORIGIN_AT_HOME
        has_decimals = name in _DECIMALS or int(name) >= 100
        line = f"${name}={value:.3f}" if has_decimals else f"${name}={value:g}"
        if remark := self._firmware.remarks.get(name):
            line += f" ({remark.format(bits=f'{int(value):08b}')})"
        return line

    def _homes_to_least(self, axis: int) -> bool:
        return self.has_bit(HOMING_DIRECTIONS, 1 << axis)
