"""Where in a picture each disk appears, on any peg and at any level.

In any camera, upright lines meet at one point. So a disk that rises moves along a line from that
point, and grows as it goes. That takes three numbers, wherever the camera stands.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from hanoi_exhibit.camera.pictures import Mask, centre_of

Point = tuple[float, float]
Points = NDArray[Any]

MOST_GROWTH = 0.08  # for each level
DOUBT_OF_RISE = 0.35  # radii of the smallest disk, on a peg where no stack was seen
DOUBT_OF_GROWTH = 30  # pixels. It keeps the growth small when the pictures say little of it.


class Sighting(NamedTuple):
    """A sighting is the pixels of a disk that was on top of its stack."""

    disk: int
    peg: int
    level: int
    mask: Mask


class Outline(BaseModel):
    """An outline is a sighting's edge, in pixels."""

    model_config = ConfigDict(frozen=True)

    disk: int
    peg: int
    level: int
    corners: list[tuple[int, int]]


class Layout(BaseModel):
    """A layout moves the outlines that were seen to any other peg and level."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    feet: list[Point]  # the middle of a disk at the foot of each peg
    sizes: list[float]  # of a disk on each peg, since some are nearer to the camera
    rise: Point  # for each level, at the picture's top left corner
    growth: float  # for each level
    outlines: list[Outline]

    @classmethod
    def fitted_to(cls, sightings: Sequence[Sighting], pegs: int) -> Self:
        """Every peg must have a sighting at its foot."""
        outlines = [_outline_of(sighting) for sighting in sightings]
        feet, rise, growth = _fit_places(sightings, pegs)
        sizes = _fit_sizes(outlines, pegs, growth)
        return cls(feet=feet, sizes=sizes, rise=rise, growth=growth, outlines=outlines)

    def place(self, peg: int, level: float) -> Points:
        foot = np.array(self.feet[peg])
        step = self.growth * foot + self.rise
        return np.asarray(foot + step * level * _enlargement(self.growth, level))

    def outline(self, disk: int, peg: int, level: int) -> Points:
        seen = min(
            (each for each in self.outlines if each.disk == disk),
            key=lambda each: abs(each.level - level) + 1.5 * abs(each.peg - peg),
        )
        scale = self._size(peg, level) / self._size(seen.peg, seen.level)
        corners = np.array(seen.corners) - self.place(seen.peg, seen.level)
        return np.asarray(np.round(self.place(peg, level) + corners * scale), np.int32)

    def doubt(self, peg: int) -> float:
        """The pixels by which `place` may be off, for each level. Tall stacks teach it best."""
        highest = max(each.level for each in self.outlines if each.peg == peg)
        return DOUBT_OF_RISE * self.radius(1) / (1 + highest) ** 2

    def radius(self, disk: int) -> float:
        return _radius(self.outline(disk, len(self.feet) // 2, 0))

    def room(self, disk: int, peg: int, levels: int) -> Points:
        """The outline round all its places on a peg, up to so many levels."""
        return hull(self.outline(disk, peg, level) for level in range(levels))

    def _size(self, peg: int, level: int) -> float:
        return self.sizes[peg] * _enlargement(self.growth, level)


def hull(outlines: Iterable[Points]) -> Points:
    return cv2.convexHull(np.concatenate(list(outlines)))[:, 0]


def filled(outlines: Iterable[Points], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [outline], 1)
    return mask.view(bool)


def _enlargement(growth: float, level: float) -> float:
    return 1 / max(0.3, 1 - growth * level)


def _radius(corners: Points) -> float:
    return cv2.minEnclosingCircle(corners)[1]


def _outline_of(sighting: Sighting) -> Outline:
    edges, _nesting = cv2.findContours(
        sighting.mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    corners = cv2.approxPolyDP(max(edges, key=cv2.contourArea), 0.7, closed=True)[:, 0].tolist()
    return Outline(disk=sighting.disk, peg=sighting.peg, level=sighting.level, corners=corners)


def _fit_places(sightings: Sequence[Sighting], pegs: int) -> tuple[list[Point], Point, float]:
    """By least squares. The unknowns are each foot's x and y, the rise's, and the growth."""
    centres = [centre_of(sighting.mask) for sighting in sightings]
    middle = np.mean(centres, axis=0)
    feet = np.tile(middle, (pegs, 1))
    growth = 0.0
    # The equations hold the feet and the growth too, so each round uses those of the last.
    for _round in range(4):
        rows = np.zeros((2 * len(sightings) + 1, 2 * pegs + 3))
        for number, sighting in enumerate(sightings):
            height = sighting.level * _enlargement(growth, sighting.level)
            for axis in (0, 1):
                row = rows[2 * number + axis]
                row[2 * sighting.peg + axis] = 1
                row[2 * pegs + axis] = height
                row[-1] = height * (feet[sighting.peg] - middle)[axis]
        rows[-1, -1] = DOUBT_OF_GROWTH
        found = np.linalg.lstsq(rows, np.append(np.ravel(centres), 0), rcond=None)[0]
        feet = found[: 2 * pegs].reshape(pegs, 2)
        growth = float(np.clip(found[-1], -MOST_GROWTH, MOST_GROWTH))
    rise_x, rise_y = found[2 * pegs : -1] - growth * middle
    return [(x, y) for x, y in feet.tolist()], (rise_x, rise_y), growth


def _fit_sizes(outlines: Sequence[Outline], pegs: int, growth: float) -> list[float]:
    """A radius is a disk's size times a peg's, so their logarithms add up."""
    rows = np.zeros((len(outlines), pegs + max(each.disk for each in outlines)))
    radii = []
    for row, each in zip(rows, outlines, strict=True):
        row[each.peg] = 1
        row[pegs + each.disk - 1] = 1
        radii.append(max(1, _radius(np.array(each.corners))) / _enlargement(growth, each.level))
    found = np.linalg.lstsq(rows, np.log(radii), rcond=None)[0][:pegs]
    return [float(size) for size in np.exp(found - found.mean())]
