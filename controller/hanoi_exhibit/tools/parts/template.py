"""Drawings at 1:1, on sheets that fit both A4 and Letter, and a robot's baseboard as one of them.

Lengths are in mm, and y points up, in a drawing and on a sheet alike.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from math import ceil, cos, inf, pi, sin

from fpdf import FPDF, ViewerPreferences

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.spec import Puzzle
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts.model import Machine, steps
from hanoi_exhibit.tools.parts.solid import Point, footprint

PAGE_WIDTH = 279  # Letter's length
PAGE_HEIGHT = 210  # A4's width

# Each sheet shows one tile of the drawing, in a frame.
FRAME_LEFT = 14
FRAME_BOTTOM = 28
TILE_WIDTH = 250
TILE_HEIGHT = 170

MARGIN = 8  # around the drawing
LINE_WIDTH = 0.2
JOIN_MARK_RADIUS = 3

BLACK = 0
GREY = 128
LIGHT_GREY = 179


@dataclass(frozen=True)
class Line:
    """A line joins its points in order, and returns to the first if it is closed."""

    points: Sequence[Point]
    closed: bool = False
    shade: int = BLACK


@dataclass(frozen=True)
class Label:
    """A label is one row of text, which starts at a point or is centred on it."""

    text: str
    at: Point
    height: float = 3.5
    centred: bool = False
    room: float = inf  # a translation that is wider than this is made smaller


Mark = Line | Label


def template(machine: Machine, puzzle: Puzzle, disks: int) -> bytes:
    drawing, points = _plan(machine, puzzle, disks)
    legend = _("Small crosses are pegs and screws. Grey circles are the disks.")
    return sheets(drawing, points, legend)


def sheets(drawing: Sequence[Mark], points: Sequence[Point], legend: str) -> bytes:
    """A PDF, with a sheet for each tile of the drawing that holds any of `points`."""
    left, columns = _tiles([x for x, y in points], TILE_WIDTH)
    bottom, rows = _tiles([y for x, y in points], TILE_HEIGHT)
    document = _document()
    for row, column in product(range(rows), range(columns)):
        rows_below = rows - 1 - row
        corner = (left + column * TILE_WIDTH, bottom + rows_below * TILE_HEIGHT)
        if any(_is_on_tile(point, corner) for point in points):
            place = _("Row {row} of {rows}, column {column} of {columns}.").format(
                row=row + 1, rows=rows, column=column + 1, columns=columns
            )
            _add_sheet(document, drawing, corner, _instructions(place, legend))
    return bytes(document.output())


def join_marks(points: Sequence[Point]) -> list[Line]:
    """A diamond at each end of each join between sheets, in the margin around `points`."""
    xs = [x for x, y in points]
    ys = [y for x, y in points]
    outside = MARGIN / 2
    middles: list[Point] = []
    middles += product(_joins(xs, TILE_WIDTH), [min(ys) - outside, max(ys) + outside])
    middles += product([min(xs) - outside, max(xs) + outside], _joins(ys, TILE_HEIGHT))
    return [Line(circle(middle, JOIN_MARK_RADIUS, sides=4), closed=True) for middle in middles]


def _plan(machine: Machine, puzzle: Puzzle, disks: int) -> tuple[list[Mark], list[Point]]:
    """The drawing, and the points that it must include."""
    drawing: list[Mark] = []
    points: list[Point] = []
    for part in machine.fixed:
        left, front, bottom, right, back, _top = part.solid.bounding_box()
        middle = ((left + right) / 2, (front + back) / 2)
        if bottom < machine.table - 0.01:  # a screw that goes into the baseboard
            drawing += cross(middle, 4)
        elif bottom < machine.table + 0.01 or part.name.startswith("board"):
            for ring in footprint(part.solid):
                drawing.append(Line(ring, closed=True))
                points += ring
    for name, (x, y) in zip(PEGS, machine.pegs, strict=False):
        for disk in range(1, disks + 1):
            rim = circle((x, y), puzzle.plate_radius(disk))
            drawing.append(Line(rim, closed=True, shade=LIGHT_GREY))
        drawing += cross((x, y), 3)
        drawing.append(Label(name, (x + 9, y - 2), height=6))
    for name, (x, y) in machine.landmarks.items():
        for peg in machine.pegs:
            drawing.append(Line([(x, y), peg], shade=LIGHT_GREY))
            points += points_between((x, y), peg)
        drawing += cross((x, y), 40)
        drawing.append(Label(name, (x + 3, y - 6)))
        points += circle((x, y), 15)
    return drawing, points


def _tiles(values: Sequence[float], size: float) -> tuple[float, int]:
    """Where the first tile starts along one axis, and how many it takes to cover `values`."""
    length = max(values) - min(values) + 2 * MARGIN
    return min(values) - MARGIN, ceil(length / size)


def _joins(values: Sequence[float], size: float) -> list[float]:
    start, count = _tiles(values, size)
    return [start + tile * size for tile in range(1, count)]


def _is_on_tile(point: Point, corner: Point) -> bool:
    across = point[0] - corner[0]
    up = point[1] - corner[1]
    return 0 <= across <= TILE_WIDTH and 0 <= up <= TILE_HEIGHT


def _document() -> FPDF:
    document = FPDF(unit="mm", format=(PAGE_WIDTH, PAGE_HEIGHT))
    document.viewer_preferences = ViewerPreferences(print_scaling="None")
    document.pdf_version = "1.6"  # the first that has that preference
    document.allow_images_transparency = False  # plain pages, with nothing for a printer to flatten
    # The same rig must give the same bytes. So the date is fixed, which also fixes the file's id,
    # and nothing is compressed, since one zlib's output differs from another's.
    document.set_creation_date(datetime.fromtimestamp(0, UTC))
    document.set_compression(False)
    document.set_line_width(LINE_WIDTH)
    document.core_fonts_encoding = "windows-1252"  # Latin-1 lacks some of French's characters
    return document


def _add_sheet(document: FPDF, drawing: Sequence[Mark], corner: Point, footer: list[Label]) -> None:
    """Add the sheet whose frame has the drawing's point `corner` at its bottom left."""
    document.add_page()
    frame_top = PAGE_HEIGHT - FRAME_BOTTOM - TILE_HEIGHT
    with document.rect_clip(FRAME_LEFT, frame_top, TILE_WIDTH, TILE_HEIGHT):
        _draw(document, drawing, shift=(FRAME_LEFT - corner[0], FRAME_BOTTOM - corner[1]))
    _draw(document, [_frame(), *_scale_bar(), *footer], shift=(0, 0))


def _draw(document: FPDF, marks: Iterable[Mark], shift: Point) -> None:
    def on_page(point: Point) -> Point:
        """fpdf2 measures down from the top of the page."""
        return point[0] + shift[0], PAGE_HEIGHT - (point[1] + shift[1])

    # By default a line overshoots its ends, which would lengthen the scale bar.
    with document.local_context(stroke_cap_style="butt"):
        for mark in marks:
            if isinstance(mark, Line):
                document.set_draw_color(mark.shade)
                document.polyline([on_page(point) for point in mark.points], polygon=mark.closed)
            else:
                _write(document, mark, on_page(mark.at))


def _write(document: FPDF, label: Label, at: Point) -> None:
    size = label.height * document.k  # in points
    document.set_font("Helvetica", size=size)
    width = document.get_string_width(label.text)
    if width > label.room:
        document.set_font("Helvetica", size=size * label.room / width)
        width = label.room
    x, y = at
    if label.centred:
        x -= width / 2
    document.text(x, y, label.text)


def _frame() -> Line:
    right = FRAME_LEFT + TILE_WIDTH
    top = FRAME_BOTTOM + TILE_HEIGHT
    corners = [(FRAME_LEFT, FRAME_BOTTOM), (right, FRAME_BOTTOM), (right, top), (FRAME_LEFT, top)]
    return Line(corners, closed=True, shade=GREY)


def _scale_bar() -> list[Line]:
    y = 16
    lines = [Line([(FRAME_LEFT, y), (FRAME_LEFT + 100, y)])]
    for mm in range(0, 101, 10):
        tick = 5 if mm % 50 == 0 else 3
        lines.append(Line([(FRAME_LEFT + mm, y), (FRAME_LEFT + mm, y + tick)]))
    return lines


def _instructions(place: str, legend: str) -> list[Label]:
    beside_bar = FRAME_LEFT + 108
    room = FRAME_LEFT + TILE_WIDTH - beside_bar
    joining = _("Cut along the frame, and butt the sheets together.")
    return [
        Label(_("Print at 100%: this bar must measure 100 mm."), (FRAME_LEFT, 11.5)),
        Label(f"{place} {joining}", (beside_bar, 20), room=room),
        Label(legend, (beside_bar, 14), room=room),
    ]


def cross(at: Point, arm: float) -> list[Line]:
    x, y = at
    return [Line([(x - arm, y), (x + arm, y)]), Line([(x, y - arm), (x, y + arm)])]


def circle(at: Point, radius: float, sides: int = 60) -> list[Point]:
    turns = (2 * pi * step / sides for step in range(sides))
    return [(at[0] + radius * cos(turn), at[1] + radius * sin(turn)) for turn in turns]


def points_between(start: Point, end: Point) -> list[Point]:
    x, y = start
    return [(x + (end[0] - x) * part, y + (end[1] - y) * part) for part in steps(0, 1, 0.02)]
