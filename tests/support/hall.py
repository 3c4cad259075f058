"""A simulated robot that the program takes for a real one, and that outlives its crashes."""

from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hanoi_exhibit import Position
from hanoi_exhibit.motion import mechanism_for
from hanoi_exhibit.rig.files import load_rig
from hanoi_exhibit.session.operators import SimulatedOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Books
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.board import simulate_robot
from hanoi_exhibit.sim.faults import Mishaps
from hanoi_exhibit.sim.usb import SimulatedUsb
from tests.support.power_cut import forgetful_disk

_MECHANISMS = {}


class Crash(BaseException):
    """The computer has lost its power."""


def _planned_once(spec, disks):
    key = (spec.model_dump_json(), disks)
    return _MECHANISMS.get(key) or _MECHANISMS.setdefault(key, mechanism_for(spec, disks))


class Hall:
    def __init__(self, rig, start, disk, **simulation):
        self.rig, self.start, self.disk = rig, start, disk
        self.board = simulate_robot(load_rig(rig), start.stacks, **simulation)
        self.world, self.mishaps = self.board.world, Mishaps(self.board)
        self.crashes_now = lambda: False  # asked after each effect
        self.calls = []  # their codes
        self.opens = 0
        self.sent = b""  # the latest line
        self._durable = None

    @property
    def port_name(self):
        return next(iter(SimulatedUsb(self.mishaps).scan()), SimulatedUsb.FIRST_NAME)

    def session(self, **options):
        """With an operator at hand."""
        lineup = Lineup([self.rig], [self.port_name], self.start)
        lineup.robot.board = self.board  # for the operator to see and reach
        session = Session(lineup, Options(journal=True, state_dir=self.disk.folder, **options))
        operator = SimulatedOperator()

        def attend(lineup, call):
            self.calls.append(call.error.code)
            return operator(lineup, call)

        session.operator = attend
        return session

    def survives(self, run):
        """False if it crashed, in which case only what had been synced is left."""
        try:
            run()
        except Crash:
            self.disk.restore(self._durable)
            return False
        return True

    def wait(self, seconds):
        until = self.board.now + seconds
        while self.board.now < until:
            self.mishaps.read(until)

    def cut_the_boards_power(self):
        self.board.reset()
        self.board.chip.probe.kept[:] = [0x5A5A5A5A] * 4

    def after_effect(self):
        if self.crashes_now():
            self._durable = self.disk.durable()
            raise Crash


class _Port(SimulatedUsb):
    def __init__(self, hall):
        super().__init__(hall.mishaps)
        self._hall = hall

    def open(self, name):
        super().open(name)
        self._hall.opens += 1
        self._hall.after_effect()

    def write(self, data):
        super().write(data)
        self._hall.sent = data
        self._hall.after_effect()

    def read(self, deadline):
        data = super().read(deadline)
        self._hall.after_effect()
        return data


@contextmanager
def in_a_hall(rig, start=3, **simulation):
    start = Position.tower(start, "A") if isinstance(start, int) else start
    save = Books.save

    def save_then_perhaps_crash(books, entry):
        outcome = save(books, entry)
        hall.after_effect()
        return outcome

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        hall = Hall(rig, start, stack.enter_context(forgetful_disk(folder)), **simulation)
        for name, stand_in in {
            "session.opening.SerialPort": lambda baud: _Port(hall),
            "session.records.Books.save": save_then_perhaps_crash,
            "session.rigs.mechanism_for": _planned_once,
            "session.session.stay_awake": lambda: nullcontext(True),
        }.items():
            stack.enter_context(patch(f"hanoi_exhibit.{name}", stand_in))
        yield hall
