"""A simulated robot that the program takes for a real one, and that outlives its crashes."""

from contextlib import contextmanager, nullcontext
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_exhibit import Position
from hanoi_exhibit.control.requests import Topic
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.journal import Journal
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.session.operators import SimulatedOperator, TerminalOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import open_records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.clock import Clock
from tests.support.power_cut import forgetful_disk
from tests.support.rigs import mechanism_for, simulate_robot

_MECHANISMS = {}


class Crash(BaseException):
    """The computer has lost its power."""


def _planned_once(spec, disks):
    key = (spec.model_dump_json(), disks)
    if key not in _MECHANISMS:
        _MECHANISMS[key] = mechanism_for(spec, disks)
    return _MECHANISMS[key]


class Hall:
    """A hall has a robot, a disk that forgets what was not synced, and a computer to use them."""

    def __init__(self, rig, start, disk, **simulation):
        self.rig = rig
        self.start = start
        self.disk = disk
        self.board = simulate_robot(load_rig(rig), start.stacks, **simulation)
        self.world = self.board.world
        self.injector = FaultInjector(self.board)
        self.computer = Computer(
            serial_port=lambda baud: _Port(self),
            journal=lambda path: _Journal(path, self),
            stay_awake=lambda: nullcontext(True),
        )
        self.crashes_now = lambda: False  # asked after each effect
        self.calls = []  # their codes
        self.opens = 0
        self.sent = b""  # the latest line
        self._durable = None

    def computer_with(self, clock):
        """The hall's computer, on which the robot keeps pace with that clock."""
        return replace(self.computer, clock=clock, serial_port=lambda baud: _Port(self, 1, clock))

    @property
    def port_name(self):
        return next(iter(_Port(self).scan()), SimulatedUsb.FIRST_NAME)

    @contextmanager
    def session(self, operator=None, **options):
        """By default, with an operator at hand."""
        rigs = RigSet([self.rig], [self.port_name])
        rigs.robot.kind = replace(rigs.robot.kind, mechanism=_planned_once)
        operator = operator or _Attendant(self)
        with (
            open_records(rigs.lead, self.disk.folder, self.computer) as records,
            Session(
                rigs, Options(self.start, **options), records, operator, computer=self.computer
            ) as session,
        ):
            yield session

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
            self.injector.read(until)

    def cut_the_boards_power(self):
        self.board.reset()
        if isinstance(self.board, VirtualBoard):
            self.board.chip.probe.kept[:] = [0x5A5A5A5A] * 4

    def after_effect(self):
        if self.crashes_now():
            self._durable = self.disk.durable()
            raise Crash


class _Attendant(TerminalOperator):
    """This operator can see and reach the hall's robot when it calls for help."""

    def __init__(self, hall):
        self._hall = hall
        self._helper = SimulatedOperator()

    def ask(self, question, session):
        if question.topic is not Topic.FAULT:
            return super().ask(question, session)
        self._hall.calls.append(question.error.code)
        return self._helper.help(question, session.controller.state, self._hall.world)


class _Journal(Journal):
    def __init__(self, path, hall):
        super().__init__(path)
        self._hall = hall

    def save(self, entry):
        outcome = super().save(entry)
        self._hall.after_effect()
        return outcome


class _Port(SimulatedUsb):
    def __init__(self, hall, speed=inf, clock=None):
        super().__init__(hall.injector, speed, clock or Clock())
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
    with TemporaryDirectory() as folder, forgetful_disk(Path(folder)) as disk:
        yield Hall(rig, start, disk, **simulation)
