"""The scores, as JSON."""

import json
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.exhibit.scores import Scores
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import unwritable

FORMAT = 1
MAX_BYTES = 4_000_000


class ScoresFile:
    """A scores file keeps the scores from one run of the exhibit to the next.

    Opening one that cannot be read raises InputError, and leaves it as it is.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.scores = self._read() if path.exists() else Scores()
        self._saved = asdict(self.scores)

    def save(self) -> None:
        """Raises InputError if it cannot. The next call tries again."""
        values = asdict(self.scores)
        if values != self._saved:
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
            advice = _(
                "{file} has format {version}. Use a newer hanoi-exhibit, "
                "or rename it to start a new leaderboard."
            ).format(file=self._path, version=values["format"])
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            advice = _(
                "{file} cannot be read. Mend it, or rename it to start a new leaderboard."
            ).format(file=self._path)
        raise InputError(advice)
