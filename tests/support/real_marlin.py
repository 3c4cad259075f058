"""Somebody else's Marlin image, on an emulated printer."""

import ctypes
from pathlib import Path

from hanoi_exhibit.sim.probe import Probe
from tests.support.avr import AvrChip, emulator

DATA, SEGMENT, PAGE = 0, 2, 4  # kinds of record in an Intel HEX file
ANY_BAUD = 0  # images differ, and a simulated port has no rate to search for


def read_large_hex(path):
    """The flasher's own reader stops at 64 KB."""
    program = bytearray()
    base = 0
    for line in Path(path).read_text().split():
        record = bytes.fromhex(line.removeprefix(":"))
        kind = record[3]
        data = record[4:-1]
        if kind == SEGMENT:
            base = int.from_bytes(data) << 4
        elif kind == PAGE:
            base = int.from_bytes(data) << 16
        elif kind == DATA:
            address = base + int.from_bytes(record[1:3])
            program.extend(b"\xff" * (address - len(program)))
            program[address : address + len(data)] = data
    return bytes(program)


class RealMarlin(AvrChip):
    """This chip runs `image` on a board that marlin_chip.c names. `place` is x, y and z in mm."""

    def __init__(self, image, board, gripper, place):
        self.library = emulator("marlin_chip.c")
        self.library.avr_load.restype = ctypes.c_bool
        program = read_large_hex(image)
        if not self.library.avr_load(program, len(program), board.encode()):
            raise ValueError(f"marlin_chip.c has no board called {board!r}")
        self.probe = Probe.in_dll(self.library, "probe")
        for axis, mm in enumerate(place):
            self.library.place_axis(axis, round(1000 * mm))
        self.set("host_baud", ANY_BAUD)
        self.set("open_us", gripper.open_us)
        self.set("shut_us", gripper.shut_us)

    def set(self, name, value):
        ctypes.c_int32.in_dll(self.library, name).value = value
