"""What the simulated grbl and Marlin share: three motors, a look-ahead planner, and a serial line.

They are models of the documented behaviour, and not the firmware itself.
"""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import dist, inf, sqrt

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Y
from hanoi_exhibit.sim.probe import JAWS, SAMPLE_MS, Probe

SAMPLE_TICKS = SAMPLE_MS * TICKS_PER_MS
BLOCKS = 15
JUNCTION_DEVIATION = 0.01
LINE = re.compile(rb"([^\r\n]*)[\r\n]")  # CR and LF each end one

Point = list[float]
Program = Iterator[None]
"""It yields to let 5 ms pass."""


@dataclass
class _Block:
    end: Point
    way: Point
    left: float
    speed: float
    acceleration: float
    entry: float  # the most that the corner before it allows
    exit: float = 0.0  # the most from which the blocks after it can still stop


class Motors:
    def __init__(self, at: Point) -> None:
        self.at, self.speed, self.braking = at, 0.0, False
        self.blocks: deque[_Block] = deque()

    def add(self, end: Point, feed: float, speeds: Point, accelerations: Point) -> None:
        last = self.blocks[-1] if self.blocks else None
        start = last.end if last else self.at
        if (length := dist(start, end)) < 1e-6:
            return
        way = [(b - a) / length for a, b in zip(start, end, strict=True)]
        speed, entry = min(feed, _limit(speeds, way)), 0.0
        if last:
            turn = [b - a for a, b in zip(last.way, way, strict=True)]
            size = dist(turn, [0, 0, 0])
            sine = sqrt(max(0, 1 - size**2 / 4))
            entry = min(speed, last.speed)
            if sine < 0.999999:
                sideways = _limit(accelerations, [part / size for part in turn])
                entry = min(entry, sqrt(sideways * JUNCTION_DEVIATION * sine / (1 - sine)))
        self.blocks.append(_Block(end, way, length, speed, _limit(accelerations, way), entry))
        for later, block in pairwise(reversed(self.blocks)):
            block.exit = min(later.entry, sqrt(later.exit**2 + 2 * later.acceleration * later.left))

    def halt(self) -> None:
        self.blocks.clear()
        self.speed, self.braking = 0, False

    def advance(self) -> None:
        seconds = SAMPLE_S
        while self.blocks and seconds > 1e-9:
            block = self.blocks[0]
            push = block.acceleration * seconds
            # The fastest that it can go by the end of this step, and still brake in time.
            room = block.exit**2 + 2 * block.acceleration * block.left - self.speed * push
            wanted = (
                0 if self.braking else min(block.speed, sqrt(max(0, room) + push**2 / 4) - push / 2)
            )
            speed = max(self.speed - push, min(self.speed + push, wanted), 0)
            step = (self.speed + speed) / 2 * seconds
            if step < block.left - 1e-4 and (step or self.braking):
                block.left, self.speed = block.left - step, speed
                self.at = [
                    end - part * block.left for end, part in zip(block.end, block.way, strict=True)
                ]
                return
            seconds *= max(0, 1 - block.left / step) if step else 0
            self.at, self.speed = list(self.blocks.popleft().end), min(speed, block.exit)


def _limit(limits: Point, way: Point) -> float:
    return min((most / abs(part) if part else inf) for most, part in zip(limits, way, strict=True))


class MachineChip(ABC):
    """`motors` are where they truly are. The firmware calls `zero` zero."""

    def __init__(self, spec: MachineSpec, defaults: dict[str, float]) -> None:
        self.spec, self.probe = spec, Probe()
        self.settings = defaults | spec.simulation.settings
        origin = spec.origin
        self.motors = Motors(
            [origin.x + (spec.pegs[0] + spec.pegs[1]) / 2, origin.y, origin.z + 95]
        )
        self.received: deque[str] = deque(maxlen=1_000)  # lines that it has carried out
        self._clock = 0
        self.reset()

    def reset(self) -> None:
        self.motors.halt()
        self.zero, self.jaws = list(self.motors.at), 0
        self._said: deque[str] = deque()
        self._program = self._main()

    def run(self, ticks: int) -> int:
        probe, ran = self.probe, 0
        while ran < ticks and not self._said:
            step = min(ticks - ran, SAMPLE_TICKS - self._clock)
            ran, self._clock = ran + step, (self._clock + step) % SAMPLE_TICKS
            if not self._clock:
                self._sample()
        if self._said:
            line = f"{self._said.popleft()}\n".encode("latin-1")[-1000:]
            probe.from_chip[: len(line)], probe.from_chip_size = line, len(line)
        return ran

    def say(self, *lines: str) -> None:
        self._said.extend(lines)

    def work_the_jaws(self, line: str) -> None:
        """The gripper is wired to whichever outputs its rig file names."""
        gripper, command = self.spec.gripper, line.replace(" ", "")
        for commands, pulse in ((gripper.open, gripper.open_us), (gripper.shut, gripper.shut_us)):
            if command == commands[-1].replace(" ", ""):
                self.jaws = pulse

    def finish_moving(self) -> Program:
        while self.motors.blocks:
            yield

    def pause(self, seconds: float) -> Program:
        for _ in range(round(seconds / SAMPLE_S)):
            yield

    def _sample(self) -> None:
        probe = self.probe
        data = bytes(probe.to_chip[probe.to_chip_next : probe.to_chip_size])
        probe.to_chip_next = probe.to_chip_size
        if probe.asleep_ticks:
            probe.asleep_ticks = max(0, probe.asleep_ticks - SAMPLE_TICKS)
        else:
            self._hear(data)
            next(self._program)
            self.motors.advance()
        x, y, z = self.motors.at
        now = probe.now
        now[0], now[1], now[Y] = round(1000 * x), round(1000 * z), round(1000 * y)
        now[JAWS] = self.jaws
        first = probe.sample_count * len(now)
        probe.samples[first : first + len(now)] = now[:]
        probe.sample_count += 1

    @abstractmethod
    def _hear(self, data: bytes) -> None: ...

    @abstractmethod
    def _main(self) -> Program: ...
