"""Watches a program's calls and its output, and sorts what it sees into games."""

import inspect
import io
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from hanoi_exhibit.puzzle.program import CallStack
from hanoi_exhibit.tools.mark.report import (
    MOST_OUTPUT_MB,
    Ending,
    Failure,
    Job,
    Recording,
    Transcript,
)
from hanoi_exhibit.tools.mark.runner.call_stacks import MOST_STACKS, CallStacks, arguments_in
from hanoi_exhibit.tools.mark.runner.pegs import PegWatcher, variables_seen_from

Finish = Callable[[Failure | None], NoReturn]

MOST_LINES_WATCHED = 100_000  # after so many, a program runs at nearly its own speed


@dataclass
class _Progress:
    """This is how far one call of a function has got."""

    line: int
    line_before: int = 0
    calls_to_itself: int = 0
    first_call_line: int = 0


class _Output(io.RawIOBase):
    """This stream gives its text to a function."""

    name = "<stdout>"

    def __init__(self, take: Callable[[str], None]) -> None:
        self._take = take

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._take(bytes(data).decode(errors="replace"))
        return len(data)


class Recorder:
    """The recorder makes a recording of each game. Give `trace` to `sys.settrace`."""

    def __init__(self, job: Job, stacks: CallStacks, finish: Finish) -> None:
        self.stdout = io.TextIOWrapper(
            _Output(self._take_output), "utf-8", "replace", newline="\n", write_through=True
        )
        self._solvers = job.solvers
        self._stacks = stacks
        self._finish = finish
        self._folder = str(Path(stacks.path).parent)
        self._characters = 0
        self._lines_watched = 0
        self._progress: dict[FrameType, _Progress] = {}
        self._yield_stack: CallStack | None = None
        self.forget()

    def forget(self) -> None:
        """Begin again, as if nothing had been seen."""
        self._recordings = [Recording()]
        self._game_frame: FrameType | None = None
        self.is_in_a_game = False
        self._lines_at_call = 0
        self._lines_at_return = 0
        self._line = ""
        self._line_stack: CallStack = ()
        self._empty_lists: list[list[object]] = []
        self._pegs = PegWatcher(self.current)

    @property
    def current(self) -> Recording:
        return self._recordings[-1]

    def end_the_line(self) -> None:
        """As the Enter key does, after a question."""
        if self._line.strip():
            self.current.printed.add(self._line, self._line_stack)
        self._line = ""

    def take_result(self, result: object) -> None:
        """Of the marker's own call. A generator does nothing until it is read."""
        if isinstance(result, Iterator):
            result = list(result)
        if not self.current.returned.lines:
            self._take_values(result, ())

    def finish(self) -> list[Recording]:
        self.end_the_line()
        return self._recordings

    def trace(self, frame: FrameType, _event: str, _value: object) -> Any:
        """Python calls this as each function begins, and as a generator goes on."""
        code = frame.f_code
        if not code.co_filename.startswith(self._folder):
            return None
        self._yield_stack = None
        if code.co_name in self._solvers and not self.is_in_a_game:
            if frame is not self._game_frame:
                self._begin_a_game(frame)
            self.is_in_a_game = True
        elif self._lines_watched > MOST_LINES_WATCHED:
            return None
        self._note_a_call(frame)
        return self._trace_within

    def _trace_within(self, frame: FrameType, event: str, value: object) -> Any:
        progress = self._progress.get(frame)
        if progress and event in ("line", "return"):
            self._watch(frame, progress)
        if event == "return":
            self._note_a_return(frame, value)
        return self._trace_within

    def _watch(self, frame: FrameType, progress: _Progress) -> None:
        self._lines_watched += 1
        if self._lines_watched > MOST_LINES_WATCHED:
            frame.f_trace_lines = False
            self.current.watched = Transcript()  # a part would pass for an unfinished game
            return
        self._pegs.look(frame, lambda: self._stacks.at(frame, progress.line))
        if frame.f_lineno != progress.line:
            progress.line_before = progress.line
            progress.line = frame.f_lineno

    def _begin_a_game(self, frame: FrameType) -> None:
        self.end_the_line()
        if self.current.function:
            # What comes between two games belongs to neither, unless it is the moves themselves.
            if self._lines_at_return > self._lines_at_call:
                self.current.printed.keep_only(self._lines_at_return)
            self._recordings.append(Recording())
        recording = self.current
        arguments = arguments_in(frame)
        recording.function = frame.f_code.co_name
        recording.arguments = {
            name: value for name, value in arguments.items() if isinstance(value, int | str)
        }
        recording.disks = _disks_in(arguments.get(self._solvers[recording.function]))
        recording.stack = self._stacks.at(frame.f_back) if frame.f_back else ()
        self._game_frame = frame
        self._lines_at_call = len(recording.printed.lines)
        self._pegs = PegWatcher(recording)
        self._empty_lists = [
            value
            for variables in variables_seen_from(frame)
            for value in variables
            if type(value) is list and not value
        ]

    def _note_a_call(self, frame: FrameType) -> None:
        self._progress[frame] = _Progress(frame.f_lineno)
        caller = frame.f_back
        progress = self._progress.get(caller) if caller else None
        if not caller or not progress or caller.f_code is not frame.f_code:
            return
        progress.calls_to_itself += 1
        if progress.calls_to_itself == 1:
            progress.first_call_line = progress.line
        elif progress.calls_to_itself == 2:
            has_a_line_between = progress.line_before > progress.first_call_line
            self._add_step(False, caller, progress.line_before if has_a_line_between else None)

    def _note_a_return(self, frame: FrameType, value: object) -> None:
        progress = self._progress.pop(frame, None)
        is_a_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        is_recursive = frame.f_back is not None and frame.f_back.f_code is frame.f_code
        if is_a_generator and value is not None and self._yield_stack is None:
            self._yield_stack = self._stacks.at(frame)  # the innermost, which made the value
        elif progress and is_recursive and not progress.calls_to_itself:
            self._add_step(True, frame, None)
        if frame is not self._game_frame:
            return
        self.is_in_a_game = False
        self._lines_at_return = len(self.current.printed.lines)
        self.current.printed_in_the_call = range(self._lines_at_call, self._lines_at_return)
        if not is_a_generator:
            self._take_values(value, ())
        elif value is not None:
            self._take_values([value], self._yield_stack or ())
        if not self.current.returned.lines:
            filled = (each for each in self._empty_lists if each and type(each[0]) is not int)
            self._take_values(next(filled, None), ())

    def _add_step(self, is_a_leaf: bool, frame: FrameType, line: int | None) -> None:
        if len(self.current.steps) < MOST_STACKS:
            self.current.steps.append((is_a_leaf, self._stacks.at(frame, line)))

    def _take_values(self, values: object, stack: CallStack) -> None:
        if isinstance(values, str):
            values = values.splitlines()
        if isinstance(values, tuple) and values and isinstance(values[-1], int):
            values = values[0]  # the moves, and then their number
        elif isinstance(values, tuple) and values and isinstance(values[0], int):
            values = values[-1]
        if not isinstance(values, list | tuple):
            return
        for value in values:
            line = " ".join(str(value).split())
            self._count(line)
            self.current.returned.add(line, stack)

    def _take_output(self, text: str) -> None:
        self._count(text)
        for piece in text.splitlines(keepends=True):
            if not self._line.strip() and piece.strip():
                self._line_stack = self._stacks.now()
            self._line += piece.rstrip("\r\n")
            if piece.endswith(("\r", "\n")):
                self.end_the_line()

    def _count(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MOST_OUTPUT_MB * 10**6:
            self._finish(Failure(Ending.OUTPUT, self._stacks.now()))


def _disks_in(size: object) -> int | None:
    if type(size) is int:
        return size
    return len(size) if isinstance(size, Sized) and not isinstance(size, str) else None
