"""Which peg each name or number is."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from hanoi_exhibit.puzzle.movelist import refusals, words

Value = int | str
Naming = dict[Value, int]
NOWHERE = 255


@cache
def schemes(pegs: int) -> list[Naming]:
    """Every known way to name so many pegs."""
    known: list[Naming] = [{first + peg: peg for peg in range(pegs)} for first in (1, 0)]
    for letters in words.ALPHABETS:
        known.append({letter: peg for peg, letter in enumerate(letters[:pegs])})
    if pegs == 3:
        for kinds in (words.PLACES, words.ROLES):
            known.append({word: peg for peg, names in enumerate(kinds) for word in names})
    known.append(known[-1] | dict.fromkeys(words.PLACES[1], 1))  # source, middle, destination
    return known


def naming_of(values: Sequence[Value], pegs: int) -> Naming:
    """The scheme that covers the most of `values`. Any others name no peg, which is an error."""
    used = Counter(lowered(value) for value in values)

    def fit(scheme: Naming) -> tuple[int, bool]:
        known = [value for value in used if value in scheme]
        are_distinct = len({scheme[value] for value in known}) == len(known)
        covered = sum(used[value] for value in known) if are_distinct else 0
        return covered, scheme.get(lowered(values[0])) == 0

    best = max(schemes(pegs), key=fit)
    if 2 * fit(best)[0] < used.total():
        raise refusals.unknown_names(", ".join(map(str, list(used)[:8])))
    return best


def lowered(value: Value) -> Value:
    return value.lower() if isinstance(value, str) else value
