import json
import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from typer import Argument, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle import planner
from hanoi_exhibit.puzzle.position import PEGS, Move
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.puzzle.transfer import Step
from hanoi_exhibit.system.language import _


class Format(StrEnum):
    """A format is one of the ways in which `--format` can write a move."""

    TEXT = "text"
    SCHOOL = "school"


def solve(
    disks: Annotated[
        int | None, Argument(metavar="N", help="How many disks; 3 by default.")
    ] = None,
    start: options.Start = "A",
    goal: options.Goal = None,
    pegs: options.Pegs = None,
    rule: options.RuleName = Rule.CLASSIC,
    count: Annotated[bool, Option("--count", help="Give only the number of moves.")] = False,
    number: Annotated[
        int | None,
        Option("--move", metavar="K", help="Give only that move, and the position after it."),
    ] = None,
    form: Annotated[Format, Option("--format", help="school prints T 1 -->T 3.")] = Format.TEXT,
    as_json: options.Json = False,
) -> None:
    """Print a solution: the shortest, wherever that is known."""
    plan = planner.solve(disks, start, goal, pegs=pegs, rule=rule)
    summary = {"start": plan.start.stacks, "goal": plan.goal.stacks, "count": plan.count}
    summary["proven_optimal"] = plan.proven_optimal
    if count and number is not None:
        raise InputError(_("Give either --count or --move."))
    if not plan.proven_optimal and not as_json:
        print(_("This plan is not proven to be the shortest."), file=sys.stderr)

    if number is not None:
        move = plan.move(number)
        position = plan.position_after(number)
        if as_json:
            print(json.dumps(summary | {"moves": [move], "position": position.stacks}))
        elif form is Format.SCHOOL:
            sys.stdout.write(_school(move))
        else:
            print(f"{number}: {move}, giving {position}")  # a move format, so never translated
    elif count:
        print(json.dumps(summary) if as_json else plan.count)
    elif as_json:  # in pieces, as the moves may not fit in memory
        pieces = _written(plan, lambda move: f", {json.dumps(move)}")
        unclosed = json.dumps(summary).removesuffix("}")
        first = next(pieces, "").removeprefix(", ")
        sys.stdout.write(f'{unclosed}, "moves": [{first}')
        sys.stdout.writelines(pieces)
        print("]}")
    elif form is Format.SCHOOL:
        sys.stdout.writelines(_written(plan, _school))
    else:
        sys.stdout.writelines(f"{n}: {move}\n" for n, move in enumerate(plan, start=1))


def _school(move: Move) -> str:
    return f"T {PEGS.index(move.source) + 1} -->T {PEGS.index(move.target) + 1}\n"


def _written(plan: planner.Plan, write: Callable[[Move], str]) -> Iterator[str]:
    """The same small towers come again and again, and so does their text."""

    @lru_cache(512)
    def text(step: Step) -> str:
        return "".join(map(write, planner.moves_of(step)))

    return map(text, planner.short_steps(plan))
