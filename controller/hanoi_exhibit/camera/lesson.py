"""What a camera has been taught, and its file. docs/camera.md gives the format."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from hanoi_exhibit.camera.colours import Colour
from hanoi_exhibit.camera.layout import Layout
from hanoi_exhibit.camera.pictures import Area, Mask, Pixels, decode, size_of
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import unwritable


class Lesson(BaseModel):
    """A lesson is all that a reader knows of one puzzle, as one camera sees it."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    size: tuple[int, int]  # of the whole picture
    area: Area  # round the puzzle. The layout and the backgrounds hold only this.
    layout: Layout
    disk_colours: list[Colour]  # the smallest disk's first
    robot_colours: list[Colour]
    robot_places: bytes  # a PNG, which is white wherever the robot may stand between two moves
    backgrounds: list[bytes]  # PNGs with no disks: with the robot parked, and with it elsewhere

    @property
    def disks(self) -> int:
        return len(self.disk_colours)

    @property
    def pegs(self) -> int:
        return len(self.layout.feet)

    def background_pixels(self) -> list[Pixels]:
        return [np.asarray(decode(each), np.float32) for each in self.backgrounds]

    def robot_mask(self) -> Mask:
        return np.asarray(decode(self.robot_places))[..., 0] > 0

    @model_validator(mode="after")
    def _check_that_it_is_whole(self) -> Self:
        pictures = [decode(each) for each in (*self.backgrounds, self.robot_places)]
        sizes = {None if each is None else size_of(each) for each in pictures}
        outlines = self.layout.outlines
        if (
            sizes != {(self.area.width, self.area.height)}
            or not self.backgrounds
            or min(self.size) < 1
            or {each.disk for each in outlines} != set(range(1, self.disks + 1))
            or {each.peg for each in outlines} != set(range(self.pegs))
            or len(self.layout.sizes) != self.pegs
        ):
            raise ValueError("its parts do not agree")
        return self


def load_lesson(path: Path) -> Lesson | None:
    try:
        return Lesson.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        advice = _(
            "{file} is damaged, or comes from a later release. "
            "Teach the camera again with `hanoi calibrate --camera`."
        )
        raise InputError(advice.format(file=path)) from None


def save_lesson(lesson: Lesson, path: Path) -> None:
    try:
        replace_file(path, lesson.model_dump_json())
    except OSError as error:
        raise unwritable(path, error) from None
