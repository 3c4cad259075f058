import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.palette import FILAMENTS
from hanoi_exhibit.system.language import _, ngettext


def parts(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")],
    rigs: options.Rigs = None,
    disks: Annotated[
        int | None, Option(metavar="N", help="How many; by default, the most that the rig takes.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace files of the same names that differ.")
    ] = False,
) -> None:
    """Make a robot's printable parts, and a paper template."""
    from hanoi_exhibit.puzzle.position import MAX_DISKS
    from hanoi_exhibit.session.rigs import ChosenRobot, choose_rig

    name = options.one_rig(rigs)
    rig = choose_rig(name)
    if not isinstance(rig, ChosenRobot):
        advice = _(
            "{rig} is an LED panel, and hardware/buttons.md has the front plates to print. For "
            "parts, name a robot in --rig."
        )
        raise InputError(advice.format(rig=name))
    if not rig.kind.parts:
        advice = _("No parts have been drawn for a {kind} rig. Name another robot in --rig.")
        raise InputError(advice.format(kind=rig.spec.kind))
    if disks is not None and not 1 <= disks <= MAX_DISKS:
        advice = _("--disks must be from 1 to {most}. Leave it out for a full set.")
        raise InputError(advice.format(most=MAX_DISKS))
    if not (find_spec("manifold3d") and find_spec("fpdf")):
        advice = _(
            "Making parts needs the `parts` extra. In the checkout, run `{python} -m pip "
            'install -e ".[parts]"`. The presets\' files are ready made in hardware/.'
        )
        raise InputError(advice.format(python=sys.executable))
    from hanoi_exhibit.tools.parts.kit import LIST, kit, most_disks

    disks = disks or most_disks(rig.spec)
    files = kit(rig.spec, disks)
    _write(out, files, force)
    print(files[LIST].decode(), end="")
    colours = [f"{disk} {_(each.name)}" for disk, each in enumerate(FILAMENTS[:disks], start=1)]
    advice = _("For a camera, print the disks in matt colours: {colours}.")
    print(advice.format(colours=", ".join(colours)))
    done = ngettext(
        "Wrote {count} file to {folder}. Print template.pdf at 100%.",
        "Wrote {count} files to {folder}. Print template.pdf at 100%.",
        len(files),
    )
    print(done.format(count=len(files), folder=out))


def _write(folder: Path, files: dict[str, bytes], force: bool) -> None:
    from hanoi_exhibit.system.output_file import unwritable

    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(_("{folder} is a file. Give --out a folder.").format(folder=folder))
        for name, data in files.items():  # all of them, before any is written
            path = folder / name
            if not force and path.exists() and path.read_bytes() != data:
                advice = _(
                    "{file} already exists, and differs. Choose another folder, or add --force."
                )
                raise InputError(advice.format(file=path))
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise unwritable(error.filename or folder, error) from None
