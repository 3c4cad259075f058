"""What the simulator leaves out to save time must change nothing that anyone can see."""

import shutil
import sys
from importlib.util import find_spec
from random import Random

import pytest

from hanoi_exhibit.sim.mechanics import GantryMechanics
from hanoi_exhibit.sim.probe import JAWS, Probe
from hanoi_exhibit.sim.wasm_chip import WasmChip
from hanoi_exhibit.sim.world import World
from tests.support.client import ARM_HOMING, ARM_SETUP, GANTRY_HOMING, GANTRY_SETUP, frame
from tests.support.rigs import position_from, rig, simulate_robot
from tests.support.tools import ROOT, missing, need, output_of

STEPS_PER_MM = 40
LIMP = 0  # no pulse for the jaws


def score(world):
    return world.verdict(), world.sight(), world.stride, world.transfers, world.on_smaller


def careless_outputs(random, spec, world):
    """Samples of a gantry that aims at disks and pegs, and often misses by a little or a lot."""
    start = world.mechanics.follow([0] * (JAWS + 1))
    x = start.x
    z = start.z
    pulse = spec.gripper.open_us

    def sample():
        steps = [round((x - start.x) * STEPS_PER_MM), round((z - start.z) * STEPS_PER_MM)]
        return [*steps, 0, 0, 0, pulse]

    def error():
        return random.uniform(-1, 1) * random.choice([0, 0, 0, 0, 0, 0.3, 2, 7, 45])

    while True:
        peg_x, stack = random.choice(world.sight().stacks)
        holding = bool(world.sight().carried)
        level = len(stack) if holding else max(0, len(stack) - 1)
        over_z = random.choice([100, 100, 100, random.uniform(0, 100)]) + error()
        to_x = peg_x + error()
        to_z = level * spec.puzzle.pitch + error()
        legs = [(x, over_z), (to_x, over_z), (to_x, to_z), (to_x + error() / 4, to_z + error() / 4)]
        for end_x, end_z in (leg for leg in legs if random.random() < 0.95):
            for left in range(random.randint(3, 90), 0, -1):
                x += (end_x - x) / left
                z += (end_z - z) / left
                yield sample()
        pulse = spec.gripper.open_us if holding else spec.gripper.shut_us
        pulse = random.choice([pulse] * 10 + [LIMP])
        yield from [sample()] * 25
        if not world.sight().carried:
            pulse = random.choice([spec.gripper.open_us] * 5 + [pulse])
            yield from [sample()] * 15


def compare_worlds(seed, batches):
    random = Random(seed)
    spec = rig(
        "gantry",
        pegs=random.choice([[0, 90, 180], [0, 90, 180], [0, 52, 110]]),
        z={"min": random.choice([0, -30])},
        gripper={"finger_height": random.choice([100, 100, 100, 40])},
    )
    aside = random.choice([0, 0, 0, 1, 6, 25])
    stacks = position_from([random.randrange(3) for _ in range(8)]).stacks
    worlds = []
    for _ in range(2):
        mechanics = GantryMechanics(spec)
        mechanics.pegs[1] = (mechanics.pegs[1][0], aside)
        worlds.append(World(spec, mechanics, stacks))
    quick, thorough = worlds

    outputs = careless_outputs(random, spec, thorough)
    probe = Probe()
    for batch in range(batches):
        values = []
        probe.sample_count = random.choice([1, 4, 10, 10, 10, 60])
        for _ in range(probe.sample_count):
            sample = next(outputs)
            thorough.observe(sample)
            values += sample
        probe.samples[: len(values)] = values
        quick.collect(probe, 0)
        assert score(quick) == score(thorough), f"seed {seed}, batch {batch}"
        if random.random() < 0.005:
            assert quick.lose_disk() == thorough.lose_disk()
    return thorough


def test_a_stretch_is_judged_as_its_samples_are():
    worlds = [compare_worlds(seed, batches=300) for seed in range(40)]
    assert sum(world.collisions for world in worlds) > 200
    assert sum(world.drops for world in worlds) > 50
    assert sum(world.transfers for world in worlds) > 50


def hold_still(world, x, z, pulse):
    take_path(world, [(x, z)] * 20, pulse)


def take_path(world, places, pulse):
    """Give the world one run of the firmware, with a sample at each x and z."""
    start = world.mechanics.follow([0] * (JAWS + 1))
    values = []
    for x, z in places:
        values += [round((x - start.x) * STEPS_PER_MM), round((z - start.z) * STEPS_PER_MM)]
        values += [0, 0, 0, pulse]
    probe = Probe()
    probe.samples[: len(values)] = values
    probe.sample_count = len(places)
    world.collect(probe, 0)


def test_a_disk_that_dips_into_the_next_stack_for_one_sample_is_seen():
    spec = rig("gantry", pegs=[0, 36, 180])
    shut = spec.gripper.shut_us
    world = World(spec, GantryMechanics(spec), ((2,), (), (1,)))
    for x, z in ((180, 0), (180, 100), (36, 100), (36, 85), (36, 12)):
        hold_still(world, x, z, shut)
    assert world.sight().carried
    assert world.collisions == 0
    take_path(world, [(36, z) for z in (12, 11, 9, 11, 12)], shut)
    assert world.collisions == 1


def test_fingers_that_dip_into_the_board_for_one_sample_are_seen():
    spec = rig("gantry", z={"min": -30})
    world = World(spec, GantryMechanics(spec), ((), (), ()))
    hold_still(world, 45, 0, spec.gripper.open_us)
    take_path(world, [(45, z) for z in (0, 0, -6, 0, 0)], spec.gripper.open_us)
    assert world.collisions == 1


@pytest.fixture(scope="module")
def restless_firmware(tmp_path_factory):
    """A copy of the firmware whose main loop is never left out."""
    need("make")
    if not find_spec("ziglang"):
        missing("ziglang")
    folder = tmp_path_factory.mktemp("restless")
    firmware = shutil.copytree(ROOT / "firmware", folder / "firmware")
    (folder / "controller").symlink_to(ROOT / "controller")
    source = firmware / "boards/wasm/board.c"
    assert "pins_coast(most)" in source.read_text()
    source.write_text(source.read_text().replace("pins_coast(most)", "0 * most"))
    return firmware


def random_motion(name, random):
    if name == "gantry":
        target = [random.choice([0, 0, 0, 3600]), random.choice([0, 800, 800, 4000])]
    else:
        target = [random.randint(1400, 1600) for _ in range(3)]
    path = f"n=1 to={','.join(map(str, target))} ms={random.randint(250, 400)}"
    return random.choice([f"MOVE {path}", f"PICK {path}", f"PLACE {path}", "OPEN"])


def conversation(name, chip, seed, commands):
    """All that a board says and does under random commands and switches, with the times."""
    random = Random(seed)
    board = simulate_robot(rig(name), ((3, 2, 1), (), ()), chip=chip)
    record = []
    if chip:  # A tracer also keeps the quick world's runs short, so that is compared too.
        board.world.tracer = lambda tool, gap: None

    def wait(seconds):
        until = board.now + seconds
        heard = b""
        while line := board.read(until):
            record.append((board.now, line))
            heard += line
        record.append((board.chip.probe.now[:], score(board.world)))
        return heard

    def finish(number):
        for _ in range(20):
            board.write(frame("0 PING"))
            if b"STATE busy" not in wait(random.uniform(0.05, 0.4)):
                return
        raise AssertionError(f"command {number} never ends")

    setup = GANTRY_SETUP if name == "gantry" else ARM_SETUP
    homing = GANTRY_HOMING if name == "gantry" else ARM_HOMING
    waiting = [*setup, *homing]
    wait(1.1)
    for number in range(1, commands):
        command = waiting.pop(0) if waiting else random_motion(name, random)
        board.write(frame(f"{number} {command}"))
        wait(random.uniform(0.02, 0.4))
        is_troubled = number > len(setup) and random.random() < (0.05 if waiting else 0.3)
        trouble = random.choice(["x", "z", "grip", "stop", "silence"]) if is_troubled else None
        if trouble == "silence":
            wait(3)
        elif trouble:
            board.chip.probe.stop_switch = trouble == "stop"
            board.world.glitching = None if trouble == "stop" else trouble
            wait(random.choice([50e-6, 125e-6, 150e-6, 0.002, 0.03]))
            board.chip.probe.stop_switch = False
            board.world.glitching = None
        if trouble:
            waiting = ["CLEAR", "RESUME", *(homing if name == "gantry" else ["OPEN"])]
        finish(number)
    return record


@pytest.mark.parametrize(("name", "image"), [("gantry", "stepper"), ("arm", "servo")])
@pytest.mark.needs_tool
def test_leaving_out_the_idle_main_loop_changes_nothing(name, image, restless_firmware):
    target = f"build/{image}.wasm"
    output_of("make", "-C", restless_firmware, target, f"PYTHON={sys.executable}")
    restless = (restless_firmware / target).read_bytes()
    for seed in range(5):
        expected = conversation(name, WasmChip(restless), seed, commands=80)
        assert conversation(name, None, seed, commands=80) == expected
        assert repr(expected).count("DONE") > 10
