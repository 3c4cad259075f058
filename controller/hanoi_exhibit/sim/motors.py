"""The three motors of a G-code machine, and the look-ahead planner that drives them."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist, hypot, inf, sqrt

from hanoi_exhibit.sim.mechanics import SAMPLE_S

JUNCTION_DEVIATION = 0.01  # mm: grbl's default, which sets how fast a corner is taken
SHORTEST_MOVE = 1e-6  # mm
ARRIVED = 1e-4  # mm from the end of a block
STRAIGHT = 0.999999  # the sine of half the angle at a corner that is none

Point = list[float]
"""A point has one value for each of X, Y and Z."""


@dataclass(slots=True)
class Block:
    """A block is one straight move in the planner. Its units are mm and seconds."""

    end: Point
    direction: Point
    left: float  # the distance still to go
    speed: float
    acceleration: float
    cruises_until: float  # with more than this left, it need not think of braking
    entry_speed: float  # the most that the corner before it allows
    exit_speed: float = 0.0  # the most from which the blocks after it can still stop


class Motors:
    """The motors follow their blocks as fast as they can while still able to stop at the end."""

    def __init__(self, at: Point) -> None:
        self.at = at
        self.speed = 0.0
        self.braking = False  # a feed hold: they slow to a stop, and keep their blocks
        self.blocks: deque[Block] = deque()
        self.blocks_added = 0

    @property
    def blocks_ended(self) -> int:
        return self.blocks_added - len(self.blocks)

    @property
    def destination(self) -> Point:
        """Where the last block ends."""
        return list(self.blocks[-1].end if self.blocks else self.at)

    def add(self, end: Point, feed: float, speeds: Point, accelerations: Point) -> None:
        """Plan a move at `feed`, or as near it as each axis's limits allow."""
        start = self.destination
        length = dist(start, end)
        if length < SHORTEST_MOVE:
            return
        direction = [(to - at) / length for at, to in zip(start, end, strict=True)]
        speed = min(feed, _limit_along(direction, speeds))
        acceleration = _limit_along(direction, accelerations)
        cruises_until = speed**2 / (2 * acceleration) + speed * SAMPLE_S + ARRIVED
        entry_speed = 0.0
        if self.blocks:
            last = self.blocks[-1]
            corner_speed = _corner_speed(last.direction, direction, accelerations)
            entry_speed = min(speed, last.speed, corner_speed)
        self.blocks.append(
            Block(end, direction, length, speed, acceleration, cruises_until, entry_speed)
        )
        self.blocks_added += 1
        for later, block in pairwise(reversed(self.blocks)):
            can_brake_from = sqrt(later.exit_speed**2 + 2 * later.acceleration * later.left)
            block.exit_speed = min(later.entry_speed, can_brake_from)

    def halt(self) -> None:
        """Stop dead, and forget every block."""
        self.blocks.clear()
        self.speed = 0.0
        self.braking = False

    def advance(self) -> None:
        """Let one sample's time pass. There must be a block."""
        block = self.blocks[0]
        # Most samples are at full speed and far from the end, and need no square root.
        if self.speed == block.speed and block.left > block.cruises_until and not self.braking:
            self._move_along(block, self.speed * SAMPLE_S)
            return
        seconds = SAMPLE_S
        while self.blocks and seconds > 1e-9:
            seconds = self._follow(self.blocks[0], seconds)

    def _follow(self, block: Block, seconds: float) -> float:
        """Follow a block for so long, and return the time that is left if it ends sooner."""
        speed = self._speed_after(block, seconds)
        distance = (self.speed + speed) / 2 * seconds
        is_stuck = not distance and not self.braking  # by rounding, a hair short of the end
        if distance < block.left - ARRIVED and not is_stuck:
            self.speed = speed
            self._move_along(block, distance)
            return 0
        self.blocks.popleft()
        self.at = list(block.end)
        self.speed = min(speed, block.exit_speed)
        return seconds * max(0, 1 - block.left / distance) if distance else 0

    def _speed_after(self, block: Block, seconds: float) -> float:
        most_change = block.acceleration * seconds
        wanted = 0.0
        if not self.braking:
            # The fastest that it can go by the end of this step, and still brake in time.
            room = block.exit_speed**2 + 2 * block.acceleration * block.left
            room = max(0, room - self.speed * most_change)
            wanted = min(block.speed, sqrt(room + most_change**2 / 4) - most_change / 2)
        return max(self.speed - most_change, min(self.speed + most_change, wanted), 0)

    def _move_along(self, block: Block, distance: float) -> None:
        left = block.left - distance
        block.left = left
        end = block.end
        direction = block.direction
        self.at = [
            end[0] - direction[0] * left,
            end[1] - direction[1] * left,
            end[2] - direction[2] * left,
        ]


def _limit_along(direction: Sequence[float], limits: Point) -> float:
    """The most speed, or acceleration, in this direction that keeps each axis in its limit."""
    return min(limit / abs(part) for limit, part in zip(limits, direction, strict=True) if part)


def _corner_speed(before: Point, after: Point, accelerations: Point) -> float:
    """The speed on an arc that would miss the corner by the junction deviation."""
    turn = [new - old for old, new in zip(before, after, strict=True)]
    size = hypot(*turn)
    sine = sqrt(max(0, 1 - size**2 / 4))
    if sine >= STRAIGHT:
        return inf
    sideways = _limit_along([part / size for part in turn], accelerations)
    return sqrt(sideways * JUNCTION_DEVIATION * sine / (1 - sine))
