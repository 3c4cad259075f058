"""Marks a class's submissions, as many at once as the computer has cores."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.program import Outcome, Program
from hanoi_exhibit.system.language import N_, _, spoken
from hanoi_exhibit.tools.mark.marker import Marked, mark_file
from hanoi_exhibit.tools.mark.submissions import Submission

MOST_AT_ONCE = 4  # each may take all the memory that it is allowed

_VERDICTS = {
    Outcome.OPTIMAL: N_("optimal"),
    Outcome.SOLVED: N_("solved"),
    Outcome.ILLEGAL: N_("illegal"),
    Outcome.UNFINISHED: N_("unfinished"),
    Outcome.ERROR: N_("error"),
    Outcome.LIMIT: N_("limit"),
    Outcome.UNREADABLE: N_("unreadable"),
}


class Mark(NamedTuple):
    """A mark is one row of the class's table."""

    file: str
    program: Program

    def as_json(self) -> dict[str, object]:
        program = self.program
        return {
            "file": self.file,
            "verdict": program.outcome,
            "disks": program.start.disks if program.start else None,
            "moves": len(program.moves),
            "line": program.line,
            "message": program.message,
        }

    def cells(self) -> list[str]:
        """In the order of `headings`."""
        values = self.as_json() | {"verdict": _(_VERDICTS[self.program.outcome])}
        return ["" if value is None else str(value) for value in values.values()]


def headings() -> list[str]:
    return [_("File"), _("Verdict"), _("Disks"), _("Moves"), _("Line"), _("Message")]


def summary(marks: Sequence[Mark]) -> str:
    counts = Counter(mark.program.outcome for mark in marks)
    parts = [
        f"{_(word)} {counts[outcome]}" for outcome, word in _VERDICTS.items() if counts[outcome]
    ]
    return _("Marked: {count} ({verdicts}).").format(count=len(marks), verdicts=", ".join(parts))


def mark_all(
    submissions: Sequence[Submission],
    disks: int | None,
    seconds: float,
    on_each: Callable[[], None],
) -> list[Mark]:
    """A file that makes no moves, and that another one uses, gets no mark of its own."""
    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1))
    try:
        jobs = [pool.submit(_mark, submission, disks, seconds) for submission in submissions]
        for _job in as_completed(jobs):
            on_each()
    finally:
        pool.shutdown(cancel_futures=True)
    results = [job.result() for job in jobs]
    used = {path for result in results for path in result.companions}
    return [
        Mark(submission.name, result.program)
        for submission, result in zip(submissions, results, strict=True)
        if submission.path not in used or result.program.outcome is not Outcome.UNREADABLE
    ]


def _mark(submission: Submission, disks: int | None, seconds: float) -> Marked:
    refusal = submission.refusal
    if not refusal:
        try:
            return mark_file(submission.path, disks, seconds)
        except InputError as error:
            refusal = str(error)
    return Marked(Program(submission.path.name, "", Outcome.UNREADABLE, {spoken(): refusal}))
