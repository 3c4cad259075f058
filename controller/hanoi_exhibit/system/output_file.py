"""Files that a run writes as it goes."""

import os
import sys
from pathlib import Path

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated


def unwritable(path: str | os.PathLike[str], error: OSError) -> InputError:
    advice = _("Cannot write {file}: {cause}. Choose another place.")
    return InputError(advice.format(file=path, cause=translated(error.strerror)))


class OutputFile:
    """An output file is one that a run writes as it goes.

    A full disk must not end a move half way, so a failed write is reported on closing.
    """

    def __init__(self, path: str | os.PathLike[str], *, at_once: bool = False) -> None:
        self._path = path
        self._failure: OSError | None = None
        if Path(path).suffix.lower() == ".toml":
            advice = _("{file} is named like a rig file. Choose another name for output.")
            raise InputError(advice.format(file=path))
        try:
            self._file = Path(path).open("wb", buffering=0 if at_once else -1)  # noqa: SIM115
        except OSError as error:
            raise unwritable(path, error) from None

    def write(self, data: str | bytes) -> None:
        if isinstance(data, str):
            data = data.encode(errors="replace")
        try:
            if not self._failure and not self._file.closed:
                self._file.write(data)
        except OSError as error:
            self._failure = error

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            self._failure = error
        if self._failure:
            warning = _("{file} is incomplete: {cause}.")
            print(
                warning.format(file=self._path, cause=translated(self._failure.strerror)),
                file=sys.stderr,
            )
