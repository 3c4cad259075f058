"""What other ways of moving a robot would take, worked out from its limits."""

from itertools import pairwise
from math import dist, inf, sqrt

from hanoi_exhibit import solve
from hanoi_exhibit.motion.arm import EMPTY_PACE, Arm


def rest_to_rest(axis, distance):
    if distance < axis.speed**2 / axis.acceleration:
        return 2 * sqrt(distance / axis.acceleration)
    return distance / axis.speed + axis.speed / axis.acceleration


def from_rest(axis, distance):
    """With any speed at the end."""
    return rest_to_rest(axis, 2 * distance) / 2


def stops_in_a_solve(spec, disks):
    """The peg and the height of each grip and each release."""
    plan = solve(disks)
    position = plan.start
    for move in plan:
        for peg, below in ((move.source, -1), (move.target, 0)):
            yield peg, (len(position.on(peg)) + below) * spec.puzzle.pitch
        position = position.after(move.source, move.target)


def gantry_seconds(spec, disks):
    """From first grip to last release: (stopping at every corner, the sequenced bound)."""
    x, z = spec.x, spec.z
    top = spec.puzzle.peg_height + spec.gripper.clearance
    stops = [(spec.pegs["ABC".index(peg)], z) for peg, z in stops_in_a_solve(spec, disks)]

    stop_and_go = bound = solve(disks).count * (spec.gripper.shut_time + spec.gripper.open_time)
    for leg, ((x0, z0), (x1, z1)) in enumerate(pairwise(stops)):
        across = rest_to_rest(x, abs(x1 - x0))
        stop_and_go += rest_to_rest(z, top - z0) + across + rest_to_rest(z, top - z1)
        if leg % 2 == 0:  # loaded
            bound += from_rest(z, top - z0) + across + from_rest(z, top - z1)
        else:
            bound += max(across, rest_to_rest(z, abs(z1 - z0)))
    return stop_and_go, bound


def lift_from_rest(spec, poses, angles, lift_speed):
    """Straight through `poses`, with any speed at the end.

    No servo passes its speed, and the one that turns furthest sets off at its acceleration.
    """
    servos = list(spec.joints.values())
    furthest = max(range(3), key=lambda n: abs(angles[-1][n] - angles[0][n]) * servos[n].gear)
    seconds = speed = 0
    for (low, high), (before, after) in zip(pairwise(poses), pairwise(angles), strict=True):
        turns = [abs(b - a) * s.gear for a, b, s in zip(before, after, servos, strict=True)]
        turn = turns[furthest]
        reached = sqrt(speed**2 + 2 * servos[furthest].acceleration * turn)
        step = max(
            2 * turn / (speed + reached),
            dist(low, high) / lift_speed,
            *(each / servo.speed for each, servo in zip(turns, servos, strict=True)),
        )
        seconds += step
        speed = reached if step == 2 * turn / (speed + reached) else turn / step
    return seconds


def arm_seconds(spec, disks, servos_alone=False):
    """The sequenced bound, from first grip to last release. `servos_alone` drops `lift_speed`.

    An empty claw cannot pass a peg, so it too goes over, though lower than a disk.
    """
    arm = Arm(spec, disks)
    lift_speed = inf if servos_alone else spec.arm.lift_speed
    loaded = arm.crossing_height, lift_speed
    empty = arm.crossing_height - arm.finger_bottom, lift_speed * EMPTY_PACE

    bound = solve(disks).count * (spec.gripper.shut_time + spec.gripper.open_time)
    for leg, ends in enumerate(pairwise(stops_in_a_solve(spec, disks))):
        top, speed = empty if leg % 2 else loaded
        start, end = (arm.pegs[peg]._replace(z=z) for peg, z in ends)
        bound += rest_to_rest(spec.base, abs(end.across - start.across) * spec.base.gear)
        for foot in (start, end):
            poses = [foot.toward(foot._replace(z=top), step / 500) for step in range(501)]
            bound += lift_from_rest(spec, poses, [*map(arm.angles_for, poses)], speed)
    return bound
