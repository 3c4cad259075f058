import json
import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from hanoi_exhibit.cli.options import Goal, Json, Start
from hanoi_exhibit.puzzle import planner
from hanoi_exhibit.puzzle.position import PEGS


class Format(StrEnum):
    TEXT = "text"
    SCHOOL = "school"


def solve(
    disks: Annotated[
        int | None, Argument(metavar="N", help="How many disks; 3 by default.")
    ] = None,
    start: Start = "A",
    goal: Goal = "C",
    count: Annotated[bool, Option("--count", help="Give only the number of moves.")] = False,
    form: Annotated[Format, Option("--format", help="school prints T 1 -->T 3.")] = Format.TEXT,
    as_json: Json = False,
) -> None:
    """Print the shortest solution."""
    plan = planner.solve(disks, start, goal)
    if as_json:
        sys.stdout.writelines(_json(plan, with_moves=not count))
    elif count:
        print(plan.count)
    elif form is Format.SCHOOL:
        number = {peg: n for n, peg in enumerate(PEGS, start=1)}
        sys.stdout.writelines(f"T {number[m.source]} -->T {number[m.target]}\n" for m in plan)
    else:
        sys.stdout.writelines(f"{n}: {move}\n" for n, move in enumerate(plan, start=1))


def _json(plan: planner.Plan, with_moves: bool) -> Iterator[str]:
    """In pieces, as the moves may not fit in memory."""
    summary = {
        "start": plan.start.stacks,
        "goal": plan.goal.stacks,
        "count": plan.count,
        "proven_optimal": True,  # the planner gives only shortest plans
    }
    yield json.dumps(summary).removesuffix("}")
    if with_moves:
        yield ', "moves": ['
        for n, move in enumerate(plan):
            yield f'{", " if n else ""}[{move.disk}, "{move.source}", "{move.target}"]'
        yield "]"
    yield "}\n"
