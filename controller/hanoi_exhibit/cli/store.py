import sys
from contextlib import nullcontext
from math import inf
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.cli.rehearsal import rehearsal
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.rig.board_limits import MAX_DURATION_MS, MIN_ACT_MS
from hanoi_exhibit.system.keyboard import person_present
from hanoi_exhibit.system.language import _, ngettext

if TYPE_CHECKING:
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.session.session import Session


def store(
    rigs: options.PanelRigs = None,
    port: options.Port = None,
    disks: options.Disks = None,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", help="For each move; the rig file's by default.")
    ] = None,
    forget_scores: Annotated[
        bool, Option("--forget-scores", help="Erase the visitors' best scores too.")
    ] = False,
) -> None:
    """Make an LED panel's board play on its own. With no --port, try its game at the keyboard."""
    from hanoi_exhibit.protocol import panel
    from hanoi_exhibit.session.operators import ProgramOperator
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.records import Records
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.session.session import Session

    start = read_ends(disks, "A", "A")[0]
    rig_set = RigSet([options.one_rig(rigs)], [port])
    rig_set.check(start)
    if pace is None:
        pace = rig_set.lead.move_seconds(start)
    _check(rig_set, start.disks, pace)
    _warn(rig_set, start.disks)

    commands = [panel.store(start.disks, pace)]
    if forget_scores:
        commands.append(panel.FORGET_SCORES)
    with rehearsal() if rig_set.simulated else nullcontext():
        with Session(rig_set, Options(start), Records(), ProgramOperator()) as session:
            session.send_to_panel(commands)
        if rig_set.simulated:
            _let_the_person_play(session)
        else:
            _report(start.disks)


def _check(rig_set: "RigSet", disks: int, pace: float) -> None:
    if rig_set.robot or not rig_set.lead.kind.runs_our_firmware:
        advice = _("Only a ws2812 or max7219 panel can play on its own. Name one in --rig.")
        raise InputError(advice)
    if rig_set.simulated and not person_present():
        raise InputError(_("There is no board to store anything on. Give its --port."))
    if not MIN_ACT_MS <= pace * 1000 <= MAX_DURATION_MS:
        advice = _(
            "The pace must be from {least:g} to {most:g} seconds. "
            "Any faster, and the panel would flash."
        )
        raise InputError(advice.format(least=MIN_ACT_MS / 1000, most=MAX_DURATION_MS / 1000))
    if not disks:
        raise InputError(_("A panel needs at least 1 disk to play on its own."))


def _warn(rig_set: "RigSet", disks: int) -> None:
    warnings = rig_set.warnings(disks)
    if rig_set.lead.spec.pins:
        pins = _(
            "The rig file's [pins] are a Raspberry Pi's, and do not apply to a panel on its own. "
            "Wire the pegs' buttons to D3, D4 and D5 of its board."
        )
        warnings.append(pins)
    for warning in warnings:
        print(warning, file=sys.stderr)


def _report(disks: int) -> None:
    done = ngettext(
        "Stored. Whenever no computer talks to it, the panel now solves {disks} disk.",
        "Stored. Whenever no computer talks to it, the panel now solves {disks} disks.",
        disks,
    )
    print(done.format(disks=disks))


def _let_the_person_play(session: "Session") -> None:
    """The simulated board starts again, as if it had been moved to a charger."""
    from hanoi_exhibit.cli.panel_keys import panel_at_the_keys
    from hanoi_exhibit.sim.board import VirtualBoard
    from hanoi_exhibit.sim.port import SimulatedPort
    from hanoi_exhibit.system.clock import Clock

    board = session.open_rigs.simulations[session.rigs.lead].board
    assert isinstance(board, VirtualBoard)
    board.reset()
    port = SimulatedPort(board, 1, Clock())
    with panel_at_the_keys(board) as attend:
        while attend():
            port.read(inf)
