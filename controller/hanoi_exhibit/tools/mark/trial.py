"""Runs a program as it stands and then, if that plays no game, calls its function."""

import ast
from dataclasses import replace
from pathlib import Path

from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError
from hanoi_exhibit.puzzle.program import Outcome
from hanoi_exhibit.tools.mark.attempt import Attempt
from hanoi_exhibit.tools.mark.functions import Function
from hanoi_exhibit.tools.mark.outline import Outline
from hanoi_exhibit.tools.mark.process import run_job
from hanoi_exhibit.tools.mark.report import Job, Recording
from hanoi_exhibit.tools.mark.source import Source, companions_of, read_bytes

# These may only mean that the marker gave letters to a function that wants numbers or stacks.
_WRONG_KIND_OF_PEG = ("TypeError", "KeyError", "IndexError", "AttributeError", "ValueError")


class Trial:
    """A trial makes the attempts that it takes to mark one program.

    Making one raises SyntaxError if the source does not parse.
    """

    def __init__(self, path: Path, source: Source, disks: int, seconds: float) -> None:
        tree = ast.parse(source.text)
        compile(tree, "<unknown>", "exec", dont_inherit=True)  # finds a `return` out of place
        companions = companions_of(path, tree)
        self.companions = list(companions)
        self._outline = Outline(tree, filter(None, companions.values()))
        self._files = {str(file.relative_to(path.parent)): read_bytes(file) for file in companions}
        self._files[path.name] = source.text.encode(errors="replace")
        sizes = {name: str(function.size) for name, function in self._outline.solvers.items()}
        self._job = Job(path.name, source.text, source.cell_starts, sizes, disks, seconds)

    def run(self) -> Attempt:
        """The attempt that decides the verdict."""
        script = self._attempt(self._job)
        if script.report.failure or _has_played(script):
            return script
        # A call of ours must not stand in for the student's own, or be blamed on the student.
        has_called = any(_is_a_game(recording) for recording in script.report.recordings)
        if has_called and not isinstance(script.refusal, NoMovesError):
            return script
        called = []
        for function in self._outline.entry_points():
            called.append(self._call(function, self._job.disks))
            if has_called and called[-1].report.failure:
                return script
            if called[-1].outcome is not Outcome.UNREADABLE:
                return called[-1]
        return script if script.game or not called else called[0]

    def _call(self, function: Function, disks: int) -> Attempt:
        tried: list[Attempt] = []
        for call in self._outline.calls_of(function, disks):
            attempt = self._attempt(replace(self._job, call=call, disks=disks))
            if disks == self._job.disks and attempt.own_tower not in (None, disks):
                return self._call(function, attempt.own_tower or disks)
            if _is_final(attempt, is_first=not tried):
                return attempt
            tried.append(attempt)
        return max(tried, key=_progress)

    def _attempt(self, job: Job) -> Attempt:
        return Attempt(job, run_job(job, self._files), self._outline)


def _has_played(script: Attempt) -> bool:
    """A file that only defines its function may still print a line that looks like a move."""
    if not script.game:
        return False
    has_called = any(recording.function for recording in script.report.recordings)
    return has_called or len(script.game.verdict.moves) > 2


def _is_a_game(recording: Recording) -> bool:
    return recording.function is not None and recording.disks != 0


def _is_final(attempt: Attempt, is_first: bool) -> bool:
    """Whether another kind of peg could make no difference."""
    failure = attempt.report.failure
    if failure:
        return failure.exception not in _WRONG_KIND_OF_PEG
    # A sum such as `3 - source - target` works with pegs from 0, and not with pegs from 1.
    return attempt.outcome.is_right or (is_first and attempt.game is not None)


def _progress(attempt: Attempt) -> tuple[int, bool, bool]:
    made = attempt.game.verdict.made if attempt.game else 0
    return made, attempt.game is not None, attempt.report.failure is None
