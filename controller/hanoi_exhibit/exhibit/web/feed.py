"""The latest states, for any number of listeners. One that falls behind skips ahead."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from itertools import islice

from hanoi_exhibit.exhibit.bus import State

KEPT = 16


class Feed:
    """A feed holds the latest states for the pages. Use it only from its event loop."""

    def __init__(self) -> None:
        self.state: State | None = None
        self._events: deque[bytes] = deque(maxlen=KEPT)
        self._count = 0
        self._closed = False
        self._news = asyncio.Event()

    def add(self, state: State) -> None:
        self.state = state
        self._count += 1
        self._events.append(b"data: %s\n\n" % json.dumps(state, separators=(",", ":")).encode())
        self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def events(self) -> AsyncIterator[bytes]:
        seen = max(0, self._count - 1)
        while not self._closed:
            if seen == self._count:
                await self._news.wait()
            missed = self._count - seen
            seen = self._count
            yield b"".join(islice(self._events, max(0, len(self._events) - missed), None))
