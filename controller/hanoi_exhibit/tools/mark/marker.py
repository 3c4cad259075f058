"""Marks one file: a script, a notebook, or a saved list of moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hanoi_exhibit.puzzle.movelist.programs import is_program
from hanoi_exhibit.puzzle.movelist.refusals import UnreadableError
from hanoi_exhibit.puzzle.position import DEFAULT_DISKS
from hanoi_exhibit.puzzle.program import Outcome, Program
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.language import _, in_each_language
from hanoi_exhibit.tools.mark import explanation
from hanoi_exhibit.tools.mark.game import Game, judge_text
from hanoi_exhibit.tools.mark.source import read_bytes, read_source
from hanoi_exhibit.tools.mark.trial import Trial

PROGRAM_SUFFIXES = (".py", ".pyw", ".ipynb")
DEFAULT_SECONDS = 5
MOST_STACKS = 4_096  # moves whose calls are kept for the page


class Marked(NamedTuple):
    """A marked file is a program, and the files beside it that it uses."""

    program: Program
    companions: Sequence[Path] = ()


def not_a_sandbox() -> str:
    return _(
        "This is not a sandbox: a program can do all that you can do on this computer. "
        "Run only the work of people whom you trust."
    )


def program_in(path: Path, disks: int | None = None) -> Program:
    """Run a file. It raises InputError only if the file cannot be read."""
    return mark_file(path, disks, DEFAULT_SECONDS).program


def mark_file(path: Path, disks: int | None, seconds: float) -> Marked:
    if path.suffix.lower() not in PROGRAM_SUFFIXES:
        text = decode(read_bytes(path))
        if not is_program(text):
            return Marked(_marked_list(path.name, text, disks))
    source = read_source(path)

    def program(outcome: Outcome, words: Callable[[], str], line: int | None = None) -> Program:
        return Program(path.name, source.text, outcome, in_each_language(words), line)

    if not source.text.strip():
        return Marked(program(Outcome.UNREADABLE, lambda: _("The file is empty.")))
    try:
        trial = Trial(path, source, disks or DEFAULT_DISKS, seconds)
    except SyntaxError as error:
        words = partial(explanation.explain_a_syntax_error, error, source)
        return Marked(program(Outcome.ERROR, words, error.lineno))
    except (ValueError, RecursionError, MemoryError):  # a null byte, or endless brackets
        return Marked(program(Outcome.ERROR, lambda: _("The file is not a Python program.")))
    attempt = trial.run()
    words = partial(explanation.explain, attempt, source)
    marked = program(attempt.outcome, words, explanation.line_to_blame(attempt))
    return Marked(_with_moves(marked, attempt.game), trial.companions)


def _marked_list(name: str, text: str, disks: int | None) -> Program:
    judge = partial(judge_text, text, disks)
    try:
        game = judge()
    except UnreadableError:
        messages = in_each_language(partial(explanation.explain_a_refusal, judge))
        return Program(name, text, Outcome.UNREADABLE, messages)
    messages = in_each_language(partial(explanation.explain_a_list, game))
    line = game.reading.line_of(game.verdict.made) if game.verdict.broken else None
    return _with_moves(Program(name, text, game.outcome, messages, line), game)


def _with_moves(program: Program, game: Game | None) -> Program:
    if not game:
        return program
    verdict = game.verdict
    is_illegal = program.outcome is Outcome.ILLEGAL
    count = verdict.made + 1 if is_illegal else verdict.made
    return replace(
        program,
        start=verdict.start,
        moves=verdict.moves[: verdict.made],
        refused=verdict.moves[verdict.made] if is_illegal else None,
        stacks=game.stacks(range(min(count, MOST_STACKS))),
    )
