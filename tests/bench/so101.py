"""The SO-101. Each benchmark yields (whether a target is met, the figures)."""

import json
import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from hanoi_exhibit import Position, RigError
from tests.sim.misbuilt import harm
from tests.support.commands import HANOI
from tests.support.rigs import Game, flawless, rig

SOLVED = flawless(Position.tower(5, "C"))
# The hobby arms' disks, with the fingers half way up their hubs.
SHORT_HUBS = {
    "puzzle": {"hub_height": 12, "peg_height": 87, "hole_diameter": 16},
    "gripper": {"finger_lift": 4},
}


def _solves_cleanly(seed, physics, **changes):
    try:
        game = Game(rig("so101", **changes), 5, seed=seed, physics=physics).solve()
    except RigError:
        return False
    return harm(game.world.verdict()) == SOLVED and not game.detected


def _clean_solves(seeds, physics=False, **changes):
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(partial(_solves_cleanly, physics=physics, **changes), seeds))


def _whole_run(name):
    """Its report, its seconds of wall time, and its megabytes."""
    began = time.perf_counter()
    command = [*HANOI, "run", "--rig", name, "--disks", "5", "--speed", "max", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        report = json.load(child.stdout)
        megabytes = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
    return report, time.perf_counter() - began, megabytes


def so101():
    report, wall, megabytes = _whole_run("so101")
    yield (
        report["solved"] and report["seconds"] / 31 <= 5,
        f"5 disks: {report['seconds'] / 31:.2f} s a move, from unfolding to folding (target 5)",
    )
    yield (
        megabytes < 200,
        f"{megabytes:.0f} MB (target 200; `arm` takes {_whole_run('arm')[2]:.0f}), "
        f"{report['seconds'] / wall:.0f} x real time",
    )
    clean = _clean_solves(range(100))
    yield clean == 100, f"{clean} of 100 seeded solves are clean (target 100)"
    clean = _clean_solves(range(20), physics=True)
    yield clean >= 19, f"{clean} of 20 are clean in physics (target 19)"
    yield True, f"{_clean_solves(range(100, 140), physics=True)} of 40 other seeds are too"
    yield True, f"with 12 mm hubs, {_clean_solves(range(20), **SHORT_HUBS)} of 20 are clean"
