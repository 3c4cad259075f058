import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError, RigError
from hanoi_exhibit.puzzle.planner import solve

if TYPE_CHECKING:
    from hanoi_exhibit.session import Session

MAX_ROUNDS = 1_000_000


def run(
    context: Context,
    rigs: options.Rigs = None,
    ports: options.Ports = None,
    disks: options.Disks = None,
    start: options.Start = "A",
    goal: options.Goal = "C",
    rounds: Annotated[
        int,
        Option(min=1, max=MAX_ROUNDS, metavar="R", help="Go there and back, R times in all."),
    ] = 1,
    yes: Annotated[bool, Option("--yes", help="Confirm that the disks stand as stated.")] = False,
    log_serial: Annotated[
        str | None, Option(metavar="FILE", help="Write every line sent and received.")
    ] = None,
    as_json: options.Json = False,
    speed: options.Speed = None,
    faults: options.Faults = None,
    seed: options.Seed = None,
    trace: options.Trace = None,
    record: Annotated[
        str | None, Option(metavar="FILE.gif", help="Simulated: save the run as an animation.")
    ] = None,
) -> None:
    """Solve the puzzle on a robot or an LED panel, real or simulated.

    Repeat --rig to add panels, and --port to give each rig's port in the same order.
    """
    from hanoi_exhibit.lineup import Lineup
    from hanoi_exhibit.session import Options, Session
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed

    result = context.obj
    result["solved"] = False
    there = solve(disks, start, goal)
    plans = (there, solve(start=there.goal, goal=there.start))
    stream = sys.stderr if as_json else sys.stdout
    settings = Options(
        confirmed=yes,
        log_serial=log_serial,
        view=stream,
        total_moves=there.count * rounds,
        speed=read_speed(1 if speed is None else speed),
        faults=read_faults(faults or []),
        seed=seed,
        trace=trace,
        record=record,
    )
    lineup = Lineup(rigs or [options.DEFAULT_RIG], ports or [], there.start)
    simulated = {"speed": speed, "fault": faults, "seed": seed, "trace": trace, "record": record}
    for flag, value in simulated.items():
        if value is not None and not lineup.simulated:
            raise InputError(f"--{flag} is for a simulated rig. Leave out either it or the port.")
    if trace and not lineup.robot:
        raise InputError("--trace follows a robot's tool. For a panel, use --record.")

    session = Session(lineup, settings)
    try:
        with session:
            for number in range(rounds):
                session.controller.begin_round()
                for move in plans[number % 2]:
                    session.move(move.source, move.target)
            session.controller.cheer()
    except (RigError, KeyboardInterrupt):
        if (status := session.controller.status).moves or status.move:
            during = f", during {status.move}" if status.move else ""
            print(f"The last known position is {status.position}{during}", file=sys.stderr)
            if status.holding and lineup.robot:
                print(
                    "If that disk is in the jaws, take it out: starting opens them.",
                    file=sys.stderr,
                )
        raise
    finally:
        result.update(_summary(session))

    verdict = _check_world(session)
    result["solved"] = True
    moves = f"{result['moves']} move{'' if result['moves'] == 1 else 's'}"
    print(f"Puzzle solved: {moves} in {result['seconds']:.1f} s{verdict}.", file=stream)


def _summary(session: "Session") -> dict[str, object]:
    controller, lineup = session.controller, session.lineup
    summary: dict[str, object] = {
        "simulated": lineup.rigs[0].port_name is None,
        "moves": controller.status.moves,
        "position": controller.status.position.stacks,
        "seconds": round(session.seconds, 3),
        "retries": lineup.retries,
        "operator_calls": int(controller.fault is not None),  # the first call ends the run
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
    lead = session.lineup.robot or session.lineup.displays[0]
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
    harm = f"{world['collisions']} collisions, {world['drops']} drops"
    if world["collisions"] or world["drops"]:
        raise RigError("crashed", f"The disks arrived, but with {harm}. Check the rig file.")
    return f" (simulated: {harm})"
