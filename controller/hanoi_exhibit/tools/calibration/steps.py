"""The whole walk: the stop switch, the axes, the jaws, the pegs, and a rehearsal."""

from contextlib import suppress
from math import degrees
from statistics import fmean

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion import mechanism_for
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.rig.board_limits import MAX_PULSE_US, MIN_PULSE_US
from hanoi_exhibit.rig.spec import ArmSpec, GantrySpec, MachineSpec, RobotSpec
from hanoi_exhibit.tools.calibration import arm, gantry
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.person import Person, Step, agrees, give_up

US_A_NUDGE = 10
ROOM_MM = 15


def calibrate(bench: Bench, person: Person, spec: RobotSpec) -> RobotSpec:
    if not isinstance(spec, MachineSpec):
        _check_the_stop_switch(bench, person)
        bench.do(robot.describe(bench.mechanism))
        spec = _find_jaws(bench, person, spec)
    if isinstance(spec, MachineSpec):  # whose own firmware knows its axes
        words = "Take the disks off. It will home, and then work its jaws. Space stops any motion."
        person.prepare(Step("puzzle", words))
        bench.adopt(bench.mechanism)
    elif isinstance(spec, ArmSpec):
        spec = arm.find_axes(bench, person, spec)
        bench.adopt(_mechanism(spec))
        bench.go(bench.mechanism.home)
        person.prepare(Step("puzzle", "Fix the puzzle in its place, with no disks."))
    else:
        spec = gantry.find_axes(bench, person, spec)
        person.prepare(Step("puzzle", "It will now go to its switches. Keep hands clear."))
        bench.adopt(_mechanism(gantry.with_room(spec, ROOM_MM)))
    spec = _find_pegs(bench, person, _check_the_grip_switch(bench, person, spec))
    _rehearse(bench, person, spec)
    return spec


def _mechanism(spec: RobotSpec) -> Mechanism:
    try:
        return mechanism_for(type(spec).model_validate(spec.model_dump()), 1)
    except ValueError as error:
        cause = str(error) if isinstance(error, InputError) else "A value is out of range."
        raise give_up(
            f"With what was measured: {cause} Correct the build, and try again."
        ) from None


def _check_the_stop_switch(bench: Bench, person: Person) -> None:
    bench.do(robot.clear())
    words = "Space stops any motion. Press and release the stop switch now. Is one fitted?"
    fitted = agrees(person, Step("stop-switch", words))
    if fitted and not bench.do(robot.recall()).stopped:
        raise give_up("The board did not see the stop switch. Wire it from A0 to ground.")
    bench.do(robot.clear())


def _find_jaws(bench: Bench, person: Person, spec: RobotSpec) -> RobotSpec:
    gripper = spec.gripper
    pulse = (gripper.open_us + gripper.shut_us) // 2
    person.prepare(Step("jaws", "The jaws will move. Take anything out of them."))
    bench.do(robot.set_jaws(pulse))
    found = {}
    for key, gap in (("shut_us", gripper.shut_gap), ("open_us", gripper.open_gap)):
        step = Step("gap", f"Set the gap between the fingers to {gap:g} mm.", value=gap)
        for _, size in person.jog(step, ["either"]):
            pulse = min(MAX_PULSE_US, max(MIN_PULSE_US, round(pulse + size * US_A_NUDGE)))
            bench.do(robot.set_jaws(pulse))
        found[key] = pulse
    if abs(found["open_us"] - found["shut_us"]) < 2 * US_A_NUDGE:
        raise give_up("The jaws were not moved between the two gaps. Use the arrow keys.")
    return spec.model_copy(update={"gripper": gripper.model_copy(update=found)})


def _check_the_grip_switch(bench: Bench, person: Person, spec: RobotSpec) -> RobotSpec:
    mechanism = bench.mechanism
    ending = bench.ending(bench.dialect.pick(mechanism, mechanism.straight(bench.pose, bench.pose)))
    bench.do(bench.dialect.open_jaws(mechanism))
    if isinstance(spec, MachineSpec):
        if not agrees(person, Step("jaws-work", "Did the jaws shut, and open again?")):
            raise give_up("Check the gripper's wires, and `open` and `shut` in the rig file.")
        if not spec.gripper.switch:
            return spec
    works = ending == Reason.MISSED
    words = "The grip switch did not close when the empty jaws shut. Is one fitted?"
    if not works and agrees(person, Step("grip-switch", words)):
        raise give_up("Check its wire, and that it clicks once the jaws pass a hub's width.")
    return spec.model_copy(update={"gripper": spec.gripper.model_copy(update={"switch": works})})


def _find_pegs(bench: Bench, person: Person, spec: RobotSpec) -> RobotSpec:
    mechanism, is_arm = bench.mechanism, isinstance(spec, ArmSpec)
    at_tip = spec.puzzle.peg_height - mechanism.finger_bottom
    above = mechanism.crossing_height if is_arm else mechanism.home.z
    found = []
    for name, peg in mechanism.pegs.items():
        bench.go(bench.pose._replace(z=above))
        bench.go(peg._replace(z=above))
        words = f"Centre the jaws on peg {name}, with the fingers' lower edges level with its tip."
        directions = ["across", "up", "out"][: 2 if isinstance(spec, GantrySpec) else 3]
        for index, size in person.jog(Step("peg", words, name), directions):
            here, across = bench.pose, degrees(size / peg.reach) if is_arm else size
            nudge = [Pose(across, 0, 0), Pose(0, 0, size), Pose(0, size, 0)][index]
            with suppress(InputError):  # it is at the end of its travel
                bench.go(Pose(*map(sum, zip(here, nudge, strict=True))))
        found.append(bench.pose)
    bench.go(bench.pose._replace(z=above))
    heights = [pose.z for pose in found]
    if (spread := max(heights) - min(heights)) > 2 * (spec.gripper.release_height + 1):
        raise give_up(f"The pegs' tips differ by {spread:.1f} mm in height. Level the board.")
    too_low = fmean(heights) - at_tip
    if isinstance(spec, ArmSpec):
        return arm.with_pegs(spec, [(pose.across, pose.reach) for pose in found], too_low)
    if isinstance(spec, MachineSpec):
        return _with_origin(spec, found, too_low)
    return gantry.with_pegs(spec, [pose.across for pose in found], too_low)


def _with_origin(spec: MachineSpec, pegs: list[Pose], too_low: float) -> MachineSpec:
    asides = [pose.reach for pose in pegs]
    if max(asides) - min(asides) > spec.puzzle.play:
        raise give_up("The row of pegs is not square to the X axis. Turn the board.")
    origin = {"y": round(spec.origin.y + fmean(asides), 1), "z": round(spec.origin.z + too_low, 1)}
    changes = {
        "pegs": [round(pose.across, 1) for pose in pegs],
        "origin": spec.origin.model_copy(update=origin),
        "z": spec.z.model_copy(update={"max": round(spec.z.max - too_low, 1)}),
    }
    return spec.model_copy(update=changes)


def _rehearse(bench: Bench, person: Person, spec: RobotSpec) -> None:
    mechanism = _mechanism(spec)
    person.prepare(Step("rehearse", "It will go slowly down each peg, with its jaws open."))
    bench.adopt(mechanism)
    for name in mechanism.pegs:
        bench.follow(mechanism.reach(bench.pose, name, 1))
    bench.follow(mechanism.park(bench.pose, None))
    if not agrees(person, Step("verdict", "Did it stay centred on each peg, and touch nothing?")):
        raise give_up("Check that nothing is loose, and calibrate again.")
