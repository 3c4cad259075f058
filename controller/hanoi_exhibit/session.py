"""One rig from opening its port to parking it. The command line and the Python API both use it."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any, Self, TextIO

from hanoi_exhibit.adapters import terminal
from hanoi_exhibit.adapters.driver import Port, drive
from hanoi_exhibit.adapters.output_file import OutputFile
from hanoi_exhibit.adapters.serial_log import SerialLog
from hanoi_exhibit.adapters.serial_port import SerialPort
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.motion import mechanism_for
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.rig.files import load_rig
from hanoi_exhibit.show.controller import Controller, MoveRequest
from hanoi_exhibit.sim.board import VirtualBoard, simulate
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.sim.trace import csv_tracer

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Options:
    port: str | None = None
    confirmed: bool = False
    log_serial: FilePath | None = None
    view: TextIO | None = None
    total_moves: int | None = None
    # Only for a simulated rig:
    speed: float = inf
    faults: dict[str, float] = field(default_factory=dict)
    seed: int | None = None
    trace: FilePath | None = None


class Session:
    """Making one checks the rig and touches nothing. Entering it connects and homes."""

    def __init__(self, rig: FilePath, start: Position, options: Options) -> None:
        self._name, self._options = os.fspath(rig), options
        self._spec = load_rig(rig)
        self._mechanism = mechanism_for(self._spec, start.disks)
        self.controller = Controller(self._mechanism, start, self._name)
        self.port_name = self._spec.port if options.port is None else options.port
        if self.port_name == "":
            raise InputError("The port's name is empty. Name one, or leave it out to simulate.")
        self.board: VirtualBoard | None = None
        self._port: Port | None = None
        self._log: SerialLog | None = None
        self._report: Callable[[Move], None] | None = None
        self._cleanup = ExitStack()

    @property
    def simulated(self) -> bool:
        return self.port_name is None

    @property
    def seconds(self) -> float:
        """On the rig's clock, since the port was opened."""
        return self._port.now() if self._port else 0

    def __enter__(self) -> Self:
        options = self._options
        with ExitStack() as self._cleanup:
            if options.log_serial:
                self._log = SerialLog(self._writer(options.log_serial, line_by_line=True))
            self._port = self._open_port()
            self.controller.greet()
            self._drive(presses_to_stop=0)
            # After the reset that opening caused: only now is an arm limp enough to park by hand.
            if not self.simulated and not options.confirmed:
                terminal.confirm(self.controller.status.position, self._mechanism.confirmation)
            if options.view:
                view = terminal.watch(self._scene(), options.total_moves, options.view)
                self._report = self._cleanup.enter_context(view)
            self._cleanup.push(self._park)
            self.controller.home()
            self._drive()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._cleanup.__exit__(*exception)

    def move(self, source: int | str, target: int | str) -> Move:
        move = self.controller.request(MoveRequest(source, target))
        if self._log:
            self._log.note(f"move {self.controller.status.moves + 1}: {move}")
        self._drive()
        if self._report:
            self._report(move)
        return move

    def _drive(self, presses_to_stop: int = 2) -> None:
        assert self._port is not None
        drive(self.controller, self._port, self._log, presses_to_stop)

    def _park(self, _kind: object, unwinding: BaseException | None, _traceback: object) -> None:
        if self.controller.fault or self.controller.busy:
            return
        # A failure to park must not hide the error that ended the run.
        with suppress(RigError) if unwinding else ExitStack():
            self.controller.park()
            self._drive(presses_to_stop=1 if isinstance(unwinding, KeyboardInterrupt) else 2)

    def _open_port(self) -> Port:
        if self.port_name is not None:
            return self._cleanup.enter_context(closing(SerialPort(self.port_name)))
        options, stacks = self._options, self.controller.status.position.stacks
        self.board = simulate(self._spec, stacks, options.faults, options.seed)
        if options.trace:
            self.board.world.tracer = csv_tracer(self._writer(options.trace))
        return SimulatedPort(self.board, options.speed)

    def _writer(self, path: FilePath, line_by_line: bool = False) -> Callable[[str], None]:
        file = OutputFile(path, line_by_line=line_by_line)
        return self._cleanup.enter_context(closing(file)).write

    def _scene(self) -> terminal.Scene:
        where = "simulated" if self.simulated else f"on {self.port_name}"
        return terminal.Scene(
            title=f"Tower of Hanoi: {self._name}, {where}",
            mechanism=self._mechanism,
            status=lambda: self.controller.status,
            now=lambda: self.seconds,
            speed=self._options.speed if self.simulated else 1,
        )
