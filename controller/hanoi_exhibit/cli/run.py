import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Exit, Option

from hanoi_exhibit.cli import check, options, own_moves
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.planner import Plan, solve
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, Move, Position
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import RigSet

MAX_ROUNDS = 1_000_000
MAX_GCODE_MOVES = 100_000


def run(
    context: Context,
    rigs: options.Rigs = None,
    ports: options.Ports = None,
    disks: options.Disks = None,
    start: options.Start = "A",
    goal: options.Goal = None,
    pegs: options.Pegs = None,
    rule: options.RuleName = Rule.CLASSIC,
    moves: Annotated[
        str | None, Option(metavar="FILE", help="Play your own moves, once they have been checked.")
    ] = None,
    until_wrong: Annotated[
        bool, Option("--until-wrong", help="With --moves: play a wrong list as far as it is legal.")
    ] = False,
    program: Annotated[
        Path | None, Option(metavar="FILE", help="Run a student's program, and play its moves.")
    ] = None,
    shape: check.Shape = None,
    names: check.Names = None,
    rounds: Annotated[
        int,
        Option(min=1, max=MAX_ROUNDS, metavar="R", help="Go there and back, R times in all."),
    ] = 1,
    yes: Annotated[bool, Option("--yes", help="Confirm that the disks stand as stated.")] = False,
    resume: Annotated[
        bool, Option("--resume", help="Finish this rig's last run, from wherever it ended.")
    ] = False,
    position: Annotated[
        str | None, Option(metavar="P", help="With --resume: where the disks really are.")
    ] = None,
    camera: options.Camera = None,
    state_dir: options.StateDir = None,
    gcode: Annotated[
        str | None, Option(metavar="FILE", help="grbl or Marlin: only write the solve to a file.")
    ] = None,
    log_serial: Annotated[
        str | None, Option(metavar="FILE", help="Write every line sent and received.")
    ] = None,
    as_json: options.Json = False,
    speed: options.Speed = None,
    faults: options.Faults = None,
    seed: options.Seed = None,
    world: options.World = None,
    trace: options.Trace = None,
    record: Annotated[
        str | None, Option(metavar="FILE.gif", help="Simulated: save the run as an animation.")
    ] = None,
) -> None:
    """Solve the puzzle on a robot or an LED panel, real or simulated.

    Repeat --rig to add panels, and --port to give each rig's port in the same order.
    """
    from hanoi_exhibit.control.entry import Game
    from hanoi_exhibit.control.start import Afresh, Resume
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import RigSet
    from hanoi_exhibit.sim.device import Conditions
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed

    result = context.obj
    result["solved"] = False
    result["verified"] = False
    stream = sys.stderr if as_json else sys.stdout
    plan = solve(disks, start, goal, pegs=pegs, rule=rule)
    if until_wrong and moves is None and not program:
        raise InputError(_("--until-wrong goes with --moves."))
    if rounds > 1 and (moves is not None or program):
        raise InputError(_("A list of moves is played once. Leave out --rounds."))
    own = None
    if program:
        is_the_usual_task = plan.start.whole_on == "A" and len(plan.start.pegs) == FEWEST_PEGS
        if moves or shape or names or goal or rule is not Rule.CLASSIC or not is_the_usual_task:
            raise own_moves.program_sets_the_task()
        own = own_moves.of_program(program, disks, stream)
    elif moves is not None:
        task = check.task_for(disks, start, goal, pegs, rule)
        own = own_moves.of_list(moves, task, shape, names, stream)
    if own and own.error and not (own.moves and (program or until_wrong)):
        result.update(moves=0, error=own.error)
        own.explain(stream)
        print(_("Nothing has moved."), file=sys.stderr)
        raise Exit(1)
    if own:
        plan = Plan(own.start, own.end, rule)
    if position is not None and not resume:
        raise InputError(_("--position goes with --resume. For a new run, use --from."))

    settings = Options(
        plan.start,
        start=Resume(position, Afresh(yes)) if resume else Afresh(yes),
        game=Game(plan.goal, plan.start, rounds, rule),
        moves=own.moves if own else (),
        log_serial=log_serial,
        view=stream,
        speed=read_speed(1 if speed is None else speed),
        conditions=Conditions(read_faults(faults or []), seed, physics=world == "physics"),
        trace=trace,
        record=record,
    )
    rig_set = RigSet(rigs or [options.DEFAULT_RIG], ports or [])
    rig_set.check(plan.start)
    options.only_if_simulated(
        rig_set.simulated,
        speed=speed,
        fault=faults,
        seed=seed,
        world=world,
        trace=trace,
        record=record,
    )
    if (trace or settings.conditions.physics) and not rig_set.robot:
        raise InputError(_("--trace and --world are for a robot. For a panel, use --record."))
    if gcode:
        if camera is not None:
            raise InputError(_("A G-code file plays without a computer. Leave out --camera."))
        if rounds > 1:
            raise InputError(_("A G-code file holds one solve. Leave out --rounds."))
        count = len(own.moves) if own else plan.count
        _write_gcode(rig_set, plan.start, own.moves if own else plan, count, gcode)
        result["moves"] = count
        print(_("Wrote {file}. Nothing has moved.").format(file=gcode), file=stream)
    else:
        is_solved = not (own and own.error)
        with options.with_any_camera(camera, rig_set, settings, state_dir) as settings:
            print(_play(rig_set, settings, state_dir, result, is_solved), file=stream)
        result["solved"] = is_solved
    if own and own.error:
        result["error"] = own.error
        own.explain(stream)
        raise Exit(1)


def _play(
    rigs: "RigSet",
    settings: "Options",
    state_dir: str | None,
    result: dict[str, Any],
    solves: bool,
) -> str:
    """Returns the sentence that says how it went."""
    from hanoi_exhibit.cli import run_report
    from hanoi_exhibit.session.computer import THIS_COMPUTER
    from hanoi_exhibit.session.operators import SimulatedOperator, TerminalOperator
    from hanoi_exhibit.session.records import open_records, open_records_if_possible
    from hanoi_exhibit.session.session import Session
    from hanoi_exhibit.system.keyboard import person_present

    result.update(run_report.summary_before_start(rigs, settings.position))
    unattended = rigs.lead.simulated and not person_present()
    operator = SimulatedOperator() if unattended else TerminalOperator()
    if settings.needs_journal(rigs, state_dir):
        opening_records = open_records(rigs.lead, state_dir, THIS_COMPUTER)
    else:
        opening_records = open_records_if_possible(rigs.lead)
    with opening_records as records:
        session = Session(rigs, settings, records, operator, computer=THIS_COMPUTER)
        try:
            with session:
                session.play()
        except (RigError, KeyboardInterrupt):
            run_report.say_how_to_go_on(session)
            raise
        finally:
            result.update(run_report.summary(session))
    return run_report.verdict(session, solves)


def _write_gcode(
    rigs: "RigSet", start: Position, moves: Iterable[Move], count: int, path: str
) -> None:
    from hanoi_exhibit.protocol.dialect import not_for_gcode
    from hanoi_exhibit.system.files import replace_file
    from hanoi_exhibit.system.output_file import unwritable

    if not rigs.robot:
        raise not_for_gcode()
    lines = rigs.robot.dialect(start).program(start, moves)
    if count > MAX_GCODE_MOVES:
        advice = _("A G-code file holds {most} moves at most. Use fewer disks.")
        raise InputError(advice.format(most=MAX_GCODE_MOVES))
    if Path(path).suffix.lower() == ".toml":
        advice = _("{file} is named like a rig file. Choose another name.")
        raise InputError(advice.format(file=path))
    try:
        replace_file(Path(path), "".join(f"{line}\n" for line in lines), newline="\n")
    except OSError as error:
        raise unwritable(path, error) from None
