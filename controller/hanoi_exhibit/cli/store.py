from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.rig.board_limits import MAX_DURATION_MS, MIN_ACT_MS
from hanoi_exhibit.system.language import _, ngettext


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
    from hanoi_exhibit.session.operators import ProgramOperator
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.records import Records
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.session.session import Session

    start = read_ends(disks, "A", "A")[0]
    rig_set = RigSet([options.one_rig(rigs)], [port])
    rig_set.check(start)
    if rig_set.robot or not rig_set.lead.kind.runs_our_firmware:
        advice = _("Only a ws2812 or max7219 panel can play on its own. Name one in --rig.")
        raise InputError(advice)
    if rig_set.simulated:
        raise InputError(_("There is no board to store anything on. Give its --port."))
    if pace is None:
        pace = rig_set.lead.move_seconds(start)
    if not MIN_ACT_MS <= pace * 1000 <= MAX_DURATION_MS:
        advice = _(
            "The pace must be from {least:g} to {most:g} seconds. "
            "Any faster, and the panel would flash."
        )
        raise InputError(advice.format(least=MIN_ACT_MS / 1000, most=MAX_DURATION_MS / 1000))
    if not start.disks:
        raise InputError(_("A panel needs at least 1 disk to play on its own."))
    with Session(rig_set, Options(start), Records(), ProgramOperator()) as session:
        session.send_to_panel([panel.store(start.disks, pace)])
    done = ngettext(
        "Stored. Whenever no computer talks to it, the panel now solves {disks} disk.",
        "Stored. Whenever no computer talks to it, the panel now solves {disks} disks.",
        start.disks,
    )
    print(done.format(disks=start.disks))
