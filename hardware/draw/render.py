"""A small z-buffer renderer: flat colours, outlines and labels."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from hanoi_exhibit.tools.parts.solid import Solid, triangles

SCALE = 2  # drawn larger and then shrunk, for smooth edges
GUTTER = 175  # on each side, for labels
LIGHT = np.array([-0.35, 0.55, 0.76])
INK = "#222222"

Floats = NDArray[np.float64]


class Shape(NamedTuple):
    solid: Solid
    colour: str
    label: str = ""


def render(shapes: Sequence[Shape], turn: float, tilt: float, height: int = 520) -> Image.Image:
    """Seen from `turn` degrees right of the front, and `tilt` above it."""
    a, b = radians(turn), radians(tilt)
    eye = np.array([sin(a) * cos(b), -cos(a) * cos(b), sin(b)])
    right = np.array([cos(a), sin(a), 0])
    view = np.array([right, np.cross(eye, right), eye])
    meshes = [triangles(shape.solid) @ view.T for shape in shapes]
    points = np.concatenate(meshes).reshape(-1, 3)
    low, high = points.min(axis=0), points.max(axis=0)
    zoom = SCALE * min(620 / (high[0] - low[0]), (height - 30) / (high[1] - low[1]))
    size = ((high - low)[:2] * zoom + np.array([2 * GUTTER, 30]) * SCALE).astype(int)

    depth = np.full(size[::-1], -1e9)
    owner = np.full(depth.shape, -1)
    facing = np.zeros((*depth.shape, 3))
    for index, mesh in enumerate(meshes):
        normals = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        screen = (mesh - [low[0], high[1], 0]) * [zoom, -zoom, zoom]
        screen += [GUTTER * SCALE, 15 * SCALE, 0]
        seen = normals[:, 2] > 1e-4
        for corners, normal in zip(screen[seen], normals[seen], strict=True):
            where = _fill(depth, corners)
            owner[where], facing[where] = index, normal

    colours = np.array([*(ImageColor.getrgb(shape.colour) for shape in shapes), (255, 255, 255)])
    shade = np.where(owner < 0, 1, 0.62 + 0.38 * np.clip(facing @ LIGHT, 0, 1))
    pixels = colours[owner] * shade[..., None]
    for axis in (0, 1):
        crease = (facing * np.roll(facing, 1, axis)).sum(axis=2) < 0.85
        step = np.abs(depth - np.roll(depth, 1, axis)) > 3 * zoom + 8
        pixels[(owner != np.roll(owner, 1, axis)) | ((crease | step) & (owner >= 0))] = 40
    image = Image.fromarray(pixels.astype(np.uint8))
    _label(image, owner, shapes)
    small = image.resize((image.width // SCALE, image.height // SCALE), Image.Resampling.BOX)
    return small.quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=2)


def _fill(depth: Floats, corners: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns the pixels where this triangle is the nearest so far."""
    (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)
    y, x = np.ogrid[int(top) : int(bottom) + 1, int(left) : int(right) + 1]
    weights = [
        (q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0])
        for p, q in zip(corners[[1, 2, 0]], corners[[2, 0, 1]], strict=True)
    ]
    inside = (weights[0] <= 0) & (weights[1] <= 0) & (weights[2] <= 0)
    total = np.minimum(weights[0] + weights[1] + weights[2], -1e-12)
    z = sum(weight * corner[2] for weight, corner in zip(weights, corners, strict=True)) / total
    patch = depth[y[0, 0] : y[-1, 0] + 1, x[0, 0] : x[0, -1] + 1]
    nearer = inside & (z > patch)
    patch[nearer] = z[nearer]
    rows, columns = np.nonzero(nearer)
    return rows + y[0, 0], columns + x[0, 0]


def _label(image: Image.Image, owner: NDArray[np.intp], shapes: Sequence[Shape]) -> None:
    """Each label once, in the nearer margin, with a line to the shape that shows the most."""
    spots = []
    for label in {shape.label for shape in shapes} - {""}:
        named = [np.argwhere(owner == i) for i, shape in enumerate(shapes) if shape.label == label]
        pixels = max(named, key=len)
        if len(pixels):
            y, x = pixels[np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1).argmin()]
            spots.append((int(x), int(y), label))
    spots.sort()
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(14 * SCALE)
    line, half = 22 * SCALE, len(spots) // 2
    for side, group in ((-1, spots[:half]), (1, spots[half:])):
        edge = image.width / 2 + side * (image.width / 2 - (GUTTER - 14) * SCALE)
        level = 0
        for index, (x, y, label) in enumerate(sorted(group, key=lambda spot: spot[1])):
            level = min(max(y, level + line), image.height - (len(group) - index) * line)
            pen.line([(edge, level), (x, y)], INK, SCALE)
            pen.circle((x, y), 2.5 * SCALE, "white", INK, SCALE)
            pen.text((edge + side * 4 * SCALE, level), label, INK, font, "lm" if side > 0 else "rm")
