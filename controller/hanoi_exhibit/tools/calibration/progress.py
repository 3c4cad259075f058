"""What an unfinished calibration has found, kept so that it survives a restart."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.geometry import NOT_GEOMETRY
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.steps import Step, with_what_follows_from


class Progress(BaseModel):
    """This is the content of a progress file. The two specs in it are as they dump."""

    format: Literal[1] = 1
    saved: datetime
    in_file: dict[str, Any]  # the rig file, as it was then
    found: dict[str, Any]
    tips: dict[str, Pose]  # where the jaws were, at each peg's tip
    done: list[str]

    def after_edits(self, in_file: dict[str, Any], steps: Sequence[Step]) -> "Progress":
        """A table that has been edited since counts as it now stands, and is checked again."""
        edited = {key for key, value in in_file.items() if value != self.in_file.get(key)}
        found = self.found | {key: in_file[key] for key in edited}
        lost = {step.name for step in steps if step.table in edited}
        if edited - NOT_GEOMETRY:
            lost |= {step.name for step in steps if step.part is Part.PEGS}
        lost = with_what_follows_from(lost, steps)
        done = [name for name in self.done if name not in lost]
        return self.model_copy(update={"in_file": in_file, "found": found, "done": done})


class ProgressFile:
    """A progress file belongs to one rig and one choice of parts."""

    def __init__(self, folder: Path, parts: Sequence[Part]) -> None:
        self._path = folder / f"calibration-{'-'.join(sorted(set(parts)))}.json"

    def read(self) -> Progress | None:
        """One that is missing or cannot be read means starting from the first step."""
        with suppress(OSError, ValueError):
            return Progress.model_validate_json(self._path.read_bytes())
        return None

    def write(self, progress: Progress) -> None:
        replace_file(self._path, progress.model_dump_json())

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
