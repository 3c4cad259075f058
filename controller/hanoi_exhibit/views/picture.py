"""The towers and the robot, as coloured pixels: two to a terminal cell, one above the other."""

from abc import ABC, abstractmethod
from bisect import bisect
from math import ceil
from typing import ClassVar

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.palette import disk_colour

WOOD = "#A07850"
FRAME = "#707880"
CLAW = "#A8B0B8"

DISK_HEIGHT = 2
HEADROOM = 9  # pixels over the crossing height, for the disk, the claw and what holds it
MARGIN = 4  # at the left, for an arm's base

Pixels = dict[tuple[int, int], str]
"""Colours by (column, height above the board's underside)."""


class Picture(ABC):
    """A picture draws the puzzle and the gripper. A subclass draws the robot that carries it."""

    on_the_page: ClassVar[str]  # the page's drawing of the same robot, in static/rigs.js

    def __init__(self, mechanism: Mechanism, columns: int) -> None:
        self._mechanism = mechanism
        self._slot = max(5, min(23, (columns - MARGIN) // len(mechanism.pegs)))
        self._growth = min(2, (self._slot / 2 - 3) / max(1, mechanism.disks - 1))
        self._per_mm = DISK_HEIGHT / mechanism.puzzle.pitch
        self.centres = {
            peg: MARGIN + self._slot * n + self._slot // 2 for n, peg in enumerate(mechanism.pegs)
        }
        self.width = MARGIN + self._slot * len(mechanism.pegs)
        self.height = 2 * ceil((self._height_of(mechanism.crossing_height) + HEADROOM) / 2)

    def draw(self, status: Status, pose: Pose) -> Pixels:
        pixels: Pixels = {}
        column = self._column_of(pose)
        height = self._height_of(pose.z)
        carried = status.move.disk if status.move and status.holding else None
        for peg, centre in self.centres.items():
            tip = self._height_of(self._mechanism.puzzle.peg_height) - 1
            _fill(pixels, centre, centre, 0, tip, WOOD)
            for level, disk in enumerate(status.position.on(peg)):
                if disk != carried:
                    self._draw_disk(pixels, disk, centre, DISK_HEIGHT * (level + 1))
        self._draw_frame(pixels, column, height + DISK_HEIGHT + 2)
        _fill(pixels, 0, self.width - 1, 0, 1, WOOD)
        if carried:
            self._draw_disk(pixels, carried, column, height)
        spread = 1 if carried else 3
        above = height + DISK_HEIGHT
        _fill(pixels, column - spread, column + spread, above + 1, above + 1, CLAW)
        for finger in (column - spread, column + spread):
            pixels[finger, above] = CLAW
        return pixels

    @abstractmethod
    def _draw_frame(self, pixels: Pixels, column: int, wrist: int) -> None: ...

    def _draw_disk(self, pixels: Pixels, disk: int, column: int, height: int) -> None:
        half = 2 + int((disk - 1) * self._growth)
        colour = disk_colour(disk)
        _fill(pixels, column - half, column + half, height, height + DISK_HEIGHT - 1, colour)

    def _height_of(self, z: float) -> int:
        return DISK_HEIGHT + round(z * self._per_mm)

    def _column_of(self, pose: Pose) -> int:
        pegs = [peg.across for peg in self._mechanism.pegs.values()]
        gap = min(max(0, bisect(pegs, pose.across) - 1), len(pegs) - 2)
        part = (pose.across - pegs[gap]) / (pegs[gap + 1] - pegs[gap])
        return self.centres["A"] + round((gap + part) * self._slot)


class ArmPicture(Picture):
    """This picture has a jointed arm, which stands at the left."""

    on_the_page = "arm"

    def _draw_frame(self, pixels: Pixels, column: int, wrist: int) -> None:
        top = self.height - 1
        shoulder = (1, top - HEADROOM + 2)
        elbow = ((shoulder[0] + 2 * column) // 3, top)
        hand = (column, max(wrist, min(wrist + 6, top - 3)))
        _fill(pixels, 0, 2, 0, shoulder[1], FRAME)
        for start, end in ((shoulder, elbow), (elbow, hand), (hand, (column, wrist))):
            _line(pixels, start, end, FRAME)
        for joint in (shoulder, elbow):
            _fill(pixels, joint[0] - 1, joint[0] + 1, joint[1] - 1, joint[1], CLAW)


class GantryPicture(Picture):
    """This picture has a carriage on a beam."""

    on_the_page = "gantry"

    def _draw_frame(self, pixels: Pixels, column: int, wrist: int) -> None:
        top = self.height - 1
        _fill(pixels, 0, self.width - 1, top, top, FRAME)
        for post in (0, self.width - 1):
            _fill(pixels, post, post, 0, top, FRAME)
        _fill(pixels, column, column, wrist, top, FRAME)
        _fill(pixels, column - 2, column + 2, top - 1, top, CLAW)


def _fill(pixels: Pixels, left: int, right: int, bottom: int, top: int, colour: str) -> None:
    for column in range(left, right + 1):
        for height in range(bottom, top + 1):
            pixels[column, height] = colour


def _line(pixels: Pixels, start: tuple[int, int], end: tuple[int, int], colour: str) -> None:
    across = end[0] - start[0]
    up = end[1] - start[1]
    length = max(1, abs(across), abs(up))
    for n in range(length + 1):
        pixels[start[0] + round(across * n / length), start[1] + round(up * n / length)] = colour
