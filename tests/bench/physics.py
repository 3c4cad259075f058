"""The physics world. Each benchmark yields (whether a target is met, the figures)."""

import time
from itertools import product

from hanoi_exhibit import Position
from tests.sim.misbuilt import harm, play
from tests.support.rigs import ROBOTS, Game, flawless, rig, simulate_robot

# Each gives the builds to try for an error of one size, which must all be clean.
ERRORS = {
    "peg B in x": lambda mm: [{"x": mm}, {"x": -mm}],
    "peg B in y": lambda mm: [{"y": mm}, {"y": -mm}],
    "pegs A and C opposite ways in x": lambda mm: [{"x": (-mm, 0, mm)}, {"x": (mm, 0, -mm)}],
    "pegs A and C opposite ways in y": lambda mm: [{"y": (-mm, 0, mm)}, {"y": (mm, 0, -mm)}],
    "tool too low": lambda mm: [{"z": -mm}],
    "tool too high": lambda mm: [{"z": mm}],
}


def _servo_errors(degrees):
    return [{"servos": corner} for corner in product((-degrees, degrees), repeat=3)]


def _timed_solve(name, disks, physics):
    """The verdict, and the rig's seconds for each second of CPU."""
    began, start = time.process_time(), Position.tower(disks, "A")
    board = simulate_robot(rig(name), start.stacks, physics=physics)
    Game(rig(name), start, board=board).solve()
    return board.world.verdict(), board.now / (time.process_time() - began)


def physics():
    _timed_solve("gantry", 1, True)  # imports, and compiles the firmware
    for name, disks in product(ROBOTS, (3, 5)):
        verdict, speed = _timed_solve(name, disks, True)
        quick_speed = _timed_solve(name, disks, False)[1]
        clean, target = harm(verdict) == flawless(Position.tower(disks, "C")), 3 * (disks == 3)
        yield (
            clean and speed >= target,
            f"{name}, {disks} disks: {'clean' if clean else harm(verdict)}, peak force "
            f"{verdict['peak_force_n']} N, following error {verdict['following_error_mm']} mm, "
            f"{speed:.0f} x real time{f' (target {target})' * bool(target)}; "
            f"the quick world {quick_speed:.0f} x",
        )


def _largest_clean(name, physics, builds, step):
    """Go up by `step` to the first failure, then try half a step back."""

    def clean(size):
        return all(play(name, physics, until_harm=True, **each).clean for each in builds(size))

    size = 0
    while clean(size + step):
        size += step
    return size + step / 2 * clean(size + step / 2)


def tolerance():
    for name in ROBOTS:
        cases = [(what, builds, 1, "mm") for what, builds in ERRORS.items()]
        if name != "gantry":
            cases.append(("every servo", _servo_errors, 0.5, "degrees"))
        for what, builds, step, unit in cases:
            true, quick = (_largest_clean(name, world, builds, step) for world in (True, False))
            yield (
                quick <= true,
                f"{name}, {what}: clean up to {true:g} {unit}; the quick world allows {quick:g} "
                "(target: no more)",
            )
