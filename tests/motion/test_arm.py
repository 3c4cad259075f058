from contextlib import suppress
from itertools import product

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


def heights_in_reach(arm, radius, riser):
    heights = []
    for height in range(300):
        with suppress(InputError):
            arm.angles_for(Pose(0, radius, height - riser))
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
    pegs = [{"radius": r, "angle": a} for r, a in ((262, -25), (275, 2), (268, 21))]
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
