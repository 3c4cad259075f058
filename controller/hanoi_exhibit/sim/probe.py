"""A chip's pins and serial wires. This mirrors firmware/boards/wasm/probe.h."""

import struct
from collections.abc import Iterator, Sequence
from ctypes import Structure, c_int32, c_uint8, string_at
from typing import Protocol

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS

TICKS_PER_S = 1000 * TICKS_PER_MS
FAR = 2**30  # steps
STEPPERS = 2
SERVOS = 4
JAWS = STEPPERS + 3  # its place among the outputs
SAMPLE_MS = 5
WIRE = 1024
BUTTON_BITS = {"disks": 0x01, "A": 0x02, "B": 0x04, "C": 0x08}

Outputs = Sequence[int]
"""The steppers' counts, then the servos' pulses in microseconds, 0 for none."""

_SAMPLE = struct.Struct(f"{STEPPERS + SERVOS}i")


class Probe(Structure):
    buttons: int
    to_chip_next: int
    to_chip_size: int
    from_chip_size: int
    sample_count: int
    light_size: int
    ticks: int

    _fields_ = (
        ("now", c_int32 * (STEPPERS + SERVOS)),
        ("least_steps", c_int32 * STEPPERS),
        ("most_steps", c_int32 * STEPPERS),
        ("home_switch", c_int32 * STEPPERS),
        ("grip_switch", c_int32),
        ("stop_switch", c_int32),
        ("buttons", c_int32),
        ("asleep_ticks", c_int32),
        ("boots", c_int32),
        ("sample_clock", c_int32),
        ("sample_count", c_int32),
        ("samples", c_int32 * ((STEPPERS + SERVOS) * 256)),
        ("to_chip_clock", c_int32),
        ("to_chip_next", c_int32),
        ("to_chip_size", c_int32),
        ("from_chip_size", c_int32),
        ("to_chip", c_uint8 * WIRE),
        ("from_chip", c_uint8 * WIRE),
        ("light_size", c_int32),
        ("light", c_uint8 * 32768),
        ("stored", c_uint8 * 144),
        ("kept", c_int32 * 4),
        ("ticks", c_int32),
    )

    def put(self, data: bytes) -> bytes:
        """Queue bytes for the wire to the chip, and return those that must wait."""
        waiting = bytes(self.to_chip[self.to_chip_next : self.to_chip_size]) + data
        self.to_chip_next, self.to_chip_size = 0, min(len(waiting), WIRE)
        self.to_chip[: self.to_chip_size] = waiting[:WIRE]
        return waiting[WIRE:]

    def take_lines(self) -> bytes:
        """The whole lines that the chip has sent."""
        size = self.from_chip_size
        if not size or self.from_chip[size - 1] != ord("\n"):
            return b""
        self.from_chip_size = 0
        return bytes(self.from_chip)[:size]

    def take_light(self) -> Iterator[tuple[int, bytes]]:
        """What the LEDs latched, and at which tick of the run."""
        log, self.light_size = string_at(self.light, self.light_size), 0
        while log:
            tick, size = struct.unpack_from("<HH", log)
            yield tick, log[4 : 4 + size]
            log = log[4 + size :]

    def take_samples(self) -> list[Outputs]:
        log = memoryview(self.samples)[: self.sample_count * (STEPPERS + SERVOS)]
        self.sample_count = 0
        return list(_SAMPLE.iter_unpack(log))


class Chip(Protocol):
    probe: Probe

    def reset(self) -> None:
        """Restart the program. What is outside the chip, which is the probe, stays as it was."""

    def run(self, ticks: int) -> int:
        """Run until a line is sent or the world must answer, and return the ticks that took."""
