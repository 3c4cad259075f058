"""Solids in perspective, with a lamp, highlights and shadows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hanoi_exhibit.views.solids import Cylinder, Prism
from hanoi_exhibit.views.space import Point

Array = NDArray[Any]

SIZE = (640, 480)
MIDDLE = np.array(SIZE) / 2
FOCAL_LENGTH = 620  # pixels: a usual webcam's 55 degrees
NEAREST = 40  # mm. Anything nearer to the camera is not drawn.
CIRCLE = np.array([(cos(turn), sin(turn), 0) for turn in np.radians(np.arange(0, 360, 12))])
FRACTION_BITS = 4
GAMMA = 2.2
AMBIENT = 0.3
SHINE = 0.08
SHADOW = 0.25  # the part of the light that a shadow takes
REMEMBERED_SOLIDS = 400


@dataclass(frozen=True)
class Viewpoint:
    """A viewpoint is `yaw` degrees to the left of a target, and `pitch` above it."""

    target: Point
    distance: float
    yaw: float
    pitch: float
    roll: float = 0

    @property
    def axes(self) -> Array:
        """To the right, downward, and ahead."""
        yaw, pitch, roll = radians(self.yaw), radians(self.pitch), radians(self.roll)
        ahead = np.array([sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), -sin(pitch)])
        right = np.array([cos(yaw), -sin(yaw), 0])
        down = np.cross(ahead, right)
        rolled = [right * cos(roll) + down * sin(roll), down * cos(roll) - right * sin(roll)]
        return np.array([*rolled, ahead])

    @property
    def eye(self) -> Array:
        return np.asarray(self.target - self.distance * self.axes[2])


class _Patch(NamedTuple):
    """A patch is the pixels of one solid."""

    where: tuple[slice, slice]
    nearness: Array  # 1 over the depth, and 0 off the solid
    colours: Array  # blue, green, red; and 255 where shadows fall


class Renderer:
    """A renderer draws convex solids in any order, since it keeps each pixel's depth."""

    def __init__(self, viewpoint: Viewpoint, lamp: Point) -> None:
        """`lamp` is the way that the light comes from."""
        self._axes = viewpoint.axes
        self._eye = viewpoint.eye
        self._lamp = np.array(lamp.unit())
        self._patch_of = lru_cache(REMEMBERED_SOLIDS)(self._make_patch)
        self._shadow_of = lru_cache(REMEMBERED_SOLIDS)(self._make_shadow)

    def render(self, solids: Iterable[Prism | Cylinder], backdrop: Array) -> Array:
        colours = cv2.cvtColor(backdrop, cv2.COLOR_BGR2BGRA)
        colours[..., 3] = 0
        nearness = np.zeros(SIZE[::-1], np.float32)
        shadows = np.zeros(SIZE[::-1], np.uint8)
        for solid in solids:
            if patch := self._patch_of(solid):
                is_nearer = patch.nearness > nearness[patch.where]
                np.copyto(nearness[patch.where], patch.nearness, where=is_nearer)
                cv2.copyTo(patch.colours, is_nearer.view(np.uint8), colours[patch.where])
            if (shadow := self._shadow_of(solid)) is not None:
                cv2.fillConvexPoly(shadows, shadow, round(255 * SHADOW))
        light = 255 - np.minimum(cv2.blur(shadows, (11, 11)), colours[..., 3])
        plain = cv2.cvtColor(colours, cv2.COLOR_BGRA2BGR)
        return cv2.multiply(plain, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def _in_view(self, points: Array) -> Array:
        return np.asarray((points - self._eye) @ self._axes.T)

    def _make_shadow(self, solid: Prism | Cylinder) -> Array | None:
        """On the level of the board."""
        corners = np.concatenate(_ends_of(solid))
        if corners[:, 2].max() <= 0:
            return None
        heights = np.maximum(0, corners[:, 2:])
        fallen = self._in_view(corners - heights * self._lamp / self._lamp[2])
        if fallen[:, 2].min() < NEAREST:
            return None
        return cv2.convexHull(_pixels(fallen).astype(np.int32))

    def _make_patch(self, solid: Prism | Cylinder) -> _Patch | None:
        one_end, other_end = _ends_of(solid)
        corners = np.concatenate([one_end, other_end])
        in_view = self._in_view(corners)
        if in_view[:, 2].min() < NEAREST:
            return None
        pixels = _pixels(in_view)
        left, top = np.maximum(0, np.floor(pixels.min(axis=0))).astype(int)
        right, bottom = np.minimum(SIZE, np.ceil(pixels.max(axis=0)) + 1).astype(int)
        if left >= right or top >= bottom:
            return None

        faces = _faces(len(one_end))
        origins = corners[[face[0] for face in faces]]
        normals = _normals(corners, faces)
        offsets = ((origins - self._eye) * normals).sum(axis=1)
        numbers = np.full((bottom - top, right - left), len(faces), np.uint8)
        exact = np.round((pixels - (left, top)) * 2**FRACTION_BITS).astype(np.int32)
        for number in np.flatnonzero(offsets < 0).tolist():
            cv2.fillConvexPoly(numbers, exact[faces[number]], number, shift=FRACTION_BITS)

        # Over a flat face, nearness is linear in a pixel's x and y.
        slopes = normals @ self._axes.T / np.minimum(offsets, -1e-6)[:, None]
        across, down, ahead = np.vstack([slopes, (0, 0, 0)]).astype(np.float32).T
        xs = (np.arange(left, right, dtype=np.float32) - SIZE[0] / 2) / FOCAL_LENGTH
        ys = (np.arange(top, bottom, dtype=np.float32) - SIZE[1] / 2)[:, None] / FOCAL_LENGTH
        nearness = across[numbers] * xs + down[numbers] * ys + ahead[numbers]
        nearness = np.clip(nearness, 1 / in_view[:, 2].max(), 1 / in_view[:, 2].min())
        nearness = (nearness * (numbers < len(faces))).astype(np.float32)
        colours = self._face_colours(solid.colour, normals, origins)[numbers]
        return _Patch((slice(top, bottom), slice(left, right)), nearness, colours)

    def _face_colours(self, colour: str, normals: Array, origins: Array) -> Array:
        paint = (np.array(list(bytes.fromhex(colour[1:]))[::-1]) / 255) ** GAMMA
        light = AMBIENT + 0.1 * normals[:, 2] + 0.65 * np.maximum(0, normals @ self._lamp)
        halfway = self._lamp - self._axes[2]
        shine = SHINE * np.maximum(0, normals @ halfway / np.linalg.norm(halfway)) ** 40
        lit = 255 * np.minimum(1, light[:, None] * paint + shine[:, None] + 0.004) ** (1 / GAMMA)
        takes_shadows = (normals[:, 2] > 0.9) & (origins[:, 2] <= 0)
        rows = np.column_stack([lit, 255 * takes_shadows])
        return np.vstack([rows, (0, 0, 0, 0)]).astype(np.uint8)


def _pixels(in_view: Array) -> Array:
    return np.asarray(MIDDLE + FOCAL_LENGTH * in_view[:, :2] / in_view[:, 2:])


def _ends_of(solid: Prism | Cylinder) -> tuple[Array, Array]:
    if isinstance(solid, Prism):
        return np.array(solid.outline), np.add(solid.outline, solid.thickness)
    top = solid.foot.raised(solid.height)
    return solid.foot + CIRCLE * solid.radius, top + CIRCLE * solid.top_radius


@lru_cache
def _faces(sides: int) -> list[list[int]]:
    """As the numbers of their corners."""
    following = [*range(1, sides), 0]
    walls = [[a, b, b + sides, a + sides] for a, b in enumerate(following)]
    return [*walls, list(range(sides)), list(range(sides, 2 * sides))]


def _normals(corners: Array, faces: list[list[int]]) -> Array:
    """Each points out of the solid."""
    spread = corners[[(face[0], face[len(face) // 3], face[2 * len(face) // 3]) for face in faces]]
    normals = np.cross(spread[:, 1] - spread[:, 0], spread[:, 2] - spread[:, 0])
    outward = np.sign(((spread[:, 0] - corners.mean(axis=0)) * normals).sum(axis=1))
    return np.asarray(normals * (outward / (np.linalg.norm(normals, axis=1) + 1e-9))[:, None])
