"""The camera. Each benchmark yields (whether a target is met, the figures)."""

import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import mean, quantiles
from unittest.mock import patch

import numpy as np

from hanoi_exhibit import InputError
from hanoi_exhibit.camera.simulated.scene import FILAMENT_COLOURS
from hanoi_exhibit.control.motions import RobotMotions
from hanoi_exhibit.session.rigs import ChosenRobot
from hanoi_exhibit.sim.noise import BY_HAND
from hanoi_exhibit.views.space import Point
from tests.support.commands import hanoi
from tests.support.scenes import Studio

RIGS = {"gantry": 8, "grbl": 8, "marlin": 8, "arm": 5, "mearm": 5, "so101": 5}
CLEAR = ("parked", "at work")
KINDS = (*CLEAR, *CLEAR, *CLEAR, "hand", "carried", "missing", "illegal")


def any_studio(seed):
    """Two in three have the camera in front. Half have the suggested colours in another order."""
    random = Random(seed)
    disks = 3 + seed % 6
    rig = random.choice([name for name, most in RIGS.items() if disks <= most])
    pitch = random.uniform(55, 80) if random.random() < 1 / 3 else random.uniform(10, 45)
    angles = (random.uniform(-25, 25), pitch, random.uniform(-4, 4))
    colours = FILAMENT_COLOURS if random.random() < 0.5 else random.sample(FILAMENT_COLOURS, 8)
    lamp = Point(random.uniform(-0.7, 0.7), random.uniform(-0.7, 0.2), 0.8)
    return Studio(rig, disks, seed, angles, colours=colours, lamp=lamp)


def read_scenes(studio, scenes, kinds=KINDS):
    """A tally by kind and outcome, and the ms of CPU that each reading took."""
    tally, times = Counter(), []
    try:
        reader = studio.taught_reader()
    except InputError:
        return Counter({("setup", "refused"): 1}), times
    for number in range(scenes):
        kind = kinds[number % len(kinds)]
        picture, position = studio.scene_of(kind)
        began = time.process_time()
        reading = reader.read(picture).reading
        times.append(1000 * (time.process_time() - began))
        if reading.position:
            tally[kind, "right" if reading.position == position else "wrong"] += 1
        else:
            tally[kind, str(reading.trouble)] += 1
    return tally, times


def _one_setup(seed):
    return read_scenes(any_studio(seed), 50)


def _count(tally, kinds=KINDS, outcomes=None):
    return sum(
        count
        for (kind, outcome), count in tally.items()
        if kind in kinds and (outcomes is None or outcome in outcomes)
    )


def report(results):
    tally = sum((each for each, _times in results), Counter())
    refused = f"{tally['setup', 'refused']} of {len(results)} set-ups refused when taught"
    wrong = _count(tally, outcomes=["wrong"])
    yield not wrong, f"{wrong} of {_count(tally)} scenes are read wrongly (target 0); {refused}"
    part = _count(tally, CLEAR, ["right"]) / _count(tally, CLEAR)
    yield part >= 0.95, f"{part:.1%} of {_count(tally, CLEAR)} clear ones are read (target 95%)"
    for kind in dict.fromkeys(kind for kind, _outcome in tally if kind in KINDS):
        outcomes = {outcome: count for (each, outcome), count in tally.items() if each == kind}
        yield True, f"{kind}: {outcomes}"


def camera():
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(_one_setup, range(104)))
    yield from report(results)
    times = [each for _tally, times in results for each in times]
    yield (
        max(times) <= 50,
        f"a 640 x 480 frame takes {mean(times):.0f} ms, {quantiles(times, n=100)[-1]:.0f} at the "
        f"99th percentile and {max(times):.0f} at most (target 50); sorting its bytes takes "
        f"{_sorting_ms():.0f}",
    )


def camera_physics():
    """It needs OpenGL without a screen: Debian's libosmesa6."""
    os.environ.setdefault("MUJOCO_GL", "osmesa")
    from tests.bench.physics_studio import PhysicsStudio

    kinds = ("parked", "parked", "parked", "missing", "illegal")
    setups = product((("gantry", 6), ("arm", 4)), ((0, 15), (-25, 30), (20, 50), (0, 75)))
    yield from report(
        [read_scenes(PhysicsStudio(*rig, angles), 25, kinds) for rig, angles in setups]
    )


def _report_of(line):
    return hanoi(f"run --speed max --json {line}").json


def _with_hands(rig, seed):
    """And the number of picks that began while the controller believed in another position."""
    worlds, blind_picks = [], []
    simulate, pick = ChosenRobot.simulate, RobotMotions.pick

    def noting_the_world(*arguments):
        device = simulate(*arguments)
        worlds.append(device.world)
        return device

    def judged_pick(motions, move, stacks):
        believed = [list(stack) for stack in motions._state.status.position.stacks]
        blind_picks.append(believed != worlds[-1].verdict()["position"])
        return pick(motions, move, stacks)

    faults = " ".join(f"--fault {fault}=0.15" for fault in BY_HAND)
    with (
        patch.object(ChosenRobot, "simulate", noting_the_world),
        patch.object(RobotMotions, "pick", judged_pick),
    ):
        report = _report_of(f"--rig {rig} --disks 4 --rounds 2 --camera sim --seed {seed} {faults}")
    tally = Counter(report["faults"], blind=sum(blind_picks), unsolved=not report["solved"])
    harm = {name: report["world"][name] for name in ("collisions", "drops")}
    return tally + Counter(harm, calls=report["operator_calls"], moves=report["moves"])


def camera_runs():
    for rig in ("gantry", "arm", "so101"):
        plain, watched = (
            _report_of(f"--rig {rig} --disks 5 {more}")["seconds"] for more in ("", "--camera sim")
        )
        slower = watched / plain - 1
        yield (
            slower <= 0.03,
            f"{rig}: {watched:.1f} s against {plain:.1f}, {slower:.1%} (target 3%)",
        )
    games = [
        (rig, seed) for rig in ("gantry", "arm", "mearm", "so101", "grbl") for seed in range(2)
    ]
    with ProcessPoolExecutor() as pool:
        tally = sum(pool.map(_with_hands, *zip(*games, strict=True)), Counter())
    blind = f"{tally['blind']} picks began from a wrong position (target 0)"
    yield not tally["blind"] and not tally["unsolved"], f"{blind}; {dict(tally)}"


def _sorting_ms():
    """A baseline for this machine's speed."""
    numbers = np.random.default_rng(0).random(640 * 480 * 3)
    began = time.process_time()
    np.sort(numbers)
    return 1000 * (time.process_time() - began)
