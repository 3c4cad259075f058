"""What a program gets instead of windows, pauses and robots."""

import builtins
import os
import re
import sys
import time
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Self

from hanoi_exhibit.errors import IllegalMoveError
from hanoi_exhibit.puzzle.position import PEGS, Move, Place, Position, read_ends
from hanoi_exhibit.tools.mark.report import Job
from hanoi_exhibit.tools.mark.runner.answers import Answers
from hanoi_exhibit.tools.mark.runner.call_stacks import CallStacks
from hanoi_exhibit.tools.mark.runner.recorder import Finish, Recorder

# Python's own turtle draws on the tkinter that is put here.
_WINDOW_MODULES = (
    "tkinter",
    "tkinter.font",
    "tkinter.messagebox",
    "tkinter.simpledialog",
    "tkinter.ttk",
    "IPython",
    "IPython.display",
)
_CONSOLE_COMMANDS = ("cls", "clear", "pause", "")


class Nothing:
    """This object accepts any call and has any attribute, and it does nothing."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _NUMBER


class _AnyNumber(Nothing, int):
    """A window's sizes and identities are numbers, so each attribute and each result is one."""

    def __call__(self, *_arguments: object, **_keywords: object) -> Self:
        return self

    def __getitem__(self, _key: object) -> Self:
        return self

    def __setitem__(self, _key: object, _value: object) -> None:
        pass

    def __iter__(self) -> Iterator[Self]:
        return iter([self] * 4)  # as a rectangle's edges

    def __len__(self) -> int:
        return 4


_NUMBER = _AnyNumber(1)


class _WindowModule(ModuleType):
    """In this module, every name that begins with one capital is a class that does nothing."""

    class TclError(Exception):
        """Programs catch this, so it must be an exception."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if module := sys.modules.get(f"{self.__name__}.{name}"):
            return module
        is_a_class = name[0].isupper() and not name.isupper()
        return Nothing if is_a_class else _NUMBER


class RecordingRig:
    """This rig only records its moves, so that a program that is being marked opens no port."""

    simulated = True
    verified = False

    def __init__(self, position: Position, recorder: Recorder, stacks: CallStacks, finish: Finish):
        self.position = position
        self.moves = 0
        self._recorder = recorder
        self._stacks = stacks
        self._finish = finish

    def move(self, source: int | str, target: int | str) -> Move:
        recording = self._recorder.current
        recording.driven_from = recording.driven_from or self.position
        recording.driven.add(f"{_letter(source)} -> {_letter(target)}", self._stacks.now())
        try:
            move = self.position.legal_move(source, target)
        except IllegalMoveError:
            self._finish(None)  # the marker explains it
        self.position = self.position.after(source, target)
        self.moves += 1
        return move

    def verify(self) -> bool:
        return False

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        pass


def install(
    job: Job, recorder: Recorder, stacks: CallStacks, answers: Answers, finish: Finish
) -> None:
    def open_rig(
        _rig: object = None, *, disks: int | None = None, start: Place = "A", **_others: object
    ) -> RecordingRig:
        return RecordingRig(read_ends(disks, start, start)[0], recorder, stacks, finish)

    vars(sys.modules["hanoi_exhibit"])["open_rig"] = open_rig
    vars(time)["sleep"] = _NUMBER
    _replace_windows(job, answers)
    _ignore_console_commands()
    if job.cell_starts:
        vars(builtins)["display"] = _display


def _replace_windows(job: Job, answers: Answers) -> None:
    for name in _WINDOW_MODULES:
        sys.modules[name] = _WindowModule(name)
    capitalised = set(re.findall(r"\b[A-Z]\w*", job.text)) - set(vars(builtins))
    vars(sys.modules["tkinter"])["__all__"] = [*capitalised, "mainloop"]
    vars(sys.modules["IPython.display"])["display"] = _display

    def ask(title: str, prompt: str, **_others: object) -> str:
        return answers.answer(f"{title} {prompt}")

    def ask_a_number(title: str, prompt: str, **_others: object) -> int:
        return int(ask(title, prompt))

    dialogs = vars(sys.modules["tkinter.simpledialog"])
    dialogs.update(askstring=ask, askinteger=ask_a_number, askfloat=ask_a_number)
    os.environ.update(MPLBACKEND="Agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")


def _ignore_console_commands() -> None:
    system = os.system
    vars(os)["system"] = lambda command: 0 if command in _CONSOLE_COMMANDS else system(command)


def _display(value: object) -> None:
    if value is not None and not isinstance(value, Nothing):
        print(*value if isinstance(value, list) and len(value) > 3 else [value], sep="\n")


def _letter(peg: object) -> str:
    """Anything that is no peg becomes the last letter, which the marker then refuses."""
    text = str(peg).strip().upper()
    by_number = dict(zip("123", PEGS, strict=False))
    return by_number.get(text, text if text in PEGS else PEGS[-1])
