"""What other ways of moving the gantry would take, worked out from its limits."""

from itertools import pairwise
from math import sqrt

from hanoi_exhibit import solve


def rest_to_rest(axis, distance):
    if distance < axis.speed**2 / axis.acceleration:
        return 2 * sqrt(distance / axis.acceleration)
    return distance / axis.speed + axis.speed / axis.acceleration


def from_rest(axis, distance):
    """With any speed at the end."""
    return rest_to_rest(axis, 2 * distance) / 2


def gantry_seconds(spec, disks):
    """From first grip to last release: (stopping at every corner, the sequenced bound)."""
    x, z = spec.x, spec.z
    top = spec.puzzle.peg_height + spec.gripper.clearance
    plan, stops = solve(disks), []
    position = plan.start
    for move in plan:
        for peg, below in ((move.source, -1), (move.target, 0)):
            level = len(position.on(peg)) + below
            stops.append((spec.pegs["ABC".index(peg)], level * spec.puzzle.pitch))
        position = position.after(move.source, move.target)

    stop_and_go = bound = plan.count * (spec.gripper.shut_time + spec.gripper.open_time)
    for leg, ((x0, z0), (x1, z1)) in enumerate(pairwise(stops)):
        across = rest_to_rest(x, abs(x1 - x0))
        stop_and_go += rest_to_rest(z, top - z0) + across + rest_to_rest(z, top - z1)
        if leg % 2 == 0:  # loaded
            bound += from_rest(z, top - z0) + across + from_rest(z, top - z1)
        else:
            bound += max(across, rest_to_rest(z, abs(z1 - z0)))
    return stop_and_go, bound
