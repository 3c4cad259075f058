import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position, read_ends
from hanoi_exhibit.system.keyboard import person_present
from hanoi_exhibit.system.language import _

# Any faster, and the board's heartbeat would time out between a real host's pings.
MAX_SPEED = 5


def board(
    rigs: options.Rigs = None,
    disks: options.Disks = None,
    start: options.Start = "A",
    pegs: options.Pegs = None,
    truth: Annotated[
        Path | None,
        Option(metavar="FILE", help="Keep the true position, collisions and drops in this file."),
    ] = None,
    tcp: Annotated[
        bool, Option("--tcp", help="Offer a socket:// port on Linux too, not a device.")
    ] = False,
    speed: Annotated[str, Option(metavar="X", help=f"Times real time, up to {MAX_SPEED}.")] = "1",
    faults: options.Faults = None,
    seed: options.Seed = None,
    world: options.World = None,
) -> None:
    """Be a simulated board for other programs. The first line of output is its port."""
    from hanoi_exhibit.cli.panel_keys import panel_at_the_keys
    from hanoi_exhibit.session.rigs import ChosenPanel, choose_rig
    from hanoi_exhibit.sim.board import VirtualBoard
    from hanoi_exhibit.sim.device import Conditions
    from hanoi_exhibit.sim.faults import FaultInjector
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed
    from hanoi_exhibit.sim.server import open_endpoint, serve
    from hanoi_exhibit.sim.truth import TruthFile
    from hanoi_exhibit.system.output_file import unwritable

    name = options.one_rig(rigs)
    pace = read_speed(speed)
    if pace > MAX_SPEED:
        advice = _("A board's clients run in real time, so --speed is {most} at most.")
        raise InputError(advice.format(most=MAX_SPEED))
    rates = read_faults(faults or [])
    if "host-freeze" in rates:
        raise InputError(_("A board cannot freeze its host. Suspend that process instead."))
    rig = choose_rig(name)
    position = read_ends(disks, start, start, pegs)[0]
    if isinstance(rig, ChosenPanel) and not disks:  # its clients will say how many
        position = Position.tower(1, "A", len(position.stacks))
    rig.check(position)
    device = rig.simulate(position, Conditions(rates, seed, physics=world == "physics"))
    truth_file = None
    if truth:
        try:
            truth_file = TruthFile(truth, device.world)
        except OSError as error:
            raise unwritable(truth, error) from None

    with closing(open_endpoint(tcp or "unplug" in rates)) as endpoint:
        print(endpoint.name, flush=True)
        welcome = _("A simulated {rig} is on that port. Ctrl-C ends it.")
        print(welcome.format(rig=name), file=sys.stderr)
        keys: AbstractContextManager[Callable[[], bool] | None] = nullcontext()
        if isinstance(rig, ChosenPanel) and isinstance(device, VirtualBoard) and person_present():
            keys = panel_at_the_keys(device, pace)
        with keys as attend:
            for _change in serve(FaultInjector(device), endpoint, pace):
                if truth_file:
                    truth_file.refresh()
                if attend and not attend():
                    break
