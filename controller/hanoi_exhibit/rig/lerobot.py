"""Taking over a LeRobot calibration, from its file or from the servos that hold it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.files import MAX_FILE_BYTES
from hanoi_exhibit.rig.so101_spec import SERVO_NAMES, Encoder, Encoders
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

USUAL_FOLDER = "~/.cache/huggingface/lerobot/calibration/robots/so_follower"
SHUT_TO_ZERO = 114  # counts: the pads meet at -10 degrees

Count = Annotated[int, Field(ge=0, le=4095)]


class Sweep(BaseModel):
    """A sweep is what LeRobot found for one servo. Its range already allows for its offset."""

    id: int
    drive_mode: Literal[0] = 0
    homing_offset: Annotated[int, Field(ge=-2047, le=2047)]
    range_min: Count
    range_max: Count


def encoders_from(sweeps: Mapping[str, Sweep]) -> Encoders:
    """A joint's zero is the middle of its range. The gripper's range begins with the jaws shut."""
    encoders = {}
    for name in SERVO_NAMES.values():
        sweep = sweeps[name]
        zero = (sweep.range_min + sweep.range_max) // 2
        if name == "gripper":
            zero = min(sweep.range_max, sweep.range_min + SHUT_TO_ZERO)
        encoders[name] = Encoder(zero=zero, offset=sweep.homing_offset)
    return Encoders(**encoders)


def read_calibration(file: Path) -> Encoders:
    try:
        with file.expanduser().open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _refusal(file, translated(error.strerror)) from None
    if len(data) > MAX_FILE_BYTES:
        raise _refusal(file, _("it is over {most} KB").format(most=MAX_FILE_BYTES // 1024))
    try:
        sweeps = TypeAdapter(dict[str, Sweep]).validate_json(decode(data))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        cause = _("{key} is missing or wrong") if place else _("it is not a JSON object")
        raise _refusal(file, cause.format(key=place)) from None
    for number, name in SERVO_NAMES.items():
        sweep = sweeps.get(name)
        if not sweep:
            raise _refusal(file, _("{key} is missing or wrong").format(key=name))
        if sweep.id != number:
            raise _refusal(file, _("{name} must have id {number}").format(name=name, number=number))
        if sweep.range_min >= sweep.range_max:
            raise _refusal(file, _("{name} was never swept").format(name=name))
    return encoders_from(sweeps)


def doubt_about(file: Path) -> str | None:
    """LeRobot writes every arm's file in one format, so only its folder says whose it is."""
    if not any(name in file.parent.name for name in ("leader", "so100")):
        return None
    words = _(
        "By its folder, {file} is for a leader arm or an SO-100. Check that it is this arm's."
    )
    return words.format(file=file)


def _refusal(file: Path, cause: str) -> InputError:
    advice = _(
        "Cannot take a calibration from {file}: {cause}. Give the file that `lerobot-calibrate` "
        "wrote for the follower arm, which is usually in {folder}."
    )
    return InputError(advice.format(file=file, cause=cause, folder=USUAL_FOLDER))
