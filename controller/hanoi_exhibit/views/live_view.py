"""Shows a run: live on a terminal, otherwise a line a move.

Other threads do all the writing, since a click in a Windows console blocks it.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from typing import Self, TextIO

from rich.console import Console
from rich.live import Live
from rich.text import Text

from hanoi_exhibit.system.console import is_nul
from hanoi_exhibit.system.editors import is_editors_window
from hanoi_exhibit.views.panel_colours import SAFE_FRAMES_PER_SECOND
from hanoi_exhibit.views.terminal import Scene, TowerView

FRAMES_PER_SECOND = 25
BACKLOG = 10_000  # lines; only when so many are unread does the game wait, at a rest point
PROMPT_S = 0.05  # a line that is written this soon stays in order with a program's own


class LiveView:
    """A live view shows a scene and the news until its `with` block ends."""

    def __init__(self, scene: Scene, stream: TextIO) -> None:
        self._scene = scene
        self._stream = stream
        self._console = Console(file=stream, highlight=False)
        is_terminal = self._console.is_terminal and not is_nul(stream)
        has_a_cursor = not self._console.is_dumb_terminal and not is_editors_window(stream)
        self._draws = is_terminal and has_a_cursor
        self._live: Live | None = None
        self._lines: Queue[tuple[str, TextIO, threading.Event] | None] = Queue(BACKLOG)
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        self._failure: OSError | None = None

    def __enter__(self) -> Self:
        if not self._draws:
            print(self._scene.title, file=sys.stderr, flush=True)
        self._start_drawing()
        self._writer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._lines.put(None)
        self._writer.join()
        self._stop_drawing()

    def moved(self, line: str) -> None:
        if self._failure:  # the reader has left
            raise self._failure
        if not self._draws:
            behind = self._lines.unfinished_tasks
            written = threading.Event()
            self._lines.put((line, self._stream, written))
            written.wait(0 if behind else PROMPT_S)

    def tell(self, news: str) -> None:
        if not self._lines.full():
            self._lines.put((news, sys.stderr, threading.Event()))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Leave the terminal to a question."""
        self._lines.join()
        self._stop_drawing()
        yield
        self._start_drawing()

    def _start_drawing(self) -> None:
        if self._draws:
            render = TowerView(self._scene, self._console).render
            rate = FRAMES_PER_SECOND if self._scene.smooth else SAFE_FRAMES_PER_SECOND
            self._live = Live(console=self._console, get_renderable=render, refresh_per_second=rate)
            self._live.start()

    def _stop_drawing(self) -> None:
        if self._live:
            self._live.stop()
        self._live = None

    def _keep_writing(self) -> None:
        told: list[str] = []
        over = False
        while not over:
            with suppress(Empty):
                item = self._lines.get(timeout=0.25)
                if item:
                    line, stream, written = item
                    self._write(line, stream)
                    written.set()
                over = item is None
                self._lines.task_done()
            trouble = [] if self._draws else self._scene.trouble()
            for line in set(trouble) - set(told):
                self._write(line, sys.stderr)
            told = trouble

    def _write(self, line: str, stream: TextIO) -> None:
        try:
            if self._draws:
                self._console.print(Text(line, "yellow"))
            else:
                print(line, file=stream, flush=True)
        except OSError as error:
            self._failure = error
