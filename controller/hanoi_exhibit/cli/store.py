from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.rig.board_limits import MAX_DURATION_MS, MIN_ACT_MS


def store(
    rigs: options.Rigs = None,
    port: options.Port = None,
    disks: options.Disks = None,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", help="For each move; the rig file's by default.")
    ] = None,
) -> None:
    """Make an LED panel's board play on its own, with no computer."""
    from hanoi_exhibit.protocol import panel
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.session.session import Session

    start = read_ends(disks, "A", "A")[0]
    lineup = Lineup([options.one_rig(rigs)], [port], start)
    if lineup.robot or lineup.displays[0].spec.kind == "wled":
        raise InputError("Only a ws2812 or max7219 panel can play on its own. Name one in --rig.")
    if lineup.simulated:
        raise InputError("There is no board to store anything on. Give its --port.")
    pace = lineup.move_seconds if pace is None else pace
    if not MIN_ACT_MS <= pace * 1000 <= MAX_DURATION_MS:
        raise InputError(
            f"The pace must be from {MIN_ACT_MS / 1000:g} to {MAX_DURATION_MS / 1000:g} seconds. "
            "Any faster, and the panel would flash."
        )
    if not start.disks:
        raise InputError("A panel needs at least 1 disk to play on its own.")
    with Session(lineup, Options()) as session:
        session.present([panel.store(start.disks, pace)])
    print(f"Stored. Whenever no computer talks to it, the panel now solves {start.disks} disks.")
