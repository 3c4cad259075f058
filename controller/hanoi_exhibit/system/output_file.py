"""Files that a run writes as it goes."""

import os
import sys
from pathlib import Path

from hanoi_exhibit.errors import InputError


def unwritable(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Choose another place.")


class OutputFile:
    """A full disk must not end a move half way, so a failed write is reported on closing."""

    def __init__(self, path: str | os.PathLike[str], *, at_once: bool = False) -> None:
        self._path = path
        self._failure: OSError | None = None
        if Path(path).suffix.lower() == ".toml":
            raise InputError(f"{path} is named like a rig file. Choose another name for output.")
        try:
            self._file = Path(path).open("wb", buffering=0 if at_once else -1)  # noqa: SIM115
        except OSError as error:
            raise unwritable(path, error) from None

    def write(self, data: str | bytes) -> None:
        try:
            if not self._failure and not self._file.closed:
                self._file.write(data.encode(errors="replace") if isinstance(data, str) else data)
        except OSError as error:
            self._failure = error

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            self._failure = error
        if self._failure:
            print(f"{self._path} is incomplete: {self._failure.strerror}.", file=sys.stderr)
