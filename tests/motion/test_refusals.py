import pytest

from hanoi_exhibit import InputError
from tests.support.rigs import ROBOTS, mechanism_for, rig


def arc(radius, *angles):
    return [{"radius": radius, "angle": angle} for angle in angles]


@pytest.mark.parametrize(("name", "most"), ROBOTS.items())
def test_one_disk_too_many_is_refused_with_how_many_fit(name, most):
    with pytest.raises(InputError, match=f"puzzle.peg_height.*at most {most} disks"):
        mechanism_for(rig(name), most + 1)


@pytest.mark.parametrize(
    ("name", "changes", "dimension"),
    [
        ("gantry", {"pegs": [0, 90, 200]}, "peg C is at x = 200, outside x.min"),
        ("gantry", {"pegs": [0, 60, 180]}, "60.0 mm apart, and 5 disks need 63.0"),
        ("gantry", {"pegs": [0, 180, 90]}, "rising order"),
        ("gantry", {"z": {"max": 92}}, "z.max is 92, and a disk clears the pegs at 93"),
        ("gantry", {"z": {"min": 2}}, "z.min is 2"),
        ("gantry", {"z": {"switch": -3}}, "z.switch must be above"),
        ("gantry", {"x": {"switch": 0}}, "x.switch must lie outside"),
        ("gantry", {"x": {"steps_per_mm": 400}}, "x.speed needs 100000 steps.*lower it to 90"),
        ("gantry", {"x": {"acceleration": 100}}, "raise its acceleration"),
        ("gantry", {"x": {"homing_speed": 1}}, "raise x.homing_speed"),
        ("gantry", {"gripper": {"finger_height": 50}}, "gripper.finger_height"),
        ("gantry", {"gripper": {"open_gap": 26}}, "gripper.open_gap must be over 27"),
        ("gantry", {"gripper": {"shut_gap": 24}}, "gripper.shut_gap"),
        ("gantry", {"puzzle": {"hole_diameter": 8}}, "hole_diameter must be more than"),
        ("arm", {"pegs": arc(400, -22, 0, 22)}, "peg A at radius 400.*cannot span"),
        ("arm", {"pegs": arc(270, -22, 0, 35)}, "peg C.*35.0 degrees, outside base.min"),
        ("arm", {"pegs": arc(270, -10, 0, 22)}, "47.1 mm apart"),
        ("arm", {"arm": {"riser": 5}}, "peg A.*outside linkage.min|outside shoulder.min"),
        ("arm", {"arm": {"riser": 115}}, "z = 95.*outside linkage.min"),
        ("arm", {"shoulder": {"park": 65}}, "park pose reaches out"),
        ("arm", {"base": {"us_per_degree": 20}}, "base.min and base.max need pulses"),
        ("arm", {"gripper": {"finger_lift": 9}}, "puzzle.hub_height"),
        ("gantry", {"gripper": {"finger_lift": 4}}, "puzzle.hub_height"),
        ("arm", {"pegs": arc(300, -10) + arc(245, 0) + arc(300, 10)}, "the claw at one peg"),
        ("mearm", {"arm": {"riser": 35}}, "z = 0.*outside elbow.min"),
        ("mearm", {"arm": {"riser": 60}}, "z = 95.*outside elbow.min"),
    ],
)
def test_a_rig_that_cannot_play_is_refused_with_the_dimension_at_fault(name, changes, dimension):
    with pytest.raises(InputError, match=dimension):
        mechanism_for(rig(name, **changes), 5)
