import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends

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
    from hanoi_exhibit.motion import mechanism_for
    from hanoi_exhibit.motion.panel_fit import check_panel
    from hanoi_exhibit.rig.files import load_rig
    from hanoi_exhibit.rig.panel_spec import PanelSpec
    from hanoi_exhibit.rig.spec import with_pegs
    from hanoi_exhibit.sim.board import VirtualBoard, simulate_panel, simulate_robot
    from hanoi_exhibit.sim.faults import Mishaps
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed
    from hanoi_exhibit.sim.server import open_endpoint, serve
    from hanoi_exhibit.sim.truth import TruthFile
    from hanoi_exhibit.sim.wled_board import WledBoard
    from hanoi_exhibit.system.output_file import unwritable

    rig, pace = options.one_rig(rigs), read_speed(speed)
    if pace > MAX_SPEED:
        raise InputError(f"A board's clients run in real time, so --speed is {MAX_SPEED} at most.")
    if "host-freeze" in (rates := read_faults(faults or [])):
        raise InputError("A board cannot freeze its host. Suspend that process instead.")
    spec, position = load_rig(rig), read_ends(disks, start, start, pegs)[0]
    virtual: VirtualBoard[Any] | WledBoard
    if isinstance(spec, PanelSpec):
        check_panel(spec, position.disks if disks else 1, len(position.stacks))
        virtual = simulate_panel(spec, rates, seed)
        virtual.world.pegs = len(position.stacks)
    else:
        spec = with_pegs(spec, len(position.stacks))
        mechanism_for(spec, position.disks)
        virtual = simulate_robot(spec, position.stacks, rates, seed, physics=world == "physics")
    truth_file = None
    if truth:
        try:
            truth_file = TruthFile(truth, virtual.world)
        except OSError as error:
            raise unwritable(truth, error) from None

    with closing(open_endpoint(tcp or "unplug" in rates)) as endpoint:
        print(endpoint.name, flush=True)
        print(f"A simulated {rig} is on that port. Ctrl-C ends it.", file=sys.stderr)
        for _ in serve(Mishaps(virtual), endpoint, pace):
            if truth_file:
                truth_file.refresh()
