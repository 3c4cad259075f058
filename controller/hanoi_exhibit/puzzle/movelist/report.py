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
    "buried-disk": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "it takes disk {said}, which is not on top."
    ),
    "state-differs": N_(
        "Line {line}: move {number}, from {source} to {target}, is illegal: "
        "it does not lead to the towers that are printed, {shown}."
    ),
    "several-disks": N_("Line {line}: move {number} is illegal: several disks moved at once."),
    "lost-disk": N_("Line {line}: move {number} is illegal: disk {said} has vanished."),
    "extra-disk": N_("Line {line}: move {number} is illegal: there is now a disk too many."),
}
_ILLEGAL_WITHOUT_LINE = {
    "same-peg": N_(
        "Move {number}, from {source} to {target}, is illegal: a move needs two different pegs."
    ),
    "empty-peg": N_("Move {number}, from {source} to {target}, is illegal: peg {source} is empty."),
    "on-smaller": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "disk {disks[0]} may not lie on the smaller disk {disks[1]}."
    ),
    "cyclic": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "a disk may only go on to the next peg round."
    ),
    "adjacent": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "a disk may only go to a neighbouring peg."
    ),
    "no-peg": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "the only pegs are {pegs} (--pegs gives more)."
    ),
    "wrong-disk": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "it names disk {said}, but the top of {source} is disk {disk}."
    ),
    "wrong-support": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "it is wrong about what the disk leaves, or lands on."
    ),
    "buried-disk": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "it takes disk {said}, which is not on top."
    ),
    "state-differs": N_(
        "Move {number}, from {source} to {target}, is illegal: "
        "it does not lead to the towers that are printed, {shown}."
    ),
    "several-disks": N_("Move {number} is illegal: several disks moved at once."),
    "lost-disk": N_("Move {number} is illegal: disk {said} has vanished."),
    "extra-disk": N_("Move {number} is illegal: there is now a disk too many."),
}


def how_it_was_read(reading: Reading, verdict: Verdict) -> Iterator[str]:
    if reading.game_count > 1:
        yield _("The text holds {games} games. All were judged, and this is game {game}.").format(
            games=reading.game_count, game=reading.game
        )
    yield from _what_was_read(reading)

    by_peg = sorted(reading.naming.items(), key=lambda each: each[1])
    names = [f"{name} = {PEGS[peg]}" for name, peg in by_peg if str(name).upper() != PEGS[peg]]
    if names:
        yield _("Pegs: {names}.").format(names=printable(", ".join(names)))

    disks = verdict.start.disks
    if verdict.disks_guessed:
        yield _("Disks: {disks}, judging by the moves (--disks sets it).").format(disks=disks)
    else:
        yield _("Disks: {disks}.").format(disks=disks)

    for line, text in reading.skipped:
        yield _("Skipped line {line}: {text}").format(line=line, text=printable(text[:70]))
    more = reading.skipped_count - len(reading.skipped)
    if more:
        yield ngettext("Skipped {count} more.", "Skipped {count} more.", more).format(count=more)


def _what_was_read(reading: Reading) -> Iterator[str]:
    count = len(reading.sources)
    if not reading.shape:
        yield ngettext(
            "Found {count} move by comparing the towers that are printed.",
            "Found {count} moves by comparing the towers that are printed.",
            count,
        ).format(count=count)
        return
    yield ngettext(
        "Read {count} move in the shape: {shape}", "Read {count} moves in the shape: {shape}", count
    ).format(count=count, shape=printable(reading.shape))
    if reading.state_count:
        yield ngettext(
            "Compared the moves with {count} printed state of the towers.",
            "Compared the moves with {count} printed states of the towers.",
            reading.state_count,
        ).format(count=reading.state_count)


def outcome(reading: Reading, verdict: Verdict, lines: bool = True) -> str:
    """The verdict in words. Without `lines`, it names no line of the text."""
    if verdict.broken:
        result = _illegal_move(reading, verdict, lines)
    else:
        result = _legal_moves(reading, verdict, lines)
    if not verdict.disks_guessed:
        return result
    disks = verdict.start.disks
    caveat = ngettext(
        "That assumes {disks} disk, which is only a guess from the moves.",
        "That assumes {disks} disks, which is only a guess from the moves.",
        disks,
    )
    return f"{result} {caveat.format(disks=disks)}"


def _legal_moves(reading: Reading, verdict: Verdict, lines: bool) -> str:
    count = verdict.made
    best = verdict.best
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
    if verdict.detour and not lines:
        return ngettext(
            "Solved in {count} move; {best} is the best, and move {number} was the first detour.",
            "Solved in {count} moves; {best} is the best, and move {number} was the first detour.",
            count,
        ).format(count=count, best=best.count, number=verdict.detour)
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


def _illegal_move(reading: Reading, verdict: Verdict, lines: bool) -> str:
    move = verdict.moves[verdict.made]
    rule = str(verdict.broken["rule"])
    sentences = _ILLEGAL if lines else _ILLEGAL_WITHOUT_LINE
    return _(sentences[rule]).format(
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
    rows = [
        [_drawn_disk(stack, level) for stack in position.stacks]
        for level in range(position.disks, -1, -1)
    ]
    rows.append(list(position.pegs))
    width = 2 * position.disks + 4
    lines = ("".join(cell.center(width) for cell in row) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def _drawn_disk(stack: tuple[int, ...], level: int) -> str:
    if level >= len(stack):
        return "|"
    side = "=" * stack[level]
    return f"{side}{stack[level]}{side}"


def printable(text: str) -> str:
    """A file must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\xa0" else "?" for letter in text)
