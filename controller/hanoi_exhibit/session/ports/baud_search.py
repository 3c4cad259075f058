"""Finding the baud rate of a board that may have any of several."""

import re
from itertools import cycle

TRY_S = 2
KEPT_BYTES = 64
# At the wrong rate, bytes are all but random.
_TEXT = re.compile(rb"([ -~]{8}|\nok)\r?\n")


class BaudSearch:
    """A baud search goes round its rates until it hears a line of text, and then keeps that one."""

    def __init__(self, bauds: tuple[int, ...]) -> None:
        self._next_bauds = cycle([*bauds[1:], bauds[0]])
        self._is_over = len(bauds) == 1
        self._heard = b""
        self._tried_since: float | None = None

    def hear(self, data: bytes) -> None:
        if not self._is_over:
            self._heard = self._heard[-KEPT_BYTES:] + data
            self._is_over = _TEXT.search(self._heard) is not None

    def next_to_try(self, now: float) -> int | None:
        """Call it before each write. None means the same rate as before."""
        if self._tried_since is None:
            self._tried_since = now
        if self._is_over or now < self._tried_since + TRY_S:
            return None
        self._tried_since = now
        return next(self._next_bauds)
