"""Finding parts that would occupy the same space."""

from collections.abc import Iterable, Sequence

import numpy as np

from hanoi_exhibit.tools.parts.model import Machine, Part

TOUCHING = 0.02  # mm3 of overlap that is only rounding

Clash = tuple[str, str]


def between(groups: Sequence[Sequence[Part]]) -> set[Clash]:
    """The names of parts, from different groups, that overlap."""
    parts = [part for group in groups for part in group]
    owner = np.repeat(range(len(groups)), [len(group) for group in groups])
    bounds = np.array([part.solid.bounding_box() for part in parts])
    reaches = (bounds[:, None, :3] < bounds[None, :, 3:] - 1e-6).all(axis=2)
    near = reaches & reaches.T & (owner[:, None] < owner)
    return {
        (parts[a].name, parts[b].name)
        for a, b in np.argwhere(near)
        if (parts[a].solid ^ parts[b].solid).volume() > TOUCHING
    }


def within(parts: Iterable[Part]) -> set[Clash]:
    return between([[part] for part in parts])


def over_travel(machine: Machine, gaps: Sequence[float], step: float) -> set[Clash]:
    """With no disks: every part against every other, at each of the jaws' `gaps`."""
    poses = list(machine.travel(step))
    clashes = within(machine.parts(poses[0], gaps[0]))
    for gap in gaps[1:]:
        clashes |= within(machine.moving(poses[0], gap)[-1])
    for pose in poses:
        for gap in {min(gaps), max(gaps)}:
            clashes |= between([machine.fixed, *machine.moving(pose, gap)])
    return clashes
