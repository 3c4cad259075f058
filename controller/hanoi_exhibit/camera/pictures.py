"""Pictures as arrays of blue, green and red, and how two of the same scene are made alike."""

from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hanoi_exhibit.camera import MOST_PIXELS
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

Pixels = NDArray[Any]  # rows, columns, and the three colours
Mask = NDArray[Any]  # rows and columns, of true or false

LONGEST_SIDE = 640  # a larger picture is reduced to this
SHORTEST_SIDE = 32
MOST_MEGABYTES = 30
MOST_SHIFT = 0.08  # of the longest side, by which a camera may have been nudged
EDGE = 6  # out of 255
SAMPLED = np.s_[::6, ::6]  # enough of a picture to judge it as a whole


class Area(NamedTuple):
    """An area is a rectangle of a picture."""

    left: int
    top: int
    width: int
    height: int

    def of(self, picture: Pixels, shift: tuple[float, float] = (0, 0)) -> Pixels:
        """Its pixels, in a picture whose scene has moved by `shift`."""
        x = self.left + (self.width - 1) / 2 + shift[0]
        y = self.top + (self.height - 1) / 2 + shift[1]
        return cv2.getRectSubPix(picture, (self.width, self.height), (x, y), patchType=cv2.CV_32F)


def read_picture(path: Path) -> Pixels:
    most_bytes = MOST_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        advice = _("Cannot read {file}: {cause}. Check its name.")
        raise InputError(advice.format(file=path, cause=translated(error.strerror))) from None
    too_large = _("{file} is over {megabytes} MB or {megapixels} megapixels. Save it smaller.")
    too_large = too_large.format(
        file=path, megabytes=MOST_MEGABYTES, megapixels=MOST_PIXELS // 10**6
    )
    if len(data) > most_bytes:
        raise InputError(too_large)
    try:
        picture = decode(data)
    except cv2.error:
        raise InputError(too_large) from None
    if picture is None or min(reduced(picture).shape[:2]) < SHORTEST_SIDE:
        advice = _("{file} is not a whole picture. Give a PNG or a JPEG of the puzzle.")
        raise InputError(advice.format(file=path))
    return reduced(picture)


def decode(data: bytes) -> Pixels | None:
    if not data:
        return None
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)


def encode(picture: Pixels, suffix: str) -> bytes:
    return cv2.imencode(suffix, picture)[1].tobytes()


def size_of(picture: Pixels) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def reduced(picture: Pixels) -> Pixels:
    width, height = size_of(picture)
    scale = LONGEST_SIDE / max(width, height)
    if scale >= 1:
        return picture
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def at_size(picture: Pixels, size: tuple[int, int]) -> Pixels | None:
    """With less noise, too. None if it has another shape."""
    width, height = size_of(picture)
    if abs(width / height * size[1] / size[0] - 1) > 0.02:
        return None
    if (width, height) != size:
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(picture, (3, 3), 0.6)


class Match(NamedTuple):
    """A match is an area of a picture, placed and lit as a reference is."""

    pixels: Pixels
    shift: tuple[float, float]
    light: NDArray[Any]  # for each colour, as a multiple of the reference's


def match(picture: Pixels, area: Area, reference: Pixels) -> Match:
    """The reference holds only that area."""
    as_it_is = _relit(area.of(picture), (0, 0), reference)
    shift = _shift_between(reference, as_it_is.pixels, MOST_SHIFT * max(size_of(picture)))
    if np.hypot(*shift) < 0.5:
        return as_it_is
    # A robot that has moved can pass for a camera that has.
    shifted = _relit(area.of(picture, shift), shift, reference)
    return min(as_it_is, shifted, key=lambda each: _mismatch(each.pixels, reference))


def _relit(pixels: Pixels, shift: tuple[float, float], reference: Pixels) -> Match:
    ratios = ((pixels[SAMPLED] + 1) / (reference[SAMPLED] + 1)).reshape(-1, 3)
    # The second median leaves out whatever has come into the picture.
    departures = np.abs(np.log(ratios / np.median(ratios, axis=0))).max(axis=1)
    light = np.median(ratios[departures <= np.median(departures)], axis=0)
    return Match(cv2.transform(pixels, np.diag(1 / light)), shift, light)


def _shift_between(reference: Pixels, pixels: Pixels, most: float) -> tuple[float, float]:
    """That which lines up the most edges."""
    reach = round(most / 2)
    padded = cv2.copyMakeBorder(_edges(pixels), reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    scores = cv2.matchTemplate(padded, _edges(reference), cv2.TM_CCORR)
    finer = cv2.resize(scores, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
    x, y = cv2.minMaxLoc(finer)[3]
    return 2 * ((x - 1.5) / 4 - reach), 2 * ((y - 1.5) / 4 - reach)


def _edges(pixels: Pixels) -> Pixels:
    """At half the size. They are capped, so that a disk's count for no more than the board's."""
    grey = cv2.pyrDown(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
    return np.asarray(np.clip(grey - cv2.blur(grey, (7, 7)), -EDGE, EDGE))


def _mismatch(pixels: Pixels, reference: Pixels) -> float:
    # Capped, so that the disks and the robot count for no more than an edge that is out of place.
    return float(np.minimum(np.abs(pixels[SAMPLED] - reference[SAMPLED]), 20).mean())


def grown(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask.view(np.uint8), _square(2 * round(pixels) + 1)).view(bool)


def solid(mask: Mask, width: float) -> Mask:
    """Only the parts that are at least so wide."""
    square = _square(max(1, round(width)) | 1)
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, square).view(bool)


def patches(mask: Mask, most: int) -> list[Mask]:
    """The largest connected parts, largest first."""
    _count, labels, figures, _centres = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    areas = figures[1:, cv2.CC_STAT_AREA]
    return [labels == 1 + index for index in np.argsort(-areas)[:most]]


def centre_of(mask: Mask) -> NDArray[Any]:
    moments = cv2.moments(mask.view(np.uint8), binaryImage=True)
    area = max(1, moments["m00"])
    return np.array([moments["m10"] / area, moments["m01"] / area])


def _square(side: int) -> Mask:
    return np.ones((side, side), np.uint8)
