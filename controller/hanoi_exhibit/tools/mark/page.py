"""A class's marks as one page, which needs no other file and runs no script."""

import re
from collections.abc import Sequence
from html import escape

from hanoi_exhibit.puzzle.drawing import Drawing, picture, text
from hanoi_exhibit.puzzle.movelist.report import printable
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import Program
from hanoi_exhibit.system.language import _, spoken
from hanoi_exhibit.tools.mark.marks import Mark, headings, summary

LINES_AROUND = 5
LONGEST_LINE = 120
MOST_DISKS_DRAWN = 40
ARROW_ROOM = 64  # above the pegs
ARROW_COLOUR = "#FF7A7A"

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1b2345; background: #fff;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem;
         border-bottom: 1px solid #ccd; }
td:first-child, td:last-child, h2, p { overflow-wrap: anywhere; }
td:first-child { min-width: 8rem; }
.right td:nth-child(2) { color: #00694d; font-weight: bold; }
.wrong td:nth-child(2) { color: #b02a00; font-weight: bold; }
section { break-inside: avoid; margin-top: 2rem; }
section div { display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start; }
svg { max-width: 100%; height: auto; }
pre { flex: 1 1 22rem; margin: 0; padding: .8rem; background: #f2f4f8; white-space: pre-wrap; }
code { background: #f2f4f8; }
mark { background: #ffd9cc; font-weight: bold; }
"""


def page(marks: Sequence[Mark]) -> str:
    title = _html(_("Tower of Hanoi: marks"))
    heading_cells = "".join(f"<th>{_html(heading)}</th>" for heading in headings())
    parts = [
        f'<!doctype html><html lang="{spoken()}"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f"<h1>{title}</h1><p>{_html(summary(marks))}</p>",
        f"<table><thead><tr>{heading_cells}</tr></thead>",
        *(_row(number, mark) for number, mark in enumerate(marks)),
        "</table>",
        *(_section(number, mark) for number, mark in enumerate(marks) if _has_a_section(mark)),
        "</html>\n",
    ]
    return "\n".join(parts)


def _has_a_section(mark: Mark) -> bool:
    program = mark.program
    return not program.outcome.is_right and bool(program.start or program.line)


def _row(number: int, mark: Mark) -> str:
    cells = list(map(_html, mark.cells()))
    cells[-1] = _message(mark.program)
    if _has_a_section(mark):
        cells[0] = f'<a href="#mark-{number}">{cells[0]}</a>'
    kind = "right" if mark.program.outcome.is_right else "wrong"
    return f'<tr class="{kind}"><td>{"</td><td>".join(cells)}</td></tr>'


def _section(number: int, mark: Mark) -> str:
    return (
        f'<section id="mark-{number}"><h2>{_html(mark.file)}</h2>'
        f"<p>{_message(mark.program)}</p>"
        f"<div>{_towers(mark.program)}{_excerpt(mark.program)}</div></section>"
    )


def _message(program: Program) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", _html(program.message))


def _excerpt(program: Program) -> str:
    if not program.line:
        return ""
    rows = []
    for number, line in enumerate(program.source.rstrip().split("\n"), start=1):
        if abs(number - program.line) <= LINES_AROUND:
            row = _html(f"{number:3}  {line.rstrip().expandtabs(4)[:LONGEST_LINE]}")
            rows.append(f"<mark>{row}</mark>" if number == program.line else row)
    return "<pre>{}</pre>".format("\n".join(rows))


def _towers(program: Program) -> str:
    """At the first wrong move, or where the moves stop."""
    position = program.end
    if not position or position.disks > MOST_DISKS_DRAWN:
        return ""
    drawing = Drawing(position.disks, position.pegs, top=ARROW_ROOM)
    parts = [drawing.stand()]
    for peg, stack in enumerate(position.stacks):
        parts += [drawing.disk(disk, drawing.place(peg, level)) for level, disk in enumerate(stack)]
    made = len(program.moves)
    if move := program.refused:
        words = _("Move {number} is refused: {source} to {target}")
        title = words.format(number=made + 1, source=move.source, target=move.target)
        parts.append(_arrow(move, position, drawing))
    else:
        title = _("The moves stop here, after move {number}").format(number=made)
    parts.append(text((drawing.middle, 22), title))
    return picture(drawing.bottom, title, parts)


def _arrow(move: Move, position: Position, drawing: Drawing) -> str:
    if not {move.source, move.target} <= set(position.pegs):
        return ""
    start = drawing.place(position.pegs.index(move.source), 0)[0]
    end = drawing.place(position.pegs.index(move.target), 0)[0]
    low = ARROW_ROOM - 6
    high = low - 22
    return (
        f'<path d="M{start:.0f} {low}V{high}H{end:.0f}V{low}m-7 -8l7 8l7 -8" fill="none" '
        f'stroke="{ARROW_COLOUR}" stroke-width="3" stroke-linejoin="round"/>'
    )


def _html(words: str) -> str:
    return escape(printable(words))
