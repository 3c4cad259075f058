"""Pixels as terminal text: two to a cell, one above the other."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

Rows = Sequence[Sequence[str | None]]
"""Colours, from the top. None is the terminal's own background."""


def plain(text: str, style: str = "") -> Text:
    return Text(text, style, no_wrap=True, overflow="crop")


def doubled(rows: Rows) -> Rows:
    return [[colour for colour in row for _ in range(2)] for row in rows for _ in range(2)]


def cells(rows: Rows, console: Console, unlit: str | None = None) -> Iterator[Text]:
    """Where there are no colours, pixels that are `unlit` are left blank."""
    shades = console.color_system is not None and not console.no_color
    for upper_row, lower_row in zip_longest(rows[::2], rows[1::2], fillvalue=()):
        line = plain("")
        for pair in zip_longest(upper_row, lower_row):
            upper, lower = pair
            if not shades:
                upper = None if upper == unlit else upper
                lower = None if lower == unlit else lower
            if not upper and not lower:
                line.append(" ")
            elif console.options.ascii_only:
                only_lower_is_lit = upper in (None, unlit) and lower
                line.append("#", lower if only_lower_is_lit else upper)
            elif upper and lower and shades:
                line.append("▀", f"{upper} on {lower}")
            elif upper and lower:
                line.append("█", upper)
            elif upper:
                line.append("▀", upper)
            else:
                line.append("▄", lower)
        yield line
