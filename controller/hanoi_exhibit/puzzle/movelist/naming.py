"""Which peg each name or number is."""

from collections import Counter
from collections.abc import Sequence

from hanoi_exhibit.puzzle.movelist import refusals, words
from hanoi_exhibit.puzzle.movelist.shapes import Value

Naming = dict[Value, int]
NOWHERE = 255


def naming_of(values: Sequence[Value], pegs: int) -> Naming:
    """The scheme that covers the most of `values`. Any others name no peg, which is an error."""
    used = Counter(lowered(value) for value in values)
    schemes: list[Naming] = [{first + peg: peg for peg in range(pegs)} for first in (1, 0)]
    schemes += [{c: peg for peg, c in enumerate(letters[:pegs])} for letters in words.ALPHABETS]
    for kinds in (words.PLACES, words.ROLES) if pegs == 3 else ():
        schemes.append({word: peg for peg, known in enumerate(kinds) for word in known})
    schemes.append(schemes[-1] | dict.fromkeys(words.PLACES[1], 1))  # source, middle, destination

    def fit(scheme: Naming) -> tuple[int, bool]:
        known = [value for value in used if value in scheme]
        distinct = len({scheme[value] for value in known}) == len(known)
        return sum(used[v] for v in known) * distinct, scheme.get(lowered(values[0])) == 0

    best = max(schemes, key=fit)
    if 2 * fit(best)[0] < used.total():
        raise refusals.unknown_names(", ".join(map(str, list(used)[:8])))
    return best


def lowered(value: Value) -> Value:
    return value.lower() if isinstance(value, str) else value
