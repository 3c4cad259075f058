"""Pixels as terminal text: two to a cell, one above the other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, zip_longest

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

Rows = Sequence[Sequence[str | None]]
"""Colours, from the top. None is the terminal's own background."""


def plain(text: str, style: str = "") -> Text:
    return Text(text, style, no_wrap=True, overflow="crop")


def doubled(rows: Rows) -> Rows:
    return [[colour for colour in row for _ in range(2)] for row in rows for _ in range(2)]


def has_colours(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def cells(rows: Rows, console: Console, unlit: str | None = None) -> Iterator[Segments]:
    """Lines of cells. Where there are no colours, pixels that are `unlit` are left blank."""
    in_colour = has_colours(console)
    ascii_only = console.options.ascii_only
    if not in_colour:
        rows = [[None if colour == unlit else colour for colour in row] for row in rows]
    for upper_row, lower_row in zip_longest(rows[::2], rows[1::2], fillvalue=()):
        pairs = islice(zip_longest(upper_row, lower_row), console.width)
        # Segments, unlike text, need no laying out, which would be slow for so many colours.
        line = []
        for (upper, lower), run in groupby(pairs):
            character, style = _cell(upper, lower, unlit, in_colour, ascii_only)
            line.append(Segment(character * len(list(run)), style))
        yield Segments([*line, Segment.line()])


@lru_cache(8192)
def _cell(
    upper: str | None, lower: str | None, unlit: str | None, in_colour: bool, ascii_only: bool
) -> tuple[str, Style | None]:
    if not upper and not lower:
        return " ", None
    if ascii_only:
        return "#", Style(color=lower if upper in (None, unlit) and lower else upper)
    if not upper:
        return "▄", Style(color=lower)
    if not lower:
        return "▀", Style(color=upper)
    if in_colour:
        return "▀", Style(color=upper, bgcolor=lower)
    return "█", Style(color=upper)
