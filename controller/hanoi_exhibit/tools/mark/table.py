"""A class's marks, for a terminal and for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from hanoi_exhibit.puzzle.movelist.report import printable
from hanoi_exhibit.system.language import Language, spoken
from hanoi_exhibit.tools.mark.marks import Mark, headings

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel spoils the accents
FORMULA_SIGNS = ("=", "+", "-", "@")


def terminal_table(marks: Sequence[Mark]) -> Table:
    file, verdict, disks, moves, _line, message = headings()  # the message gives the line
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(file, overflow="fold", max_width=30)
    table.add_column(verdict, no_wrap=True)
    table.add_column(disks, justify="right", no_wrap=True)
    table.add_column(moves, justify="right", no_wrap=True)
    table.add_column(message, overflow="fold")
    for mark in marks:
        name, word, disk_count, move_count, _at, words = map(Text, map(printable, mark.cells()))
        word.stylize("green" if mark.program.outcome.is_right else "red")
        table.add_row(name, word, disk_count, move_count, words)
    return table


def csv_text(marks: Sequence[Mark]) -> str:
    """A French spreadsheet expects semicolons, since its comma is the decimal sign."""
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=";" if spoken() is Language.FR else ",", quoting=csv.QUOTE_ALL
    )
    writer.writerow(headings())
    for mark in marks:
        writer.writerow(map(_as_text, mark.cells()))
    return BYTE_ORDER_MARK + text.getvalue()


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_SIGNS) else cell
