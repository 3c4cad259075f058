"""An STS3215's registers and control loop, after Feetech's memory table.

What those documents leave open is marked as assumed. The loop's gain and the motor's constants are
the Rhoban team's measurements, for their BAM project.
"""

from math import copysign, inf, sqrt, tau

from hanoi_exhibit.sim.mechanics import SAMPLE_S

COUNTS_A_RADIAN = 4096 / tau
DUTY_A_COUNT = 0.166 / COUNTS_A_RADIAN  # for each unit of P
VOLT_SECONDS = 1.178  # a radian of the output shaft; also its N m an ampere
OHMS = 2.479
TOP_SPEED = 3400  # counts a second
# Assumed.
DEGREES_A_WATT = 20
WARMING_S = 600

MODEL = 3
ID = 5
BAUD = 6
ANSWERS_WRITES = 8
LOWEST = 9
HIGHEST = 11
HOTTEST = 13
LEAST_VOLTAGE = 15
MOST_TORQUE = 16
PHASE = 18
P = 21
OFFSET = 31
MODE = 33
TORQUE_IN_OVERLOAD = 34
OVERLOAD_TIME = 35
OVERLOAD = 36
TORQUE = 40  # the first that is not in the EEPROM
ACCELERATION = 41
GOAL = 42
SPEED_LIMIT = 46
TORQUE_LIMIT = 48
LOCK = 55
POSITION = 56  # the first that cannot be written
SPEED = 58
LOAD = 60
VOLTAGE = 62
TEMPERATURE = 63
STATUS = 65
MOVING = 66
CURRENT = 69

LOW_VOLTAGE = 1
OVERHEATED = 4
OVERLOADED = 32

WORDS = {MODEL, LOWEST, HIGHEST, MOST_TORQUE, OFFSET, GOAL, SPEED_LIMIT, TORQUE_LIMIT}
WORDS |= {POSITION, SPEED, LOAD, CURRENT}
FACTORY = {
    0: 3,
    1: 10,
    MODEL: 777,
    ID: 1,
    ANSWERS_WRITES: 1,
    HIGHEST: 4095,
    HOTTEST: 70,
    LEAST_VOLTAGE: 40,
    MOST_TORQUE: 1000,
    PHASE: 12,
    P: 32,
    TORQUE_IN_OVERLOAD: 20,
    OVERLOAD_TIME: 200,
    OVERLOAD: 80,
}


class Servo:
    """A servo turns its registers and its encoder's reading into the volts on its motor."""

    def __init__(self, settings: dict[int, int], encoder: float, supply: float, room: float):
        """`encoder` is its raw count when its joint is at zero."""
        self.supply = supply
        self.temperature = room
        self._room = room
        self._encoder_at_zero = encoder
        self._encoder = encoder
        self._speed = 0.0  # counts a second
        self._registers = bytearray(256)
        for address, value in (FACTORY | settings).items():
            self._put(address, value)
        self.eeprom = self._registers[:TORQUE]
        self.power_up()

    def __getitem__(self, address: int) -> int:
        value = self._registers[address]
        return value | self._registers[address + 1] << 8 if address in WORDS else value

    @property
    def status(self) -> int:
        is_low = self.supply * 10 < self[LEAST_VOLTAGE]
        return self._alarms | (LOW_VOLTAGE if is_low else 0)

    def power_up(self) -> None:
        self._registers = self.eeprom + bytes(256 - TORQUE)
        self._put(TORQUE_LIMIT, self[MOST_TORQUE])
        self._put(LOCK, 1)
        self._alarms = 0
        self._duty = 0.0
        self._strained_s = 0.0
        self._set_point = 0.0
        self._set_speed = 0.0
        self._take_settings()

    def read(self, address: int, size: int) -> bytes:
        unit = self._speed_unit
        self._put(POSITION, round(self._position) % 4096)
        self._put(SPEED, with_sign(round(self._speed / 50) * 50 // unit, 15))
        self._put(LOAD, with_sign(round(-1000 * self._duty), 10))
        self._put(VOLTAGE, round(self.supply * 10))
        self._put(TEMPERATURE, min(255, round(self.temperature)))
        self._put(STATUS, self.status)
        self._put(MOVING, int(abs(self._speed) > 50))
        self._put(CURRENT, round(abs(self._amperes) / 0.0065))
        return bytes(self._registers[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        was_on = self[TORQUE] == 1
        goal = self[GOAL]
        for place, value in enumerate(data, start=address):
            if place == TORQUE and value == 128:
                self.call_this(2048)
            elif ID <= place < POSITION:
                self._store(place, value)
        if address <= GOAL + 1 and address + len(data) > GOAL and address > TORQUE:
            self._put(TORQUE, 1)  # assumed, as owners report
        if self[GOAL] != goal:
            self._alarms &= ~OVERLOADED  # assumed
        self._take_settings()
        if not was_on:
            self._set_point = self._position
            self._set_speed = 0

    def call_this(self, position: int) -> None:
        """Change the offset for good, so that the present position reads so."""
        offset = (round(self._encoder) - position + 2048) % 4096 - 2048
        self._put(OFFSET, with_sign(max(-2047, offset), 11))
        self.eeprom[OFFSET : OFFSET + 2] = self._registers[OFFSET : OFFSET + 2]
        self._take_settings()

    def drive(self, radians: float) -> float:
        """Let one sample pass with its joint at this angle, and return the motor's volts."""
        encoder = self._encoder_at_zero + radians * COUNTS_A_RADIAN
        self._speed = (encoder - self._encoder) / SAMPLE_S
        self._encoder = encoder
        self._duty = 0
        if self._is_on and self.supply:
            self._move_set_point()
            error = self._set_point - round(self._position)
            self._duty = max(-self._most_duty, min(self._most_duty, error * self._gain))
            self._watch_the_load()
        self._warm_up()
        return self._duty * self.supply

    @property
    def _position(self) -> float:
        return (self._encoder - self._offset) % 4096

    @property
    def _amperes(self) -> float:
        if not self._duty:
            return 0
        return (self._duty * self.supply - self._speed / COUNTS_A_RADIAN * VOLT_SECONDS) / OHMS

    def _take_settings(self) -> None:
        """Work out, once for each write, what the control loop needs in every sample."""
        self._is_on = self[TORQUE] == 1 and self[MODE] == 0
        self._offset = _from_sign(self[OFFSET], 11)
        self._goal = max(self[LOWEST], min(self[HIGHEST], _from_sign(self[GOAL], 15)))
        self._gain = self[P] * DUTY_A_COUNT
        self._speed_unit = 1 if self[PHASE] & 4 else 50
        self._top_speed = min(TOP_SPEED, (self[SPEED_LIMIT] & 0x7FFF) * self._speed_unit)
        if not self._top_speed and self[PHASE] & 8:
            self._top_speed = TOP_SPEED
        self._acceleration = 100 * self[ACCELERATION] or inf
        self._most_duty = min(1, self[TORQUE_LIMIT] / 1000)
        if self._alarms & OVERLOADED:
            self._most_duty = min(self._most_duty, self[TORQUE_IN_OVERLOAD] / 100)

    def _move_set_point(self) -> None:
        distance = self._goal - self._set_point
        if not distance and not self._set_speed:
            return
        can_stop_from = sqrt(2 * self._acceleration * abs(distance)) if distance else 0
        wanted = copysign(min(self._top_speed, can_stop_from, abs(distance) / SAMPLE_S), distance)
        most = self._acceleration * SAMPLE_S
        self._set_speed += max(-most, min(most, wanted - self._set_speed))
        self._set_point += self._set_speed * SAMPLE_S

    def _watch_the_load(self) -> None:
        if abs(self._duty) * 100 <= self._registers[OVERLOAD]:
            self._strained_s = 0
            return
        self._strained_s += SAMPLE_S
        if self._strained_s > self._registers[OVERLOAD_TIME] / 100:
            self._alarms |= OVERLOADED
            self._take_settings()

    def _warm_up(self) -> None:
        settles_at = self._room + self._amperes**2 * OHMS * DEGREES_A_WATT
        self.temperature += (settles_at - self.temperature) * SAMPLE_S / WARMING_S
        if self.temperature > self._registers[HOTTEST]:
            self._alarms |= OVERHEATED
            self._put(TORQUE, 0)
            self._is_on = False
        else:
            self._alarms &= ~OVERHEATED

    def _store(self, address: int, byte: int) -> None:
        self._registers[address] = byte
        if address < TORQUE and not self[LOCK]:
            self.eeprom[address] = byte

    def _put(self, address: int, value: int) -> None:
        self._registers[address] = value & 0xFF
        if address in WORDS:
            self._registers[address + 1] = value >> 8 & 0xFF


def with_sign(value: int, sign_bit: int) -> int:
    """As a register holds it: a size, and one bit for minus."""
    return -value | 1 << sign_bit if value < 0 else value


def _from_sign(value: int, sign_bit: int) -> int:
    size = value & ((1 << sign_bit) - 1)
    return -size if value & 1 << sign_bit else size
