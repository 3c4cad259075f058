import sys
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
    port: Annotated[
        str | None,
        Option("--port", metavar="PORT", help="COM3, /dev/ttyACM0 or a URL. With none, simulate."),
    ] = None,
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
) -> None:
    """Solve the puzzle on a robot, real or simulated."""
    from hanoi_exhibit.session import Options, Session
    from hanoi_exhibit.sim.noise import read_faults
    from hanoi_exhibit.sim.port import read_speed

    result = context.obj
    result["solved"] = False
    there = solve(disks, start, goal)
    plans = (there, solve(start=there.goal, goal=there.start))
    stream = sys.stderr if as_json else sys.stdout
    settings = Options(
        port=port,
        confirmed=yes,
        log_serial=log_serial,
        view=stream,
        total_moves=there.count * rounds,
        speed=read_speed(1 if speed is None else speed),
        faults=read_faults(faults or []),
        seed=seed,
        trace=trace,
    )
    session = Session(options.one_rig(rigs), there.start, settings)
    for flag, value in {"speed": speed, "fault": faults, "seed": seed, "trace": trace}.items():
        if value is not None and not session.simulated:
            raise InputError(f"--{flag} is for a simulated rig. Leave out either it or the port.")

    try:
        with session:
            for number in range(rounds):
                for move in plans[number % 2]:
                    session.move(move.source, move.target)
    except (RigError, KeyboardInterrupt):
        if (status := session.controller.status).moves or status.move:
            during = f", during {status.move}" if status.move else ""
            print(f"The last known position is {status.position}{during}", file=sys.stderr)
        raise
    finally:
        result.update(_summary(session))

    verdict = _check_world(session)
    result["solved"] = True
    moves = f"{result['moves']} move{'' if result['moves'] == 1 else 's'}"
    print(f"Puzzle solved: {moves} in {result['seconds']:.1f} s{verdict}.", file=stream)


def _summary(session: "Session") -> dict[str, object]:
    controller = session.controller
    summary = {
        "simulated": session.simulated,
        "moves": controller.status.moves,
        "position": controller.status.position.stacks,
        "seconds": round(session.seconds, 3),
        "retries": controller.channel.retries,
        "operator_calls": int(controller.fault is not None),  # the first call ends the run
    }
    if session.board:
        summary |= {"faults": session.board.noise.injected, "world": session.board.world.verdict()}
    return summary


def _check_world(session: "Session") -> str:
    """The simulated world has the last word."""
    if not session.board:
        return ""
    world = session.board.world.verdict()
    if world["position"] != [list(stack) for stack in session.controller.status.position.stacks]:
        raise RigError(
            "world-disagrees",
            f"In the simulated world the disks ended as {world['position']}. "
            "Use --trace to see where the tool went.",
        )
    return f" (simulated: {world['collisions']} collisions, {world['drops']} drops)"
