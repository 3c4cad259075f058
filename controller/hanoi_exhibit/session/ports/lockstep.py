"""One simulated clock for several rigs."""

from collections.abc import Callable, Iterable

from hanoi_exhibit.session.ports.port import Port


class Lockstep:
    """This simulated port takes others along. Each is called with the time, at least every step."""

    def __init__(
        self, port: Port, others: Iterable[Callable[[float], None]], step_s: float = 1
    ) -> None:
        self._port = port
        self._others = list(others)
        self._step_s = step_s

    def now(self) -> float:
        return self._port.now()

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def read(self, deadline: float) -> bytes:
        just_past_next_step = (self.now() // self._step_s + 1.001) * self._step_s
        data = self._port.read(min(deadline, just_past_next_step))
        for catch_up in self._others:
            catch_up(self.now())
        return data
