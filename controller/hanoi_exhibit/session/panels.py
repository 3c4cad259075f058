"""Joins each panel's follower to its port, real or simulated."""

import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from math import inf

from hanoi_exhibit.control.follower import Follower
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import STRANGER
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.session.loop import Port
from hanoi_exhibit.session.ports.auto_port import port_for
from hanoi_exhibit.session.ports.port_finder import Openable, PortFinder
from hanoi_exhibit.session.ports.serial_log import SerialLog
from hanoi_exhibit.session.ports.serial_port import SerialPort
from hanoi_exhibit.session.ports.wled import DdpOutlet, WledBridge, ddp_address, send_adalight
from hanoi_exhibit.sim.board import VirtualBoard, drawing_board, simulate_panel
from hanoi_exhibit.sim.faults import Mishaps
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.port import Clock, SimulatedPort
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.sim.wled_board import WledBoard

REOPEN_S = 1

Lead = Callable[[], tuple[Status, float]]
"""The controller's status, and the time on its clock."""


class Display:
    """A panel has a thread of its own, so that nothing it does can delay the robot.

    When every rig is simulated there is no wall clock to share, and it runs in lockstep instead.
    """

    def __init__(self, name: str, spec: PanelSpec, port_name: str | None) -> None:
        self.name, self.spec, self.port_name = name, spec, port_name
        self.follower = Follower(spec, name)
        self.board: VirtualBoard[PanelWorld] | WledBoard | None = None
        self.mishaps: Mishaps | None = None
        self.taken: list[str] = []  # the other rigs' ports
        self.log: SerialLog | None = None
        # A robot may have lost its port too, and trying that one in mid-move would reset it.
        self.settle_s: float = REOPEN_S
        self._closing = threading.Event()
        self._close: Callable[[], None] = lambda: None

    def simulate(self, faults: dict[str, float], seed: int | None) -> None:
        self.board = simulate_panel(self.spec, faults, seed)
        self.board.world.pegs, self.mishaps = self.follower.pegs, Mishaps(self.board)

    def in_lockstep(
        self, lead: Callable[[], Status], clock: Clock | None
    ) -> Callable[[float], None]:
        """A function that runs the panel up to a given time. A freeze takes `clock` along."""
        link = _Link(self, inf)
        self._close = link.close

        def catch_up(until: float) -> None:
            while link.port.now() < until:
                link.turn((lead(), link.port.now()), until)
            if clock and link.port.now() > until + REOPEN_S:
                clock.now = link.port.now()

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
                with closing(_Link(self, speed=1)) as link:
                    while not self._closing.is_set():
                        link.turn(lead(), inf)
            except Exception as error:  # if this thread died, nobody would miss its panel
                if not isinstance(error, RigError):
                    error = RigError("port", f"Its port failed: {error!r}. Check the port's name.")
                self.follower.lose(error)
                self._closing.wait(REOPEN_S)


class _Link:
    """A panel's port, which it opens again whenever it has to."""

    def __init__(self, display: Display, speed: float) -> None:
        self._display, self._received, self._open_at = display, b"", -inf
        self._judged: RigError | None = None
        self._line: Openable
        self.port: Port
        name, board = display.port_name or "", display.mishaps
        if display.spec.kind != "wled":
            usb = SimulatedUsb(board, speed) if board else SerialPort()
            self._line = self.port = usb
        else:
            # The firmware maps the pixels; this board's LEDs only hold its bytes for sending on.
            drawing = drawing_board(display.spec)
            bridge = partial(
                WledBridge, SimulatedPort(drawing, speed), lambda: drawing.world.leds.state
            )
            if board:
                self._line = wled = SimulatedUsb(board)
                send = partial(send_adalight, wled.write)
                self.port = bridge(wled, send, lambda seconds: wled.read(wled.now() + seconds))
            elif ddp_address(name):
                self._line = ddp = DdpOutlet()
                self.port = bridge(ddp, ddp.send)
            else:
                self._line = serial = SerialPort()
                self.port = bridge(serial, partial(send_adalight, serial.write))
        self._finder = PortFinder(
            self._line, port_for(name or SimulatedUsb.FIRST_NAME, display.spec.kind, display.taken)
        )

    def turn(self, lead: tuple[Status, float], until: float) -> None:
        display, port, follower = self._display, self.port, self._display.follower
        was_open = self._line.is_open
        try:
            if not was_open and port.now() < self._open_at:
                port.read(min(until, self._open_at))
                return
            if not was_open or self._met_a_stranger():
                self._open(stranger=was_open)
            if outgoing := follower.step(self._received, port.now(), *lead):
                port.write(outgoing)
            self._received = port.read(min(until, follower.deadline))
        except RigError as error:
            follower.lose(error)
            self._received = b""
            self._open_at = port.now() + (display.settle_s if was_open else REOPEN_S)
            return
        if display.log:
            display.log.record(lead[1], ">", outgoing)
            display.log.record(lead[1], "<", self._received)

    def close(self) -> None:
        if isinstance(self.port, WledBridge):
            if board := self._display.board:
                board.noise.rates.clear()  # with no acknowledgement, nothing could mend this frame
            self.port.flush()
        self._line.close()

    def _met_a_stranger(self) -> bool:
        fault, before = self._display.follower.fault, self._judged
        self._judged = fault
        return bool(self._finder.lost and fault and fault is not before and fault.code in STRANGER)

    def _open(self, stranger: bool) -> None:
        try:
            self._finder.open(stranger)
        except RigError as error:
            if self._display.spec.kind != "wled" or isinstance(self._line, DdpOutlet):
                raise
            advice = f"{error} For a network address, write ddp://HOST."
            raise RigError(error.code, advice) from None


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
