"""Finding the position with the grip switch, which can tell how high a stack is."""

from collections.abc import Callable, Sequence

from hanoi_exhibit.protocol.script import Task
from hanoi_exhibit.puzzle.position import Position

Feel = Callable[[str, int], Task[bool]]

# Going lower over a hub that the jaws merely missed would ram its plate.
TRIES = 2


def identify(
    feel: Feel, candidates: Sequence[Position], disks: int | None = None
) -> Task[Position | None]:
    """The candidate that fits, if one does.

    It feels the pegs where they differ, from the highest of them down. Given `disks`, that many
    may be anywhere, so it feels every peg from the top.
    """

    def heights(peg: str) -> set[int]:
        return {len(position.on(peg)) for position in candidates}

    pegs = [peg for peg in candidates[0].pegs if disks is not None or len(heights(peg)) > 1]
    for peg in sorted(pegs, key=lambda peg: -max(heights(peg))):
        highest = max(heights(peg)) if disks is None else disks
        height = yield from _measure(feel, peg, highest, min(heights(peg)))
        candidates = [position for position in candidates if len(position.on(peg)) == height]
        if height is None or not candidates:
            return None
        if disks is not None:
            disks -= height
    return candidates[0]


def _measure(feel: Feel, peg: str, highest: int, lowest: int) -> Task[int | None]:
    for height in range(highest, max(1, lowest) - 1, -1):
        for _ in range(TRIES):
            if (yield from feel(peg, height)):
                return height
    return None if lowest else 0
