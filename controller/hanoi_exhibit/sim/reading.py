"""Read a position from a panel's light, as a person would: by shapes and colours."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hanoi_exhibit.rig.palette import PEG_COLOUR, Rgb, light_of

Grid = list[list[Rgb]]
"""Rows of light, from the top."""

Colours = tuple[str, ...]
"""Those of the disks, smallest first. A panel of one colour has none."""


class _Bar(NamedTuple):
    label: int
    left: int
    width: int


def read_position(grid: Grid, colours: Colours, pegs: int) -> list[list[int]] | None:
    """None unless it shows disks 1 to n, all at rest in tidy stacks, and nothing else."""
    lights = frozenset(light for row in grid for light in row)
    colour = bool(colours)
    labels = _name_colours(lights, colours) if colour else {each: int(any(each)) for each in lights}
    if labels is None:
        return None
    rows_of: dict[_Bar, list[int]] = {}
    for bar, height in _bars([[labels[light] for light in row] for row in reversed(grid)], colour):
        rows_of.setdefault(bar, []).append(height)

    # A larger disk is wider, or else has a later colour.
    by_size = sorted(rows_of, key=lambda bar: (bar.width, bar.label))
    numbers = {bar: number for number, bar in enumerate(by_size, start=1)}
    if not numbers or (colour and _colours_of(by_size, colours) != colours[: len(by_size)]):
        return None
    floor, thickness = min(rows[0] for rows in rows_of.values()), len(rows_of[by_size[0]])
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    centres: dict[int, int] = {}
    for bar in sorted(rows_of, key=lambda bar: rows_of[bar]):
        centre = 2 * bar.left + bar.width
        # The pegs are evenly spaced in the middle, and an odd column is spare on the right.
        pitch = (len(grid[0]) - len(grid[0]) // pegs) // (pegs - 1)
        peg = min(
            pegs - 1, max(0, round((centre - len(grid[0]) + 0.5) / (2 * pitch) + (pegs - 1) / 2))
        )
        seat = floor + thickness * len(stacks[peg])
        resting = rows_of[bar] == list(range(seat, seat + thickness))
        if floor > 1 or not resting or centres.setdefault(peg, centre) != centre:
            return None
        stacks[peg].append(numbers[bar])
    return stacks


def _colours_of(bars: list[_Bar], colours: Colours) -> Colours:
    return tuple(colours[bar.label - 1] for bar in bars)


def _bars(rows: list[list[int]], colour: bool) -> Iterator[tuple[_Bar, int]]:
    for height, row in enumerate(rows):
        left = 0
        for label, run in groupby(row):
            width = len(list(run))
            # A lone pixel is a lamp on the top row, and on a panel of one colour a peg anywhere.
            lamp = 0 < height == len(rows) - 1 and not rows[height - 1][left]
            if label and (width > 1 or (colour and not lamp)):
                yield _Bar(label, left, width), height
            left += width


@lru_cache(maxsize=4096)
def _name_colours(lights: frozenset[Rgb], colours: Colours) -> dict[Rgb, int] | None:
    """Each light's disk, or 0 for the background, at the brightness that explains them best."""
    meanings = {light_of(colour): disk for disk, colour in enumerate(colours, start=1)}
    meanings |= {light_of(PEG_COLOUR): 0, (0, 0, 0): 0}
    if len(lights) > 2 * len(meanings):  # shaded motion or confetti, and slow to look into
        return None
    peak = max(max(light) for light in lights)

    def explain(scale: float) -> list[tuple[float, Rgb, int]]:
        return [
            min(
                (max(abs(a - b * scale) for a, b in zip(light, known, strict=True)), light, disk)
                for known, disk in meanings.items()
            )
            for light in lights
        ]

    scales = (peak / max(known) for known, disk in meanings.items() if disk)
    best = min(map(explain, scales), key=lambda matches: sum(error for error, _, _ in matches))
    if max(error for error, _, _ in best) > 1.5 + peak / 20:
        return None
    return {light: disk for _, light, disk in best}
