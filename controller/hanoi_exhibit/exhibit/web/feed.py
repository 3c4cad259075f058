"""The latest states, for any number of listeners. One that falls behind skips ahead."""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncIterator
from itertools import islice

from hanoi_exhibit.exhibit.bus import State

KEPT = 16
OLD_S = 1  # a living exhibit sends a state twice as often


class Feed:
    """A feed holds the latest states for the pages. Use it only from its event loop."""

    def __init__(self) -> None:
        self.listing: object = None  # the source of a student's program
        self._state: State | None = None
        self._added_at = 0.0
        self._events: deque[bytes] = deque(maxlen=KEPT)
        self._count = 0
        self._closed = False
        self._news = asyncio.Event()

    def add(self, state: State) -> None:
        state = dict(state)
        self.listing = state.pop("listing", self.listing if state.get("program") else None)
        self._state = state
        self._added_at = time.monotonic()
        self._count += 1
        self._events.append(_event(state))
        self._wake()

    def latest(self) -> State | None:
        """An old state says how old it is, so that nobody takes it for news."""
        age = time.monotonic() - self._added_at
        if self._state is None or age < OLD_S:
            return self._state
        return {**self._state, "age": round(age, 1)}

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def events(self) -> AsyncIterator[bytes]:
        seen = self._count
        if state := self.latest():
            yield _event(state)
        while not self._closed:
            if seen == self._count:
                await self._news.wait()
            missed = self._count - seen
            seen = self._count
            yield b"".join(islice(self._events, max(0, len(self._events) - missed), None))


def _event(state: State) -> bytes:
    return b"data: %s\n\n" % json.dumps(state, separators=(",", ":")).encode()
