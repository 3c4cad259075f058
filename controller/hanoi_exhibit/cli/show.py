import sys
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _


def show(
    rigs: options.Rigs = None,
    ports: options.Ports = None,
    disks: options.Disks = None,
    pegs: options.Pegs = None,
    rule: options.RuleName = Rule.CLASSIC,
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
    with (
        background_printer(sys.stderr) as tell,
        open_exhibit(rig_set, settings, places, tell) as (exhibit, url, token, url_for_phones),
    ):
        print(url, flush=True)
        welcome = _("The exhibit ({rigs}) is at that address. Ctrl-C parks and ends it.")
        tell(welcome.format(rigs=rig_set))
        tell(_("The operator's page is {url}").format(url=f"{url_for_phones or url}#token={token}"))
        if not no_browser:
            options.open_browser(f"{url}#token={token}")
        with ending_gently(exhibit.close):
            exhibit.run()
