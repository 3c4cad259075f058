"""Figures from a recording of (x, y, z, jaw gap), taken every 5 ms."""

from itertools import groupby
from math import hypot

SAMPLE_S = 0.005
WINDOW = 8  # samples; over fewer, single steps would pass for acceleration


def playing_time(samples, spec):
    """From the jaws starting to close on the first disk to their being open after the last."""
    busy = [n for n, sample in enumerate(samples) if sample[3] < spec.gripper.open_gap - 0.01]
    return (busy[-1] - busy[0] + 2) * SAMPLE_S


def peak_speed_and_acceleration(samples, axis, mm_per_step):
    """The least that the samples prove, each being up to half a step from the ideal motion."""
    at, span = [sample[axis] for sample in samples], WINDOW * SAMPLE_S
    triples = list(zip(at, at[WINDOW:], at[2 * WINDOW :], strict=False))
    speed = max(abs(b - a) for a, b, _ in triples) - mm_per_step
    acceleration = max(abs(a - 2 * b + c) for a, b, c in triples) - 2 * mm_per_step
    return speed / span, acceleration / span**2


def worst_lift_wander(samples, spec):
    """How far a held disk strays sideways from where it was gripped or released, on its peg."""

    def on_a_peg(sample):
        return sample[3] == spec.puzzle.hub_diameter and sample[2] < spec.puzzle.peg_height

    worst = 0
    for lift in (list(run) for on, run in groupby(samples, on_a_peg) if on):
        x, y, *_ = lift[0] if lift[0][2] < lift[-1][2] else lift[-1]
        worst = max(worst, *(hypot(sample[0] - x, sample[1] - y) for sample in lift))
    return worst
