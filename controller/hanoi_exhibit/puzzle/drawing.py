"""Pegs and disks seen from the front, as the text of an SVG picture."""

from collections.abc import Sequence
from html import escape
from math import ceil

# Those of rig/palette.py, which this package may not import. A test keeps the two alike.
DISK_COLOURS = (
    "#E69F00",
    "#56B4E9",
    "#009E73",
    "#F0E442",
    "#0072B2",
    "#D55E00",
    "#CC79A7",
    "#E0E0E0",
)
BACKGROUND = "#1B2345"
INK = "#F2F4F8"
WOOD = "#8793BA"

WIDTH = 560
MARGIN = 16
LABELS_HEIGHT = 36
TALLEST_TOWER = 160
THICKEST_DISK = 22
THINNEST_NUMBERED = 12
PEG_TIP = 12  # above a whole tower
MOST_BARS = 40  # in a whole tower, past which one bar stands for several disks

Point = tuple[float, float]


class Drawing:
    """A drawing has the shapes and places of a puzzle's parts. Its pegs begin at `top`."""

    def __init__(self, disks: int, pegs: Sequence[str], top: float = MARGIN) -> None:
        self.thickness = min(THICKEST_DISK, TALLEST_TOWER / max(1, disks))
        self._disks = disks
        self._pegs = pegs
        self._top = top
        self._spacing = (WIDTH - 2 * MARGIN) / len(pegs)
        self._floor = top + PEG_TIP + disks * self.thickness
        self.middle = WIDTH / 2
        self.bottom = self._floor + LABELS_HEIGHT

    def place(self, peg: int, level: int) -> Point:
        """The middle of a disk's underside. Pegs and levels are counted from 0."""
        return MARGIN + (peg + 0.5) * self._spacing, self._floor - level * self.thickness

    def stand(self) -> str:
        """The base, and each peg with its letter and its number."""
        parts = [_bar((self.middle, self._floor + 6), WIDTH - 2 * MARGIN, 6, WOOD)]
        for index, name in enumerate(self._pegs):
            x, y = self.place(index, 0)
            parts.append(_bar((x, y + 3), 6, y + 3 - self._top, WOOD))
            parts.append(text((x, y + 25), f"{name} · {index + 1}"))
        return "".join(parts)

    def disk(self, disk: int, place: Point = (0, 0), levels: int = 1) -> str:
        """A disk, drawn as thick as `levels` of them."""
        width = self._spacing * (0.2 + 0.74 * disk / self._disks)
        colour = DISK_COLOURS[(disk - 1) // levels % len(DISK_COLOURS)]
        bar = _bar(place, width, levels * self.thickness, colour)
        if self.thickness < THINNEST_NUMBERED:
            return bar
        x, y = place
        size = round(0.7 * self.thickness)
        baseline = y - 0.25 * self.thickness
        return bar + text((x, baseline), str(disk), size, colour="#000")


def draw_position(stacks: Sequence[Sequence[int]], pegs: Sequence[str], title: str) -> str:
    disks = sum(map(len, stacks))
    drawing = Drawing(disks, pegs)
    disks_a_bar = max(1, ceil(disks / MOST_BARS))
    parts = [drawing.stand()]
    for peg, stack in enumerate(stacks):
        for level in range(0, len(stack), disks_a_bar):
            levels = min(disks_a_bar, len(stack) - level)
            parts.append(drawing.disk(stack[level], drawing.place(peg, level), levels))
    return picture(drawing.bottom, title, parts)


def picture(height: float, title: str, parts: Sequence[str]) -> str:
    """A whole picture. It has no ids or styles, since several may share a notebook's page."""
    height = ceil(height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" text-anchor="middle">'
        f"<title>{escape(title)}</title>"
        f'<rect width="{WIDTH}" height="{height}" rx="10" fill="{BACKGROUND}"/>'
        f"{''.join(parts)}</svg>"
    )


def text(place: Point, words: str, size: int = 14, colour: str = INK) -> str:
    """`place` is the middle of its baseline."""
    x, y = place
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" fill="{colour}">{escape(words)}</text>'
    )


def _bar(underside: Point, width: float, height: float, colour: str) -> str:
    x, y = underside
    return (
        f'<rect x="{x - width / 2:.1f}" y="{y - height:.1f}" width="{width:.1f}" '
        f'height="{height:.2f}" rx="{min(width, height) / 3:.1f}" fill="{colour}"/>'
    )
