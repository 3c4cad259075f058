"""Learning a puzzle from pictures whose positions are known, with no coordinates given."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from hanoi_exhibit.camera.colours import Colour, distances, usual_colour
from hanoi_exhibit.camera.feet import Example, Foot, guesses_at_the_feet
from hanoi_exhibit.camera.layout import Layout, Sighting, filled, hull
from hanoi_exhibit.camera.lesson import Lesson
from hanoi_exhibit.camera.pictures import (
    Area,
    Mask,
    Pixels,
    at_size,
    centre_of,
    encode,
    grown,
    match,
    patches,
    reduced,
    size_of,
    solid,
)
from hanoi_exhibit.camera.reader import Reader
from hanoi_exhibit.camera.sorting import disk_pixels, new_pixels
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

MOST_DISKS = 8
LEAST_APART = 1.3  # two disks' colours, as `distance` measures
SIZE_SLACK = 0.96  # for the errors in two outlines
MARGIN = 2  # radii of the largest disk, that are kept round the puzzle
MOST_ROBOT_COLOURS = 12
EVEN = 14  # out of 255: the most by which a pixel that is on no edge differs from its neighbours


def learn(examples: Sequence[Example], with_the_robot: Sequence[Example] = ()) -> Lesson:
    """In the examples nothing hides the disks. Raises InputError if they cannot be told apart."""
    _check_that_they_show_enough([example.position for example in examples])
    first = reduced(examples[0].picture)
    clear = _made_alike(examples, first)
    busy = _made_alike(with_the_robot, first)
    try:
        return _first_that_reads_back(clear, busy, examples)
    except InputError as complaint:
        advice = _(
            "{complaint} If that is not the cause, someone was in view, the camera moved, or a "
            "picture does not show the position that it should."
        )
        raise InputError(advice.format(complaint=complaint)) from None


def _first_that_reads_back(
    clear: Sequence[Example], busy: Sequence[Example], examples: Sequence[Example]
) -> Lesson:
    complaints = []
    for feet in guesses_at_the_feet(clear):
        try:
            lesson = _lesson(clear, busy, feet)
            _check_against(lesson, examples)
        except InputError as complaint:
            complaints.append(complaint)
        else:
            return lesson
    raise complaints[0]


def _check_that_they_show_enough(positions: Sequence[Position]) -> None:
    first = positions[0]
    if any((each.disks, each.pegs) != (first.disks, first.pegs) for each in positions):
        raise InputError(_("Every taught position must have the same disks and pegs."))
    check_disks(first.disks)
    for peg, name in enumerate(first.pegs):
        heights = {len(each.stacks[peg]) for each in positions}
        if 0 not in heights or heights == {0}:
            advice = _("Teach one picture with peg {peg} empty, and one with it in use.")
            raise InputError(advice.format(peg=name))
    for disk in range(1, first.disks + 1):
        if not any((disk,) in each.stacks for each in positions):
            raise InputError(
                _("Teach a picture with disk {disk} alone on a peg.").format(disk=disk)
            )


def check_disks(disks: int) -> None:
    if not 1 <= disks <= MOST_DISKS:
        raise InputError(_("A camera reads from 1 to {most} disks.").format(most=MOST_DISKS))


def _made_alike(examples: Sequence[Example], first: Pixels) -> list[Example]:
    """Each is placed and lit as the first picture is."""
    whole = Area(0, 0, *size_of(first))
    reference = whole.of(first)
    alike = []
    for example in examples:
        picture = at_size(example.picture, size_of(first))
        if picture is None:
            raise InputError(_("The taught pictures differ in shape. Take them with one camera."))
        alike.append(example._replace(picture=match(picture, whole, reference).pixels))
    return alike


def _lesson(clear: Sequence[Example], busy: Sequence[Example], feet: Sequence[Foot]) -> Lesson:
    disks = clear[0].position.disks
    disk_colours = [_colour_of(disk, clear, feet) for disk in range(1, disks + 1)]
    _check_that_they_differ(disk_colours)
    sightings = list(_sightings(clear, feet, disk_colours))
    area = _area_round(Layout.fitted_to(sightings, len(feet)), disks, size_of(clear[0].picture))
    within = np.s_[area.top : area.top + area.height, area.left : area.left + area.width]
    sightings = [each._replace(mask=each.mask[within].copy()) for each in sightings]
    layout = Layout.fitted_to(sightings, len(feet))
    _check_their_sizes(layout, disks)

    clear, busy = ([Example(each[within], at) for each, at in part] for part in (clear, busy))
    backgrounds = [_background(part, layout) for part in (clear, busy) if part]
    robot = [new_pixels(each.picture, backgrounds) & ~_near_a_disk(each, layout) for each in busy]
    robot_places = _places_of_the_robot(robot, layout, backgrounds[0].shape)
    return Lesson(
        size=size_of(feet[0].empty),
        area=area,
        layout=layout,
        disk_colours=disk_colours,
        robot_colours=_commonest_colours([each.picture for each in busy], robot),
        robot_places=encode(255 * robot_places.view(np.uint8), ".png"),
        backgrounds=[
            encode(np.clip(each, 0, 255).astype(np.uint8), ".png") for each in backgrounds
        ],
    )


def _colour_of(disk: int, examples: Sequence[Example], feet: Sequence[Foot]) -> Colour:
    pixels = [
        picture[foot.mask]
        for picture, position in examples
        for foot, stack in zip(feet, position.stacks, strict=True)
        if stack == (disk,)
    ]
    return usual_colour(np.concatenate(pixels))


def _check_that_they_differ(disk_colours: Sequence[Colour]) -> None:
    table = distances(np.array(disk_colours, np.float32), disk_colours)
    for one, other in combinations(range(len(disk_colours)), 2):
        if min(table[one, other], table[other, one]) < LEAST_APART:
            advice = _(
                "Disks {one} and {other} look alike to the camera. "
                "Give each disk a colour of its own, with paint or another filament."
            )
            raise InputError(advice.format(one=one + 1, other=other + 1))


def _check_their_sizes(layout: Layout, disks: int) -> None:
    for disk in range(1, disks):
        if layout.radius(disk + 1) < SIZE_SLACK * layout.radius(disk):
            advice = _("Disk {disk} looks larger than disk {next}. Disk 1 must be the smallest.")
            raise InputError(advice.format(disk=disk, next=disk + 1))


def _sightings(
    examples: Sequence[Example], feet: Sequence[Foot], disk_colours: Sequence[Colour]
) -> Iterator[Sighting]:
    """Of each top disk, once for each peg and level."""
    seen = set()
    for picture, position in examples:
        for peg, (foot, stack) in enumerate(zip(feet, position.stacks, strict=True)):
            if not stack or (stack[-1], peg, len(stack)) in seen:
                continue
            seen.add((stack[-1], peg, len(stack)))
            of_disks = disk_pixels(picture, new_pixels(picture, [foot.empty]), disk_colours)
            mask = _top_of_the_stack(of_disks[stack[-1]], stack[-1], foot)
            yield Sighting(stack[-1], peg, len(stack) - 1, mask)


def _top_of_the_stack(of_its_colour: Mask, disk: int, foot: Foot) -> Mask:
    """A peg may cut a disk in two, so small gaps are bridged."""
    gap = foot.area**0.5 / 8
    bridged = ~grown(~grown(of_its_colour, gap), gap)
    parts = patches(bridged, 4)
    if not parts or parts[0].sum() < foot.area / 5:
        advice = _(
            "The camera cannot make out disk {disk}. "
            "Its colour must differ from the board's, and from what is behind the pegs."
        )
        raise InputError(advice.format(disk=disk))
    large = [part for part in parts if part.sum() >= parts[0].sum() / 3]
    return min(large, key=lambda part: abs(complex(*centre_of(part)) - foot.centre))


def _area_round(layout: Layout, disks: int, size: tuple[int, int]) -> Area:
    corners = hull(layout.room(disks, peg, disks) for peg in range(len(layout.feet)))
    margin = round(MARGIN * layout.radius(disks))
    left, top = np.maximum(corners.min(axis=0) - margin, 0).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin, size).tolist()
    return Area(left, top, right - left, bottom - top)


def _near_a_disk(example: Example, layout: Layout) -> Mask:
    outlines = [
        hull([layout.outline(disk, peg, level)])
        for peg, stack in enumerate(example.position.stacks)
        for level, disk in enumerate(stack)
    ]
    return grown(filled(outlines, example.picture.shape), layout.radius(1) / 3)


def _background(examples: Sequence[Example], layout: Layout) -> Pixels:
    """Each pixel is that of middling brightness, among the pictures with no disk near it."""
    pictures = np.array([example.picture for example in examples])
    is_covered = np.array([_near_a_disk(example, layout) for example in examples])
    order = np.argsort(np.where(is_covered, np.inf, pictures.sum(axis=3)), axis=0)
    middle = np.take_along_axis(order, (~is_covered).sum(axis=0, keepdims=True) // 2, axis=0)
    return np.asarray(np.take_along_axis(pictures, middle[..., None], axis=0)[0])


def _places_of_the_robot(masks: Sequence[Mask], layout: Layout, shape: tuple[int, ...]) -> Mask:
    """With a margin, since it has not stood at every level of every peg."""
    seen = np.any([np.zeros(shape[:2], bool), *(solid(mask, 5) for mask in masks)], axis=0)
    level = max(np.hypot(*layout.place(peg, 1) - foot) for peg, foot in enumerate(layout.feet))
    return grown(seen, max(2 * level, 1.5 * layout.radius(1)))


def _commonest_colours(pictures: Sequence[Pixels], masks: Sequence[Mask]) -> list[Colour]:
    """Edges are left out, since a blend of two colours may be a hand's."""
    found = [np.empty((0, 3), np.float32)]
    for picture, mask in zip(pictures, masks, strict=True):
        edges = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        found.append(picture[solid(mask, 5) & (edges.max(axis=2) < EVEN)])
    pixels = np.concatenate(found)
    few = len(pixels) / 500
    commonest: list[Colour] = []
    while len(pixels) > few and len(commonest) < MOST_ROBOT_COLOURS:
        commonest.append(usual_colour(pixels))
        pixels = pixels[distances(pixels, commonest[-1:])[0] >= 1]
    return commonest


def _check_against(lesson: Lesson, examples: Sequence[Example]) -> None:
    reader = Reader(lesson, lesson.disks)
    for picture, position in examples:
        reading = reader.read(picture).reading
        if reading.position != position:
            advice = _("The camera cannot read back the picture of {position}. {reading}")
            raise InputError(advice.format(position=position, reading=reading.in_words()))
