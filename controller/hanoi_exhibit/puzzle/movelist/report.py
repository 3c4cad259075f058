"""A verdict, in words and pictures."""

from collections.abc import Iterator

from hanoi_exhibit.puzzle.movelist.feedback import say
from hanoi_exhibit.puzzle.movelist.judge import Verdict
from hanoi_exhibit.puzzle.movelist.reading import Reading
from hanoi_exhibit.puzzle.position import PEGS, Position

MOST_DRAWN = 10


def how_it_was_read(reading: Reading, disks: int, guessed: bool, language: str) -> Iterator[str]:
    yield say(language, "read", count=len(reading.sources), shape=printable(reading.shape))
    by_peg = sorted(reading.naming.items(), key=lambda each: each[1])
    if names := [f"{n} = {PEGS[peg]}" for n, peg in by_peg if str(n).upper() != PEGS[peg]]:
        yield say(language, "pegs", names=", ".join(names))
    yield say(language, "guessed" if guessed else "disks", disks=disks)
    for line, text in reading.skipped:
        yield say(language, "skipped", line=line, text=printable(text[:70]))
    if more := reading.skipped_count - len(reading.skipped):
        yield say(language, "more", count=more)


def outcome(reading: Reading, verdict: Verdict, language: str) -> str:
    count, best = verdict.made, verdict.best
    if verdict.broken:
        move = verdict.moves[count]._asdict()
        why = say(language, str(verdict.broken["rule"]), **move, **verdict.broken)
        line = reading.line_of(count)
        return say(language, "illegal", line=line, number=count + 1, why=why, **move)
    if not best:
        return say(language, "unfinished", count=count)
    if verdict.optimal or not best.proven_optimal:
        return say(
            language, "optimal" if verdict.optimal else "unproven", count=count, best=best.count
        )
    words = say(language, "longer", count=count, best=best.count)
    if number := verdict.detour:
        words += say(language, "detour", number=number, line=reading.line_of(number - 1))
    return f"{words}."


def picture(position: Position) -> str:
    if position.disks > MOST_DRAWN:
        return str(position)
    width = 2 * position.disks + 3
    rows = [
        [f"{'=' * s[z]}{s[z]}{'=' * s[z]}" if z < len(s) else "|" for s in position.stacks]
        for z in range(position.disks, -1, -1)
    ]
    return "\n".join(
        "".join(c.center(width + 1) for c in r).rstrip() for r in (*rows, position.pegs)
    )


def printable(text: str) -> str:
    """A file must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
