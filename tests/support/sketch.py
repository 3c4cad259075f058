"""A sketch, compiled as the Arduino IDE would, on an emulated board."""

from math import inf
from pathlib import Path

from hanoi_exhibit import Position
from hanoi_exhibit.protocol.stk500 import read_hex
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.sim.probe import BUTTON_BITS, Probe
from hanoi_exhibit.system.clock import Clock
from tests.support.avr import emulator
from tests.support.panels import finish
from tests.support.rigs import simulate_panel
from tests.support.tools import missing, need, output_of

HARDWARE = Path("/usr/share/arduino/hardware")
BOARDS = {"uno": "uno", "mega": "mega:cpu=atmega2560", "leonardo": "leonardo"}


def compiled(folder, board, build, libraries=()):
    """The program's bytes. A `build` folder that is used again saves compiling the Arduino core."""
    need("arduino-builder")
    if not HARDWARE.exists():
        missing("arduino-core-avr")
    build.mkdir(exist_ok=True)
    output_of(
        *("arduino-builder", "-compile", "-fqbn", f"arduino:avr:{BOARDS[board]}"),
        *("-hardware", HARDWARE, "-hardware", "/usr/share/arduino-builder", "-tools", "/usr/bin"),
        *(f"-libraries={path}" for path in libraries),
        # Debian's Arduino core needs this, and Debian's avr-gcc does not define it for C++.
        *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=9"),
        *("-build-path", build, folder / f"{folder.name}.ino"),
    )
    return read_hex((build / f"{folder.name}.ino.hex").read_bytes())


class SketchChip:
    """One at a time in a process: making another replaces it."""

    def __init__(self, board, program):
        self.library = emulator("sketch_chip.c")
        self.library.avr_make(board.encode())
        self.probe = Probe.in_dll(self.library, "probe")
        self.upload(program)

    def upload(self, program):
        self.library.avr_upload(program, len(program))

    def reset(self):
        self.library.avr_restart()

    def run(self, ticks):
        self.probe.ticks = ticks
        self.library.probe_run()
        return self.probe.ticks


class SketchPanel:
    """A panel with a sketch on its board, as a visitor and the Serial Monitor see it."""

    def __init__(self, spec, board, program):
        self.chip = SketchChip(board, program)
        self.board = simulate_panel(spec, chip=self.chip)
        self.printed = ""

    @property
    def position(self):
        stacks = self.board.world.verdict()["position"]
        return "/".join(",".join(map(str, stack)) for stack in stacks)

    def wait(self, seconds):
        until = self.board.now + seconds
        while data := self.board.read(until):
            self.printed += data.decode()

    def watch(self, seconds):
        """Each position that it shows in that time."""
        seen = ["//"]
        for _ in range(round(seconds / 0.1)):
            self.wait(0.1)
            if self.position != seen[-1]:
                seen.append(self.position)
        return seen[1:]

    def press(self, *buttons):
        for button in buttons:
            self.chip.probe.buttons = BUTTON_BITS[button]
            self.wait(0.08)
            self.chip.probe.buttons = 0
            self.wait(0.08)

    def solve_from_a_host(self, rig, disks):
        """As `hanoi run` does, on a port whose opening resets nothing. Returns the last status."""
        port = _OpenPort(self.board, inf, Clock())
        computer = Computer(serial_port=lambda bauds: port)
        rigs = RigSet([rig], ["emulated"])
        options = Options(Position.tower(disks, "A"))
        with Session(rigs, options, Records(), ProgramOperator(), computer=computer) as session:
            finish(session)
            return session.controller.status


class _OpenPort(SimulatedPort):
    is_open = False

    def scan(self):
        return {}

    def open(self, name):
        self.is_open = True

    def close(self):
        self.is_open = False
