"""The student's own calls, out of Python's frames."""

import inspect
import reprlib
import traceback
from collections.abc import Sequence
from itertools import islice
from types import FrameType

from hanoi_exhibit.puzzle.program import Call, CallStack

DEEPEST = 30  # of a deeper stack, only the innermost calls are kept
MOST_STACKS = 20_000  # after so many, only the line is kept, since that is far quicker


class CallStacks:
    """This class describes the calls that are under way in one file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._described = 0

    def now(self) -> CallStack:
        frame = inspect.currentframe()
        return self.at(frame) if frame else ()

    def at(self, frame: FrameType, line: int | None = None) -> CallStack:
        """With a `line`, the frame is taken to be there."""
        self._described += 1
        own = (each for each in traceback.walk_stack(frame) if self._is_own(each[0]))
        if self._described > MOST_STACKS:
            return tuple(Call("", own_line) for _frame, own_line in islice(own, 1))
        frames = list(islice(own, DEEPEST))
        if line and frames and frames[0][0] is frame:
            frames[0] = (frame, line)
        return self.of(frames[::-1])

    def of(self, frames: Sequence[tuple[FrameType, int]]) -> CallStack:
        """`frames` have their lines, and the outermost is first."""
        own = [each for each in frames if self._is_own(each[0])][-DEEPEST:]
        return tuple(Call(_call_in(frame), line or 1) for frame, line in own)

    def _is_own(self, frame: FrameType) -> bool:
        code = frame.f_code
        is_a_comprehension = code.co_name.startswith("<") and code.co_name != "<module>"
        return code.co_filename == self.path and not is_a_comprehension


def arguments_in(frame: FrameType) -> dict[str, object]:
    code = frame.f_code
    values = frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: values[name] for name in names if name in values}


def _call_in(frame: FrameType) -> str:
    name = frame.f_code.co_name
    if name == "<module>":
        return ""
    arguments = arguments_in(frame)
    arguments.pop("self", None)
    texts = [_text_of(value, frame) for value in arguments.values()]
    return f"{name}({', '.join(texts)})"


def _text_of(value: object, frame: FrameType) -> str:
    """None of the student's own code is called for it, since that might print."""
    if type(value) in (int, str, float, bool, type(None)):
        return reprlib.repr(value)
    for name, known in frame.f_globals.items():
        if known is value:
            return name
    if type(value) is list and all(type(item) is int for item in value[:7]):
        return reprlib.repr(value)
    return "..."
