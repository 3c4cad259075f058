"""A student's program, as JSON. Like the rest of the snapshot it is public, and holds no path."""

import json
import re
from enum import StrEnum
from functools import lru_cache

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.playback import start_of
from hanoi_exhibit.exhibit.program_file import Version
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import CallStack, Program

OUTER_CALLS = 2  # of a deep stack, the calls between these and the inner ones are left out
INNER_CALLS = 9
LONGEST_CALL = 120  # characters
LONGEST_LINE = 500
LONGEST_MESSAGE = 1_500
LARGEST_LISTING = 500_000  # bytes of JSON


class Stage(StrEnum):
    """A stage is what the exhibit is doing with the program."""

    READY = "ready"  # it waits for the rig, or for the visitors to finish
    REWINDING = "rewinding"  # the planner takes the disks to its start
    REJOINING = "rejoining"  # or to where it had left them
    PLAYING = "playing"
    SOLVED = "solved"
    WRONG = "wrong"
    TOO_MANY_DISKS = "too-many-disks"
    OTHER_DISKS = "other-disks"  # the operator has chosen another number


def describe_program(
    schedule: ProgramSchedule, status: Status, actions: OperatorActions
) -> dict[str, object]:
    program = schedule.program
    stage = _stage(schedule, status.position, actions)
    stack = _stack(program, stage, status)
    line = stack[-1].line if stack else None
    if stage is Stage.WRONG:
        line = program.line or line
    refused = program.refused if stage is Stage.WRONG else None
    is_judged = stage in (Stage.SOLVED, Stage.WRONG, Stage.TOO_MANY_DISKS)
    messages = {name: _cut(words, LONGEST_MESSAGE) for name, words in program.messages.items()}
    return {
        "name": program.name,
        "version": schedule.version.id,
        "is_running": schedule.file.is_running,
        "is_unreadable": schedule.file.is_unreadable,
        "outcome": program.outcome,
        "disks": program.start and program.start.disks,
        "stage": stage,
        "line": line,
        "calls": _calls(stack),
        "messages": messages if is_judged else None,
        "refused": refused,
        "refusal": refused and _refusal(refused, status.position),
    }


@lru_cache(maxsize=1)
def listing_of(version: Version) -> dict[str, object]:
    """The source is too large to go into every state, so a page asks for it apart."""
    # Unlike `splitlines`, this ends a line only where Python does.
    all_lines = re.split(r"\r\n|\r|\n", version.program.source.rstrip("\r\n"))
    lines = []
    size = 0
    for whole_line in all_lines:
        line = _cut(whole_line, LONGEST_LINE)
        size += len(json.dumps(line)) + len(",")
        if size > LARGEST_LISTING:
            break
        lines.append(line)
    return {"version": version.id, "lines": lines, "left_out": len(all_lines) - len(lines)}


def _stage(schedule: ProgramSchedule, position: Position, actions: OperatorActions) -> Stage:
    if playback := schedule.playback:
        if playback.is_going_back:
            return Stage.REJOINING if playback.made else Stage.REWINDING
        if not playback.is_over:
            return Stage.PLAYING
        return Stage.SOLVED if schedule.program.outcome.is_right else Stage.WRONG
    if not schedule.is_held(position):
        return Stage.READY
    start = start_of(schedule.program)
    if not start:
        return Stage.WRONG
    if start.disks > actions.most_disks:
        return Stage.TOO_MANY_DISKS
    return Stage.READY if start.disks == actions.disks else Stage.OTHER_DISKS


def _stack(program: Program, stage: Stage, status: Status) -> CallStack:
    """That of the move under way, or else of the last one; or of where the program went wrong."""
    if stage is Stage.WRONG:
        index = len(program.moves)
    elif stage is Stage.PLAYING:
        made = status.moves - status.round_began
        index = made if status.move else made - 1
    else:
        return ()
    return program.stacks[index] if 0 <= index < len(program.stacks) else ()


def _calls(stack: CallStack) -> list[dict[str, object]]:
    depths = range(len(stack))
    shown = sorted({*depths[:OUTER_CALLS], *depths[-INNER_CALLS:]})
    return [
        {"depth": depth, "text": _cut(stack[depth].text, LONGEST_CALL), "line": stack[depth].line}
        for depth in shown
    ]


def _refusal(move: Move, position: Position) -> dict[str, object] | None:
    """The rule that it breaks. There is none if its only fault is to name the wrong disk."""
    try:
        position.legal_move(move.source, move.target)
    except IllegalMoveError as error:
        return {"code": error.code, **error.facts}
    return None


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
