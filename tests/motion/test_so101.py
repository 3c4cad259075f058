from math import radians
from random import Random

import pytest

from hanoi_exhibit import InputError
from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.motion.path import Pose
from tests.support.rigs import mechanism_for, rig, simulate_robot

SPEC = rig("so101", simulation={"backlash": 0})


def test_the_chain_at_zero_is_the_makers():
    """Their figures are from the base's origin, which is 38.8 behind the pan axis and 2.4 up."""
    makers = [69.2 + 116.6j, 97.2 + 229.2j, 232.1 + 234.4j, 391.4 + 234.4j]
    ours = [place + (38.8 - 2.4j) for place in chain.joints_at([0] * 5)]
    assert ours == pytest.approx(makers, abs=0.15)


@pytest.mark.parametrize(("degrees", "gap"), [(-10, 3), (0, 15.8), (9.3, 28), (34.3, 60)])
def test_the_gap_is_the_makers(degrees, gap):
    assert chain.gap_at(degrees * chain.COUNTS_A_DEGREE) == pytest.approx(gap, abs=0.1)
    assert chain.jaw_for(gap) == pytest.approx(degrees * chain.COUNTS_A_DEGREE, abs=1)


def test_the_simulated_arm_is_where_the_planner_believes_whatever_the_gap():
    mechanism = mechanism_for(SPEC, 5)
    arm = simulate_robot(SPEC, [[], [], []]).world.mechanics
    random = Random(0)
    for _ in range(200):
        number = random.randrange(3)
        pose = mechanism.pegs["ABC"[number]]._replace(z=random.uniform(0, 155))
        gap = random.uniform(20, 50)
        axes = [*mechanism.exact_axes(pose), chain.jaw_for(gap)]
        assert mechanism.pose_at(axes[:5]) == pytest.approx(pose, abs=0.01)
        axes[0] += chain.pan_to_centre(gap, axes)
        arm.put_at([counts / chain.COUNTS_A_RADIAN for counts in axes], held=True)
        assert arm.locate()[:3] == pytest.approx((*arm.pegs[number], pose.z), abs=0.7)


@pytest.mark.parametrize(
    ("degrees", "can_unfold"),
    [
        ((0, -100, 96.8, 52, 0), True),  # as LeRobot's owners leave it
        ((70, -100, 96.8, 52, 120), True),
        ((0, 0, 0, 0, 0), True),  # the pose of its calibration
        ((0, 10, 20, 40, 0), False),  # on the puzzle
        ((0, 90, 0, 90, 0), False),  # through the table
        ((170, 0, 0, 0, 0), False),  # past its stop, so the zeros are wrong
    ],
)
def test_it_unfolds_only_where_the_way_is_clear(degrees, can_unfold):
    axes = [radians(angle) * chain.COUNTS_A_RADIAN for angle in degrees]
    assert bool(mechanism_for(SPEC, 5).unfolding(axes)) == can_unfold


def test_a_disk_that_is_already_on_its_seat_is_still_let_go_there():
    mechanism = mechanism_for(SPEC, 5)
    release = Pose(22, 270, SPEC.gripper.release_height)
    assert mechanism._loaded_path(release, release).end == release


@pytest.mark.parametrize(
    ("radius", "disks", "advice"),
    [(420, 5, "cannot reach"), (205, 5, "no room to fold"), (270, 6, "at most 5 disks")],
)
def test_a_layout_that_it_cannot_play_is_refused(radius, disks, advice):
    pegs = [{"radius": radius, "angle": angle} for angle in (-30, 0, 30)]
    with pytest.raises(InputError, match=advice):
        mechanism_for(rig("so101", pegs=pegs), disks)
