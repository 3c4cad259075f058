"""Rigs, and whole games on them."""

from contextlib import nullcontext
from math import inf

import tomlkit
from hypothesis import strategies as st

from hanoi_exhibit import Position, solve
from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.pause import StopAndPause
from hanoi_exhibit.control.robot import RobotController
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.start import Beginning, Proof
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.connection import Connection
from hanoi_exhibit.session.kinds import KINDS, load_rig
from hanoi_exhibit.session.loop import Loop
from hanoi_exhibit.session.ports.port_finder import PortFinder, PortMemory
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.clock import Clock

ROBOTS = {"gantry": 8, "arm": 5, "mearm": 5}  # ours to build, with the most disks of each
SO101 = {"so101": 5}
MACHINES = {"grbl": 8, "marlin": 8}
PANELS = {"ws2812-32x8": 8, "ws2812-16x16": 8, "ws2812-towers": 8, "max7219-32x8": 5, "wled": 8}


def rig(name, **changes):
    """A preset, where `x={"max": 100}` changes one value of a table."""
    spec = load_rig(name)
    values = spec.model_dump()
    for key, change in changes.items():
        values[key] = (values[key] or {}) | change if isinstance(change, dict) else change
    return type(spec).model_validate(values)


def mechanism_for(spec, disks):
    return KINDS[spec.kind].mechanism(spec, disks)


def dialect_for(spec, disks, rig_name="mine.toml"):
    return KINDS[spec.kind].dialect(mechanism_for(spec, disks), rig_name)


def simulate_robot(spec, stacks, faults=None, **conditions):
    return KINDS[spec.kind].simulation(spec, stacks, Conditions(faults or {}, **conditions))


def simulate_panel(spec, **conditions):
    return KINDS[spec.kind].simulation(spec, [[], [], []], Conditions(**conditions))


def port_to(board):
    """One that runs flat out."""
    return SimulatedPort(board, inf, Clock())


def robot_controller(dialect, start):
    """And the beginning to connect it with."""
    entry = Entry(dialect.mechanism.firmware, start)
    controller = RobotController(RunState(start, entry), dialect, Rule.CLASSIC)
    return controller, Beginning(start, None, entry, Proof.CALLER)


def simulation_of(session, number=None):
    """The device of the rig that sets the pace, or of the panel with that number."""
    rig = session.rigs.lead if number is None else session.rigs.panels[number]
    return session.open_rigs.simulations[rig].board


def saved(folder, spec):
    """The path of a rig file for `spec`."""
    path = folder / f"rig{len(list(folder.iterdir()))}.toml"
    path.write_text(tomlkit.dumps(spec.model_dump(exclude_none=True)))
    return path


def position_from(pegs, count=3):
    """Given the index of each disk's peg, smallest disk first."""
    largest_first = range(len(pegs), 0, -1)
    return Position(
        tuple(tuple(d for d in largest_first if pegs[d - 1] == p) for p in range(count))
    )


def positions(disks, count=3):
    pegs = st.lists(st.integers(0, count - 1), min_size=disks, max_size=disks)
    return pegs.map(lambda each: position_from(each, count))


class Game:
    """The real controller, homed, on a virtual board. `built` is what the world truly is.

    A call for a person is raised. It reads the keys in `typed`, and its journal is `save`.
    """

    def __init__(self, spec, start=3, *, built=None, board=None, **simulation):
        start = Position.tower(start, "A") if isinstance(start, int) else start
        self.board = board or simulate_robot(built or spec, start.stacks, **simulation)
        self.world = self.board.world
        self._injector = FaultInjector(self.board)
        self.port = SimulatedUsb(self._injector, inf, Clock())
        self.news = []
        self.controller, self._beginning = robot_controller(dialect_for(spec, start.disks), start)
        self.mechanism = self.controller.mechanism
        self.typed = []
        self.save = lambda entry: None
        self._loop = Loop(
            self.controller,
            Connection(self.controller, self.port),
            StopAndPause(),
            reopen=PortFinder(self.port, lambda: SimulatedUsb.FIRST_NAME, PortMemory()).open,
            save=lambda entry: self.save(entry),
            tell=self.news.append,
            keyboard=lambda: nullcontext(self._read_keys),
            between_effects=lambda: None,
        )
        self.connect()
        self.do(self.controller.home)

    @property
    def detected(self):
        return self.controller.state.detected

    def do(self, job, *arguments):
        self._loop.run(lambda: job(*arguments))
        if question := self.controller.question:
            raise question.error

    def connect(self):
        self.do(self.controller.connect, self._beginning)

    def stop(self):
        self._loop.stop_and_pause.stop()

    def unplug(self):
        self._injector.inject("unplug")

    def _read_keys(self):
        keys = list(self.typed)
        self.typed.clear()
        return keys

    def at(self, seconds_from_now, action):
        moment = self.port.now() + seconds_from_now
        self.when(lambda: self.port.now() >= moment, action)

    def when(self, condition, action):
        """Act once, while the controller is running. It hears any bytes that `action` returns."""
        read, actions = self.port.read, [action]

        def act_or_read(deadline):
            if actions and condition():
                heard = actions.pop()()
                return heard if isinstance(heard, bytes) else b""
            return read(min(deadline, self.port.now() + 0.01) if actions else deadline)

        self.port.read = act_or_read

    def wait(self, seconds):
        """With the host doing nothing. Returns what the board said."""
        heard, until = b"", self.port.now() + seconds
        while self.port.now() < until:
            heard += self.port.read(until)
        return heard

    def move(self, source, target):
        self.do(self.controller.move, source, target)

    def solve(self, goal="C"):
        for move in solve(start=self.controller.status.position, goal=goal):
            self.move(move.source, move.target)
        self.do(self.controller.park)
        return self

    def record(self, through_homing=False):
        """A list that gains (x, y, z, jaw gap) every 5 ms, up to any homing, which stops dead."""
        samples = []

        def trace(tool, gap):
            if self.controller.status.command.startswith("HOME") and not through_homing:
                self.world.tracer = None
            else:
                samples.append((*tool[:3], gap))

        self.world.tracer = trace
        return samples


def flawless(position):
    """The world's verdict on a game that reached `position` with nothing hit or dropped."""
    return {"position": [list(stack) for stack in position.stacks], "collisions": 0, "drops": 0}
