"""Towers that are printed as a grid: of numbers, or of bars that are as wide as their disks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise

from hanoi_exhibit.puzzle.movelist.layouts import Block, Layout, Pile
from hanoi_exhibit.puzzle.position import FEWEST_PEGS

ReadRow = Callable[[str], Pile]

_GRID_CELL = re.compile(r"[=*#<(_-]*(\d{1,3})[=*#>)_-]*|[|.:_*!-]{1,2}")
_GRID_LINE = re.compile(r"^[-\d \t|.:_*!=#<>()\[\],]{3,400}\r?$", re.MULTILINE)
_BARE_PEG = re.compile(r"[|!:.│║]{1,2}")
_DRAWN_LINE = re.compile(r"^[- \t|!:.│║#=*_+~@xXoO█▄■<>()\[\]]{5,400}\r?$", re.MULTILINE)


def _grids(lines: re.Pattern[str], read_row: ReadRow, text: str, pegs: int) -> Iterator[Block]:
    """A peg is a column, or a row."""
    grids = _rectangles(lines.finditer(text), read_row)
    first = next(grids, None)
    while first and not any(map(any, first.piles)):
        first = next(grids, None)
    if first is None:
        return
    height = _height(first.piles)
    rows = first.piles[:height]
    in_columns = len(rows[0]) == pegs and _is_nearly_a_tower(_columns(rows))
    if not in_columns:
        height = pegs
        if len(first.piles) % pegs or not _is_nearly_a_tower(first.piles[:pegs]):
            return
    for grid in chain([first], grids):
        step = height if len(grid.piles) % height == 0 else len(grid.piles)
        spans = [row.span() for row in re.finditer(r"[^\n]+", text[grid.start : grid.end])]
        for top in range(0, len(grid.piles), step):
            rows = grid.piles[top : top + step]
            start = grid.start + spans[top][0]
            end = grid.start + spans[top + step - 1][1]
            yield Block(start, end, _columns(rows) if in_columns else rows)


def _rectangles(lines: Iterable[re.Match[str]], read_row: ReadRow) -> Iterator[Block]:
    """Two or more lines together that have the same number of cells. Their piles are the rows."""
    rows: list[Pile] = []
    start = end = 0
    for line in lines:
        row = read_row(line[0])
        if rows and (line.start() != end + 1 or len(row) != len(rows[0])):
            if len(rows) > 1:
                yield Block(start, end, tuple(rows))
            rows = []
        if row:
            start = start if rows else line.start()
            end = line.end()
            rows.append(row)
    if len(rows) > 1:
        yield Block(start, end, tuple(rows))


@lru_cache(maxsize=1024)
def _numbered_row(line: str) -> Pile:
    """Numbers, with 0 or a bar where there is no disk."""
    if line.count("|") > len(re.findall(r"[^|\s]+", line)) >= FEWEST_PEGS:
        line = line.replace("|", " ")  # they are a table's borders, and not bare pegs
    cells = [_GRID_CELL.fullmatch(cell) for cell in re.findall(r"[^\s\[\],]+", line)]
    if len(cells) < 2 or not all(cells):
        return ()
    return tuple(int(cell[1] or 0) for cell in cells if cell)


@lru_cache(maxsize=1024)
def _drawn_row(line: str) -> Pile:
    """Bars, such as `##|##`. A disk's number is its width."""
    widths = tuple(0 if _BARE_PEG.fullmatch(cell) else len(cell) for cell in line.split())
    is_the_base = len(set(widths)) == 1 and widths[0]
    return () if len(widths) < FEWEST_PEGS or is_the_base else widths


def _height(rows: Sequence[Pile]) -> int:
    """How many rows the first state has, though the next may follow with no line between."""
    seen: set[int] = set()
    last_filled = 0
    for number, row in enumerate(rows, start=1):
        disks = set(row) - {0}
        if disks & seen:
            return last_filled
        if disks:
            seen |= disks
            last_filled = number
    return len(rows)


def _columns(rows: Sequence[Pile]) -> tuple[Pile, ...]:
    return tuple(zip(*rows, strict=True))


def _is_nearly_a_tower(padded: Sequence[Pile]) -> bool:
    """Whether one pile has all the disks, or all but the smallest, in order and with no gap."""
    disks = sorted(disk for pile in padded for disk in pile if disk)
    if len(disks) < 2 or any(a == b for a, b in pairwise(disks)):
        return False
    if not any(set(pile) == {0} for pile in padded):
        return False
    if any(any(pile) and not (pile[0] or pile[-1]) and len(pile) <= len(disks) for pile in padded):
        return False  # a disk would hang in the air
    tallest = max(padded, key=lambda pile: max(pile))
    trimmed = [disk for disk in tallest if disk]
    return any(tower in (trimmed, trimmed[::-1]) for tower in (disks, disks[1:]))


GRIDS: list[Layout] = [
    partial(_grids, _GRID_LINE, _numbered_row),
    partial(_grids, _DRAWN_LINE, _drawn_row),
]
