import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TextIO

from typer import Argument, Context, Exit, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Place, Position, is_written, read_ends
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

if TYPE_CHECKING:
    from hanoi_exhibit.puzzle.movelist.judge import Task, Verdict

MAX_MEGABYTES = 100

Shape = Annotated[
    str | None,
    Option(metavar="TEXT", help='How a move is written, like "{disk}: {from} -> {to}".'),
]
Names = Annotated[str | None, Option(metavar="X,Y,Z", help="The pegs' names, left to right.")]


class Judged(NamedTuple):
    """A judged list is a verdict and, unless the list solves the puzzle, an error for `--json`."""

    verdict: "Verdict"
    error: dict[str, object] | None


def check(
    context: Context,
    file: Annotated[str, Argument(metavar="FILE", help="The moves; - for standard input.")],
    disks: Annotated[int | None, Option(metavar="N", help="Inferred if it is left out.")] = None,
    start: options.Start = "A",
    goal: Annotated[str | None, Option("--to", metavar="P", help="Any other peg, if not.")] = None,
    pegs: options.Pegs = None,
    rule: options.RuleName = Rule.CLASSIC,
    shape: Shape = None,
    names: Names = None,
    as_json: options.Json = False,
) -> None:
    """Judge the moves that your own program prints."""
    context.obj.update(legal=False, solved=False, optimal=False, moves=[])
    task = task_for(disks, start, goal, pegs, rule)
    stream = sys.stderr if as_json else sys.stdout
    verdict, error = judge_file(file, task, shape, names, stream)
    context.obj.update(legal=not verdict.broken, solved=verdict.solved, optimal=verdict.optimal)
    context.obj.update(moves=verdict.moves, disks=verdict.start.disks, position=verdict.end.stacks)
    context.obj["disks_guessed"] = verdict.disks_guessed
    context.obj["error"] = error if verdict.broken else None
    if error:
        print(error["message"], towers_then(verdict.end), sep="\n", file=stream)
        raise Exit(1)


def towers_then(position: Position) -> str:
    from hanoi_exhibit.puzzle.movelist.report import picture

    return "\n".join([_("The towers at that moment:"), picture(position)])


def task_for(
    disks: int | None, start: Place, goal: Place | None, pegs: int | None, rule: Rule
) -> "Task":
    from hanoi_exhibit.puzzle.movelist.judge import Task

    first = read_ends(disks, start, goal, pegs)[0]
    known = disks is not None or is_written(start) or is_written(goal)
    return Task(first.disks if known else None, start, goal, len(first.stacks), rule)


def judge_file(
    file: str,
    task: "Task",
    shape: str | None,
    names: str | None,
    stream: TextIO,
) -> Judged:
    """Judge the list in `file`. It says on `stream` how that was read, but not its mistake."""
    from hanoi_exhibit.puzzle.movelist import programs, reader, refusals, report

    listed = [name.strip() for name in names.split(",")] if names is not None else []
    different = {name.lower() for name in listed} - {""}
    if listed and not len(listed) == len(different) == task.pegs:
        raise InputError(
            _("--names needs {pegs} different names, with commas between.").format(pegs=task.pegs)
        )
    try:
        text = _text(file)
        if programs.is_program(text):
            raise refusals.is_a_program()
        reading, verdict = reader.read_and_judge(text, task, listed, shape)
    except refusals.UnreadableError as error:
        raise InputError(report.printable(str(error))) from None
    words = report.outcome(reading, verdict)
    told = report.how_it_was_read(reading, verdict)
    print(*told, sep="\n", file=stream)
    if verdict.solved:
        print(words, file=stream)
        return Judged(verdict, None)
    line = reading.line_of(verdict.made) if verdict.broken else None
    code = "illegal-move" if verdict.broken else "unsolved"
    return Judged(verdict, {"code": code, "line": line, "message": words})


def _text(file: str) -> str:
    from hanoi_exhibit.puzzle.movelist import refusals
    from hanoi_exhibit.system.encoding import decode

    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            data = source.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise InputError(
            _("Cannot read {file}: {cause}. Check its name.").format(
                file=file, cause=translated(error.strerror)
            )
        ) from None
    if len(data) > MAX_MEGABYTES * 10**6:
        raise refusals.too_large(MAX_MEGABYTES)
    return decode(data)
