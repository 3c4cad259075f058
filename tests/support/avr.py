"""The shipped .hex images, on an emulated ATmega328P."""

import ctypes
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from hanoi_exhibit.protocol.stk500 import read_hex
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.sim.probe import Probe
from tests.support.tools import ROOT, missing, need, output_of

CYCLES_PER_US = 16


def program_bytes(spec):
    return read_hex(firmware_image(spec.firmware, ".hex"))


@cache
def emulator(source="avr_chip.c"):
    if sys.platform != "linux":
        missing("simavr on Linux")
    need("gcc", "pkg-config")
    flags = subprocess.run(
        ["pkg-config", "--cflags", "--libs", "simavr"], capture_output=True, text=True
    )
    if flags.returncode:
        missing("libsimavr-dev and libelf-dev")
    firmware = ROOT / "firmware"
    with tempfile.TemporaryDirectory() as folder:
        header = output_of(sys.executable, firmware / "write_header.py")
        Path(folder, "protocol.h").write_text(header)
        library = Path(folder, "avr_chip.so")
        output_of(
            *("gcc", "-O2", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library),
            *(f"-I{path}" for path in (folder, firmware / "core", firmware / "boards/wasm")),
            *(Path(__file__).with_name(source), firmware / "boards/wasm/probe.c"),
            *flags.stdout.split(),
        )
        return ctypes.CDLL(os.fspath(library))


class AvrChip:
    """One at a time in a process: making another replaces it."""

    def __init__(self, spec):
        self.library = emulator()
        program = program_bytes(spec)
        self.library.avr_load(program, len(program), spec.firmware.encode())
        assert self.library.probe_size() == ctypes.sizeof(Probe)
        self.probe = Probe.in_dll(self.library, "probe")

    def reset(self):
        self.library.avr_restart()

    def write_eeprom(self, data):
        self.library.avr_write_eeprom(data, len(data))

    def run(self, ticks):
        self.probe.ticks = ticks
        self.library.probe_run()
        return self.probe.ticks

    def measured(self, name):
        return ctypes.c_int32.in_dll(self.library, name).value
