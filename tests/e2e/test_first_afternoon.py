"""The steps of docs/setup.md, typed at a terminal, against an emulated Uno on a crooked gantry."""

import os
import subprocess
import time
from contextlib import closing, contextmanager
from select import select

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.server import open_endpoint, serve
from tests.support.avr import AvrChip
from tests.support.commands import HANOI, hanoi
from tests.support.rigs import flawless, rig, simulate_robot
from tests.support.terminal import DOWN, LEFT, RIGHT, UP

BUILT = rig("gantry", x={"reversed": True}, pegs=[-3, 97, 178])


class Desk:
    """A terminal, and the rig beside it, which runs while anyone waits."""

    def __init__(self, port):
        self.board = simulate_robot(BUILT, [[], [], []], chip=AvrChip(BUILT))
        self.world, self._running = (
            self.board.world,
            serve(FaultInjector(self.board), port, speed=3),
        )
        self.world.tracer, self._port, self.screen = self._see, port.name, ""

    def _see(self, tool, gap):
        self.tool, self.gap = tool, gap

    @contextmanager
    def running(self, *command):
        self._keys, device = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
        with subprocess.Popen([*HANOI, *command, "--port", self._port], **streams) as child:
            try:
                yield
                self._wait(lambda: child.poll() is not None)
                assert child.returncode == 0, self.screen
            finally:
                child.kill()
                os.close(device)
                os.close(self._keys)

    def _wait(self, until):
        deadline = time.monotonic() + 60
        while not until():
            assert time.monotonic() < deadline, self.screen
            next(self._running)
            while select([self._keys], [], [], 0)[0]:
                self.screen += os.read(self._keys, 10_000).decode(errors="replace")

    def sees(self, *texts):
        for text in texts:
            self._wait(lambda text=text: text in self.screen)
            self.screen = self.screen.partition(text)[2]
        return self

    def types(self, keys="\n"):
        os.write(self._keys, keys.encode())

    def jogs(self, error, more, less):
        while abs(error()) > 0.55:
            self.types(more if error() > 0 else less)
            self.sees("Steps:")
            settled = self.board.now + 0.1
            self._wait(lambda settled=settled: self.board.now > settled)


def find_an_axis(desk, name, switch_end):
    before = getattr(desk.sees("Watch it", "Enter:").tool, name)
    desk.types()
    desk.sees("Which?").types("1\n" if getattr(desk.tool, name) > before else "2\n")
    before = getattr(desk.sees("ruler", "Enter:").tool, name)
    desk.types()
    desk.sees("In mm:").types(f"{abs(getattr(desk.tool, name) - before):.1f} mm\n")
    for words, held in (("pencil", name), ("Let the switch go", None)):
        desk.sees(words, "Enter:").world.glitching = held
        desk.types()
    desk.sees("Which?").types(f"{switch_end}\n")


def calibrate(desk):
    desk.sees("Enter:").types()
    desk.sees("stop switch", "Which?").types("non\n")
    desk.sees("The jaws will move", "Enter:").types()
    for gap in (BUILT.gripper.shut_gap, BUILT.gripper.open_gap):
        desk.sees("Steps:").jogs(lambda gap=gap: gap - desk.gap, LEFT, RIGHT)
        desk.types()
    desk.sees("By hand", "Enter:").world.mechanics.slip(45 - desk.tool.x, 50 - desk.tool.z)
    desk.types()
    find_an_axis(desk, "z", 1)
    find_an_axis(desk, "x", 2)
    desk.sees("Enter:").types()
    tip = BUILT.puzzle.peg_height - BUILT.puzzle.plate_thickness - BUILT.gripper.finger_lift
    for name, x in zip("ABC", BUILT.pegs, strict=True):
        desk.sees(f"peg {name}", "Steps:").jogs(lambda x=x: x - desk.tool.x, RIGHT, LEFT)
        desk.jogs(lambda: tip - desk.tool.z, UP, DOWN)
        desk.types()
    desk.sees("slowly down", "Enter:").types()
    desk.sees("Which?").types("y\n")
    desk.sees("x.reversed = true", "Saved in")


@pytest.mark.needs_tool
def test_init_doctor_calibrate_and_run(tmp_path):
    file = str(tmp_path / "mine.toml")
    assert hanoi("init --rig gantry", file).status == 0
    AvrChip(BUILT)  # skips where there is no emulator
    with closing(open_endpoint(tcp=False)) as port:
        desk = Desk(port)
        with desk.running("doctor", "--rig", file):
            desk.sees("hanoi-stepper")
        with desk.running("calibrate", "--rig", file):
            calibrate(desk)
        desk.world.restack([[2, 1], [], []])
        with desk.running("run", "--rig", file, "--disks", "2"):
            desk.sees("Start [y/N]").types("y\n")
    assert desk.world.verdict() == flawless(Position.tower(2, "C"))
