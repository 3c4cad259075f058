"""The verdict on a program, in words that its author can act on."""

import re
from collections.abc import Callable, Iterator

from hanoi_exhibit.puzzle.movelist import report
from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError, UnreadableError
from hanoi_exhibit.puzzle.program import Outcome
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.mark.attempt import Attempt
from hanoi_exhibit.tools.mark.causes import Cause, cause_of, cause_of_a_syntax_error
from hanoi_exhibit.tools.mark.game import Game
from hanoi_exhibit.tools.mark.report import MOST_MEMORY_MB, MOST_OUTPUT_MB, Ending, Failure
from hanoi_exhibit.tools.mark.source import Source

FEWEST_TELLING_DISKS = 3


def line_to_blame(attempt: Attempt) -> int | None:
    """Where the program stopped or made its wrong move, or else where the cause is."""
    if attempt.outcome.is_right:
        return None
    cause = cause_of(attempt)
    return _line_of_the_event(attempt) or (cause.line if cause else None)


def explain(attempt: Attempt, source: Source) -> str:
    return " ".join(_sentences(attempt, source))


def explain_a_syntax_error(error: SyntaxError, source: Source) -> str:
    words = _("Python cannot read the program ({detail}).").format(detail=error.msg)
    sentences = [_placed(words, error.lineno, source)]
    if cause := cause_of_a_syntax_error(error):
        sentences.append(_likely(cause, source))
    return " ".join(sentences)


def explain_a_list(game: Game) -> str:
    words = _without_options(report.outcome(game.reading, game.verdict))
    return words if game.verdict.solved else f"{words} {_towers(game)}"


def explain_a_refusal(judge: Callable[[], Game]) -> str:
    """`judge` is called again, so that it refuses in the language that is being spoken."""
    reason = ""
    try:
        judge()
    except NoMovesError:
        return _("No moves were found. Print or return each one, such as A -> C.")
    except UnreadableError as refusal:
        reason = _without_options(str(refusal))
    return _("The moves cannot be read. {reason}").format(reason=reason)


def _sentences(attempt: Attempt, source: Source) -> Iterator[str]:
    failure = attempt.report.failure
    game = attempt.game
    line = _line_of_the_event(attempt)
    if library := attempt.missing_library:
        words = _("It needs {library}, which this computer lacks. Install that, and mark it again.")
        yield words.format(library=library)
        return
    if failure:
        yield _placed(_failure(failure, attempt.job.seconds), line, source)
        if game and game.outcome is Outcome.ILLEGAL and attempt.outcome is Outcome.ERROR:
            yield _game(game)  # the towers below are those before that move
    elif game:
        yield _placed(_game(game), line, source)
    else:
        yield explain_a_refusal(attempt.judge)
    if not attempt.outcome.is_right and attempt.outcome is not Outcome.UNREADABLE:
        if game and attempt.outcome is not Outcome.LIMIT:
            yield _towers(game)
        if cause := cause_of(attempt):
            yield _likely(cause, source)
    if game and attempt.outcome.is_right:
        yield from _doubts(attempt, game)
    if attempt.job.call:
        yield _("It was called as `{call}`.").format(call=attempt.job.call)


def _doubts(attempt: Attempt, game: Game) -> Iterator[str]:
    if game.verdict.start.disks < FEWEST_TELLING_DISKS:
        yield _("With so few disks, a wrong recursion can pass. Read it yourself.")
    if attempt.has_wrong_stacks:
        yield _("But the program's own lists do not follow those moves. Read it yourself.")


def _line_of_the_event(attempt: Attempt) -> int | None:
    stacks = []
    if attempt.report.failure:
        stacks = [attempt.report.failure.stack]
    elif attempt.game and attempt.game.verdict.broken:
        stacks = attempt.game.stacks([attempt.game.verdict.made])
    return stacks[0][-1].line if stacks and stacks[0] else None


def _game(game: Game) -> str:
    verdict = game.verdict
    ended_on = verdict.end.whole_on
    is_on_another_peg = ended_on not in (None, verdict.start.whole_on)
    if game.outcome is Outcome.UNFINISHED and is_on_another_peg:
        words = _("The tower ends on {peg}, but the call asks for {goal}.")
        return words.format(peg=ended_on, goal=game.goal)
    return _without_options(report.outcome(game.reading, verdict, lines=False))


def _failure(failure: Failure, seconds: float) -> str:
    match failure.ending:
        case Ending.TIME:
            return _("The program was still running after {seconds:g} s.").format(seconds=seconds)
        case Ending.MEMORY:
            return _("The program took over {most} MB of memory.").format(most=MOST_MEMORY_MB)
        case Ending.OUTPUT:
            return _("The program printed over {most} MB.").format(most=MOST_OUTPUT_MB)
        case Ending.CRASH:
            return _("The program made Python end abruptly.")
    if failure.exception == RecursionError.__name__:
        return _("The recursion never ends (RecursionError).")
    error = f"{failure.exception}: {failure.detail}" if failure.detail else failure.exception
    return _("The program stopped with an error ({error}).").format(error=error)


def _towers(game: Game) -> str:
    return _("The towers at that moment: {towers}.").format(towers=game.verdict.end.in_words())


def _placed(sentence: str, line: int | None, source: Source) -> str:
    return f"{source.place(line)}. {sentence}" if line else sentence


def _likely(cause: Cause, source: Source) -> str:
    if not cause.line:
        return _("Likely cause: {cause}").format(cause=cause.words)
    place = source.place(cause.line).lower()
    return _("Likely cause ({place}): {cause}").format(place=place, cause=cause.words)


def _without_options(text: str) -> str:
    """The reader's advice may name options that only `check` has."""
    text = re.sub(r" \(--[^)]*\)", "", text)
    sentences = re.split(r"(?<=\.) ", text)
    return " ".join(each for each in sentences if not re.search(r"--[a-z]", each))
