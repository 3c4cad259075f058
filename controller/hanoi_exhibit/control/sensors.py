"""The ways to find out where the disks are, without asking a person."""

from collections.abc import Callable, Sequence
from typing import Protocol

from hanoi_exhibit.protocol.script import Task
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

# Going lower over a hub that the jaws merely missed would ram its plate.
TRIES = 2


class Sensor(Protocol):
    """A sensor tells which of some positions the disks are in."""

    is_working: bool

    def identify(
        self, candidates: Sequence[Position], disks: int | None = None
    ) -> Task[Position | None]:
        """The candidate that fits, if one does. Given `disks`, that many may be anywhere.

        A single candidate is checked, and never taken on trust. A sensor that sees the whole
        position may give one that is no candidate.
        """

    def news(self, position: Position) -> str:
        """The sentence that tells a person what it found."""


class Touch:
    """Touch is the sensor of a gripper that knows when it holds a disk.

    It can tell how high a stack is, by shutting the jaws at each height from the top down.
    """

    is_working = True

    def __init__(self, feel: Callable[[str, int], Task[bool]]) -> None:
        self._feel = feel

    def identify(
        self, candidates: Sequence[Position], disks: int | None = None
    ) -> Task[Position | None]:
        """It feels the pegs where the candidates differ; or given `disks`, every peg.

        For a single candidate, it feels for the top of each stack. A disk that is anywhere else
        leaves some stack short, so the empty pegs need no visit.
        """

        def heights(peg: str) -> set[int]:
            return {len(position.on(peg)) for position in candidates}

        pegs = list(candidates[0].pegs)
        if disks is None and len(candidates) > 1:
            pegs = [peg for peg in pegs if len(heights(peg)) > 1]
        for peg in sorted(pegs, key=lambda peg: -max(heights(peg))):
            highest = max(heights(peg)) if disks is None else disks
            height = yield from self._measure(peg, highest, min(heights(peg)))
            candidates = [position for position in candidates if len(position.on(peg)) == height]
            if height is None or not candidates:
                return None
            if disks is not None:
                disks -= height
        return candidates[0]

    def news(self, position: Position) -> str:
        return _("By touch, the position is {position}").format(position=position)

    def _measure(self, peg: str, highest: int, lowest: int) -> Task[int | None]:
        for height in range(highest, max(1, lowest) - 1, -1):
            for _attempt in range(TRIES):
                if (yield from self._feel(peg, height)):
                    return height
        return None if lowest else 0
