"""The exhibit's own files, each of which holds one dataclass as JSON."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated
from hanoi_exhibit.system.output_file import unwritable

FORMAT = 1
MAX_BYTES = 4_000_000

T = TypeVar("T")


class JsonFile(Generic[T]):
    """A JSON file keeps one value. If it is damaged or cannot be written, the exhibit plays on."""

    def __init__(self, path: Path, kind: type[T], tell: Callable[[str], None]) -> None:
        self._path = path
        self._adapter = TypeAdapter(kind)
        self._tell = tell
        self._written: object = None
        self._complaint = ""

    def read(self) -> T | None:
        """None if it is missing, or was damaged. Raises InputError if it may yet be whole."""
        if not self._path.exists():
            return None
        try:
            with self._path.open("rb") as file:
                values = json.loads(decode(file.read(MAX_BYTES)))
            if values["format"] <= FORMAT:
                return self._adapter.validate_python(values)
        except OSError as error:
            advice = _("Cannot read {file}: {cause}. Mend it, or rename it.")
            raise InputError(
                advice.format(file=self._path, cause=translated(error.strerror))
            ) from None
        except (ValueError, KeyError, TypeError, RecursionError):
            self._set_aside()
            return None
        advice = _("{file} has format {format}. Use a newer hanoi-exhibit, or rename it.")
        raise InputError(advice.format(file=self._path, format=values["format"]))

    def write(self, value: T, *, sync: bool) -> None:
        """If it has changed. Without `sync` it survives a killed program, but not a power cut."""
        values = self._adapter.dump_python(value, mode="json")
        if values == self._written:
            return
        try:
            replace_file(self._path, json.dumps({"format": FORMAT, **values}, indent=1), sync=sync)
        except OSError as error:
            complaint = str(unwritable(self._path, error))
            if complaint != self._complaint:
                self._tell(complaint)
            self._complaint = complaint
        else:
            self._written = values

    def _set_aside(self) -> None:
        suffixes = (f".damaged-{number}" if number > 1 else ".damaged" for number in count(1))
        paths = (self._path.with_name(self._path.name + suffix) for suffix in suffixes)
        free = next(path for path in paths if not path.exists())
        try:
            self._path.rename(free)
        except OSError as error:
            raise unwritable(free, error) from None
        news = _("{file} was damaged. It is now {kept}, and a new one has been started.")
        self._tell(news.format(file=self._path, kept=free.name))
