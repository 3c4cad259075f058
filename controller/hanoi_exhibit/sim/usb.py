"""A virtual board as a USB serial port, which can vanish and come back under another name."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _


class SimulatedUsb:
    """This class gives a simulated device the ways of a USB serial port."""

    FIRST_NAME = "simulated"

    def __init__(self, board: FaultInjector, speed: float, clock: Clock) -> None:
        self.line = SimulatedPort(board, speed, clock)
        self._board = board
        self._opened_after: int | None = None  # so many unplugs

    @property
    def is_open(self) -> bool:
        return self._opened_after is not None

    def now(self) -> float:
        return self.line.now()

    def scan(self) -> dict[str, object]:
        name = "simulated-too" if self._board.unplugs % 3 == 1 else self.FIRST_NAME
        return {} if self._board.unplugged else {name: "a simulated board"}

    def open(self, name: str) -> None:
        if name not in self.scan():
            raise RigError(
                "port",
                _("Cannot open {name}: there is no such port. Check the cable.").format(name=name),
            )
        self._board.port_opened()
        self._opened_after = self._board.unplugs

    def write(self, data: bytes) -> None:
        self._check()
        self.line.write(data)

    def read(self, deadline: float) -> bytes:
        data = self.line.read(deadline)
        if not self.is_open:
            return b""
        self._check()
        return data

    def close(self) -> None:
        self._opened_after = None

    def _check(self) -> None:
        if self._opened_after != self._board.unplugs:
            self.close()
            raise RigError("port-lost", _("The board's port has gone. Check its cable."))
