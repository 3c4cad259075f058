"""Whether one peg looks as it would with a given stack."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from hanoi_exhibit.camera.layout import Layout, Points, filled, hull
from hanoi_exhibit.camera.pictures import Mask, centre_of, grown
from hanoi_exhibit.camera.sorting import Sorted
from hanoi_exhibit.control.reading import Reading, Trouble

Stack = tuple[int, ...]

PLAY = 0.2  # radii of the smallest disk, by which any may lie off its place
LIFTED_LEVELS = 2  # above the highest stack, in which a disk is still looked for

# As parts of a disk's whole area.
TRACE = 0.03  # which makes a peg worth considering
RING = 0.5  # or less shows of a disk that is seen from above, under another
MOST_SHOWN = 1.35  # any more, and it has been lifted towards the camera
# As parts of what it should show.
LEAST_SHOWN = 0.25
LEAST_COVER = 0.6  # of what nothing hides, with the play allowed for
MOST_SPILL = 0.15  # outside its outline


class PegRoom:
    """A peg's room is the part of the picture in which its disks can appear."""

    def __init__(self, layout: Layout, peg: int, disks: int, shape: tuple[int, ...]) -> None:
        self.play = max(2, PLAY * layout.radius(1))
        self.doubt = layout.doubt(peg)
        margin = self.play + self.doubt * (disks - 1)
        # Any disk may lie at any level, if the stack is an illegal one.
        rooms = {
            disk: grown(filled([layout.room(disk, peg, disks + LIFTED_LEVELS)], shape), margin)
            for disk in range(1, disks + 1)
        }
        self.mask = np.any(list(rooms.values()), axis=0)
        left, top, width, height = cv2.boundingRect(self.mask.view(np.uint8))
        self.corner = np.array([left, top], np.int32)
        self.window = np.s_[top : top + height, left : left + width]
        self.room_of = {disk: room[self.window] for disk, room in rooms.items()}
        self.outline = cache(lambda disk, level: layout.outline(disk, peg, level) - self.corner)


class PegView:
    """A peg view is one peg's room in one picture. It judges any stack against that."""

    def __init__(self, room: PegRoom, pixels: Sorted) -> None:
        self._room = room
        self._robot = pixels.robot[room.window]
        self._seen = {
            disk: pixels.disks[disk][room.window] & mask for disk, mask in room.room_of.items()
        }
        self.misfit = cache(self._misfit)

    def amount_of(self, disk: int) -> int:
        """The pixels that have its colour, or 0 for a mere trace."""
        count = _area(self._seen[disk])
        return count if count > TRACE * cv2.contourArea(self._room.outline(disk, 0)) else 0

    def outlines(self, stack: Stack) -> dict[int, Points]:
        """In the lesson's area."""
        return {disk: each + self._room.corner for disk, each in self._leaning(stack).items()}

    def as_an_illegal_stack(self, stack: Stack) -> Reading | None:
        """If its disks explain the picture in the order in which they appear along the peg."""
        foot, top = (self._room.outline(1, level).mean(axis=0) for level in (0, len(stack)))
        order = tuple(sorted(stack, key=lambda disk: centre_of(self._seen[disk]) @ (top - foot)))
        if order == stack or self.misfit(order):
            return None
        below, above = next(pair for pair in pairwise(order) if pair[1] > pair[0])
        return Reading(trouble=Trouble.ILLEGAL, disks=(above, below))

    def _leaning(self, stack: Stack) -> dict[int, Points]:
        """From the top down. Within the layout's doubt, the stack leans as its top disk shows."""
        outlines = [self._room.outline(disk, level) for level, disk in enumerate(stack)]
        lean = np.zeros(2)
        if len(stack) > 1 and self._seen[stack[-1]].any():
            off = centre_of(self._seen[stack[-1]]) - centre_of(self._filled(outlines[-1:]))
            lean = np.clip(off / (len(stack) - 1), -self._room.doubt, self._room.doubt)
        return {
            stack[level]: outlines[level] + np.round(lean * level).astype(np.int32)
            for level in reversed(range(len(stack)))
        }

    def _misfit(self, stack: Stack) -> Reading | None:
        """The trouble with the highest disk that does not look as it would in that stack."""
        above: list[Points] = []
        in_front = self._robot.copy()
        for disk, outline in self._leaning(stack).items():
            if trouble := self._trouble_with(self._seen[disk], outline, above, in_front):
                return Reading(trouble=trouble, disks=(disk,))
            above.append(outline)
            in_front |= self._seen[disk]
        return None

    def _trouble_with(
        self, seen: Mask, outline: Points, above: Sequence[Points], in_front: Mask
    ) -> Trouble | None:
        play = self._room.play
        whole = self._filled([outline])
        shown = _area(seen & grown(self._filled([hull([outline])]), play))
        spill = _area(seen) - shown
        if shown > MOST_SHOWN * _area(whole) or spill > MOST_SPILL * max(shown, _area(whole) / 2):
            return Trouble.CARRIED
        expected = whole & ~self._filled(above)
        if shown <= LEAST_SHOWN * _area(expected):
            return Trouble.HIDDEN
        # The play decides on which side a thin ring shows, so only its area counts.
        if _area(expected) < RING * _area(whole):
            return None
        in_sight = expected & (seen | ~grown(in_front, 1))
        is_covered = _area(in_sight & grown(seen, play)) >= LEAST_COVER * _area(in_sight)
        return None if is_covered else Trouble.HIDDEN

    def _filled(self, outlines: Sequence[Points]) -> Mask:
        return filled(outlines, self._robot.shape)


def _area(mask: Mask) -> int:
    return int(np.count_nonzero(mask))
