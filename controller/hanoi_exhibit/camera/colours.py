"""When a pixel counts as having a colour. Shade darkens a colour, but does not change its hue."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_exhibit.camera.pictures import Mask, Pixels

Colour = tuple[int, int, int]  # blue, green, red
Shades = tuple[float, float]  # the darkest and the brightest that it may be, as multiples
Numbers = NDArray[Any]

NOISE = 9  # out of 255, by which any pixel may be off
HUE_SLACK = 0.05  # and this part of its brightness
FLAT = (0.5, 1.25)  # the shades of a background, where shadows come and go
ROUND = (0.45, 1.35)  # and of a thing with a lit side and a dark one


def distance(pixels: Pixels, others: Pixels) -> Numbers:
    """From each pixel to the nearest shade of its own in `others`. Under 1 is the same colour."""
    return _distance(_dot(pixels, pixels), _dot(pixels, others), _dot(others, others), FLAT)


def distances(pixels: Pixels, colours: Sequence[Colour] | Pixels) -> Numbers:
    """For a list of pixels: a row for each of the colours of things."""
    wanted = np.asarray(colours, np.float32).reshape(-1, 3)
    overlap = np.einsum("ck,kp->cp", wanted, np.ascontiguousarray(pixels.T))
    return _distance(_dot(pixels, pixels), overlap, _dot(wanted, wanted)[:, None], ROUND)


def nearest(pixels: Pixels, colours: Sequence[Colour] | Pixels, most: float) -> Numbers:
    """The number of each pixel's nearest colour, from 1; or 0 if none is within `most`."""
    table = distances(pixels, colours)
    return np.where(table.min(axis=0) < most, 1 + table.argmin(axis=0), 0).astype(np.uint8)


def differ(one: Pixels, other: Pixels) -> Mask:
    """By more than a shadow on either could explain."""
    return (distance(one, other) > 1) & (distance(other, one) > 1)


def usual_colour(pixels: Pixels) -> Colour:
    """Of a list of pixels, of which many may be of other things."""
    sample = pixels[:: 1 + len(pixels) // 300]
    alike = distances(sample, sample) < 1
    blue, green, red = np.median(sample[alike[alike.sum(axis=1).argmax()]], axis=0)
    return round(blue), round(green), round(red)


def _distance(own: Numbers, overlap: Numbers, wanted: Numbers, shades: Shades) -> Numbers:
    """From the three dot products of a pixel and a colour."""
    shade = np.clip(overlap / (wanted + 1e-3), *shades)
    gap = np.sqrt(np.maximum(0, own - shade * (2 * overlap - shade * wanted)))
    return np.asarray(gap / (NOISE + HUE_SLACK * np.sqrt(own)))


def _dot(one: Pixels, other: Pixels) -> Numbers:
    products = one * other
    return np.asarray(products[..., 0] + products[..., 1] + products[..., 2])
