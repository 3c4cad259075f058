"""The ways in which programs lay out the towers. Each finds what may be states in a text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist import words
from hanoi_exhibit.puzzle.position import FEWEST_PEGS, PEGS

Pile = tuple[int, ...]  # one peg's numbers, as they are printed
LONGEST_LABEL = 60


class Block(NamedTuple):
    """A block is a stretch of text that lists the disks on each peg, or on some of them."""

    start: int
    end: int
    piles: tuple[Pile, ...]
    labels: tuple[str, ...] = ()


class _Peg(NamedTuple):
    """A peg, here, is one pile as it stands in the text, with the label that it may have."""

    label_start: int
    start: int
    end: int
    label: str
    pile: Pile


Layout = Callable[[str, int], Iterator[Block]]

# A disk may be printed as 3, '3', d3, disk 3, Disk(3), Disk(size=3) or <Disk 3>.
_DISK_OBJECT = r"[A-Za-z][\w.]{0,11}\((?:\w+=)?\d{1,6}\)|<\w+ \d{1,6}>"
_DISK = rf"(?:{_DISK_OBJECT}|(?i:d[a-z]{{0,5}}[ _]?)?-?\d{{1,6}}(?:\.0*)?)"
_CELL = rf"(?>{_DISK}(?!\d)|None|null|inf|[-_.|,;'\"\s])"
_NOTHING = r"(?i:empty|vide|none|rien|nothing|leer|vac[ií][oa]|vuot[oa]|vazi[oa])"
_WORD = r"[^\W\d_]{1,20}"
_LABEL = rf"(?:{_WORD}[ _]?(?:#|n° ?)?)?(?:\d|{_WORD})"
# A number that is followed by a colon labels the next peg.
_BARE_PILE = rf"(?:\(?{_NOTHING}\)?|(?>{_DISK}(?!\d)(?! ?[:=])|[-_.,|\u2013\u2014∅ \t]){{0,400}}+)"
_LABELLED = re.compile(
    rf"(?<!\w)(?P<label>{_LABEL})['\"]?[ \t]*(?:[:=|]|[-=]+>|→)[ \t]*(?P<pile>{_BARE_PILE})"
    rf"(?=[ \t;/|,]*(?:\r?$|{_LABEL}[ \t]*(?:[:=|]|[-=]+>|→)))",
    re.MULTILINE,
)
_SPACED = re.compile(
    rf"^[ \t]*(?P<label>{_WORD} \d|(?:{_WORD} )?{_WORD})(?P<pile>(?:[ \t]{_BARE_PILE})?)\r?$",
    re.MULTILINE,
)
_LABEL_ABOVE = re.compile(rf"^[ \t]*({_WORD} \w+|[A-H]) ?:?\s*\Z", re.MULTILINE)
# These say what a pile is, and not which.
_FILLERS = (
    words.DISKS | words.PEG_NOUNS | {"deque", "array", "list", "items", "contains", "is", "has"}
)


def _in_brackets(opening: str, closing: str, text: str, pegs: int) -> Iterator[Block]:
    """`[3, 2] [] [1]` and `{'A': deque([3, 2]), ...}`, on one line or with a line for each peg."""
    pattern = (
        rf"{re.escape(opening)}(?P<pile>{_NOTHING}|{_CELL}{{0,2000}}+){re.escape(closing)}"
        r"(?:, maxlen=\d+|, '(?P<label>\w+)'\))?"
    )
    return _blocks(text, _bracketed_pegs(text, re.compile(pattern)), pegs)


def _bracketed_pegs(text: str, pattern: re.Pattern[str]) -> Iterator[_Peg]:
    previous_end = 0
    for found in pattern.finditer(text):
        earliest = max(previous_end, found.start() - LONGEST_LABEL)
        before = text[earliest : found.start()]
        label, length = ("", 0) if found["label"] else _label_in(before)
        label = found["label"] or label
        yield _Peg(found.start() - length, *found.span(), label, _pile(found["pile"]))
        previous_end = found.end()


@lru_cache(maxsize=1024)
def _label_in(before: str) -> tuple[str, int]:
    """The name at the end of the text before a pile, and how far back its label begins."""
    line = before.rpartition("\n")[2]
    if not re.search(r"\w", line) and (above := _LABEL_ABOVE.search(before)):
        noun = words.plain(above[1]).rpartition(" ")[0]
        if not noun or noun in words.PEG_NOUNS:
            line = before[above.start() :]
    name = ""
    length = 0
    for word in reversed(list(re.finditer(r"[^\W_]+", line))):
        is_filler = words.plain(word[0]) in _FILLERS
        if name and not is_filler:
            break
        length = len(line) - word.start()
        if not is_filler:
            name = _name_in(word[0])
    return name, length


@lru_cache(maxsize=1024)
def _name_in(label: str) -> str:
    """`Peg A`, `pegA` and `peg_a` are all called A, and `Source peg` is called Source."""
    parts = re.findall(r"\d+|[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", label))
    names = [part for part in parts if words.plain(part) not in _FILLERS]
    return str((names or parts)[-1])


def _labelled(pattern: re.Pattern[str], text: str, pegs: int) -> Iterator[Block]:
    """`A: 3 2`, `Peg B: -` and `Tour 3 : 1`, on one line or with a line for each peg."""
    return _blocks(text, _labelled_pegs(text, pattern), pegs)


def _labelled_pegs(text: str, pattern: re.Pattern[str]) -> Iterator[_Peg]:
    for _, group in groupby(pattern.finditer(text), lambda found: _line_start(text, found.start())):
        on_line = [found for found in group if _may_label_a_peg(found["label"])]
        if not on_line:
            continue
        before = text[_line_start(text, on_line[0].start()) : on_line[0].start()]
        if len(on_line) < FEWEST_PEGS and (len(on_line) > 1 or _is_a_sentence(before, on_line[0])):
            continue  # as in `from A to C:`
        for found in on_line:
            name = _name_in(found["label"])
            yield _Peg(found.start(), *found.span(), name, _pile(found["pile"]))


def _is_a_sentence(before: str, found: re.Match[str]) -> bool:
    said = {words.plain(word) for word in re.findall(r"\w+", before)}
    return bool(said) and not words.PEG_NOUNS & {*said, *words.tokens(found["label"])}


@lru_cache(maxsize=1024)
def _may_label_a_peg(label: str) -> bool:
    """`Step 1`, `Disks` and `A C` do not."""
    tokens = words.tokens(label)
    if set(tokens) & (words.STEPS | words.DISK | words.TITLE | words.GAMES):
        return False
    is_a_name = [token in words.PEG_WORDS or len(token) == 1 for token in tokens]
    return sum(is_a_name) < 2


def _blocks(text: str, found: Iterable[_Peg], pegs: int) -> Iterator[Block]:
    for run in _runs(text, found):
        for group in _cut(run, pegs):
            labels = tuple(peg.label for peg in group)
            piles = tuple(peg.pile for peg in group)
            if all(labels) and len(set(labels)) == len(labels):
                yield Block(group[0].label_start, group[-1].end, piles, labels)
            elif len(group) >= FEWEST_PEGS:
                yield Block(group[0].start, group[-1].end, piles)


def _runs(text: str, found: Iterable[_Peg]) -> Iterator[list[_Peg]]:
    """The pegs on one line; or those that have a line each, with no other words between."""
    column: list[_Peg] = []
    for row in _rows(text, found):
        is_alone = len(row) == 1
        if column and (not is_alone or _has_words_between(text, column[-1], row[0])):
            yield column
            column = []
        if is_alone:
            column += row
        else:
            yield row
    if column:
        yield column


def _rows(text: str, found: Iterable[_Peg]) -> Iterator[list[_Peg]]:
    row: list[_Peg] = []
    for peg in found:
        if row and text.find("\n", row[-1].end, peg.start) >= 0:
            yield row
            row = []
        row.append(peg)
    if row:
        yield row


def _has_words_between(text: str, above: _Peg, below: _Peg) -> bool:
    end = min(below.label_start, _line_start(text, below.start))
    return any(letter.isalnum() for letter in text[above.end : end])


def _cut(run: list[_Peg], pegs: int) -> Iterator[list[_Peg]]:
    """A run may hold many states. Each ends where a label comes again, or after every peg."""
    if sum(not peg.label for peg in run[:pegs]) < 2:
        group: list[_Peg] = []
        for peg in run:
            if len(group) == len(PEGS) or any(peg.label == other.label for other in group):
                yield group
                group = []
            group.append(peg)
        yield group
    elif len(run) % pegs and len(run) <= len(PEGS):
        yield run
    else:
        yield from (run[at : at + pegs] for at in range(0, len(run), pegs))


def _separated(mark: str, text: str, pegs: int) -> Iterator[Block]:
    """`3 2 | | 1` and `3,2//1`, at the end of a line."""
    bar = re.escape(mark)
    pile = rf"(?:{_NOTHING}|(?!{bar})[-\d_.,∅ \t]){{0,400}}+"
    state = rf"{pile}(?:{bar}{pile}){{{pegs - 1}}}"
    pattern = (
        rf"(?m)(?:^|(?<=:))(?:[ \t]*[|\[(](?P<framed>{state})[|\])][ \t]*|(?P<bare>{state}))\r?$"
    )
    for found in re.finditer(pattern, text):
        cells = (found["framed"] or found["bare"]).split(mark)
        if re.search(r"\d", found[0]):
            yield Block(*found.span(), tuple(map(_pile, cells)))


@lru_cache(maxsize=4096)
def _pile(cells: str) -> Pile:
    numbers = re.findall(r"(?<![\w.-])-1\b|(?<![a-z])int\d+|\d+(?:\.0*(?!\d))?", cells)
    return tuple(int(float(number)) for number in numbers if not number.startswith("int"))


def _line_start(text: str, offset: int) -> int:
    earliest = max(0, offset - 2_000)
    return max(earliest, text.rfind("\n", earliest, offset) + 1)


# Each layout is looked for in what the earlier ones have left.
BRACKETED: list[Layout] = [partial(_in_brackets, *pair) for pair in ("[]", "()", "{}")]
LABELLED: list[Layout] = [partial(_labelled, pattern) for pattern in (_LABELLED, _SPACED)]
SEPARATED: list[Layout] = [partial(_separated, mark) for mark in "|/;,"]
