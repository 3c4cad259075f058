"""Each robot's picture, against the machine that it stands for."""

import json
from math import dist, radians, sin

import pytest

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.session.kinds import robot_kind
from hanoi_exhibit.views.arrangement import Moment, arrange
from hanoi_exhibit.views.camera import Area, zoom_to_fit
from hanoi_exhibit.views.joints import place_joints
from hanoi_exhibit.views.layout import lay_out
from hanoi_exhibit.views.page import describe_robot
from hanoi_exhibit.views.solids import Prism, outer_places, solid_of
from tests.support.rigs import MACHINES, ROBOTS, SO101, mechanism_for, rig
from tests.support.tools import missing
from tests.views.looking import picture_of


def boxes(picture, pose):
    """The least and the most x, y and z of each part behind the puzzle."""
    joints = place_joints(picture, (*pose, 30))
    found = []
    for shape in picture.behind:
        solid = solid_of(shape, joints)
        assert isinstance(solid, Prism)
        corners = [*solid.outline, *(corner.plus(solid.thickness) for corner in solid.outline)]
        axes = list(zip(*corners, strict=True))
        found.append((*map(min, axes), *map(max, axes)))
    return found


def still_boxes(picture, one_pose, other_pose):
    return set(boxes(picture, one_pose)) & set(boxes(picture, other_pose))


def test_the_gantry_has_a_mast_and_no_portal():
    picture = picture_of("gantry")
    still = still_boxes(picture, Pose(0, 0, 0), Pose(180, 0, 0))
    assert max(top for *_rest, top in still) < picture.puzzle.peg_height / 2
    for x in (0, 180):
        tall = [box for box in boxes(picture, Pose(x, 0, 0)) if box[5] > picture.puzzle.peg_height]
        assert tall
        assert all(x - 30 < left < right < x + 50 for left, _, _, right, _, _ in tall)


@pytest.mark.parametrize(("name", "rises"), [("grbl", False), ("marlin", True)])
def test_a_printers_beam_rises_with_the_tool_and_a_cnc_machines_does_not(name, rises):
    picture = picture_of(name)
    moving = set(boxes(picture, Pose(0, 0, 50))) - set(boxes(picture, Pose(0, 0, 0)))
    assert any(right - left > 180 for left, _, _, right, _, _ in moving) == rises


@pytest.mark.needs_tool
@pytest.mark.parametrize(
    "changes",
    [{}, {"pegs": [0, 120, 240], "x": {"max": 260}, "z": {"max": 150, "switch": 153}}],
)
def test_the_gantry_is_the_one_whose_parts_are_printed(changes):
    try:
        from hanoi_exhibit.tools.parts.gantry import GantryMachine
    except ImportError:
        missing("the parts extra")
    spec = rig("gantry", **changes)
    pose = Pose(70, 0, 40)
    machine = GantryMachine(spec, 8)
    mast, head = machine.moving(pose, 30)
    drawn = boxes(robot_kind(spec).picture(spec), pose)
    names = ("2020 extrusion", "MGN12 rail", "MGN12H carriage")
    parts = [part for part in (*machine.fixed, *mast, *head) if part.name.startswith(names)]
    assert len(parts) == 6
    for part in parts:
        built = part.solid.bounding_box()
        assert any(box == pytest.approx(built, abs=2) for box in drawn), part.name


@pytest.mark.parametrize("name", ["arm", "mearm"])
def test_an_arms_elbow_is_where_its_servos_put_it(name):
    spec = rig(name)
    arm = mechanism_for(spec, 3)
    picture = picture_of(name)
    for pose in (arm.home, *arm.pegs.values(), arm.pegs["C"]._replace(z=90)):
        joints = place_joints(picture, (*pose, 30))
        elbow = joints["elbow"].origin
        shoulder = joints["base"].origin.raised(spec.arm.base_height - spec.arm.riser)
        _base, shoulder_angle, _elbow = arm.angles_for(pose)
        assert dist(shoulder, elbow) == pytest.approx(spec.arm.upper_arm)
        assert elbow.z - shoulder.z == pytest.approx(
            spec.arm.upper_arm * sin(radians(shoulder_angle))
        )


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_the_robot_stays_inside_its_picture_wherever_a_game_takes_it(name):
    mechanism = mechanism_for(rig(name), 3)
    picture = picture_of(name)
    whole = lay_out(picture).whole
    lifted = [peg._replace(z=mechanism.crossing_height) for peg in mechanism.pegs.values()]
    for pose in (mechanism.home, *mechanism.pegs.values(), *lifted):
        solids = arrange(picture, Moment(pose, 30, ((3, 2), (), ()), held=1))
        places = [place for solid in solids for place in outer_places(solid, picture.camera)]
        assert Area.around([*places, whole[:2], whole[2:]]) == whole


def test_a_small_screen_loses_the_top_of_the_mast_and_none_of_the_puzzle():
    whole, close_up, _labels = lay_out(picture_of("gantry"))
    large = zoom_to_fit(whole, close_up, (1200, 700), least_scale=1)
    assert large.pixel(whole[:2])[1] == pytest.approx(0)
    small = zoom_to_fit(whole, close_up, (340, 200), least_scale=1)
    assert small.pixel(whole[:2])[1] < -100
    assert min(small.pixel(close_up[:2])) >= 0
    right, bottom = small.pixel(close_up[2:])
    assert (right <= 340, bottom <= 200) == (True, True)


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_the_page_is_told_of_a_robot_with_eight_pegs_in_under_3_kb(name):
    pegs = [87.3 * peg for peg in range(8)]
    if name in ("arm", "mearm", "so101"):
        pegs = [{"radius": 263.7, "angle": 19.3 * peg - 70} for peg in range(8)]
    spec = rig(name, pegs=pegs)
    assert len(json.dumps(describe_robot(robot_kind(spec).picture(spec)))) < 3000
