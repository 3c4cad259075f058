"""Runs each panel's follower on its port, real or simulated."""

import threading
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass
from math import inf

from hanoi_exhibit.control.follower import Follower
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import STRANGER
from hanoi_exhibit.session.computer import THIS_COMPUTER, Computer
from hanoi_exhibit.session.connection import Connection
from hanoi_exhibit.session.ports.auto_port import name_finder
from hanoi_exhibit.session.ports.panel_lines import PanelLine
from hanoi_exhibit.session.ports.port_finder import PortFinder, PortMemory
from hanoi_exhibit.session.ports.serial_log import SerialLog
from hanoi_exhibit.session.rigs import ChosenPanel
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.port import NoBoard
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.language import _

REOPEN_S = 1


@dataclass(frozen=True)
class PanelSetup:
    """This is all that it takes to run one panel."""

    rig: ChosenPanel
    game_status: Callable[[], Status]
    simulation: FaultInjector | None = None
    taken_ports: Collection[str] = ()
    write_log: Callable[[str], object] | None = None
    log_label: str = ""
    # A robot may have lost its port too, and trying that one in mid-move would reset it.
    wait_after_loss_s: float = REOPEN_S
    computer: Computer = THIS_COMPUTER

    def line(self, speed: float) -> PanelLine:
        destination = self.simulation or self.rig.port_name
        assert destination is not None
        return self.rig.kind.line(self.rig.spec, destination, speed, self.computer)


class RunningPanel:
    """A running panel is a follower, and the means by which it keeps up with the game."""

    def __init__(self, setup: PanelSetup, game_clock: Callable[[], float]) -> None:
        self.rig = setup.rig
        self.follower = Follower(self.rig.spec, self.rig.name, setup.game_status, game_clock)
        self._setup = setup
        self._log = None
        if setup.write_log:
            self._log = SerialLog(setup.write_log, game_clock, setup.log_label)

    def start(self) -> None:
        """Nothing touches its port before this."""

    def close(self) -> None:
        raise NotImplementedError


class ThreadedPanel(RunningPanel):
    """This panel has a thread of its own, so that nothing it does can delay the robot."""

    def __init__(self, setup: PanelSetup, game_clock: Callable[[], float]) -> None:
        super().__init__(setup, game_clock)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(REOPEN_S)

    def _keep_up(self) -> None:
        while not self._closing.is_set():
            try:
                self._use_a_new_line()
            except Exception as error:  # if this thread died, nobody would miss its panel
                if not isinstance(error, RigError):
                    advice = _("Its port failed: {error!r}. Check the port's name.")
                    error = RigError("port", advice.format(error=error))
                self.follower.lose(error)
                self._closing.wait(REOPEN_S)

    def _use_a_new_line(self) -> None:
        with closing(self._setup.line(speed=1)) as line:
            link = _Link(self._setup, line, self.follower, self._log)
            while not self._closing.is_set():
                link.turn(until=inf)


class LockstepPanel(RunningPanel):
    """This panel runs on the session's thread, when all is simulated and no wall clock is shared.

    If it leads the game, `game_time` is the game's clock, which its host's freeze takes along.
    """

    def __init__(self, setup: PanelSetup, game_time: NoBoard | None) -> None:
        self._line = setup.line(speed=inf)
        super().__init__(setup, self._line.port.now)
        self._link = _Link(setup, self._line, self.follower, self._log)
        self._game_time = game_time

    def catch_up(self, until: float) -> None:
        port = self._line.port
        while port.now() < until:
            self._link.turn(until)
        if self._game_time and port.now() > until + REOPEN_S:
            self._game_time.now = port.now()

    def close(self) -> None:
        self._line.close()


class _Link:
    """A link is a panel's connection, which opens its port again whenever it has to."""

    def __init__(
        self, setup: PanelSetup, line: PanelLine, follower: Follower, log: SerialLog | None
    ) -> None:
        rig = setup.rig
        name = rig.port_name or SimulatedUsb.FIRST_NAME
        find_name = name_finder(name, rig.spec, setup.taken_ports)
        memory = PortMemory() if rig.simulated else rig.port_memory
        self._finder = PortFinder(line.outlet, find_name, memory)
        self._connection = Connection(follower, line.port, log)
        self._line = line
        self._follower = follower
        self._wait_after_loss_s = setup.wait_after_loss_s
        self._open_at = -inf
        self._fault_last_seen: RigError | None = None

    def turn(self, until: float) -> None:
        port = self._line.port
        was_open = self._line.outlet.is_open
        try:
            if not was_open and port.now() < self._open_at:
                port.read(min(until, self._open_at))
                return
            if not was_open or self._met_a_stranger():
                self._open(stranger=was_open)
            self._connection.turn(until)
        except RigError as error:
            self._follower.lose(error)
            self._open_at = port.now() + (self._wait_after_loss_s if was_open else REOPEN_S)

    def _met_a_stranger(self) -> bool:
        """Whether the port that was tried after a loss has just proved to be another board's."""
        fault = self._follower.fault
        is_new = fault is not self._fault_last_seen
        self._fault_last_seen = fault
        return is_new and self._finder.memory.was_lost and bool(fault and fault.code in STRANGER)

    def _open(self, stranger: bool) -> None:
        try:
            self._finder.open(stranger)
        except RigError as error:
            raise self._line.explain(error) from None
