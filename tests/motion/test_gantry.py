import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hanoi_exhibit import Position, solve
from tests.support.measure import peak_speed_and_acceleration, worst_lift_wander
from tests.support.rigs import Game, flawless, positions, rig


def check_limits(samples, spec):
    for index, axis in ((0, spec.x), (2, spec.z)):
        speed, acceleration = peak_speed_and_acceleration(samples, index, 1 / axis.steps_per_mm)
        assert speed <= axis.speed * 1.001
        assert acceleration <= axis.acceleration * 1.001


def test_it_keeps_to_its_limits_and_its_margin_over_the_pegs():
    spec = rig("gantry")
    game = Game(spec, 5)
    samples = game.record()
    game.solve()
    check_limits(samples, spec)
    assert worst_lift_wander(samples, spec) == 0
    between_pegs = [z for x, _, z, gap in samples if gap == 24 and min(x % 90, -x % 90) > 0.05]
    assert min(between_pegs) >= 93


def test_the_empty_gripper_rises_only_over_the_plates_in_its_way():
    game = Game(rig("gantry"), Position.parse("5/4,3,2/1"))
    game.move("C", "A")
    game.move("A", "C")
    path = game.mechanism.pick(game.controller.status.pose, "A", game.controller.status.position)
    assert max(waypoint.pose.z for waypoint in path.waypoints) == 20


def test_a_slow_z_finishes_braking_before_it_comes_down():
    spec = rig("gantry", z={"acceleration": 300, "max": 140, "switch": 143})
    game = Game(spec, 2)
    samples = game.record()
    game.solve()
    check_limits(samples, spec)


def steppers(**more):
    return st.fixed_dictionaries(
        {
            "speed": st.integers(80, 400),
            "acceleration": st.integers(500, 5000),
            "steps_per_mm": st.sampled_from([25, 40, 53.33, 80]),
            "reversed": st.booleans(),
            **more,
        }
    )


@pytest.mark.slow
@settings(max_examples=40)
@given(
    steppers(switch=st.sampled_from([-15, 190])),
    steppers(max=st.sampled_from([93, 95.5, 105, 140]), switch=st.just(143)),
    st.integers(82, 98),
    positions(8),
    positions(8),
    st.sampled_from([1, 1, 0.8, 0.3]),
)
def test_any_gantry_plays_any_position_cleanly(x, z, middle, start, goal, pace):
    assume(start != goal)
    spec = rig("gantry", x=x, z=z, pegs=[0, middle, 180])
    game = Game(spec, start)
    game.controller.state.set_pace(pace)
    samples = game.record()
    for move, _ in zip(solve(start=start, goal=goal), range(6), strict=False):
        game.move(move.source, move.target)
    game.do(game.controller.park)
    game.board.read(game.board.now + 0.1)
    assert game.world.verdict() == flawless(game.controller.status.position)
    check_limits(samples, spec)
