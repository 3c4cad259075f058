from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _


def init(
    file: Annotated[Path, Argument(metavar="FILE", help="The new rig file.")],
    rigs: options.Rigs = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a commented rig file to edit."""
    from hanoi_exhibit.rig.files import rig_text
    from hanoi_exhibit.session.kinds import load_rig
    from hanoi_exhibit.system.files import replace_file
    from hanoi_exhibit.system.output_file import unwritable

    rig = options.one_rig(rigs)
    load_rig(rig)
    try:
        if file.exists() and not force:
            advice = _("{file} already exists. Choose another name, or add --force.")
            raise InputError(advice.format(file=file))
        replace_file(file.resolve(), rig_text(rig))
    except OSError as error:
        raise unwritable(file, error) from None
    done = _("Wrote {file}. Next come `hanoi flash`, `doctor` and `calibrate`: see docs/setup.md.")
    print(done.format(file=file))
