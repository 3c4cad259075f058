"""Joins each panel's follower to its port, real or simulated."""

import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from math import inf
from typing import Protocol

from hanoi_exhibit.adapters.driver import Port
from hanoi_exhibit.adapters.serial_log import SerialLog
from hanoi_exhibit.adapters.serial_port import SerialPort
from hanoi_exhibit.adapters.wled import AdalightOutlet, DdpOutlet, Outlet, WledBridge, ddp_address
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.show.follower import Follower
from hanoi_exhibit.show.status import Status
from hanoi_exhibit.sim.board import VirtualBoard, drawing_board, simulate_panel
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.sim.wled_board import WledBoard

REOPEN_S = 1

Lead = Callable[[], tuple[Status, float]]
"""The controller's status, and the time on its clock."""


class ClosablePort(Port, Protocol):
    def close(self) -> None: ...


class Display:
    """A panel has a thread of its own, so that nothing it does can delay the robot.

    When every rig is simulated there is no wall clock to share, and it runs in lockstep instead.
    """

    def __init__(self, name: str, spec: PanelSpec, port_name: str | None) -> None:
        self.name, self.spec, self.port_name = name, spec, port_name
        self.follower = Follower(spec, name)
        self.board: VirtualBoard[PanelWorld] | WledBoard | None = None
        self.log: SerialLog | None = None
        self._closing = threading.Event()
        self._close: Callable[[], None] = lambda: None

    def simulate(self, faults: dict[str, float], seed: int | None) -> None:
        self.board = simulate_panel(self.spec, faults, seed)

    def in_lockstep(self, lead: Callable[[], Status]) -> Callable[[float], None]:
        """A function that runs the panel up to a given time."""
        port, received = self._open(inf), b""
        self._close = port.close

        def catch_up(until: float) -> None:
            nonlocal received
            while port.now() < until:
                received = self._turn(port, received, (lead(), port.now()), until)

        return catch_up

    def start(self, lead: Lead) -> None:
        thread = threading.Thread(target=self._keep_up, args=(lead,), daemon=True)
        thread.start()
        self._close = lambda: thread.join(REOPEN_S)

    def close(self) -> None:
        self._closing.set()
        self._close()

    def _keep_up(self, lead: Lead) -> None:
        while not self._closing.is_set():
            try:
                with closing(self._open(speed=1)) as port:
                    received = b""
                    while not self._closing.is_set():
                        received = self._turn(port, received, lead(), inf)
            except Exception as error:  # if this thread died, nobody would miss its panel
                if not isinstance(error, RigError):
                    error = RigError("port", f"Its port failed: {error!r}. Check the port's name.")
                self.follower.lose(error)
                self._closing.wait(REOPEN_S)

    def _turn(self, port: Port, received: bytes, lead: tuple[Status, float], until: float) -> bytes:
        if outgoing := self.follower.step(received, port.now(), *lead):
            port.write(outgoing)
        received = port.read(min(until, self.follower.deadline))
        if self.log:
            self.log.record(lead[1], ">", outgoing)
            self.log.record(lead[1], "<", received)
        return received

    def _open(self, speed: float) -> ClosablePort:
        if self.spec.kind == "wled":
            # The firmware maps the pixels; this board's LEDs only hold its bytes for sending on.
            drawing = drawing_board(self.spec)
            port = SimulatedPort(drawing, speed)
            return WledBridge(port, lambda: drawing.world.leds.state, self._outlet(port))
        if isinstance(self.board, VirtualBoard):
            return SimulatedPort(self.board, speed)
        assert self.port_name is not None
        return SerialPort(self.port_name)

    def _outlet(self, clock: Port) -> Outlet:
        if board := self.board:

            def write(data: bytes) -> None:
                board.read(clock.now())
                board.write(data)

            return AdalightOutlet(write, lambda: None)
        assert self.port_name is not None
        if address := ddp_address(self.port_name):
            return DdpOutlet(*address)
        try:
            serial = SerialPort(self.port_name)
        except RigError as error:
            raise RigError(
                error.code, f"{error} For a network address, write ddp://HOST."
            ) from None
        return AdalightOutlet(serial.write, serial.close)


class Lockstep:
    """A simulated port that takes others along: each is called with the time that has come."""

    def __init__(
        self, port: Port, others: Iterable[Callable[[float], None]], step: float = 1
    ) -> None:
        self._port, self._others, self._step = port, list(others), step

    def now(self) -> float:
        return self._port.now()

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def read(self, deadline: float) -> bytes:
        next_step = (self.now() // self._step + 1.001) * self._step
        data = self._port.read(min(deadline, next_step))
        for other in self._others:
            other(self.now())
        return data
