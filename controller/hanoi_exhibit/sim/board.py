"""A chip, its USB cable and the world that it moves, on a clock of their own."""

from collections import deque
from math import ceil
from typing import Protocol, TypeVar

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.sim.device import Device, JudgedWorld
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.probe import SERVOS, STEPPERS, TICKS_PER_S, Chip, Probe

USB_LATENCY = 2 * TICKS_PER_MS  # each way
BOOTLOADER = 1000 * TICKS_PER_MS
WIRE_FULL = 50 * TICKS_PER_MS  # how long to wait for room


class Surroundings(JudgedWorld, Protocol):
    """Surroundings are a world that is wired to a chip's pins."""

    def prepare(self, probe: Probe) -> int:
        """Set the inputs, and say for how many ticks they may stay so."""

    def collect(self, probe: Probe, began: float) -> None:
        """Take the outputs of the run that began then."""


W = TypeVar("W", bound=Surroundings)


class VirtualBoard(Device[W]):
    """A virtual board is a chip, with its USB cable on one side and a world on the other."""

    def __init__(
        self, chip: Chip, world: W, noise: LineNoise, resets_on_opening: bool = True
    ) -> None:
        super().__init__(world, noise)
        self.chip = chip
        self.resets_on_opening = resets_on_opening
        self._ticks = 0
        self._to_chip: deque[tuple[int, bytes]] = deque()
        self._to_host: deque[tuple[int, bytes]] = deque()
        self._restart()

    @property
    def now(self) -> float:
        return self._ticks / TICKS_PER_S

    @property
    def backlog(self) -> int:
        """Bytes written that are not yet on the wire."""
        return sum(len(data) for _, data in self._to_chip)

    def reset(self) -> None:
        """As opening an Uno's port does. The disks and the axes stay where they are."""
        self._restart()
        babble, probe = self.noise.at_boot()
        if babble:
            self._to_host.append((self._ticks + BOOTLOADER, babble))
            self._to_chip.append((self._ticks + BOOTLOADER, probe))

    def _restart(self) -> None:
        self.chip.reset()
        probe = self.chip.probe
        probe.now[STEPPERS:] = [0] * SERVOS
        probe.to_chip_next = probe.to_chip_size = probe.from_chip_size = 0
        probe.asleep_ticks = BOOTLOADER
        self._to_chip.clear()
        self._to_host.clear()

    def write(self, data: bytes) -> None:
        self._to_chip.append((self._ticks + USB_LATENCY, self.noise.spoil(data)))

    def read(self, until: float) -> bytes:
        """Let time pass until bytes reach the host, or `until` comes."""
        end = ceil(until * TICKS_PER_S)
        while True:
            if self._to_host and self._to_host[0][0] <= self._ticks:
                return self._to_host.popleft()[1]
            while self._to_chip and self._to_chip[0][0] <= self._ticks:
                if waiting := self.chip.probe.put(self._to_chip.popleft()[1]):
                    self._to_chip.appendleft((self._ticks + WIRE_FULL, waiting))
            if self._ticks >= end and self.now >= until:
                return b""
            stop = end
            if self._to_chip:
                stop = min(stop, self._to_chip[0][0])
            if self._to_host:
                stop = min(stop, self._to_host[0][0])
            self._run(max(1, stop - self._ticks))

    def _run(self, ticks: int) -> None:
        probe, began = self.chip.probe, self.now
        self._ticks += self.chip.run(min(ticks, self.world.prepare(probe)))
        self.world.collect(probe, began)
        sent = probe.take_lines()
        if sent and (line := self.noise.spoil_reply(sent)):
            self._to_host.append((self._ticks + USB_LATENCY, line))
