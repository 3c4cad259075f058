"""Sorting a picture's pixels into the background, each disk, the robot, and anything else."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hanoi_exhibit.camera.colours import Colour, Numbers, distance, distances, nearest
from hanoi_exhibit.camera.pictures import Mask, Pixels, grown, solid

DISK_DISTANCE = 1.5  # from its colour, for a pixel that is nearer to no other disk's
ROBOT_DISTANCE = 1.2
CLEARLY_NEARER = 0.4
BLENDED_PIXELS = 5  # beside a disk, into which a camera smears its colour
BLENDS = (0.2, 0.4)  # the parts of that colour, in the disk beneath
THINNEST = 3  # pixels


class Sorted(NamedTuple):
    """These masks say what each pixel of one picture may be."""

    disks: dict[int, Mask]  # of each disk's colour
    robot: Mask
    new: Mask  # whatever is not the background


def new_pixels(pixels: Pixels, backgrounds: Sequence[Pixels]) -> Mask:
    is_new = distance(pixels, backgrounds[0]) > 1
    for background in backgrounds[1:]:
        places = np.flatnonzero(is_new)
        is_new.put(places, distance(_at(pixels, places), _at(background, places)) > 1)
    return is_new


def disk_pixels(pixels: Pixels, is_new: Mask, colours: Sequence[Colour]) -> dict[int, Mask]:
    """From above, a disk is a thin ring, and all of it is tinged by the disk on top."""
    pure = np.array(colours, np.float32)
    numbers = np.zeros(is_new.shape, np.uint8)
    places = np.flatnonzero(is_new)
    numbers.put(places, nearest(_at(pixels, places), pure, DISK_DISTANCE))
    masks = {}
    for disk in range(1, len(colours) + 1):
        masks[disk] = solid(numbers == disk, THINNEST)
        beside = grown(masks[disk], BLENDED_PIXELS) & is_new & ((numbers == 0) | (numbers > disk))
        if disk < len(colours):
            larger = pure[disk:]
            blends = [larger + part * (pure[disk - 1] - larger) for part in (0, *BLENDS)]
            places = np.flatnonzero(beside)
            found = nearest(_at(pixels, places), np.concatenate(blends), DISK_DISTANCE)
            numbers.put(places, np.where(found, disk + 1 + (found - 1) % len(larger), 0))
    return masks


def robot_pixels(
    pixels: Pixels, may_be_robot: Mask, colours: Sequence[Colour], disk_colours: Sequence[Colour]
) -> tuple[Mask, Mask]:
    """Those that have a colour of the robot's, and those that are nearer to it than to a disk's."""
    masks = np.zeros((2, *may_be_robot.shape), bool)
    if colours:
        places = np.flatnonzero(may_be_robot)
        from_robot = distances(_at(pixels, places), colours).min(axis=0)
        from_disk = distances(_at(pixels, places), disk_colours).min(axis=0)
        masks[0].put(places, from_robot < ROBOT_DISTANCE)
        masks[1].put(places, from_robot < np.minimum(ROBOT_DISTANCE, from_disk - CLEARLY_NEARER))
    return masks[0], masks[1]


def _at(pixels: Pixels, places: Numbers) -> Pixels:
    """This is several times as quick as indexing by a mask."""
    return pixels.reshape(-1, 3).take(places, axis=0)
