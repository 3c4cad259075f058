from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

MOST_TAUGHT = 100


def look(
    context: Context,
    images: Annotated[list[Path], Argument(metavar="IMAGE...", help="The pictures to read.")],
    teach: Annotated[
        list[str] | None,
        Option(metavar="IMAGE=POSITION", help="A picture whose position is known; repeatable."),
    ] = None,
    rig: Annotated[
        str | None, Option("--rig", metavar="RIG", help="Or use what this rig's camera has learnt.")
    ] = None,
    state_dir: options.StateDir = None,
    as_json: options.Json = False,
) -> None:
    """Read the position from pictures of the puzzle, as a robot's camera does."""
    from hanoi_exhibit.camera.feet import Example
    from hanoi_exhibit.camera.learning import learn
    from hanoi_exhibit.camera.pictures import read_picture
    from hanoi_exhibit.camera.reader import Reader
    from hanoi_exhibit.session.camera_setup import lesson_of

    if teach and len(teach) > MOST_TAUGHT:
        raise InputError(_("Teach {most} pictures at most.").format(most=MOST_TAUGHT))
    if teach:
        taught = map(_file_and_position, teach)
        lesson = learn([Example(read_picture(file), position) for file, position in taught])
    else:
        lesson = lesson_of(rig or options.DEFAULT_RIG, state_dir)
    reader = Reader(lesson, lesson.disks)
    readings = [reader.read(read_picture(image)).reading for image in images]
    context.obj["positions"] = [each.position and each.position.stacks for each in readings]
    context.obj["troubles"] = [each.trouble for each in readings]
    if as_json:
        return
    for image, reading in zip(images, readings, strict=True):
        unsure = _("unsure. {reading}").format(reading=reading.in_words())
        print(_("{file}: {verdict}").format(file=image, verdict=reading.position or unsure))


def _file_and_position(written: str) -> tuple[Path, Position]:
    file, _equals, position = written.rpartition("=")
    if not file or "/" not in position:
        advice = _("Write --teach as a picture and its position, like start.png=3,2,1//.")
        raise InputError(advice)
    return Path(file), Position.parse(position)
