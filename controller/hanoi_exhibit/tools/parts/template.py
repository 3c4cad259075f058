"""The baseboard from above at 1:1, on sheets that fit both A4 and Letter."""

from itertools import product
from math import ceil, cos, pi, sin

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.spec import Puzzle
from hanoi_exhibit.tools.parts import pdf
from hanoi_exhibit.tools.parts.model import Machine, steps
from hanoi_exhibit.tools.parts.solid import Point, footprint

PAGE = (279, 210)  # Letter's length and A4's width
CORNER, TILE = (14, 28), (250, 170)
MARGIN = 8


def template(machine: Machine, puzzle: Puzzle, disks: int) -> bytes:
    drawing, points = _plan(machine, puzzle, disks)
    counts, origin = [], []
    for values, tile in zip(zip(*points, strict=True), TILE, strict=True):
        counts.append(ceil((max(values) - min(values) + 2 * MARGIN) / tile))
        origin.append(min(values) - MARGIN)
    columns, rows = counts
    pages = []
    for row, column in product(range(rows), range(columns)):
        shows = (origin[0] + column * TILE[0], origin[1] + (rows - 1 - row) * TILE[1])
        if not any(
            0 <= x - shows[0] <= TILE[0] and 0 <= y - shows[1] <= TILE[1] for x, y in points
        ):
            continue
        label = f"Row {row + 1} of {rows}, column {column + 1} of {columns}."
        pages.append([pdf.window(drawing, CORNER, TILE, shows), *_furniture(label)])
    return pdf.document(pages, PAGE)


def _plan(machine: Machine, puzzle: Puzzle, disks: int) -> tuple[list[str], list[Point]]:
    """The drawing, and the points that it must include."""
    drawing, points = [], []
    for part in machine.fixed:
        left, front, bottom, right, back, _ = part.solid.bounding_box()
        middle = ((left + right) / 2, (front + back) / 2)
        if bottom < machine.table - 0.01:  # a screw that goes into the baseboard
            drawing += _cross(middle, 4)
        elif bottom < machine.table + 0.01 or part.name.startswith("board"):
            for ring in footprint(part.solid):
                drawing.append(pdf.line(ring, closed=True))
                points += ring
    for name, peg in zip(PEGS, machine.pegs, strict=False):
        for disk in range(1, disks + 1):
            drawing.append(pdf.line(_circle(peg, puzzle.plate_radius(disk)), closed=True, grey=0.7))
        drawing += [*_cross(peg, 3), pdf.text(name, (peg[0] + 9, peg[1] - 2), 6)]
    for name, spot in machine.landmarks.items():
        drawing += [pdf.line([spot, peg], grey=0.7) for peg in machine.pegs]
        drawing += [*_cross(spot, 40), pdf.text(name, (spot[0] + 3, spot[1] - 6))]
        points += _circle(spot, 15)
        (x, y), parts = spot, steps(0, 1, 0.02)
        points += [
            (x + (a - x) * part, y + (b - y) * part) for a, b in machine.pegs for part in parts
        ]
    return drawing, points


def _furniture(label: str) -> list[str]:
    (x, y), (width, height) = CORNER, TILE
    frame = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    ticks = [pdf.line([(x + mm, 16), (x + mm, 19 if mm % 50 else 21)]) for mm in range(0, 101, 10)]
    return [
        pdf.line(frame, closed=True, grey=0.5),
        pdf.line([(x, 16), (x + 100, 16)]),
        *ticks,
        pdf.text("Print at 100%: this bar must measure 100 mm.", (x, 11.5)),
        pdf.text(f"{label} Cut along the frame, and butt the sheets together.", (x + 108, 20)),
        pdf.text("Small crosses are pegs and screws. Grey circles are the disks.", (x + 108, 14)),
    ]


def _cross(at: Point, arm: float) -> list[str]:
    x, y = at
    return [pdf.line([(x - arm, y), (x + arm, y)]), pdf.line([(x, y - arm), (x, y + arm)])]


def _circle(at: Point, radius: float) -> list[Point]:
    turns = (2 * pi * step / 60 for step in range(60))
    return [(at[0] + radius * cos(turn), at[1] + radius * sin(turn)) for turn in turns]
