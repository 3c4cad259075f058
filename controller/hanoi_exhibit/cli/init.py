import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.rig.spec import MachineSpec


def init(
    file: Annotated[Path, Argument(metavar="FILE", help="The new rig file.")],
    rigs: options.Rigs = None,
    travel: Annotated[
        str | None,
        Option(metavar="XxYxZ", help="grbl or Marlin: make the puzzle fit so many mm of travel."),
    ] = None,
    from_lerobot: Annotated[
        Path | None,
        Option(metavar="FILE", help="so101: take over this LeRobot calibration."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a commented rig file to edit."""
    from hanoi_exhibit.rig.comments import with_translated_comments
    from hanoi_exhibit.rig.files import changes, rig_text, with_values
    from hanoi_exhibit.rig.lerobot import doubt_about, read_calibration
    from hanoi_exhibit.rig.so101_spec import So101Spec
    from hanoi_exhibit.rig.spec import MachineSpec
    from hanoi_exhibit.session.kinds import load_rig
    from hanoi_exhibit.system.files import replace_file
    from hanoi_exhibit.system.output_file import unwritable

    rig = options.one_rig(rigs)
    spec = load_rig(rig)
    text = with_translated_comments(rig_text(rig))
    advice = _("Next come `hanoi flash`, `doctor` and `calibrate`: see docs/setup.md.")
    if isinstance(spec, MachineSpec):
        fit, advice = _fit_machine(spec, travel)
        text = with_values(text, changes(spec.model_dump(), fit.model_dump()))
    elif travel is not None:
        raise InputError(_("--travel is for a grbl or a Marlin rig. Name one in --rig."))
    if isinstance(spec, So101Spec):
        advice = _("Next come `hanoi parts`, `doctor` and `calibrate`: see docs/so101.md.")
        servos = read_calibration(from_lerobot) if from_lerobot else spec.servos
        text = with_values(
            text, changes(spec.servos.model_dump(), servos.model_dump(), ("servos",))
        )
    elif from_lerobot:
        raise InputError(_("--from-lerobot is for an SO-101. Add `--rig so101`."))
    try:
        if file.exists() and not force:
            refusal = _("{file} already exists. Choose another name, or add --force.")
            raise InputError(refusal.format(file=file))
        replace_file(file.resolve(), text)
    except OSError as error:
        raise unwritable(file, error) from None
    print(_("Wrote {file}.").format(file=file), advice)
    if from_lerobot and (doubt := doubt_about(from_lerobot)):
        print(doubt, file=sys.stderr)


def _fit_machine(spec: "MachineSpec", travel: str | None) -> tuple["MachineSpec", str]:
    """And what to say of it."""
    from hanoi_exhibit.motion.machine_fit import fitted, read_travel, travel_needed

    needed = travel_needed(spec)
    if travel is None:
        advice = _(
            "Its puzzle needs {x:g} mm of X and {z:g} mm of Z. For a smaller machine, add "
            "--travel with its X, Y and Z, which `hanoi doctor` reads from it. "
            "See docs/machines.md."
        )
        return spec, advice.format(x=needed.x, z=needed.z)
    fit = fitted(spec, read_travel(travel))
    if not fit:
        refusal = _("Not even two disks fit {travel} mm. Check the travel, which is X, Y and Z.")
        raise InputError(refusal.format(travel=travel))
    advice = _(
        "Its pegs are {height:g} mm high and {spacing:g} mm apart, for up to {disks} disks. "
        "Next come `hanoi parts`, `doctor` and `calibrate`: see docs/machines.md."
    )
    spacing = fit.spec.pegs[1] - fit.spec.pegs[0]
    height = fit.spec.puzzle.peg_height
    return fit.spec, advice.format(height=height, spacing=spacing, disks=fit.disks)
