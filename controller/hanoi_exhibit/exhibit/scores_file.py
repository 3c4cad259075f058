"""The scores, as JSON."""

import json
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.exhibit.scores import Scores
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.system.output_file import unwritable

FORMAT = 1
MAX_BYTES = 4_000_000


class ScoresFile:
    """Opening one that cannot be read raises InputError, and leaves it as it is."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.scores = self._read() if path.exists() else Scores()
        self._saved = asdict(self.scores)

    def save(self) -> None:
        """Raises InputError if it cannot. The next call tries again."""
        if (values := asdict(self.scores)) != self._saved:
            try:
                replace_file(self._path, json.dumps({"format": FORMAT, **values}, indent=1))
            except OSError as error:
                raise unwritable(self._path, error) from None
            self._saved = values

    def _read(self) -> Scores:
        try:
            with self._path.open("rb") as file:
                values = json.loads(decode(file.read(MAX_BYTES)))
            if values["format"] == FORMAT:
                return TypeAdapter(Scores).validate_python(values)
            cause = f"has format {values['format']}. Use a newer hanoi-exhibit"
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            cause = "cannot be read. Mend it"
        raise InputError(f"{self._path} {cause}, or rename it to start a new leaderboard.")
