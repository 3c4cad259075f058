import locale
import os
import sys
from contextlib import nullcontext, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TextIO

from typer import Argument, Context, Exit, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import Place, is_written, read_ends
from hanoi_exhibit.puzzle.rules import Rule

if TYPE_CHECKING:
    from hanoi_exhibit.puzzle.movelist.judge import Task, Verdict

MAX_MEGABYTES = 100


class Language(StrEnum):
    EN = "en"
    FR = "fr"


Shape = Annotated[
    str | None,
    Option(metavar="TEXT", help='How a move is written, like "{disk}: {from} -> {to}".'),
]
Names = Annotated[str | None, Option(metavar="X,Y,Z", help="The pegs' names, left to right.")]
Lang = Annotated[
    Language | None, Option("--lang", help="Of the feedback; the system's by default.")
]


class Judged(NamedTuple):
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
    language: Lang = None,
    as_json: options.Json = False,
) -> None:
    """Judge the moves that your own program prints."""
    context.obj.update(legal=False, solved=False, optimal=False, moves=[])
    task, stream = task_for(disks, start, goal, pegs, rule), sys.stderr if as_json else sys.stdout
    verdict, error = judge_file(file, task, shape, names, language, stream)
    context.obj.update(legal=not verdict.broken, solved=verdict.solved, optimal=verdict.optimal)
    context.obj.update(moves=verdict.moves, disks=verdict.start.disks, position=verdict.end.stacks)
    context.obj["error"] = error if verdict.broken else None
    if not verdict.solved:
        raise Exit(1)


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
    language: Language | None,
    stream: TextIO,
) -> Judged:
    """And tell the student."""
    from hanoi_exhibit.puzzle.movelist import reader, report
    from hanoi_exhibit.puzzle.movelist.feedback import UnreadableError, say
    from hanoi_exhibit.puzzle.movelist.judge import judge

    tongue = language or _system_language()
    listed = [name.strip() for name in names.split(",")] if names is not None else []
    if listed and not len(listed) == len({name.lower() for name in listed} - {""}) == task.pegs:
        raise InputError(f"--names needs {task.pegs} different names, with commas between.")
    try:
        reading = reader.read(
            _text(file), task.pegs, listed, shape, lambda each: judge(each, task, False).solved
        )
        verdict = judge(reading, task)
    except UnreadableError as error:
        raise InputError(report.printable(say(tongue, error.reason, **error.facts))) from None
    words = report.outcome(reading, verdict, tongue)
    told = report.how_it_was_read(reading, verdict.start.disks, task.disks is None, tongue)
    print(*told, words, sep="\n", file=stream)
    if verdict.solved:
        return Judged(verdict, None)
    print(say(tongue, "towers"), report.picture(verdict.end), sep="\n", file=stream)
    line = reading.line_of(verdict.made) if verdict.broken else None
    code = "illegal-move" if verdict.broken else "unsolved"
    return Judged(verdict, {"code": code, "line": line, "message": words})


def _text(file: str) -> str:
    from hanoi_exhibit.puzzle.movelist.feedback import UnreadableError
    from hanoi_exhibit.system.encoding import decode

    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            data = source.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check its name.") from None
    if len(data) > MAX_MEGABYTES * 10**6:
        raise UnreadableError("too-large", most=MAX_MEGABYTES)
    return decode(data)


def _system_language() -> str:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        names.append(locale.getlocale()[0])  # on Windows, like French_France
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"
