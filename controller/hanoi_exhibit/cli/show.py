import signal
import sys
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.puzzle.rules import Rule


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
    from hanoi_exhibit.exhibit.opening import open_show
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed
    from hanoi_exhibit.views.printer import telling

    start = read_ends(disks, "A", "A", pegs)[0]
    if not start.disks:
        raise InputError("A show needs at least one disk.")
    lineup = Lineup(rigs or [options.DEFAULT_RIG], ports or [], start)
    options.only_if_simulated(lineup.simulated, fault=faults, seed=seed)
    settings = Options(
        rule=rule,
        confirmed=yes,
        state_dir=state_dir,
        resume=resume,
        remember=not yes,
        speed=read_speed(speed),
        faults=read_faults(faults or []),
        seed=seed,
    )
    with (
        telling(sys.stderr) as tell,
        open_show(lineup, settings, listen, redis, tell) as (host, url, token),
    ):
        print(url, flush=True)
        tell(f"The exhibit ({lineup}) is at that address. Ctrl-C parks and ends it.")
        tell(f"The operator's page is {url}#token={token}")
        if not no_browser:
            options.open_browser(f"{url}#token={token}")
        before = signal.signal(signal.SIGTERM, lambda number, frame: host.closing.set())
        try:
            host.run()
        finally:
            signal.signal(signal.SIGTERM, before)
