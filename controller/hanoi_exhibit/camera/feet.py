"""Finding the foot of each peg: the patch that changes whenever the peg is in use."""

from collections.abc import Sequence
from itertools import combinations, pairwise, product
from math import sqrt
from typing import NamedTuple

import numpy as np

from hanoi_exhibit.camera.colours import differ
from hanoi_exhibit.camera.pictures import Mask, Pixels, centre_of, patches, solid
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import PEGS, Position
from hanoi_exhibit.system.language import _

SURE = 0.85  # of the pictures, in which a pixel must be as a foot's would
SMALLEST_FOOT = 30  # pixels
MOST_PATCHES = 4  # for each peg
MOST_GUESSES = 4


class Example(NamedTuple):
    """An example is a picture whose position is known."""

    picture: Pixels
    position: Position


class Foot(NamedTuple):
    """A foot is a patch that any disk at the bottom of a peg covers."""

    mask: Mask
    centre: complex
    area: int
    empty: Pixels  # the whole picture, while that peg is empty


def guesses_at_the_feet(examples: Sequence[Example]) -> list[tuple[Foot, ...]]:
    """The likeliest first. A few pictures may fit several, such as a row and its mirror image."""
    pegs = len(examples[0].position.stacks)
    rows = list(filter(_is_a_row, product(*(_feet_of(peg, examples) for peg in range(pegs)))))
    if not rows:
        raise InputError(
            _("The camera cannot tell the pegs apart. Put it in front of them or above them.")
        )
    return sorted(rows, key=_likelihood, reverse=True)[:MOST_GUESSES]


def median_of(pictures: Sequence[Pixels]) -> Pixels:
    """A few that are spread over them give the same, and sooner."""
    return np.asarray(np.median(pictures[:: 1 + len(pictures) // 8], axis=0))


def _feet_of(peg: int, examples: Sequence[Example]) -> list[Foot]:
    when_empty = [each.picture for each in examples if not each.position.stacks[peg]]
    when_used = [each.picture for each in examples if each.position.stacks[peg]]
    empty = median_of(when_empty)
    changes = _part_that_differs(when_used, empty) >= SURE
    stays = _part_that_differs(when_empty, empty) <= 1 - SURE
    masks = patches(solid(changes & stays, 3), MOST_PATCHES)
    feet = [Foot(mask, complex(*centre_of(mask)), int(mask.sum()), empty) for mask in masks]
    if not feet or feet[0].area < SMALLEST_FOOT:
        advice = _(
            "The camera sees no disk come and go on peg {peg}. It needs all the pegs in view, "
            "and disks whose colours differ from the board's."
        )
        raise InputError(advice.format(peg=PEGS[peg]))
    return [foot for foot in feet if foot.area >= feet[0].area / 5]


def _part_that_differs(pictures: Sequence[Pixels], other: Pixels) -> Pixels:
    return np.asarray(np.mean([differ(picture, other) for picture in pictures], axis=0))


def _is_a_row(feet: tuple[Foot, ...]) -> bool:
    """Whether they lie apart, and in order."""
    for one, other in combinations(feet, 2):
        if abs(one.centre - other.centre) < sqrt(max(one.area, other.area)):
            return False
    along = feet[-1].centre - feet[0].centre
    return all(((b.centre - a.centre) / along).real > 0 for a, b in pairwise(feet))


def _likelihood(row: tuple[Foot, ...]) -> float:
    """Feet are large and nearly in line, and peg A is usually on the left."""
    along = row[-1].centre - row[0].centre
    straightness = abs(along) / sum(abs(b.centre - a.centre) for a, b in pairwise(row))
    size = sum(sqrt(foot.area) for foot in row)
    return size * straightness**2 * (1.2 if along.real > 0 else 1)
