import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.cli.rehearsal import rehearsal
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position, read_ends
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.calibration.parts import Part

if TYPE_CHECKING:
    from collections.abc import Callable

    from hanoi_exhibit.rig.files import Place
    from hanoi_exhibit.session.rigs import RigSet


def calibrate(
    rig: Annotated[str, Option(metavar="FILE", help="The rig file to correct.")],
    port: options.Port = None,
    only: Annotated[
        list[Part] | None,
        Option("--only", help="Do only this part of a robot's calibration; repeatable."),
    ] = None,
    camera: options.Camera = None,
    disks: options.Disks = None,
    yes: Annotated[bool, Option("--yes", help="Confirm that the disks stand on A.")] = False,
    state_dir: options.StateDir = None,
) -> None:
    """Correct a rig file from what you can see: a robot's motors and pegs, or a panel's wiring.

    With no port, it is a rehearsal on a simulated rig. With --camera, it teaches that instead.
    """
    from hanoi_exhibit.rig.files import PRESETS
    from hanoi_exhibit.session.rigs import RigSet

    rigs = RigSet([rig], [port])
    rigs.check(Position.tower(0, "A"))
    if camera is not None:
        if only:
            raise InputError(_("--camera teaches only the camera. Leave out --only."))
        _teach_the_camera(camera, rigs, disks, yes, state_dir)
        return
    if disks is not None or yes:
        raise InputError(_("--disks and --yes go with --camera."))
    if only and not rigs.robot:
        raise InputError(_("--only is for a robot. A panel's calibration has a single part."))
    parts = only or list(Part)
    # A panel's file may say how its simulation is wired, and that panel is then the one meant.
    describes_its_simulation = not rigs.robot and rigs.panels[0].spec.simulation is not None
    if rigs.simulated and not describes_its_simulation:
        with rehearsal():
            _calibrate(rigs, parts, state_dir, _only_tell)
    elif rig in PRESETS:
        advice = _("A preset cannot be changed. First run `hanoi init --rig {rig} my.toml`.")
        raise InputError(advice.format(rig=rig))
    else:
        print(_("Calibrating {rig}.").format(rig=rigs), flush=True)
        _calibrate(rigs, parts, state_dir, lambda values: _save(rig, values))


def _calibrate(
    rigs: "RigSet",
    parts: list[Part],
    state_dir: str | None,
    keep: "Callable[[dict[Place, object]], None]",
) -> None:
    from hanoi_exhibit.rig.files import changes
    from hanoi_exhibit.tools.calibration import panel
    from hanoi_exhibit.tools.calibration.guide import calibrating

    before = rigs.lead.spec.model_dump()
    if rigs.robot:
        with calibrating(rigs.robot, parts, state_dir) as found:
            keep(changes(before, found.model_dump()))
    else:
        wiring = panel.calibrate(rigs)
        keep(changes(before, before | {"wiring": wiring.model_dump()}))


def _teach_the_camera(
    camera: str, rigs: "RigSet", disks: int | None, yes: bool, state_dir: str | None
) -> None:
    from hanoi_exhibit.control.start import Afresh
    from hanoi_exhibit.session.camera_setup import with_a_camera
    from hanoi_exhibit.session.options import Options

    pegs = len(rigs.robot.spec.pegs) if rigs.robot else None
    start = read_ends(disks, "A", "A", pegs)[0]
    rigs.check(start)
    settings = Options(start, Afresh(yes), view=sys.stdout)
    with with_a_camera(camera, rigs, settings, state_dir, print, teach_again=True):
        if rigs.simulated:
            print(_("The camera has learnt the puzzle. This was a rehearsal, so nothing is kept."))


def _only_tell(values: "dict[Place, object]") -> None:
    print("", _("For a real rig, these values would now be saved:"), *_listed(values), sep="\n")


def _save(rig: str, values: "dict[Place, object]") -> None:
    from hanoi_exhibit.rig.files import rewrite
    from hanoi_exhibit.system.output_file import unwritable

    try:
        rewrite(Path(rig), values)
    except OSError as error:
        advice = _("{error} It found: {values}")
        found = "; ".join(_listed(values))
        raise InputError(advice.format(error=unwritable(rig, error), values=found)) from None
    outcome = _("Saved in {file}.") if values else _("{file} was already right.")
    print(*_listed(values), outcome.format(file=rig), sep="\n")


def _listed(values: "dict[Place, object]") -> list[str]:
    return [f"{'.'.join(map(str, place))} = {str(new).lower()}" for place, new in values.items()]
