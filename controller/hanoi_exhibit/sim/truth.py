"""The world's verdict in a file, for other programs to read at any moment."""

import json
from contextlib import suppress
from pathlib import Path

from hanoi_exhibit.sim.device import JudgedWorld
from hanoi_exhibit.sim.world import Verdict
from hanoi_exhibit.system.files import replace_file


class TruthFile:
    def __init__(self, path: Path, world: JudgedWorld) -> None:
        self._path, self._world = path, world
        self._write(world.verdict())

    def refresh(self) -> None:
        if (verdict := self._world.verdict()) != self._written:
            # Windows refuses while a reader has the file open. The next call tries again.
            with suppress(OSError):
                self._write(verdict)

    def _write(self, verdict: Verdict) -> None:
        replace_file(self._path, json.dumps(verdict) + "\n")
        self._written = verdict
