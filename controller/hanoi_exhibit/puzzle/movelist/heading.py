"""A table's heading, such as `Départ;Arrivée`, is made of words that could also name pegs."""

import re

from hanoi_exhibit.puzzle.movelist import words

SAMPLE = 20_000

_ROW_OF_WORDS = re.compile(r"(?m)^[^\d\n<>()\[\]{}→←]{5,200}$")
_SEPARATOR = re.compile(r"([,;|\t])")
_SOURCES, _SPARES, _TARGETS = words.ROLES
_COLUMN_WORDS = _SOURCES | _TARGETS | words.DISK | words.STEPS - {"move"}


def with_a_plain_heading(text: str) -> str:
    """With `from` and `to` in that heading, so that it cannot be taken for a move."""
    sample = text[:SAMPLE]
    for row in _ROW_OF_WORDS.findall(sample):
        cells = _cells(row)
        plain = [_plain(cell) for cell in cells]
        if plain.count("from") != 1 or plain.count("to") != 1:
            continue
        same_rows = re.compile(rf"(?m)^{re.escape(row)}$")
        source = cells[plain.index("from")].strip()
        # In a list whose pegs have those names, other rows use them as well.
        if _SPARES.isdisjoint(words.tokens(row)) and source not in same_rows.sub("", sample):
            return same_rows.sub("".join(plain).replace("\\", ""), text)
        break
    return text


def _cells(row: str) -> list[str]:
    """With the separators between them."""
    if _SEPARATOR.search(row):
        return _SEPARATOR.split(row)
    has_only_headings = _COLUMN_WORDS.issuperset(words.tokens(row)) and "-" not in row
    return re.split(r"( +)", row) if has_only_headings else [row]


def _plain(cell: str) -> str:
    tokens = words.tokens(cell)
    is_the_source = not _SOURCES.isdisjoint(tokens)
    is_the_target = not _TARGETS.isdisjoint(tokens)
    if is_the_source == is_the_target:
        return cell
    return "from" if is_the_source else "to"
