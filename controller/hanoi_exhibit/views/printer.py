"""Messages for the terminal, written by another thread: a click in a Windows console blocks it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue
from typing import TextIO

BACKLOG = 1_000


@contextmanager
def background_printer(stream: TextIO) -> Iterator[Callable[[str], None]]:
    lines: Queue[str] = Queue(BACKLOG)

    def write() -> None:
        while line := lines.get():
            with suppress(OSError):
                print(line, file=stream, flush=True)

    def print_line(line: str) -> None:
        with suppress(Full):
            lines.put_nowait(line)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    try:
        yield print_line
    finally:
        print_line("")
        writer.join(1)
