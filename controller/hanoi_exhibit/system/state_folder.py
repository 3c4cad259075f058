"""The user's state folder, and the locks that keep two controllers apart."""

import logging
import re
from hashlib import sha256
from logging.handlers import RotatingFileHandler
from pathlib import Path

import filelock
from platformdirs import user_state_path

from hanoi_exhibit.errors import RigError

LOG_BYTES = 1_000_000
OLD_LOGS = 3


def state_folder(name: str) -> Path:
    return user_state_path("hanoi-exhibit", appauthor=False) / name


def file_name(readable: str, identity: str) -> str:
    """One that any system takes, and that differs whenever `identity` does."""
    digest = sha256(identity.encode(errors="surrogateescape")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', readable)[:40]}-{digest}"


class Lock:
    """A lock is a file that only one program can hold.

    The system releases it when the program ends, however it ends.
    """

    def __init__(self, path: Path, refusal: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = filelock.FileLock(path, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise RigError("in-use", refusal) from None

    def close(self) -> None:
        self._lock.release()


class RunLog(RotatingFileHandler):
    """A run log is a file of timed lines, which is rotated so that it never fills the disk."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", LOG_BYTES, OLD_LOGS, "utf-8", errors="backslashreplace")
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def write(self, line: str) -> None:
        self.handle(logging.makeLogRecord({"msg": line}))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is the journal's to report."""
