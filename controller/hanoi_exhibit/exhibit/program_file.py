"""A student's file, which is run again each time that it is saved."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hanoi_exhibit.errors import HanoiError
from hanoi_exhibit.puzzle.program import Program
from hanoi_exhibit.system.language import _

LOOK_S = 0.2
# An editor may empty a file, or take it away, just before it writes the new text.
LOOKS_BEFORE_BELIEVING_IT_GONE = 10


@dataclass(frozen=True, eq=False)
class Version:
    """A version is what one save of the file gave. Saving it unchanged gives another."""

    program: Program
    id: str = field(default_factory=lambda: secrets.token_hex(4))


class _Stamp(NamedTuple):
    """A stamp tells one save from the next."""

    modified_ns: int
    size: int


class ProgramFile:
    """A program file holds the latest version of a student's program.

    Making one runs the file, and raises InputError if it cannot be read. After that only `look`
    changes it, and any thread may read `latest`, `is_running` and `is_unreadable`.
    """

    def __init__(
        self, path: Path, run: Callable[[Path], Program], tell: Callable[[str], None]
    ) -> None:
        self._path = path
        self._run = run
        self._tell = tell
        self._seen = self._stamp()
        self._last_run = self._seen
        self._looks_unchanged = 0
        self.is_running = False
        self.is_unreadable = False
        self.latest = Version(run(path))

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Look at the file, on a thread of its own, until the block ends."""
        closing = threading.Event()

        def watch() -> None:
            while not closing.wait(LOOK_S):
                self.look()

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            closing.set()
            thread.join()  # so that a program that is running is not left behind

    def look(self) -> None:
        """Run the file if it has been saved, and has not changed since the last look."""
        stamp = self._stamp()
        if stamp != self._seen:
            self._seen = stamp
            self._looks_unchanged = 0
            return
        self._looks_unchanged += 1
        if stamp == self._last_run and not self.is_unreadable:
            return
        seems_gone = stamp is None or stamp.size == 0
        if seems_gone and self._looks_unchanged < LOOKS_BEFORE_BELIEVING_IT_GONE:
            return
        if stamp is None:
            self._complain(_("{file} is no longer there.").format(file=self._path))
        else:
            self._run_again(stamp)

    def _run_again(self, stamp: _Stamp) -> None:
        self.is_running = not self.is_unreadable  # a retry is no news
        try:
            program = self._run(self._path)
        except (HanoiError, OSError) as error:
            if self._stamp() == stamp:
                self._complain(str(error))
            return
        finally:
            self.is_running = False
        if self._stamp() == stamp:  # or else it has been saved again, and will be run again
            self._last_run = stamp
            self.is_unreadable = False
            self.latest = Version(program)

    def _complain(self, cause: str) -> None:
        if not self.is_unreadable:
            advice = _("{cause} The show keeps the last version until the file is saved again.")
            self._tell(advice.format(cause=cause))
        self.is_unreadable = True

    def _stamp(self) -> _Stamp | None:
        """The file is not opened, since on Windows that could make an editor's save fail."""
        try:
            facts = self._path.stat()
        except OSError:
            return None
        return _Stamp(facts.st_mtime_ns, facts.st_size)
