"""A robot and its puzzle on a table, with disks that lie loosely, and perhaps a hand."""

from collections.abc import Iterator, Sequence
from math import cos, dist, sin, tau
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from hanoi_exhibit.camera.simulated.renderer import FOCAL_LENGTH, SIZE, Array, Renderer, Viewpoint
from hanoi_exhibit.rig.palette import FILAMENTS
from hanoi_exhibit.views.arrangement import HOLE_COLOUR, Moment, arrange
from hanoi_exhibit.views.joints import place_joints
from hanoi_exhibit.views.picture import TOOL, Picture
from hanoi_exhibit.views.solids import Cylinder, Prism, Shadow
from hanoi_exhibit.views.space import RIGHT, UP, Point

FILLS = 0.72  # of the picture's width, that the board takes
LAMP = Point(-0.35, -0.45, 0.8)
SKINS = ("#F1C9A5", "#E0AC8C", "#C68642", "#8D5524", "#5A3825")
SLEEVES = ("#F4F4F4", "#20242C", "#B3202A", "#2A5FB0", "#3C8C4A")
FILAMENT_COLOURS = tuple(filament.colour for filament in FILAMENTS)


class Hand(NamedTuple):
    """A hand reaches from the front, and has its fingertips at a place."""

    tips: Point
    skin: str
    sleeve: str


def viewpoint_for(
    picture: Picture, yaw: float = 6, pitch: float = 24, roll: float = 1
) -> Viewpoint:
    """From where the whole puzzle is in view."""
    first, last = picture.pegs[0], picture.pegs[-1]
    middle = Point(*np.mean(picture.pegs, axis=0).tolist())
    width = max(dist(first, last) + 2 * picture.pad_radius, 1.6 * picture.puzzle.peg_height)
    distance = width / FILLS * FOCAL_LENGTH / SIZE[0]
    return Viewpoint(middle.raised(picture.puzzle.peg_height / 2), distance, yaw, pitch, roll)


class Scene:
    """A scene is drawn as a perfect camera would see it."""

    def __init__(
        self,
        picture: Picture,
        viewpoint: Viewpoint,
        colours: Sequence[str] = FILAMENT_COLOURS,
        lamp: Point = LAMP,
        seed: int = 0,
    ) -> None:
        self.picture = picture
        self._colours = colours
        self._seed = seed
        self._renderer = Renderer(viewpoint, lamp)
        self._backdrop = _backdrop(np.random.default_rng(seed))

    def draw(self, moment: Moment, hand: Hand | None = None) -> Array:
        without_disks = moment._replace(stacks=((),) * len(moment.stacks), held=None)
        robot = [each for each in arrange(self.picture, without_disks) if type(each) is not Shadow]
        solids = [*robot, *self._disks(moment), *(_solids_of(hand) if hand else ())]
        return self._renderer.render(solids, self._backdrop)  # type: ignore[arg-type]

    def hand_at(self, peg: int, height: int, random: Random) -> Hand:
        """At the top of a stack of so many disks."""
        top = self.picture.pegs[peg].raised(height * self.picture.puzzle.pitch)
        off = Point(random.uniform(-15, 15), random.uniform(-25, -5), random.uniform(0, 10))
        return Hand(top.plus(off), random.choice(SKINS), random.choice(SLEEVES))

    def _disks(self, moment: Moment) -> Iterator[Cylinder]:
        puzzle = self.picture.puzzle
        for foot, stack in zip(self.picture.pegs, moment.stacks, strict=True):
            for level, disk in enumerate(stack):
                # It lies as it was put down, for as long as it stays there.
                random = Random(f"{self._seed} {foot} {stack[: level + 1]}")
                off = puzzle.play * random.random()
                turn = tau * random.random()
                place = Point(off * cos(turn), off * sin(turn), level * puzzle.pitch)
                yield from self._disk(disk, foot.plus(place))
        if moment.held:
            tool = place_joints(self.picture, (*moment.pose, moment.gap))[TOOL].origin
            yield from self._disk(moment.held, tool.raised(moment.slip))

    def _disk(self, disk: int, underside: Point) -> list[Cylinder]:
        puzzle = self.picture.puzzle
        colour = self._colours[(disk - 1) % len(self._colours)]
        plate = puzzle.plate_radius(disk)
        hub = puzzle.hub_diameter / 2
        hole = puzzle.hole_diameter / 2
        return [
            Cylinder(underside, puzzle.plate_thickness, plate, plate, colour),
            Cylinder(underside.raised(puzzle.plate_thickness), puzzle.hub_height, hub, hub, colour),
            Cylinder(underside.raised(puzzle.pitch), 0.2, hole, hole, HOLE_COLOUR),
        ]


def _solids_of(hand: Hand) -> list[Prism]:
    """A child's: four fingers, a palm and a sleeve."""
    back = Point(0.45, -0.6, 0.66).unit()
    palm = hand.tips.plus(back, 50)
    fingers = [
        _limb(hand.tips.plus(RIGHT, aside).raised(abs(aside) / 3), back.times(55), 13, hand.skin)
        for aside in (-24, -8, 8, 24)
    ]
    sleeve = _limb(palm.plus(back, 60), back.times(70), 56, hand.sleeve)
    return [*fingers, _limb(palm, back.times(65), 62, hand.skin), sleeve]


def _limb(start: Point, along: Point, width: float, colour: str) -> Prism:
    aside = UP.cross(along).unit()
    flat = aside.cross(along).unit()
    turns = (tau * corner / 10 for corner in range(10))
    thickness = min(width, 30)
    outline = tuple(
        start.plus(aside, width / 2 * cos(turn)).plus(flat, thickness / 2 * sin(turn))
        for turn in turns
    )
    return Prism(outline, along, colour)


def _backdrop(random: np.random.Generator) -> Array:
    """A grey card, unevenly lit and a little stained."""
    stains = 150 + random.normal(0, 9, (9, 12, 1)) + random.normal(0, 2, (9, 12, 3))
    return cv2.resize(stains.astype(np.uint8), SIZE, interpolation=cv2.INTER_CUBIC)
