"""An emulated board with a real bootloader, from Debian's arduino-core-avr, on a pty."""

import ctypes
import tempfile
import termios
import threading
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from hanoi_exhibit.protocol.stk500 import read_hex
from hanoi_exhibit.sim.board import USB_LATENCY
from hanoi_exhibit.sim.port import Pacer
from hanoi_exhibit.sim.probe import TICKS_PER_S
from hanoi_exhibit.sim.server import open_endpoint
from hanoi_exhibit.system.clock import Clock
from tests.support.avr import AvrChip
from tests.support.tools import missing, need, output_of

SOURCES = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")
FLASH = 32_768


@cache
def bootloader(name):
    """Its address and its bytes."""
    if not SOURCES.exists():
        missing("arduino-core-avr")
    if name == "old":
        image = (SOURCES / "atmega/ATmegaBOOT_168_atmega328.hex").read_bytes()
        return 0x7800, read_hex(image)[0x7800:]
    need("avr-gcc")
    # The package's own image overflows its 512 bytes.
    with tempfile.TemporaryDirectory() as folder:
        flags = "-Os -mmcu=atmega328p -DF_CPU=16000000L -DBAUD_RATE=115200 -DLED_START_FLASHES=0"
        flags += " -nostartfiles -nostdlib -Wl,--relax,--section-start=.text=0x7e00"
        output_of("avr-gcc", *flags.split(), SOURCES / "optiboot/optiboot.c", "-o", "a", cwd=folder)
        output_of("avr-objcopy", "-j", ".text", "-O", "binary", "a", "b", cwd=folder)
        return 0x7E00, Path(folder, "b").read_bytes()


class Uno:
    def __init__(self, spec, kind):
        self.chip = chip = AvrChip(spec)
        chip.library.avr_flash.restype = ctypes.POINTER(ctypes.c_uint8 * FLASH)
        self.flash, (address, code) = chip.library.avr_flash().contents, bootloader(kind)
        self.flash[:] = (b"\xff" * address + code).ljust(FLASH, b"\xff")
        chip.library.avr_start_at(address)
        self.spoil = lambda data: data

    def _serve(self, pty, over):
        chip, now, waiting = self.chip, 0, b""
        pacer, baud = Pacer(1, Clock()), ctypes.c_int32.in_dll(chip.library, "host_baud")
        while not over.is_set():
            opened, data = pty.poll(max(0, pacer.lead(now)), listening=True)
            if opened:
                chip.reset()
            slow = termios.tcgetattr(pty._device)[4] == termios.B57600
            baud.value, waiting = (
                57_600 if slow else 115_200,
                chip.probe.put(waiting + self.spoil(data)),
            )
            if pty._clients and pacer.lead(now) <= 0:
                now += chip.run(USB_LATENCY) / TICKS_PER_S
                pty.send(bytes(chip.probe.from_chip[: chip.probe.from_chip_size]))
                chip.probe.from_chip_size = chip.probe.sample_count = chip.probe.light_size = 0
            elif not pty._clients:
                over.wait(0.005)

    @contextmanager
    def plugged_in(self):
        over = threading.Event()
        with closing(open_endpoint(tcp=False)) as pty:
            (thread := threading.Thread(target=self._serve, args=(pty, over))).start()
            try:
                yield pty.name
            finally:
                over.set()
                thread.join()
