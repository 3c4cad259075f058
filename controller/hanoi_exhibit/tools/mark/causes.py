"""The classic mistakes, and how each is recognised."""

import ast
import re
from typing import NamedTuple

from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.mark.attempt import Attempt
from hanoi_exhibit.tools.mark.functions import Function
from hanoi_exhibit.tools.mark.game import Game
from hanoi_exhibit.tools.mark.names import Role
from hanoi_exhibit.tools.mark.report import Failure

# For each of the two calls: the role of the peg that it should give to each parameter.
_RIGHT_CALLS = (
    {Role.SOURCE: Role.SOURCE, Role.TARGET: Role.SPARE, Role.SPARE: Role.TARGET},
    {Role.SOURCE: Role.SPARE, Role.TARGET: Role.TARGET, Role.SPARE: Role.SOURCE},
)
_BLANK = re.compile(r"\{[^\W\d][^{}]*\}")  # as in an f-string


class Cause(NamedTuple):
    """A cause is a likely mistake, in words, and the line to look at."""

    words: str
    line: int | None = None


def cause_of(attempt: Attempt) -> Cause | None:
    failure = attempt.report.failure
    function = attempt.outline.recursion
    if failure and (cause := _cause_of_a_failure(failure, function)):
        return cause
    if not failure and (cause := _missing_f(attempt.outline.tree)):
        return cause
    if function and (cause := _cause_in_the_calls(function)):
        return cause
    return _off_by_one(attempt.game, function) if attempt.game and not failure else None


def cause_of_a_syntax_error(error: SyntaxError) -> Cause | None:
    if isinstance(error, IndentationError):
        return Cause(_("the lines of one block do not all begin with the same spaces."))
    if "'print'" in error.msg:
        return Cause(_("this is Python 2. Write print(...) with brackets."))
    if "expected ':'" in error.msg:
        return Cause(_("a colon is missing at the end of the line."))
    if error.msg.startswith(("invalid non-printable character", "invalid character")):
        return Cause(_("a word processor has changed a space or a quote. Type the line again."))
    return None


def _cause_of_a_failure(failure: Failure, function: Function | None) -> Cause | None:
    if failure.exception == RecursionError.__name__:
        return _endless_recursion(function)
    if failure.exception == TypeError.__name__ and "'str' and 'int'" in failure.detail:
        return Cause(_("a text is used as a number. Write int(input(...)) to read a number."))
    if failure.exception == ModuleNotFoundError.__name__:
        return Cause(_("a file that it imports was not handed in beside it."))
    return None


def _missing_f(tree: ast.Module) -> Cause | None:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("print"), [ast.Constant(str(text))]) if _BLANK.search(text):
                return Cause(_("the f before the quotes is missing."), node.lineno)
    return None


def _endless_recursion(function: Function | None) -> Cause:
    if not function:
        return Cause(_("a function calls itself, and no base case stops it."))
    if not function.has(ast.If, ast.IfExp, ast.Match, ast.While, ast.BoolOp):
        words = _("there is no base case. Stop when {size} is 0.")
        return Cause(words.format(size=function.size), function.node.lineno)
    for call in function.recursive_calls:
        if _step_of(call, function) <= 0:
            words = _("the call `{call}` does not make {size} smaller.")
            return Cause(words.format(call=ast.unparse(call), size=function.size), call.lineno)
    return Cause(_("the base case is never reached, or the function goes on after it."))


def _step_of(call: ast.Call, function: Function) -> int:
    """By how much a call lessens the size. Where that cannot be told, it is taken to be right."""
    match function.arguments_of(call).get(function.size or ""):
        case ast.Name(function.size):
            return 0
        case ast.BinOp(ast.Name(function.size), ast.Add(), ast.Constant(int(step))):
            return -step
        case ast.BinOp(ast.Name(function.size), ast.Sub(), ast.Constant(int(step))):
            return step
    return 1


def _cause_in_the_calls(function: Function) -> Cause | None:
    calls = function.recursive_calls
    if len(calls) == 1 and not function.has(ast.While, ast.For):
        words = _(
            "the second call is missing. The smaller disks must move twice: "
            "once out of the way, and once back on top."
        )
        return Cause(words, calls[0].lineno)
    for call in calls:
        if _step_of(call, function) > 1:
            words = _("it is off by one. The call `{call}` should pass {size} - 1.")
            return Cause(words.format(call=ast.unparse(call), size=function.size), call.lineno)
    if len(calls) != len(_RIGHT_CALLS) or len(function.roles) != len(Role):
        return None
    if cause := _wrong_move(function):
        return cause
    for call, right in zip(calls, _RIGHT_CALLS, strict=True):
        if cause := _wrong_order(call, right, function):
            return cause
    return _misplaced_move(function)


def _wrong_move(function: Function) -> Cause | None:
    ends = (function.roles[Role.SOURCE], function.roles[Role.TARGET])
    if not function.move or function.move[1] == ends:
        return None
    words = _("the move should go from {source} to {target}.")
    return Cause(words.format(source=ends[0], target=ends[1]), function.move[0])


def _wrong_order(call: ast.Call, right: dict[Role, Role], function: Function) -> Cause | None:
    wanted = {function.roles[role]: function.roles[right[role]] for role in Role}
    arguments = function.arguments_of(call)
    given = {name: ast.unparse(value) for name, value in arguments.items() if name in wanted}
    if given == wanted or not set(given.values()) <= set(wanted):
        return None
    text = ast.unparse(call)
    misplaced = [peg for name, peg in given.items() if peg != wanted[name]]
    if len(misplaced) == 2 and set(given.values()) == set(wanted):
        words = _("two arguments are swapped, {pegs[0]} and {pegs[1]}, in `{call}`.")
        return Cause(words.format(pegs=misplaced, call=text), call.lineno)
    words = _("the pegs are wrong in `{call}`, which should go from {source} to {target}.")
    source = function.roles[right[Role.SOURCE]]
    target = function.roles[right[Role.TARGET]]
    return Cause(words.format(call=text, source=source, target=target), call.lineno)


def _misplaced_move(function: Function) -> Cause | None:
    first, second = function.recursive_calls
    statements = [node.value for node in ast.walk(function.node) if isinstance(node, ast.Expr)]
    if first not in statements or not function.move:
        return None
    if first.lineno <= function.move[0] <= second.lineno:
        return None
    return Cause(_("the largest disk must move between the two calls."), function.move[0])


def _off_by_one(game: Game, function: Function | None) -> Cause | None:
    count = len(game.verdict.moves)
    best = 2**game.verdict.start.disks - 1
    line = _line_of_the_base_case(function) if function else None
    call = game.recording
    if call and call.stack and call.disks != game.verdict.start.disks:
        line = call.stack[-1].line
    if count == best // 2:
        words = _("it is off by one. These are the moves for one disk fewer.")
        return Cause(words, line)
    if count == 2 * best + 1:
        return Cause(_("it is off by one. These are the moves for one disk more."), line)
    if abs(count - best) == 1:
        words = _("it is off by one. The game takes {best} moves, and the program makes {count}.")
        return Cause(words.format(best=best, count=count))
    return None


def _line_of_the_base_case(function: Function) -> int | None:
    tests = (node for node in ast.walk(function.node) if isinstance(node, ast.If | ast.IfExp))
    return min((node.lineno for node in tests), default=None)
