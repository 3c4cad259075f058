import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, Position, read_ends
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.browser import open_browser
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.exhibit.program_file import ProgramFile
    from hanoi_exhibit.session.rigs import RigSet


def show(
    rigs: options.Rigs = None,
    ports: options.Ports = None,
    disks: options.Disks = None,
    pegs: options.Pegs = None,
    rule: options.RuleName = Rule.CLASSIC,
    program: Annotated[
        Path | None,
        Option(metavar="FILE", help="Play a student's program, again each time it is saved."),
    ] = None,
    camera: options.Camera = None,
    listen: options.Listen = None,
    no_browser: options.NoBrowser = False,
    redis: Annotated[
        str | None, Option(metavar="URL", help="A Redis server, for `hanoi follow`.")
    ] = None,
    state_dir: options.StateDir = None,
    speed: Annotated[
        str, Option(metavar="X", help="Times the normal speed. A real robot's is 1 at most.")
    ] = "1",
    yes: Annotated[bool, Option("--yes", help="Confirm that the disks stand on A.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Carry on from the journal, without asking.")
    ] = False,
    faults: options.Faults = None,
    seed: options.Seed = None,
) -> None:
    """Run an unattended exhibit, with a page for the audience, visitors and the operator."""
    from hanoi_exhibit.control.start import Afresh, OfferLast, Resume
    from hanoi_exhibit.exhibit.opening import Places, open_exhibit
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.sim.device import Conditions
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed
    from hanoi_exhibit.system.signals import ending_gently
    from hanoi_exhibit.views.printer import background_printer

    if program and (pegs not in (None, FEWEST_PEGS) or rule is not Rule.CLASSIC):
        advice = _("A program plays the classic rule on three pegs. Leave out --pegs and --rule.")
        raise InputError(advice)
    position = read_ends(disks, "A", "A", pegs)[0]
    if not position.disks:
        raise InputError(_("A show needs at least one disk."))
    rig_set = RigSet(rigs or [options.DEFAULT_RIG], ports or [])
    rig_set.check(position)
    options.only_if_simulated(rig_set.simulated, fault=faults, seed=seed)
    start = Afresh(confirmed=True) if yes else OfferLast()
    settings = Options(
        position,
        start=Resume(otherwise=start) if resume else start,
        rule=rule,
        speed=read_speed(speed),
        conditions=Conditions(read_faults(faults or []), seed),
    )
    places = Places(state_dir, listen, redis)
    with ExitStack() as cleanup:
        tell = cleanup.enter_context(background_printer(sys.stderr))
        program_file = None
        if program:
            program_file = _first_run(program, disks, tell)
            cleanup.enter_context(program_file.watched())
        # With --disks, --yes vouches for that many, so a real robot must be restacked.
        if program_file and (disks is None or not rig_set.has_real_robot):
            settings = replace(settings, position=_tower_for(program_file, rig_set) or position)
        settings = cleanup.enter_context(
            options.with_any_camera(camera, rig_set, settings, state_dir)
        )
        exhibit, url, token, url_for_phones = cleanup.enter_context(
            open_exhibit(rig_set, settings, places, tell, program_file=program_file)
        )
        print(url, flush=True)
        welcome = _("The exhibit ({rigs}) is at that address. Ctrl-C parks and ends it.")
        tell(welcome.format(rigs=rig_set))
        tell(_("The operator's page is {url}").format(url=f"{url_for_phones or url}#token={token}"))
        if not no_browser:
            open_browser(f"{url}#token={token}")
        with ending_gently(exhibit.close):
            exhibit.run()


def _first_run(path: Path, disks: int | None, tell: Callable[[str], None]) -> "ProgramFile":
    from hanoi_exhibit.exhibit.program_file import ProgramFile
    from hanoi_exhibit.tools.mark.marker import not_a_sandbox, program_in

    tell(not_a_sandbox())
    return ProgramFile(path, partial(program_in, disks=disks), tell)


def _tower_for(file: "ProgramFile", rigs: "RigSet") -> Position | None:
    """The program's disks on A, if it has moves to play and the rigs hold so many."""
    from hanoi_exhibit.exhibit.playback import start_of

    start = start_of(file.latest.program)
    if not start:
        return None
    tower = Position.tower(start.disks, "A")
    try:
        rigs.check(tower)
    except InputError:
        return None
    return tower
