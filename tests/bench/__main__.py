"""Measure every target, on Linux: `python -m tests.bench`. The status is 1 if one is missed."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.session.journal import Journal
from tests.bench.baselines import arm_seconds, gantry_seconds
from tests.bench.classroom import classroom, marking
from tests.bench.crowd import crowd
from tests.bench.endurance import campaign, recovery, soak
from tests.bench.physics import physics, tolerance
from tests.bench.planning import planning
from tests.bench.so101 import so101
from tests.bench.torque import torque
from tests.support import experiments, measure, panels
from tests.support.avr import AvrChip, program_bytes
from tests.support.client import Client
from tests.support.commands import HANOI
from tests.support.rigs import Game, flawless, rig, simulation_of

SOLVED = flawless(Position.tower(5, "C"))


def recorded_solve(spec, extra_s=0, disks=5, through_homing=False):
    """With the journal on: the rig waits for as long as each save really takes, and `extra_s`."""
    game = Game(spec, disks)

    def save(entry):
        began, writes = time.perf_counter(), entry != journal.last
        assert journal.save(entry) is None
        game.wait(time.perf_counter() - began + extra_s * writes)

    with (
        TemporaryDirectory(dir=Path.home()) as folder,  # /tmp may be in memory
        closing(Journal(Path(folder, "journal.sqlite"))) as journal,
    ):
        game.save = save
        samples = game.record(through_homing)
        assert game.solve().world.verdict() == flawless(Position.tower(disks, "C"))
    return samples


def gantry():
    spec = rig("gantry")
    for disks in (5, 6):
        seconds = measure.playing_time(recorded_solve(spec, 0, disks, through_homing=True), spec)
        stop_and_go, bound = gantry_seconds(spec, disks)
        yield (
            seconds <= 1.05 * bound,
            f"{disks} disks in {seconds:.1f} s, {seconds / bound:.3f} x the bound of {bound:.1f} s "
            f"(target 1.05); stop-and-go {stop_and_go:.1f} s",
        )
    slow = measure.playing_time(recorded_solve(spec, 0.015, through_homing=True), spec)
    ratio = slow / gantry_seconds(spec, 5)[1]
    yield ratio <= 1.05, f"5 disks in {slow:.1f} s, {ratio:.3f} x, if each sync takes 15 ms more"
    samples = recorded_solve(spec)
    for index, name, axis in ((0, "X", spec.x), (2, "Z", spec.z)):
        peaks = measure.peak_speed_and_acceleration(samples, index, 1 / axis.steps_per_mm)
        yield (
            peaks[0] <= axis.speed and peaks[1] <= axis.acceleration,
            f"{name} peaks at {peaks[0]:.0f} mm/s and {peaks[1]:.0f} mm/s2 "
            f"(limits {axis.speed:.0f} and {axis.acceleration:.0f})",
        )


def gcode():
    spec = rig("grbl")
    stop_and_go = gantry_seconds(rig("gantry"), 5)[0]
    seconds = measure.playing_time(recorded_solve(spec), spec)
    yield (
        seconds <= 0.85 * stop_and_go,
        f"5 disks in {seconds:.1f} s, {seconds / stop_and_go:.3f} x stop-and-go (target 0.85)",
    )


def solves_cleanly(spec, seed):
    try:
        return Game(spec, 5, seed=seed).solve().world.verdict() == SOLVED
    except RigError:
        return False


def arms():
    for name in ("arm", "mearm"):
        spec = rig(name)
        samples = recorded_solve(spec)
        per_move = len(samples) * measure.SAMPLE_S / 31
        yield per_move <= 3.5, f"{name}: {per_move:.2f} s a move, with parking (target 3.5)"
        seconds = measure.playing_time(samples, spec)
        bound, servos_bound = arm_seconds(spec, 5), arm_seconds(spec, 5, servos_alone=True)
        yield (
            True,
            f"{name}: 5 disks in {seconds:.1f} s, {seconds / bound:.2f} x the bound of {bound:.1f} "
            f"s; {seconds / servos_bound:.2f} x that of the servos alone, {servos_bound:.1f} s",
        )
        wander = measure.worst_lift_wander(samples, spec)
        yield wander <= 1, f"{name}: lifts stray {wander:.2f} mm (target 1)"
        clean = sum(solves_cleanly(spec, seed) for seed in range(100))
        yield clean == 100, f"{name}: {clean} of 100 seeded solves are clean (target 100)"


def simulator():
    began = time.perf_counter()
    command = [*HANOI, "run", "--rig", "gantry", "--disks", "8", "--speed", "max", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        report = json.load(child.stdout)
        megabytes = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
    wall = time.perf_counter() - began
    yield (
        report["solved"] and report["seconds"] / wall >= 100 and megabytes < 200,
        f"8 disks: {report['seconds']:.0f} s of gantry in {wall:.1f} s, "
        f"{report['seconds'] / wall:.0f} x real time (target 100), {megabytes:.0f} MB (target 200)",
    )


def corruption():
    commands = ["VIA n=1 to=3600,4020 ms=670", "PICK n=1 to=0,800 ms=360"]
    commands += ["PLACE n=1 to=10,90 ms=500", "HOME axis=0 at=-600 speed=3200"]
    for chip in ("wasm", "avr"):
        results = [experiments.count_wrong_motions(chip, text) for text in commands]
        wrong, tried = map(sum, zip(*results, strict=True))
        yield wrong == 0, f"{chip}: {wrong} of {tried} spoiled lines did anything (target 0)"


def avr():
    steps = experiments.record_steps(Client("gantry", "avr").home(), [experiments.TOP_SPEED], 0.3)
    rate = experiments.top_step_rate(steps)
    yield rate >= 20_000, f"{rate} steps/s on both axes at once (target 20000)"
    latest = max(experiments.stop_response(seed) for seed in range(100))
    yield latest <= 200, f"the last step is {latest} us after stop is pressed, at worst of 100"
    for name in ("gantry", "arm"):
        spec = rig(name)
        chip = AvrChip(spec)
        Game(spec, 3, chip=chip).solve()
        yield memory(spec, chip)


def glide(world, slide):
    """Distinct frames a second while a disk goes from A to C. `slide` returns when it began."""
    frames = panels.film(world)
    return panels.glide_frame_rate(frames, slide(), 1.2)


def avr_glide(disks, **changes):
    client = panels.described("ws2812-32x8", "avr", **changes)
    client.do(f"SHOW pegs={'1' * disks} count=0")

    def slide():
        client.begin("SLIDE from=1 to=3 count=1 ms=1200")
        began = client.board.now
        # A host's heartbeat, at the rate that hanoi sends it.
        for _ in range(2):
            client.hear_all(0.5)
            client.say("0 PING")
        client.next_reply()
        return began

    rate = glide(client.world, slide)
    return rate, client.chip.measured("bad_pulses") + client.chip.measured("overruns")


def adalight_glide():
    with panels.playing("wled") as session:

        def slide():
            began = session.seconds
            session.move("A", "C")
            return began

        return glide(simulation_of(session, 0).world, slide)


def leds():
    adalight = adalight_glide()
    for disks in (3, 8):
        rate, faults = avr_glide(disks)
        yield (
            rate >= 100 and faults == 0,
            f"256 pixels, {disks} disks: {rate:.0f} distinct frames/s (target 100), {faults} bad "
            f"pulses or lost bytes; Adalight {adalight:.0f}; the strip's own limit 125",
        )
    rate, faults = avr_glide(3, panel={"height": 16, "current_limit": 2000})
    yield (
        faults == 0,
        f"512 pixels: {rate:.0f} distinct frames/s, {faults} bad pulses or lost bytes",
    )
    for name in ("ws2812-32x8", "max7219-32x8"):
        client = panels.described(name, "avr", panel={"height": 16, "current_limit": 2000})
        for text in ("SHOW pegs=11111 count=0", "SLIDE from=1 to=3 count=1 ms=600", "CHEER"):
            client.do(text)
        client.do("STORE disks=2 ms=600")
        client.hear_all(9)
        yield memory(client.spec, client.chip)


def memory(spec, chip):
    flash, spare = len(program_bytes(spec)), chip.library.avr_untouched_ram()
    return (
        flash <= 24 * 1024 and spare >= 256,
        f"{spec.firmware}: {flash} B of flash (target 24576), "
        f"{spare} B of RAM never touched (target 256)",
    )


QUICK = (
    simulator,
    gantry,
    arms,
    corruption,
    avr,
    leds,
    classroom,
    marking,
    planning,
    physics,
    torque,
    gcode,
)
LONG = (so101, crowd, tolerance, soak, recovery, campaign)
BENCHMARKS = {each.__name__: each for each in (*QUICK, *LONG)}
# OpenCV is imported only when these run, since a child's peak memory includes its parent's.
for name in ("camera", "camera_physics", "camera_runs"):
    BENCHMARKS[name] = lambda name=name: resolve_name(f"tests.bench.camera:{name}")()

if __name__ == "__main__":
    missed = False
    for title in sys.argv[1:] or BENCHMARKS:
        for met, line in BENCHMARKS[title]():
            print(f"{'ok' if met else 'MISSED':6} {title:10} {line}", flush=True)
            missed |= not met
    sys.exit(missed)
