"""An LED panel's front plate at 1:1: a window, holes for the buttons, and words for a visitor.

Lengths are in mm, seen from the front. The origin is the bottom left corner of the pixels.
"""

from dataclasses import dataclass
from itertools import pairwise

from hanoi_exhibit.rig.panel_spec import Panel
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts.solid import Point
from hanoi_exhibit.tools.parts.template import (
    GREY,
    MARGIN,
    TILE_WIDTH,
    Label,
    Line,
    Mark,
    circle,
    cross,
    join_marks,
    points_between,
    sheets,
)
from hanoi_exhibit.views.panel_pegs import peg_columns

LETTERS = "ABC"

SMALL_HOLE = 12  # for a panel-mount button
LARGE_HOLE = 24  # for an arcade button
NUT_RADIUS = 17  # of an arcade button, behind the plate

BORDER = 10  # the LEDs' backing reaches this far beyond them
BUTTON_OFFSET = BORDER + NUT_RADIUS + 1  # from the pixels, so that a nut clears the backing
RIGHT_BORDER = BUTTON_OFFSET + NUT_RADIUS + 3
BOTTOM_BORDER = 63  # any more, and a panel of 80 mm would need a second row of sheets

LETTER_BASELINE = -11
ADVICE_BASELINES = (-50, -57)
STRIP_WINDOW = 14  # a strip is 10 or 12 mm wide


@dataclass(frozen=True)
class Spacing:
    """A spacing is the distance from one pixel to the next, which a rig file does not give."""

    across: float
    up: float
    strips: bool = False  # each column is a strip, with a window of its own


def front_plate(panel: Panel, spacing: Spacing) -> bytes:
    """A PDF, in the language that is being spoken."""
    width = panel.width * spacing.across
    height = panel.height * spacing.up
    right = width + RIGHT_BORDER
    outline = _rectangle(-BORDER, -BOTTOM_BORDER, right, height + BORDER)
    edge = _points_along(outline)
    drawing: list[Mark] = [
        outline,
        *_windows(panel, spacing),
        *_peg_buttons(panel, spacing),
        *_disks_button(width + BUTTON_OFFSET),
        *_advice(right - BORDER),
        *join_marks(edge),
    ]
    legend = _("Cut out the crossed windows, and the circles that fit your buttons: 12 or 24 mm.")
    return sheets(drawing, edge, legend)


def _windows(panel: Panel, spacing: Spacing) -> list[Line]:
    height = panel.height * spacing.up
    if not spacing.strips:
        return _window(0, panel.width * spacing.across, height)
    lines = []
    for column in range(panel.width):
        middle = _middle_of(column, spacing)
        lines += _window(middle - STRIP_WINDOW / 2, middle + STRIP_WINDOW / 2, height)
    return lines


def _window(left: float, right: float, height: float) -> list[Line]:
    """Its diagonals show that it is waste, and are straight only if the sheets are well joined."""
    return [
        _rectangle(left, 0, right, height),
        Line([(left, 0), (right, height)], shade=GREY),
        Line([(left, height), (right, 0)], shade=GREY),
    ]


def _peg_buttons(panel: Panel, spacing: Spacing) -> list[Mark]:
    marks: list[Mark] = []
    for letter, column in zip(LETTERS, peg_columns(panel.width, len(LETTERS)), strict=True):
        x = _middle_of(column, spacing)
        marks += _hole((x, -BUTTON_OFFSET))
        marks.append(Label(letter, (x, LETTER_BASELINE), height=11, centred=True))
    return marks


def _disks_button(x: float) -> list[Mark]:
    """It is beside the window, where nobody takes it for a fourth peg's."""
    y = NUT_RADIUS
    name = Label(_("Number of disks"), (x, -3), height=4.5, centred=True, room=2 * NUT_RADIUS)
    return [*_hole((x, y)), name]


def _advice(width: float) -> list[Label]:
    sentences = [
        _("Press to start. Move the tower to the other end, with no disk on a smaller one."),
        _("One press lifts a disk, and the next puts it down. Hold a button for a hint."),
    ]
    on_first_sheet = TILE_WIDTH - 2 * MARGIN - BORDER  # so that no join cuts through a word
    room = min(width, on_first_sheet)
    return [
        Label(sentence, (0, baseline), height=5.5, room=room)
        for sentence, baseline in zip(sentences, ADVICE_BASELINES, strict=True)
    ]


def _hole(at: Point) -> list[Line]:
    return [
        *cross(at, 3),
        Line(circle(at, SMALL_HOLE / 2), closed=True),
        Line(circle(at, LARGE_HOLE / 2), closed=True, shade=GREY),
    ]


def _middle_of(column: int, spacing: Spacing) -> float:
    return (column + 0.5) * spacing.across


def _rectangle(left: float, bottom: float, right: float, top: float) -> Line:
    return Line([(left, bottom), (right, bottom), (right, top), (left, top)], closed=True)


def _points_along(outline: Line) -> list[Point]:
    sides = pairwise([*outline.points, outline.points[0]])
    return [point for start, end in sides for point in points_between(start, end)]
