from contextlib import suppress
from itertools import accumulate, pairwise, permutations, product
from math import hypot, radians

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit import InputError, Position
from hanoi_exhibit.motion.arm import Arm
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.mechanics import ArmMechanics
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.wasm_chip import WasmChip
from hanoi_exhibit.sim.world import World
from tests.support.measure import worst_lift_wander
from tests.support.rigs import Game, flawless, rig

ARM = Arm(rig("arm"), 5)
MEARM = Arm(rig("mearm"), 5)


def heights_in_reach(arm, radius, wrist_at_lowest_disk):
    """Of the wrist, from the table."""
    heights = []
    for height in range(300):
        with suppress(InputError):
            arm.angles_for(Pose(0, radius, height - wrist_at_lowest_disk))
            heights.append(height)
    return heights[0], heights[-1]


def test_the_reach_is_that_of_the_published_designs():
    assert heights_in_reach(ARM, 270, 110) == pytest.approx((53, 241), abs=1)
    lowest, highest = heights_in_reach(MEARM, 150, 83)
    assert highest - lowest == pytest.approx(112, abs=1)


@given(st.floats(-45, 45), st.floats(46, 134), st.floats(-44, 44))
def test_inverse_kinematics_undoes_forward_kinematics(base, shoulder, elbow):
    pose = MEARM.pose_of((base, shoulder, elbow))
    assert MEARM.angles_for(pose) == pytest.approx((base, shoulder, elbow), abs=1e-4)


@pytest.mark.parametrize("name", ["arm", "mearm"])
def test_lifts_are_straight_within_a_millimetre(name):
    spec = rig(name)
    game = Game(spec, 5)
    samples = game.record()
    game.solve()
    assert 0 < worst_lift_wander(samples, spec) <= 1


def as_the_board_follows(path):
    """The pulses in each millisecond: the moving average of the legs."""
    line = [path.waypoints[0].axes] * (path.ramp_ms + 1)
    for before, after in pairwise(path.waypoints):
        ends = list(zip(before.axes, after.axes, strict=True))
        line += [[a + (b - a) * (ms + 1) / after.ms for a, b in ends] for ms in range(after.ms)]
    line += [line[-1]] * path.ramp_ms
    sums = [list(accumulate(axis)) for axis in zip(*line, strict=True)]
    return [
        tuple((axis[ms] - axis[ms - path.ramp_ms]) / path.ramp_ms for axis in sums)
        for ms in range(path.ramp_ms, len(line))
    ]


def crossings(arm):
    """Paths between the pegs, low and high, and whether each carries a disk."""
    for (source, target), height in product(permutations("ABC", 2), (1, 4)):
        stacks = {source: tuple(range(height, 0, -1)), target: tuple(range(5, height, -1))}
        position = Position(tuple(stacks.get(peg, ()) for peg in "ABC"))
        pick = arm.pick(arm.pegs[target]._replace(z=63.5), source, position)
        yield pick, False
        yield arm.place(pick.end, target, position), True


def arc(*pegs):
    return [{"radius": radius, "angle": angle} for radius, angle in pegs]


SHAPES = {
    "arm": rig("arm"),
    "mearm": rig("mearm"),
    "uneven pegs": rig("mearm", pegs=arc((147, -42), (153, 1), (149, 40))),
    "no room overhead": rig("mearm", arm={"riser": rig("mearm").arm.riser + 7}),
    "fast lifts": rig("arm", arm={"lift_speed": 400}, pegs=arc((255, -25), (275, 2), (262, 25))),
    "a gentle base": rig("arm", base={"acceleration": 500}),
}
each_shape = pytest.mark.parametrize("spec", SHAPES.values(), ids=SHAPES)


@each_shape
def test_no_servo_passes_its_speed_or_its_acceleration(spec):
    arm = Arm(spec, 5)
    paths = [path for path, _loaded in crossings(arm)]
    paths += [arm.reach(arm.home, "A", 1), arm.park(arm.pegs["C"], None)]
    for path in paths:
        by_servo = zip(*as_the_board_follows(path), strict=True)
        for pulses, servo in zip(by_servo, spec.joints.values(), strict=True):
            speeds = [(b - a) * 1000 / servo.us_per_degree for a, b in pairwise(pulses)]
            assert max(map(abs, speeds)) <= servo.speed + 1e-3
            assert max(abs(b - a) * 1000 for a, b in pairwise(speeds)) <= servo.acceleration + 1e-3


@each_shape
@pytest.mark.parametrize("pace", [1, 0.5])
def test_below_the_crossing_height_the_claw_keeps_to_its_peg(spec, pace):
    arm = Arm(spec, 5)
    for path, loaded in crossings(arm):
        height, room = (95, 4) if loaded else (88, 8)
        for pose in map(arm.pose_at, as_the_board_follows(path.at_pace(pace))):
            aside = min(
                hypot(radians(pose.across - peg.across) * peg.reach, pose.reach - peg.reach)
                for peg in (path.start, path.end)
            )
            # These are the pulses, which lead the servos by up to 1.5 mm.
            assert pose.z >= height - 1.5 or aside <= room / 2 + 1.5


@pytest.mark.parametrize("arm", [ARM, MEARM], ids=["arm", "mearm"])
def test_it_never_stops_between_two_pegs(arm):
    for path, _loaded in crossings(arm):
        assert all(a.pose != b.pose for a, b in pairwise(path.waypoints[:-1]))


def test_an_arm_with_no_room_overhead_goes_no_higher_than_it_must():
    spec = SHAPES["no room overhead"]
    for path, _loaded in crossings(Arm(spec, 5)):
        assert max(waypoint.pose.z for waypoint in path.waypoints) <= 95
    assert Game(spec, 5).solve().world.verdict() == flawless(Position.tower(5, "C"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arm", "mearm"])
@pytest.mark.parametrize("errors", list(product((-1, 1), repeat=3)), ids=str)
def test_it_plays_with_every_servo_a_whole_degree_off(name, errors):
    spec, start = rig(name), Position.tower(5, "A")
    world = World(spec, ArmMechanics(spec, errors), start.stacks)
    board = VirtualBoard(
        WasmChip(firmware_image(spec.firmware, ".wasm")), world, LineNoise({}, None)
    )
    Game(spec, start, board=board).solve("3,2/5,4/1")
    assert world.verdict() == flawless(Position.parse("3,2/5,4/1"))


def test_a_parked_arm_can_be_woken_again_without_a_reset():
    game = Game(rig("mearm"), 1).solve()
    again = Game(rig("mearm"), Position.tower(1, "C"), board=game.board).solve("A")
    assert again.world.verdict() == flawless(Position.tower(1, "A"))


def test_reversed_servos_and_uneven_pegs():
    pegs = arc((262, -25), (275, 2), (268, 21))
    game = Game(rig("arm", pegs=pegs, base={"reversed": True}, elbow={"reversed": True})).solve()
    assert game.world.verdict() == flawless(Position.tower(3, "C"))


@pytest.mark.parametrize("name", ["arm", "mearm", "gantry"])
def test_at_a_quarter_of_the_pace_it_takes_longer_and_is_as_clean(name):
    seconds = []
    for pace in (1, 0.25):
        game = Game(rig(name), 2, seed=3)
        game.controller.state.set_pace(pace)
        began = game.port.now()
        assert game.solve().world.verdict() == flawless(Position.tower(2, "C"))
        seconds.append(game.port.now() - began)
    assert 2.5 < seconds[1] / seconds[0] < 4
