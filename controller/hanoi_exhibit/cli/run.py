import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

from hanoi_exhibit.cli import check, options
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.planner import Plan, solve
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule

if TYPE_CHECKING:
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.session.session import Session

MAX_ROUNDS, MAX_GCODE_MOVES = 1_000_000, 100_000
# No controller can keep these from doing harm. A glitch does so only if the link then fails too.
HARMFUL = ("reset", "dropped-disk", "lost-steps", "limit-glitch")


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
    shape: check.Shape = None,
    names: check.Names = None,
    language: check.Lang = None,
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
    from hanoi_exhibit.session.options import Options
    from hanoi_exhibit.session.rigs import Lineup
    from hanoi_exhibit.session.session import Session
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed

    result = context.obj
    result["solved"] = False
    stream = sys.stderr if as_json else sys.stdout
    there, own = solve(disks, start, goal, pegs=pegs, rule=rule), []
    if moves is not None:
        if rounds > 1:
            raise InputError("A list of moves is played once. Leave out --rounds.")
        task = check.task_for(disks, start, goal, pegs, rule)
        verdict, error = check.judge_file(moves, task, shape, names, language, stream)
        if error:
            result.update(moves=0, error=error)
            print("Nothing has moved.", file=sys.stderr)
            raise Exit(1)
        there, own = Plan(verdict.start, verdict.end, rule), verdict.moves
    if position is not None and not resume:
        raise InputError("--position goes with --resume. For a new run, use --from.")
    settings = Options(
        game=Game(there.goal, there.start, rounds, rule),
        moves=own,
        confirmed=yes,
        journal=True,
        state_dir=state_dir,
        resume=resume,
        position=position,
        attended=True,
        log_serial=log_serial,
        view=stream,
        speed=read_speed(1 if speed is None else speed),
        faults=read_faults(faults or []),
        seed=seed,
        physics=world == "physics",
        trace=trace,
        record=record,
    )
    lineup = Lineup(rigs or [options.DEFAULT_RIG], ports or [], there.start)
    options.only_if_simulated(
        lineup.simulated,
        speed=speed,
        fault=faults,
        seed=seed,
        world=world,
        trace=trace,
        record=record,
    )
    if (trace or settings.physics) and not lineup.robot:
        raise InputError("--trace and --world are for a robot. For a panel, use --record.")
    if gcode:
        if rounds > 1:
            raise InputError("A G-code file holds one solve. Leave out --rounds.")
        _write_gcode(lineup, there.start, own or there, len(own) or there.count, gcode)
        result.update(moves=len(own) or there.count)
        print(f"Wrote {gcode}. Nothing has moved.", file=stream)
        return

    session = Session(lineup, settings)
    try:
        with session:
            session.play()
    except (RigError, KeyboardInterrupt):
        _say_how_to_go_on(session)
        raise
    finally:
        result.update(_summary(session))

    remark = _check_world(session)
    result["solved"] = True
    made = _count(result["moves"], "move")
    print(f"Puzzle solved: {made} in {result['seconds']:.1f} s{remark}.", file=stream)


def _write_gcode(
    lineup: "Lineup", start: Position, moves: Iterable[Move], count: int, path: str
) -> None:
    from hanoi_exhibit.motion.machine import Machine
    from hanoi_exhibit.protocol.dialect import GCODES
    from hanoi_exhibit.system.files import replace_file
    from hanoi_exhibit.system.output_file import unwritable

    machine = getattr(lineup.controller, "mechanism", None)
    if not isinstance(machine, Machine):
        raise InputError("--gcode is for a grbl or a Marlin rig. Name one in --rig.")
    if count > MAX_GCODE_MOVES:
        raise InputError(f"A G-code file holds {MAX_GCODE_MOVES} moves at most. Use fewer disks.")
    if Path(path).suffix.lower() == ".toml":
        raise InputError(f"{path} is named like a rig file. Choose another name.")
    lines = GCODES[machine.firmware](machine).program(start, moves)
    try:
        replace_file(Path(path), "".join(f"{line}\n" for line in lines), newline="\n")
    except OSError as error:
        raise unwritable(path, error) from None


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _say_how_to_go_on(session: "Session") -> None:
    entry = session.controller.ledger.entry
    if (session.began or session.controller.call) and not entry.finished:
        during = f", during {entry.carrying}" if entry.carrying else ""
        print(f"The last known position is {entry.position}{during}", file=sys.stderr)
        if entry.aloft:
            print("That disk is in the jaws. Take it out before the power goes.", file=sys.stderr)
        print(
            "To finish, repeat the command with --resume, and --position if disks have moved.",
            file=sys.stderr,
        )


def _summary(session: "Session") -> dict[str, object]:
    controller, lineup = session.controller, session.lineup
    summary: dict[str, object] = {
        "simulated": lineup.rigs[0].port_name is None,
        "moves": controller.status.moves,
        "position": controller.status.position.stacks,
        "seconds": round(session.seconds, 3),
        "retries": lineup.retries,
        "operator_calls": controller.ledger.calls,
        "detected": lineup.detected,
    }
    if board := lineup.rigs[0].board:
        faults: Counter[str] = Counter()
        for rig in lineup.rigs:
            faults.update(rig.board.noise.injected if rig.board else {})
        summary |= {"faults": faults, "world": board.world.verdict()}
    if lineup.displays:
        summary["displays"] = [
            {
                "rig": each.name,
                "error": each.follower.fault and each.follower.fault.code,
                "world": each.board and each.board.world.verdict(),
            }
            for each in lineup.displays
        ]
    return summary


def _check_world(session: "Session") -> str:
    """The simulated world of the rig that sets the pace has the last word."""
    lead = session.lineup.lead
    if not lead.board:
        return ""
    world = lead.board.world.verdict()
    if world["position"] != [list(stack) for stack in session.controller.status.position.stacks]:
        raise RigError(
            "world-disagrees",
            f"In the simulated world the disks ended as {world['position']}. "
            "Use --record to see what happened.",
        )
    if not session.lineup.robot:
        return " (simulated)"
    harm = f"{_count(world['collisions'], 'collision')}, {_count(world['drops'], 'drop')}"
    excused = any(lead.board.noise.injected.get(fault) for fault in HARMFUL)
    if (world["collisions"] or world["drops"]) and not excused:
        raise RigError("crashed", f"The disks arrived, but with {harm}. Check the rig file.")
    return f" (simulated: {harm})"
