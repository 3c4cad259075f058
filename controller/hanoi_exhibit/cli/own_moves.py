"""The moves that `hanoi run` plays instead of its own plan: those of a list, or of a program."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from hanoi_exhibit.cli import check
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import DEFAULT_DISKS, Move, Position
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.puzzle.movelist.judge import Task


@dataclass(frozen=True)
class OwnMoves:
    """These are somebody's moves as far as they are legal, and the error for `--json`, if any."""

    start: Position
    end: Position
    moves: Sequence[Move]
    error: dict[str, object] | None
    picture: str = ""  # of the towers where it went wrong

    def explain(self, stream: TextIO) -> None:
        if self.error:
            print(self.error["message"], file=stream)
        if self.picture:
            print(self.picture, file=stream)


def of_list(
    file: str, task: "Task", shape: str | None, names: str | None, stream: TextIO
) -> OwnMoves:
    verdict, error = check.judge_file(file, task, shape, names, stream)
    legal = verdict.moves[: verdict.made]
    return OwnMoves(verdict.start, verdict.end, legal, error, check.towers_then(verdict.end))


def of_program(path: Path, disks: int | None, stream: TextIO) -> OwnMoves:
    from hanoi_exhibit.puzzle.movelist.report import picture, printable
    from hanoi_exhibit.puzzle.program import Outcome
    from hanoi_exhibit.tools.mark.marker import not_a_sandbox, program_in

    print(not_a_sandbox(), file=sys.stderr)
    program = program_in(path, disks)
    message = printable(program.message)
    codes = {Outcome.ILLEGAL: "illegal-move", Outcome.UNFINISHED: "unsolved"}
    code = codes.get(program.outcome, f"program-{program.outcome}")
    error: dict[str, object] = {"code": code, "line": program.line, "message": message}
    # The moves of a program that never ends could keep a robot busy for hours.
    if not program.start or not program.end or program.outcome is Outcome.LIMIT:
        tower = Position.tower(disks or DEFAULT_DISKS, "A")
        return OwnMoves(tower, tower, (), error)
    if disks not in (None, program.start.disks):
        advice = _("The program plays with {own} disks, not {asked}. Change it, or --disks.")
        raise InputError(advice.format(own=program.start.disks, asked=disks))
    if program.outcome.is_right:
        print(message, file=stream)
        return OwnMoves(program.start, program.end, program.moves, None)
    return OwnMoves(program.start, program.end, program.moves, error, picture(program.end))


def program_sets_the_task() -> InputError:
    advice = _(
        "A program sets its own task. "
        "Leave out --moves, --from, --to, --pegs, --rule, --shape and --names."
    )
    return InputError(advice)
