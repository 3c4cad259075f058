"""The world's verdict in a file, for other programs to read at any moment."""

import json
from contextlib import suppress
from pathlib import Path

from hanoi_exhibit.sim.world import Verdict, World


class TruthFile:
    def __init__(self, path: Path, world: World) -> None:
        self._path, self._world = path, world
        self._write(world.verdict())

    def refresh(self) -> None:
        if (verdict := self._world.verdict()) != self._written:
            # Windows refuses while a reader has the file open. The next call tries again.
            with suppress(OSError):
                self._write(verdict)

    def _write(self, verdict: Verdict) -> None:
        draft = self._path.parent / f"{self._path.name}.part"
        draft.write_text(json.dumps(verdict) + "\n", encoding="ascii")
        try:
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)
        self._written = verdict
