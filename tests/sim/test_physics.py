"""Rigs that are built right solve under MuJoCo, and those that are built wrong do not."""

from contextlib import suppress

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.motion import gantry
from hanoi_exhibit.sim.physics.build import Build
from hanoi_exhibit.sim.physics.machines import holding_torques
from tests.bench.torque import CHOICES, at_full_reach, in_a_solve
from tests.sim.misbuilt import harm, misbuilt, play
from tests.support.rigs import ROBOTS, SO101, Game, flawless, rig

pytestmark = [pytest.mark.needs_tool, pytest.mark.usefixtures("mujoco")]

UNMOVED = flawless(Position.tower(3, "A"))
STALL_MM = Build.axis_force / Build.axis_stiffness


@pytest.mark.parametrize("disks", [3, 5])
@pytest.mark.parametrize("name", ROBOTS | SO101)
def test_each_preset_solves(name, disks):
    game = Game(rig(name), disks, physics=True).solve()
    assert harm(game.world.verdict()) == flawless(Position.tower(disks, "C"))
    assert (game.world.transfers, game.world.on_smaller, game.detected) == (2**disks - 1, 0, {})


def test_as_designed_the_gantry_puts_no_force_on_a_peg():
    game, forces = Game(rig("gantry"), physics=True), []
    game.world.tracer = lambda tool, gap: forces.extend(
        touch.force for touch in game.world._engine.touches() if touch.part.name == "PEG"
    )
    assert game.solve().world.verdict()["following_error_mm"] < 0.5
    assert sum(forces) == 0


def test_going_sideways_before_clearing_the_peg_strips_the_disk(monkeypatch):
    plan = gantry.Gantry._loaded_path

    def cross_low(self, start, end):
        self.crossing_height = 60
        return plan(self, start, end)

    monkeypatch.setattr(gantry.Gantry, "_loaded_path", cross_low)
    outcome = play("gantry", True, moves=1)
    assert (outcome.fault, outcome.verdict["position"]) == ("dropped", UNMOVED["position"])
    assert outcome.verdict["collisions"] >= 1
    assert outcome.verdict["drops"] >= 1


def test_the_cone_guides_a_disk_on_to_a_peg_5_mm_off_but_not_gently():
    outcome = play("gantry", True, x=5)
    assert outcome.clean
    assert 10 < outcome.verdict["peak_force_n"] < Build.axis_force


@pytest.mark.parametrize("late_s", [0.004, 0.008, 0.012, 0.016])
def test_a_disk_that_has_rubbed_on_that_peg_is_not_pressed_on_its_next_seat(late_s):
    """How far it slides in the jaws depends on where in a servo's 20 ms period the game starts."""
    game = Game(rig("gantry"), board=misbuilt("gantry", UNMOVED["position"], True, x=5))
    game.wait(late_s)
    assert harm(game.solve().world.verdict()) == flawless(Position.tower(3, "C"))


def test_without_cone_and_chamfer_it_jams_there():
    verdict = play("gantry", True, moves=2, x=5, puzzle={"cone_height": 0, "chamfer": 0}).verdict
    assert verdict["collisions"] >= 1
    assert verdict["peak_force_n"] >= Build.axis_force
    assert verdict["following_error_mm"] > STALL_MM


def test_a_peg_8_mm_off_flips_the_disk():
    start, uprights = Position.tower(1, "A"), []
    game = Game(rig("gantry"), start, board=misbuilt("gantry", start.stacks, True, x=8))
    game.world.tracer = lambda tool, gap: uprights.append(game.world._engine.lie(1).upright)
    game.move("A", "B")
    game.wait(1)
    assert min(uprights) < 0.5  # by over 60 degrees
    assert (game.world.collisions, game.world.drops) == (1, 1)


def test_2_mm_off_in_y_needs_the_sprung_gripper():
    assert play("gantry", True, y=2).clean
    rigid = play("gantry", True, y=2, build={"float_travel": 0})
    assert rigid.fault == "dropped"
    assert rigid.verdict["position"] != [[], [], [3, 2, 1]]


def test_5_mm_too_low_the_disks_arrive_but_the_axis_crashes_at_its_force_limit():
    verdict = play("gantry", True, z=-5).verdict
    assert verdict["position"] == [[], [], [3, 2, 1]]
    assert verdict["collisions"] >= 7
    assert verdict["peak_force_n"] >= Build.axis_force
    assert verdict["following_error_mm"] > STALL_MM


def test_6_mm_too_high_misses():
    outcome = play("gantry", True, z=6)
    assert (outcome.fault, harm(outcome.verdict)) == ("missed", UNMOVED)


@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_a_slippery_grip_leaves_the_disk_behind(name):
    """The switch sees a hub until the fingers slide off it, so the board calls this a drop."""
    outcome = play(name, True, build={"pad_friction": 0.005})
    assert (outcome.fault, harm(outcome.verdict)) == ("dropped", UNMOVED)


@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_jaws_that_are_too_weak_to_shut_are_found_before_the_first_move(name):
    board = misbuilt(name, UNMOVED["position"], True, build={"grip_force": 0.02})
    with pytest.raises(RigError) as raised:
        Game(rig(name), board=board)
    assert (raised.value.code, harm(board.world.verdict())) == ("grip-switch", UNMOVED)


def test_an_arms_hinges_put_a_level_claw_where_the_geometry_says():
    def trace(physics):
        # Stiff servos keep sag and sway out of it.
        errors = {"servos": (-0.7, 0.7, 0.5), "build": {"servo_band": 1}}
        board = misbuilt("arm", [[1], [], []], physics, **errors)
        game, samples = Game(rig("arm"), 1, board=board), []

        def note(tool, gap):
            samples.append(tool[:5])
            if physics:
                levels.append(game.world._engine._tool.xmat[8])

        game.world.tracer = note
        game.move("A", "C")
        return samples

    levels = []
    for true, quick in zip(trace(True), trace(False), strict=True):
        assert true[:3] == pytest.approx(quick[:3], abs=1)
        assert true[3:] == pytest.approx(quick[3:], abs=0.01)
    assert min(levels) > 0.9999  # within a degree


@pytest.mark.parametrize("name", ["arm", "mearm"])
@pytest.mark.parametrize("is_calibrated", [True, False])
def test_an_arms_servos_bear_its_weight(name, is_calibrated):
    spec = rig(name)
    board = misbuilt(name, [[1], [], []], True, build={"is_calibrated": is_calibrated})
    game = Game(spec, 1, board=board)
    game.wait(2)
    _base, shoulder, elbow = game.world.mechanics.angles
    expected = holding_torques(spec, Build().arm(spec.arm.upper_arm), shoulder, elbow)
    borne = [game.world._engine.effort(joint)[0] for joint in ("shoulder", "elbow")]
    assert borne == pytest.approx(expected, abs=0.004)
    assert borne[1] > 0.05


def test_servos_that_are_too_weak_cannot_play():
    assert not play("mearm", True, until_harm=True, build={"servo_torque": 0.06}).clean


@pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: choice.servo)
def test_the_servos_that_the_guide_advises_are_those_with_twice_the_torque_needed(choice):
    clean, _peaks, margins = in_a_solve(choice)
    holding = choice.stall / max(at_full_reach(rig(choice.preset)).values())
    assert clean
    assert (min(holding, *margins.values()) >= 2) == choice.is_advised


def test_an_empty_claw_cannot_swing_through_a_peg():
    game = Game(rig("arm"), physics=True)
    game.mechanism._empty = game.mechanism._empty._replace(height=40)
    game.move("A", "C")
    with suppress(RigError):
        game.move("A", "B")
    assert game.world.collisions >= 1
    assert game.world.verdict()["following_error_mm"] > 5
