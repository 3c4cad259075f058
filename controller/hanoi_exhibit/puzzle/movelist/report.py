"""A verdict, in words and pictures."""

from collections.abc import Iterator

from hanoi_exhibit.puzzle.movelist.judge import Verdict
from hanoi_exhibit.puzzle.movelist.reading import Reading
from hanoi_exhibit.puzzle.position import PEGS, Position
from hanoi_exhibit.system.language import N_, _, ngettext

MOST_DRAWN = 10

# The sentence for each rule that a move can break.
_ILLEGAL = {
    "same-peg": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "a move needs two different pegs."
    ),
    "empty-peg": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: peg {source} is empty."
    ),
    "on-smaller": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "disk {disks[0]} may not lie on the smaller disk {disks[1]}."
    ),
    "cyclic": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "a disk may only go on to the next peg round."
    ),
    "adjacent": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "a disk may only go to a neighbouring peg."
    ),
    "no-peg": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "the only pegs are {pegs} (--pegs gives more)."
    ),
    "wrong-disk": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "it names disk {said}, but the top of {source} is disk {disk}."
    ),
    "wrong-support": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "it is wrong about what the disk leaves, or lands on."
    ),
}


def how_it_was_read(reading: Reading, disks: int, guessed: bool) -> Iterator[str]:
    count = len(reading.sources)
    yield ngettext(
        "Read {count} move in the shape: {shape}", "Read {count} moves in the shape: {shape}", count
    ).format(count=count, shape=printable(reading.shape))

    by_peg = sorted(reading.naming.items(), key=lambda each: each[1])
    names = [f"{name} = {PEGS[peg]}" for name, peg in by_peg if str(name).upper() != PEGS[peg]]
    if names:
        yield _("Pegs: {names}.").format(names=", ".join(names))

    if guessed:
        yield _("Disks: {disks}, judging by the moves (--disks sets it).").format(disks=disks)
    else:
        yield _("Disks: {disks}.").format(disks=disks)

    for line, text in reading.skipped:
        yield _("Skipped line {line}: {text}").format(line=line, text=printable(text[:70]))
    more = reading.skipped_count - len(reading.skipped)
    if more:
        yield ngettext("Skipped {count} more.", "Skipped {count} more.", more).format(count=more)


def outcome(reading: Reading, verdict: Verdict) -> str:
    count = verdict.made
    best = verdict.best
    if verdict.broken:
        return _illegal_move(reading, verdict)
    if not best:
        return ngettext(
            "Legal but unfinished, after {count} move.",
            "Legal but unfinished, after {count} moves.",
            count,
        ).format(count=count)
    if verdict.optimal:
        return ngettext(
            "Solved in {count} move, which is the best.",
            "Solved in {count} moves, which is the best.",
            count,
        ).format(count=count)
    if not best.proven_optimal:
        return ngettext(
            "Solved in {count} move; the planner takes {best}, and the best is not proven.",
            "Solved in {count} moves; the planner takes {best}, and the best is not proven.",
            count,
        ).format(count=count, best=best.count)
    if verdict.detour:
        line = reading.line_of(verdict.detour - 1)
        return ngettext(
            "Solved in {count} move; {best} is the best, "
            "and move {number} was the first detour (line {line}).",
            "Solved in {count} moves; {best} is the best, "
            "and move {number} was the first detour (line {line}).",
            count,
        ).format(count=count, best=best.count, number=verdict.detour, line=line)
    return ngettext(
        "Solved in {count} move; {best} is the best.",
        "Solved in {count} moves; {best} is the best.",
        count,
    ).format(count=count, best=best.count)


def _illegal_move(reading: Reading, verdict: Verdict) -> str:
    move = verdict.moves[verdict.made]
    rule = str(verdict.broken["rule"])
    return _(_ILLEGAL[rule]).format(
        line=reading.line_of(verdict.made),
        number=verdict.made + 1,
        disk=move.disk,
        source=move.source,
        target=move.target,
        **verdict.broken,
    )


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
