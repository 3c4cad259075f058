"""The packets of a Feetech bus, and the registers of an STS3215 that they reach."""

import struct
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple, Self

HEADER = b"\xff\xff"
EVERYONE = 254
SYNC_READ = 0x82
SYNC_WRITE = 0x83
LONGEST_REPLY = 64

STS3215 = 777  # its model number
OVERLOADED = 32  # in a reply's error byte


class Register(IntEnum):
    """These are the only registers that are ever written. All are lost with the power."""

    TORQUE = 40
    ACCELERATION = 41
    GOAL = 42
    SPEED_LIMIT = 46
    TORQUE_LIMIT = 48
    LOCK = 55

    @property
    def size(self) -> int:
        return 1 if self in (Register.TORQUE, Register.ACCELERATION, Register.LOCK) else 2


class Reply(NamedTuple):
    """A reply is one servo's answer to a read."""

    servo: int
    error: int
    data: bytes


class Block(NamedTuple):
    """A block is a run of registers that is read as one. Its size tells its replies apart."""

    address: int
    layout: struct.Struct


SETTINGS = Block(0, struct.Struct("<3xH4xHHB2xHB2xB9xHB2xB"))
STATE = Block(40, struct.Struct("<BBH2xHH5xBH2xHBB"))


class Settings(NamedTuple):
    """These are the settings that a servo keeps in its EEPROM."""

    model: int
    lowest: int
    highest: int
    hottest: int  # degrees C, at which it goes limp
    most_torque: int  # in 0.1%
    phase: int
    gain: int
    offset: int
    mode: int
    overload: int  # in 1%

    @classmethod
    def of(cls, reply: Reply) -> Self:
        settings = cls(*SETTINGS.layout.unpack(reply.data))
        return settings._replace(offset=_signed(settings.offset, 11))

    def speed_limit(self, counts_a_second: float) -> int:
        """The phase chooses the unit."""
        return round(counts_a_second / (1 if self.phase & 4 else 50))

    @property
    def no_speed_limit(self) -> int:
        """The phase says whether 0 is the full speed, or none."""
        return 0 if self.phase & 8 else self.speed_limit(3400)


class State(NamedTuple):
    """This is what a servo says of itself at one moment. It begins with each `Register`."""

    torque: int
    acceleration: int
    goal: int
    speed_limit: int
    torque_limit: int
    lock: int
    position: int
    load: int  # in 0.1%, either way
    decivolts: int
    temperature: int
    error: int

    @classmethod
    def of(cls, reply: Reply) -> Self:
        state = cls._make((*STATE.layout.unpack(reply.data), reply.error))
        return state._replace(position=_signed(state.position, 15), load=state.load & 1023)

    def value_of(self, register: Register) -> int:
        value: int = getattr(self, register.name.lower())
        return value


def read(block: Block, servos: Iterable[int]) -> bytes:
    return _to_everyone(SYNC_READ, bytes([block.address, block.layout.size, *servos]))


def write(register: Register, values: dict[int, int]) -> bytes:
    size = register.size
    parts = (bytes([servo]) + value.to_bytes(size, "little") for servo, value in values.items())
    return _to_everyone(SYNC_WRITE, bytes([register, size]) + b"".join(parts))


def replies_in(data: bytes) -> Iterator[Reply]:
    """Every whole and sound packet, whatever lies between them."""
    start = data.find(HEADER)
    while 0 <= start < len(data) - 5:
        length = data[start + 3]
        body = data[start + 2 : start + 4 + length]
        is_whole = 2 <= length <= LONGEST_REPLY and len(body) == length + 2
        if is_whole and body[0] < EVERYONE and _checksum(body[:-1]) == body[-1]:
            yield Reply(body[0], body[2], body[3:-1])
            start += len(body)
        start = data.find(HEADER, start + 1)


def _to_everyone(instruction: int, parameters: bytes) -> bytes:
    body = bytes([EVERYONE, len(parameters) + 2, instruction]) + parameters
    return HEADER + body + bytes([_checksum(body)])


def _checksum(body: bytes) -> int:
    return ~sum(body) & 0xFF


def _signed(value: int, sign_bit: int) -> int:
    size = value & ((1 << sign_bit) - 1)
    return -size if value >> sign_bit & 1 else size
