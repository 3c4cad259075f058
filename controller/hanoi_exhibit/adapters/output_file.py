"""Files that a run writes as it goes."""

import os
import sys
from pathlib import Path

from hanoi_exhibit.errors import InputError


def unwritable(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Choose another place.")


class OutputFile:
    """A full disk must not end a move half way, so a failed write is reported on closing."""

    def __init__(self, path: str | os.PathLike[str], *, line_by_line: bool = False) -> None:
        self._path = path
        self._failure: OSError | None = None
        try:
            self._file = Path(path).open(  # noqa: SIM115
                "w", buffering=1 if line_by_line else -1, encoding="utf-8", newline="\n"
            )
        except OSError as error:
            raise unwritable(path, error) from None

    def write(self, text: str) -> None:
        try:
            if not self._failure:
                self._file.write(text)
        except OSError as error:
            self._failure = error

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            self._failure = error
        if self._failure:
            print(f"{self._path} is incomplete: {self._failure.strerror}.", file=sys.stderr)
