"""The presses of a panel's peg buttons, as its board reports them to a host."""

from collections import deque
from collections.abc import Iterator

from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.words import Reply
from hanoi_exhibit.rig.board_limits import MAX_WAITING_PRESSES

_PEG_OF_DIGIT = {"1": "A", "2": "B", "3": "C"}


class Presses:
    """This class takes each press once, although reports are repeated and some are lost.

    One thread may call `hear` while another calls `take`.
    """

    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING_PRESSES)
        self._count: int | None = None  # of those heard, while the board is asked for them

    def expect(self) -> None:
        """The board is about to count from 0."""
        self._count = 0

    def ignore(self) -> None:
        """Until it is described again, the board may report what another host has had."""
        self._count = None

    def hear(self, frame: Frame) -> None:
        count = frame.fields.get("count", "")
        if frame.verb != Reply.PRESS or self._count is None or not count.isdigit():
            return
        new = int(count) - self._count
        if new > 0:
            self._count += new
            digits = frame.fields.get("pegs", "")[-new:]
            self._waiting.extend(_PEG_OF_DIGIT[digit] for digit in digits if digit in _PEG_OF_DIGIT)

    def take(self) -> Iterator[str]:
        """The pegs whose buttons have been pressed, oldest first."""
        while self._waiting:
            yield self._waiting.popleft()
