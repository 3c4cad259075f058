"""The latest entries, in SQLite. The format is described in docs/recovery.md."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from pydantic import TypeAdapter

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.errors import JournalError
from hanoi_exhibit.system.language import _

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"HNOI")
SLOTS = 1_000
MAX_BYTES = 16_000_000  # far more than those slots can fill
TALLY_BYTES = 64
# NORMAL survives a killed program, but not a power cut.
SYNCHRONOUS = "FULL"

_ENTRY = TypeAdapter(Entry)
_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE entries (slot INTEGER PRIMARY KEY, number INTEGER, time TEXT, entry TEXT,
                          crc INTEGER);
    PRAGMA journal_mode = WAL;
"""


class Journal:
    """A journal keeps a rig's latest entries through a crash or a power cut.

    Its folder must be locked. Opening it raises OSError if it cannot be written.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tally = _tally(path)
        try:
            if not path.exists():
                _create(path)
            self._number, self.last = _read(path)
            # A rig may be used from one thread after another.
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            # Exclusive locking needs no shared memory, which network folders lack.
            self._database.executescript(
                f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = {SYNCHRONOUS};"
                "PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 100;"
            )
        except sqlite3.Error as error:
            raise OSError(0, str(error)) from None

    def save(self, entry: Entry) -> str | None:
        """Returns once it is durable; or else with what to tell a person."""
        if entry == self.last:
            return None
        number = self._number + 1
        text = _ENTRY.dump_json(entry).decode()
        time = datetime.now(UTC).isoformat(timespec="seconds")
        try:
            self._database.execute(
                "REPLACE INTO entries VALUES (?, ?, ?, ?, ?)",
                (number % SLOTS, number, time, text, _checksum(number, text)),
            )
        except sqlite3.Error as error:
            self.last = None  # it may be either
            advice = _("Paused, as {file} cannot be written: {cause}. Free some space there.")
            return advice.format(file=self._path, cause=error)
        self._number = number
        self.last = entry
        with suppress(OSError):
            _write_tally(self._tally, number)
        return None

    def close(self) -> None:
        self._database.close()


def _checksum(number: int, text: str) -> int:
    return crc32(f"{number} {text}".encode())


def _wal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _tally(path: Path) -> Path:
    """SQLite takes damage in its log for an unfinished write, and silently goes back before it.

    This file names an entry that was durable. It is not synced, so it may lag but never lead.
    """
    return path.with_name(f"{path.name}-count")


def _write_tally(tally: Path, number: int) -> None:
    """In place and padded, since emptying a file first costs more than the entry's sync."""
    text = f"{number} {_checksum(number, '')}".ljust(TALLY_BYTES)
    file = os.open(tally, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        os.write(file, text.encode())
    finally:
        os.close(file)


def _known_to_be_saved(path: Path) -> int:
    with suppress(OSError, ValueError), _tally(path).open("rb") as file:
        number, checksum = map(int, file.read(TALLY_BYTES).split())
        return number if checksum == _checksum(number, "") else 0
    return 0


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file always means damage."""
    if _wal(path).exists():  # SQLite would apply it to the new file
        _wal(path).replace(path.with_name(f"{path.name}-wal.old"))
    _tally(path).unlink(missing_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(_SCHEMA)
    draft.replace(path)


def _read(path: Path) -> tuple[int, Entry | None]:
    """From a copy, since SQLite writes to a file that it merely opens after a crash."""
    files = [file for file in (path, _wal(path)) if file.exists()]
    try:
        with path.open("rb") as file:
            if file.read(16) != b"SQLite format 3\0":
                raise ValueError(_("it is not a database"))
        if any(file.stat().st_size > MAX_BYTES for file in files):
            raise ValueError(_("it is too large"))
        with TemporaryDirectory() as folder:
            for each in files:
                shutil.copyfile(each, Path(folder, each.name))
            with closing(sqlite3.connect(Path(folder, path.name))) as copy:
                return _newest(copy, path)
    except JournalError:
        raise
    except (sqlite3.Error, ValueError, TypeError) as error:
        advice = _(
            "The journal {file} is damaged ({cause}), and has been left as it is. "
            "Rename it, check where the disks are, and run again with --from."
        )
        cause = str(error).splitlines()[0]
        raise JournalError("journal-damaged", advice.format(file=path, cause=cause)) from None


def _newest(database: sqlite3.Connection, path: Path) -> tuple[int, Entry | None]:
    def pragma(name: str) -> object:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != APPLICATION_ID:
        raise ValueError(_("it is another program's"))
    if (version := pragma("user_version")) != FORMAT:
        advice = _(
            "The journal {file} has format {found}, and this hanoi knows {known}. It has been "
            "left as it is. Use a newer hanoi-exhibit, or another --state-dir."
        )
        raise JournalError("journal-newer", advice.format(file=path, found=version, known=FORMAT))
    rows = database.execute("SELECT number, entry, crc FROM entries ORDER BY number").fetchall()
    if pragma("quick_check") != "ok" or any(crc != _checksum(n, text) for n, text, crc in rows):
        raise ValueError(_("a check failed"))
    if (rows[-1][0] if rows else 0) < _known_to_be_saved(path):
        raise ValueError(_("its newest entries are missing"))
    if not rows:
        return 0, None
    return rows[-1][0], _ENTRY.validate_json(rows[-1][1])
