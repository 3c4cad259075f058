"""Reading a whole position from a picture. The answer is right, or it is unsure."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import cv2
import numpy as np

from hanoi_exhibit.camera.layout import Points, filled, hull
from hanoi_exhibit.camera.lesson import Lesson
from hanoi_exhibit.camera.peg_view import PegRoom, PegView, Stack
from hanoi_exhibit.camera.pictures import SAMPLED, Mask, Match, Pixels, at_size, grown, match, solid
from hanoi_exhibit.camera.sorting import Sorted, disk_pixels, new_pixels, robot_pixels
from hanoi_exhibit.control.reading import Reading, Trouble
from hanoi_exhibit.puzzle.position import Position

LIGHTS = (0.3, 2)  # the least and the most, against that of the lesson
MOST_TINT = 1.5  # of one colour's light against another's
BRIGHTER = 1.15
WHITE = 250  # beyond this, a camera loses a colour
MOST_WHITE = 0.1  # of the puzzle
MOST_CHANGE = 0.45  # of the background
MOST_POSITIONS = 16  # that are worth trying
MOST_ELSEWHERE = 0.4  # of a disk's area: so much of its colour may be a part of the robot
LEAST_EXTRA = 0.06  # of its area, that shows a disk which should not be there
# In radii of the smallest disk.
FINGER = 0.45  # anything thinner is an edge or a wire
REACH = 0.8  # round the puzzle, within which a thing is in the way


class View(NamedTuple):
    """A view is a reading, with each disk's outline in a picture of the lesson's size."""

    reading: Reading
    outlines: dict[int, Points]


class Reader:
    """A reader finds the one position that explains a picture.

    Each disk must show its colour where that position puts it, and nowhere else near. So a disk
    is never placed by elimination, and a hidden one makes the whole reading unsure.
    """

    def __init__(self, lesson: Lesson, disks: int) -> None:
        """With fewer `disks` than were taught, the largest have been taken away."""
        layout = lesson.layout
        self.lesson = lesson
        self._disks = range(1, disks + 1)
        self._backgrounds = lesson.background_pixels()
        self._robot_places = lesson.robot_mask()
        self._unit = layout.radius(1)
        self._shape = self._robot_places.shape
        self._rooms = [PegRoom(layout, peg, disks, self._shape) for peg in range(lesson.pegs)]
        # Those that should have been taken away are the largest, so they would be at the bottom.
        self._places_of_extras = {
            disk: filled((layout.room(disk, peg, 2) for peg in range(lesson.pegs)), self._shape)
            for disk in range(disks + 1, lesson.disks + 1)
        }
        self._play = self._rooms[0].play
        self._towers = np.any([room.mask for room in self._rooms], axis=0)
        pairs = product(self._disks, range(lesson.pegs))
        puzzle = hull(layout.room(disk, peg, disks - disk + 3) for disk, peg in pairs)
        self._zone = grown(filled([puzzle], self._shape), REACH * self._unit)

    def read(self, picture: Pixels) -> View:
        sized = at_size(picture, self.lesson.size)
        if sized is None:
            return _unsure(Trouble.CAMERA_MOVED)
        matched = match(sized, self.lesson.area, self._backgrounds[0])
        dimmest, brightest = matched.light.min(), matched.light.max()
        if dimmest < LIGHTS[0] or brightest > min(LIGHTS[1], MOST_TINT * dimmest):
            return _unsure(Trouble.LIGHT)
        reading, outlines = self._read_matched(matched.pixels)
        if reading.trouble and brightest > BRIGHTER and self._is_washed_out(matched):
            return _unsure(Trouble.LIGHT)
        corner = np.round(np.add(self.lesson.area[:2], matched.shift)).astype(np.int32)
        return View(reading, {disk: each + corner for disk, each in outlines.items()})

    def _is_washed_out(self, matched: Match) -> bool:
        as_taken = matched.pixels[SAMPLED][self._zone[SAMPLED]] * matched.light
        return bool((as_taken.max(axis=1) > WHITE).mean() > MOST_WHITE)

    def _read_matched(self, matched: Pixels) -> View:
        pixels = self._sort(matched)
        around = ~self._towers & ~pixels.robot
        if np.count_nonzero(pixels.new & around) > MOST_CHANGE * np.count_nonzero(around):
            return _unsure(Trouble.CAMERA_MOVED)
        if self._is_in_the_way(pixels, np.any(list(pixels.disks.values()), axis=0)):
            return _unsure(Trouble.IN_THE_WAY)
        return self._read_the_disks(pixels)

    def _sort(self, pixels: Pixels) -> Sorted:
        is_new = new_pixels(pixels, self._backgrounds)
        colours = self.lesson.disk_colours
        may_be_robot = is_new & self._robot_places
        robot, only_robot = robot_pixels(pixels, may_be_robot, self.lesson.robot_colours, colours)
        return Sorted(disk_pixels(pixels, is_new & ~only_robot, colours), robot, is_new)

    def _read_the_disks(self, pixels: Sorted) -> View:
        pegs = [PegView(room, pixels) for room in self._rooms]
        for disk, places in self._places_of_extras.items():
            area = cv2.contourArea(self.lesson.layout.outline(disk, 0, 0))
            if np.count_nonzero(pixels.disks[disk] & places & ~pixels.robot) > LEAST_EXTRA * area:
                return _unsure(Trouble.EXTRA, disk)
        choices = [_pegs_with(disk, pegs) for disk in self._disks]
        for disk, its_pegs in zip(self._disks, choices, strict=True):
            if not its_pegs:
                return _unsure(self._why_on_no_peg(disk, pixels), disk)
        if prod(map(len, choices)) > MOST_POSITIONS:
            return _unsure(Trouble.UNCLEAR)
        positions = [self._stacks(choice) for choice in product(*choices)]
        fitting = [each for each in positions if not any(map(_misfit, pegs, each))]
        if not fitting:
            return View(_why_it_does_not_fit(positions[0], pegs), {})
        outlines: dict[int, Points] = {}
        for peg, stack in zip(pegs, fitting[0], strict=True):
            outlines |= peg.outlines(stack)
        # Each disk is accounted for, so anything else of a disk's colour is a sleeve or a toy.
        if self._is_in_the_way(pixels, grown(filled(outlines.values(), self._shape), self._play)):
            return _unsure(Trouble.IN_THE_WAY)
        if len(fitting) > 1 or any(self._is_also_elsewhere(d, outlines, pixels) for d in outlines):
            return _unsure(Trouble.UNCLEAR)
        return View(Reading(Position(fitting[0])), outlines)

    def _stacks(self, peg_of_each: tuple[int, ...]) -> tuple[Stack, ...]:
        return tuple(
            tuple(disk for disk in reversed(self._disks) if peg_of_each[disk - 1] == peg)
            for peg in range(len(self._rooms))
        )

    def _has_a_patch(self, mask: Mask) -> bool:
        return bool(solid(mask, FINGER * self._unit).any())

    def _is_in_the_way(self, pixels: Sorted, disks: Mask) -> bool:
        return self._has_a_patch(
            pixels.new & ~pixels.robot & ~grown(disks, self._play) & self._zone
        )

    def _is_also_elsewhere(self, disk: int, outlines: dict[int, Points], pixels: Sorted) -> bool:
        """Then what was taken for the disk may be something else."""
        elsewhere = self._towers & ~grown(filled([outlines[disk]], self._shape), 2 * self._play)
        most = MOST_ELSEWHERE * cv2.contourArea(outlines[disk])
        return bool(np.count_nonzero(pixels.disks[disk] & elsewhere) > most)

    def _why_on_no_peg(self, disk: int, pixels: Sorted) -> Trouble:
        if self._has_a_patch(pixels.disks[disk] & ~pixels.robot):
            return Trouble.CARRIED
        if self._has_a_patch(pixels.robot & self._towers):
            return Trouble.HIDDEN
        return Trouble.MISSING


def _pegs_with(disk: int, pegs: Sequence[PegView]) -> list[int]:
    """The one with the most of its colour first."""
    amounts = {number: peg.amount_of(disk) for number, peg in enumerate(pegs)}
    return sorted(filter(amounts.get, amounts), key=lambda number: -amounts[number])


def _misfit(peg: PegView, stack: Stack) -> Reading | None:
    return peg.misfit(stack)


def _why_it_does_not_fit(stacks: Sequence[Stack], pegs: Sequence[PegView]) -> Reading:
    peg, stack = next(pair for pair in zip(pegs, stacks, strict=True) if _misfit(*pair))
    misfit = peg.misfit(stack)
    assert misfit is not None
    if misfit.trouble is Trouble.CARRIED:
        return peg.as_an_illegal_stack(stack) or misfit
    return misfit


def _unsure(trouble: Trouble, *disks: int) -> View:
    return View(Reading(trouble=trouble, disks=disks), {})
