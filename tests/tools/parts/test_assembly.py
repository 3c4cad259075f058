"""The assembled machines clear themselves and the disks, and their mechanisms work."""

from statistics import fmean

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.sim.physics.build import Build
from tests.compat.release import rig_file
from tests.support.rigs import ROBOTS, mechanism_for, rig

pytestmark = pytest.mark.needs_tool
each_rig = pytest.mark.parametrize("name", ROBOTS)

GAPS = {"gantry": (34, 24, 20), "arm": (44, 28, 22), "mearm": (44, 28, 22)}  # open, hub, shut
TRIPS = 1.8  # from a microswitch's body to where its lever trips


def named(parts, name):
    return next(part.solid for part in parts if part.name == name)


@each_rig
def test_it_clears_itself_over_its_whole_travel(cad, name):
    assert cad.clearance.over_travel(cad.preset(name), GAPS[name], 15) == set()


def test_the_gantrys_travel_runs_from_switch_to_switch(cad):
    xs, _, zs = zip(*cad.preset("gantry").travel(15), strict=True)
    assert (min(xs), max(xs), min(zs), max(zs)) == (-15, 185, 0, 108)


def test_something_in_the_way_is_found(cad):
    machine = cad.kit.machine_for(rig("gantry"), 8)
    machine.fixed.append(cad.model.Part("pencil", cad.solid.rod(3, 20, (130, 19, 0))))
    clashes = cad.clearance.over_travel(machine, GAPS["gantry"], 15)
    assert ("pencil", "finger-striker") in clashes


@pytest.mark.parametrize(
    ("pose", "clash"),
    [
        (Pose(-18, 0, 50), ("microswitch", "MGN12H carriage")),
        (Pose(90, 0, 111), ("microswitch", "MGN12H carriage")),
        (Pose(90, 0, -5), ("board-b", "finger-switch")),
    ],
)
def test_going_beyond_the_travel_is_a_clash(cad, pose, clash):
    machine = cad.preset("gantry")
    assert clash in cad.clearance.between([machine.fixed, *machine.moving(pose, 34)])


def poses(path, count):
    """As the board follows them: averaged over the ramp."""
    ramp = [(step / 8 - 0.5) * path.ramp_ms / 1000 for step in range(9)]
    for step in range(count + 1):
        window = [path.pose_after(path.seconds * step / count + lag) for lag in ramp]
        yield Pose(*map(fmean, zip(*window, strict=True)))


def clashes_in_a_move(cad, name, position, source, target, planned_for=None):
    spec, machine = rig(name), cad.preset(name)
    planner = mechanism_for(planned_for or spec, position.disks)
    wide, hub, _ = GAPS[name]

    def disk(number, at):
        return cad.model.shifted([cad.puzzle.disk(spec.puzzle, number)], at)[0]

    stacks = {
        number: disk(number, (*peg, level * spec.puzzle.pitch))
        for peg, stack in zip(machine.pegs, position.stacks, strict=True)
        for level, number in enumerate(stack)
    }
    start = planner.pegs[target]._replace(z=len(position.on(target)) * spec.puzzle.pitch)
    pick = planner.pick(start, source, position)
    clashes = set()
    for pose in poses(pick, 20):
        still = [*machine.fixed, *stacks.values()]
        clashes |= cad.clearance.between([still, *machine.moving(pose, wide)])
    number = position.on(source)[-1]
    del stacks[number]
    for pose in poses(planner.place(pick.end, target, position), 30):
        if name == "gantry":
            held = disk(number, pose)
        else:
            held = disk(number, (0, pose.reach, pose.z))
            held = held._replace(solid=held.solid.rotate((0, 0, -pose.across)))
        still = [*machine.fixed, *stacks.values()]
        clashes |= cad.clearance.between([still, [held], *machine.moving(pose, hub + 0.02)])
    return clashes


@each_rig
def test_planned_moves_touch_no_disk(cad, name):
    """The largest disk past the tallest stack, and the smallest from the top of it."""
    largest, *rest = range(ROBOTS[name], 0, -1)
    split = Position(((largest,), tuple(rest), ()))
    assert clashes_in_a_move(cad, name, split, "A", "C") == set()
    assert clashes_in_a_move(cad, name, Position.tower(largest, "C"), "C", "B") == set()


def test_a_move_planned_for_shorter_pegs_hits_them(cad):
    low = rig("gantry", puzzle={"peg_height": 70})
    assert ("peg", "disk-1") in clashes_in_a_move(
        cad, "gantry", Position.tower(1, "A"), "A", "C", low
    )


@each_rig
def test_the_cam_holds_the_fingers_at_each_gap(cad, name):
    wide, hub, shut = GAPS[name]
    tongs = cad.preset(name).tongs
    grips_at = 2.75 if name == "gantry" else 0
    for gap in (wide, (wide + hub) / 2, hub, shut):
        parts = tongs.parts(gap)
        axis = cad.solid.rod(0.02, 4, (grips_at, 0, 0))
        for finger in ("finger-switch", "finger-striker"):
            assert 2 * named(parts, finger).min_gap(axis, 30) == pytest.approx(gap, abs=0.1)
            assert named(parts, finger).min_gap(named(parts, "cam"), 1) < 0.05
        assert cad.clearance.within(parts) == set()


@each_rig
def test_the_jaws_float_on_a_hub_and_the_switch_trips_only_without_one(cad, name):
    _, hub, shut = GAPS[name]
    tongs = cad.preset(name).tongs

    def striker(parts):
        return named(parts, "screw M3 x 40").min_gap(named(parts, "microswitch"), 10)

    for drift in (-2, 0, 2):
        parts = tongs.parts(hub, drift)
        assert cad.clearance.within(parts) == set()
        assert striker(parts) > TRIPS + 0.5
    assert 0 < striker(tongs.parts(shut)) < TRIPS - 0.5


@pytest.mark.parametrize("switch", [-15, 188])
def test_the_home_switches_trip_where_the_rig_file_says(cad, switch):
    machine = cad.kit.machine_for(rig("gantry", x={"switch": switch}), 8)
    mast, head = machine.moving(Pose(switch, 0, 108), 34)
    for still, moving in ((machine.fixed, mast), (mast, head)):
        nearest = min(named(still, "microswitch").min_gap(part.solid, 5) for part in moving)
        assert nearest == pytest.approx(TRIPS, abs=0.01)


# The forearm's slot, the hole, and the rod's pin from the wrist's axis: ahead, above and leftward.
WRISTS = {"arm": (11.6, 4.2, (32.6, 28, -13.4)), "mearm": (24, 2.6, (10, 17.3, 15))}


@pytest.mark.parametrize("name", WRISTS)
def test_the_wrist_joins_the_gripper_to_the_forearm_and_the_rod(cad, name):
    width, hole, (ahead, above, left) = WRISTS[name]
    arm = rig(name).arm
    pose = Pose(0, rig(name).pegs[1].radius, 40)
    [body], hand = cad.preset(name).moving(pose, 28)
    wrist = named(hand, "wrist")
    axis_y, axis_z = pose.reach - arm.tool_offset, pose.z + arm.tool_drop

    def met_by_a_pin(diameter, y, z):
        return wrist ^ cad.solid.rod(diameter, 100, (-50, y, z), cad.solid.RIGHT)

    for y, z in ((axis_y, axis_z), (axis_y + ahead, axis_z + above)):
        assert met_by_a_pin(hole - 0.1, y, z).is_empty()
    least, _, _, most, _, _ = met_by_a_pin(hole + 1, axis_y, axis_z).bounding_box()
    assert (least, most) == pytest.approx((-width / 2, width / 2))
    least, _, _, most, _, _ = met_by_a_pin(hole + 1, axis_y + ahead, axis_z + above).bounding_box()
    assert (least if left > 0 else most) == pytest.approx(-left)

    assert wrist.min_gap(body.solid, 1) == pytest.approx(0.2, abs=0.01)
    assert wrist.min_gap(named(hand, "palm"), 1) == pytest.approx(0, abs=0.01)
    screws = [part.solid for part in hand if part.name == "screw M3 x 12"]
    assert [screw.min_gap(wrist, 1) < 0.2 for screw in screws] == [True, True]


@pytest.mark.parametrize("name", WRISTS)
def test_the_physics_world_has_the_mass_of_the_hand_that_is_printed(cad, name):
    def grams(part):
        if part.top:
            return part.solid.volume() * Build.density / 1e6
        if part.name.startswith("screw"):
            return part.solid.volume() * 7850 / 1e6
        return 13.4 if part.name == "MG90S servo" else 1

    hand = cad.preset(name).moving(mechanism_for(rig(name), 5).home, 28)[-1]
    modelled = Build().arm(rig(name).arm.upper_arm).hand_kg * 1000
    assert 5 < modelled - sum(map(grams, hand)) < 10  # for nuts, pivot screws and leads


def test_a_rig_file_with_no_wrist_part_gets_the_other_parts(cad):
    files = cad.kit.kit(load_rig(rig_file("mearm")), 5)
    assert "palm.stl" in files
    assert "wrist.stl" not in files
