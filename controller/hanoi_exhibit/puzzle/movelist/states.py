"""Finds the states of the towers that a text prints, and says which peg each pile is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist import layouts, refusals, words
from hanoi_exhibit.puzzle.movelist.grids import GRIDS
from hanoi_exhibit.puzzle.movelist.layouts import Block, Layout, Pile
from hanoi_exhibit.puzzle.movelist.naming import Naming, Value, schemes
from hanoi_exhibit.puzzle.movelist.reading import line_at
from hanoi_exhibit.puzzle.position import FEWEST_PEGS

MOST_STATES = 300_000
WINDOW = 30_000  # characters at each end of a long text that are always searched
SAMPLE = 50  # blocks that decide whether a layout is really used

# As the 1 and the 7 of `Step 1 of 7` would pass for two pegs.
_COUNTER = re.compile(
    rf"(?i)(?:\b(?:{'|'.join(words.STEPS)}|étape|état) *|\[)\d+ *(?:/|of|sur) *\d+"
)
_BARE_PEGS = re.compile(r"(?m)^[ \t]*\|(?:[ \t=*#_-]+\|)+[ \t=*#_-]*\r?$")
_DRAWN_ROW = re.compile(r"(?m)^(?=[^\n]{0,400}?(?:\||[=*#_]{2}))[-\d \t|=*#_\[\]()]+\r?$")


class State(NamedTuple):
    """A state is what one block of the text shows on each peg, from left to right."""

    start: int
    stacks: tuple[Pile | None, ...]  # None for a peg that is not shown


@dataclass
class PrintedStates:
    """The printed states are those of a whole text, in order, with what is left of the text."""

    states: list[State]
    rest: str  # with spaces in their place, so that every offset and line stays the same
    naming: Naming
    own_names: Sequence[str] = ()  # the labels, if they are no names that the reader knows


def find(text: str, pegs: int) -> PrintedStates:
    blocks: list[Block] = []
    for layout in (*GRIDS, *layouts.BRACKETED, *layouts.LABELLED, *layouts.SEPARATED):
        found = _states_among(_search(layout, text, pegs), layout)
        text = _blanked(text, found)
        blocks += found
    text = _without_drawings(text)
    if not blocks:
        return PrintedStates([], text, {})
    blocks.sort()
    text = _COUNTER.sub(_spaces, text)

    labels = next((block.labels for block in blocks if len(block.labels) >= FEWEST_PEGS), ())
    known = _known_naming(labels)
    naming = known or {_value(label): peg for peg, label in enumerate(labels)}
    states = [_state(block, naming, pegs, text) for block in blocks]
    return PrintedStates(states, text, naming, () if known else labels)


def _search(layout: Layout, text: str, pegs: int) -> Iterator[Block]:
    """The middle of a long text is searched only if states go on into it, since that is slow."""
    if len(text) > 4 * WINDOW:
        head = text[: text.rfind("\n", 0, WINDOW) + 1 or WINDOW]
        early = list(layout(head, pegs))
        if not any(block.start > WINDOW / 2 and _has_an_empty_peg(block) for block in early):
            yield from early
            cut = text.find("\n", len(text) - WINDOW, len(text) - WINDOW // 2) + 1
            for block in layout(text[cut:], pegs) if cut else ():
                yield block._replace(start=cut + block.start, end=cut + block.end)
            return
    yield from layout(text, pegs)


def _states_among(found: Iterator[Block], layout: Layout) -> list[Block]:
    """All of a layout's blocks, wrong ones too, unless they are not states at all."""
    blocks = list(islice(found, MOST_STATES + 1))
    whole = [block for block in blocks if len(block.piles) >= FEWEST_PEGS]
    if layout in layouts.LABELLED:
        whole = _with_real_labels(whole)
    if not any(map(_has_an_empty_peg, whole[:SAMPLE])):
        whole = [block for block in whole if not _is_a_list_of_moves(block)]
    if not _are_states(whole[:SAMPLE], strictly=layout in layouts.SEPARATED):
        return []
    if len(blocks) > MOST_STATES:
        raise refusals.too_many_states(MOST_STATES)
    if layout in GRIDS:
        return blocks
    labels = {label for block in whole for label in block.labels}
    is_padded = _is_padded(whole[0])
    kept = [block for block in whole if is_padded or not _is_a_list_of_moves(block)]
    for block in blocks:
        if len(block.piles) < FEWEST_PEGS and labels.issuperset(block.labels):
            kept.append(block)
    return sorted(kept)


def _with_real_labels(blocks: list[Block]) -> list[Block]:
    """Any lines with colons look like pegs, so the labels must be known names, or come again."""
    trimmed = [block for block in blocks if len(block.piles) >= FEWEST_PEGS]
    uses = Counter(frozenset(block.labels) for block in trimmed)
    return [
        block
        for block in trimmed
        if block.labels and (uses[frozenset(block.labels)] > 1 or _known_naming(block.labels))
    ]


def _are_states(blocks: list[Block], strictly: bool) -> bool:
    """A game shows an empty peg sooner or later, and a list of moves has no such thing."""
    if not blocks or not any(any(block.piles) for block in blocks):
        return False
    sound = sum(_has_each_disk_once(block) for block in blocks)
    if strictly:  # a table of moves may have empty cells, but it has one number in each
        has_a_pile = any(len(pile) > 1 or max(pile, default=0) > 20 for pile in blocks[0].piles)
        has_a_pile = has_a_pile or any(len(pile) > 1 for pile in blocks[-1].piles)
        return has_a_pile and () in blocks[0].piles and 2 * sound > len(blocks)
    if () in blocks[0].piles:
        return True
    return any(map(_has_an_empty_peg, blocks)) and 2 * sound > len(blocks)


def _has_an_empty_peg(block: Block) -> bool:
    return () in block.piles or _is_padded(block)


def _is_padded(block: Block) -> bool:
    """As `[2, 1] [0, 0] [0, 0]` is, and `[9, 2, 1] [9] [9]`."""
    filler = padding(block.piles)
    if filler is None or not _has_each_disk_once(block):
        return False
    return any(set(pile) == {filler} for pile in block.piles)


def padding(piles: Sequence[Pile | None]) -> int | None:
    """The number that stands for no disk, or for the foot of every peg."""
    shown = [pile for pile in piles if pile is not None]
    counts = Counter(number for pile in shown for number in pile)
    for filler in (-1, 0):
        if counts[filler] > 1 and () not in shown:
            return filler
    largest = max(counts, default=0)
    return largest if all(pile.count(largest) == 1 for pile in shown) else None


def _has_each_disk_once(block: Block) -> bool:
    filler = padding(block.piles)
    disks = [disk for pile in block.piles for disk in pile if disk != filler]
    return len(set(disks)) == len(disks)


def _is_a_list_of_moves(block: Block) -> bool:
    """As `[1, 2] [1, 3] [2, 3]` is: pairs or triples, in which the numbers come again."""
    lengths = {len(pile) for pile in block.piles}
    if block.labels or lengths not in ({2}, {3}, {4}):
        return False
    return not (_has_each_disk_once(block) and padding(block.piles) in (None, 0, -1))


def _known_naming(labels: Sequence[str]) -> Naming:
    values = [_value(label) for label in labels]
    for scheme in schemes(len(labels)) if labels else ():
        if {scheme.get(value) for value in values} == set(range(len(labels))):
            return {value: scheme[value] for value in values}
    return {}


def _state(block: Block, naming: Naming, pegs: int, text: str) -> State:
    places: Sequence[int] = range(len(block.piles))
    if block.labels:
        values = [_value(label) for label in block.labels]
        own = naming if all(value in naming for value in values) else _known_naming(block.labels)
        places = [own[value] for value in values] if own else places
    piles = dict(zip(places, block.piles, strict=True))
    if any(any(pile) for place, pile in piles.items() if place >= pegs):
        raise refusals.more_pegs(line_at(text, block.start), len(block.piles))
    # A game on three pegs is also a game on more, with the others empty.
    missing = () if len(piles) >= max(FEWEST_PEGS, len(naming)) else None
    return State(block.start, tuple(piles.get(peg, missing) for peg in range(pegs)))


def _value(label: str) -> Value:
    return int(label) if re.fullmatch("[0-9]{1,9}", label) else words.plain(label)


def _blanked(text: str, blocks: list[Block]) -> str:
    """The brackets and quotes around a block go with it."""
    if not blocks:
        return text
    pieces = []
    at = 0
    for block in blocks:
        kept = text[at : block.start].rstrip("[({'\"")
        start = at + len(kept)
        at = max(start, block.end)
        while text[at : at + 1] in ("]", ")", "}", ","):
            at += 1
        pieces += [kept, _as_spaces(text[start:at])]
    return "".join([*pieces, text[at:]])


def _without_drawings(text: str) -> str:
    """Rows of a drawing that cannot be read may hold numbers, which are not moves."""
    if not _BARE_PEGS.search(text, 0, WINDOW):
        return text
    return _DRAWN_ROW.sub(lambda row: row[0] if _is_a_table_row(row[0]) else _spaces(row), text)


def _is_a_table_row(row: str) -> bool:
    return bool(re.fullmatch(r"\s*\|(?: *\d+ *\|){2,}\s*", row))


def _spaces(found: re.Match[str]) -> str:
    return _as_spaces(found[0])


def _as_spaces(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
