"""Answers a program's questions, as its author would."""

import io
import re
from collections.abc import Callable

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.tools.mark import names
from hanoi_exhibit.tools.mark.names import Role
from hanoi_exhibit.tools.mark.report import Job
from hanoi_exhibit.tools.mark.runner.call_stacks import CallStacks
from hanoi_exhibit.tools.mark.runner.recorder import Finish, Recorder

_YES_OR_NO = re.compile(r"(?i)\b(o|oui|y|yes)\W{1,5}(?:ou |or )?\W?(n|non|no)\b")
_UNUSED_ANSWER = re.compile(r"\s*(_\w*\s*=\s*)?(input|sys\.stdin\.read\w*)\s*\(")
_PRESS_A_KEY = re.compile(r"(?i)\b(press|appu[iy]\w*|hit)\b")
_MENU = re.compile(r"(?i)\b(choix|choice|option|menu)\b")
_TO_A_NUMBER = re.compile(r"\b(int|float|eval|numinput|askinteger)\b")


class _Keyboard(io.TextIOBase):
    """This stream is read a line at a time, and each line is an answer."""

    def __init__(self, answer: Callable[[], str]) -> None:
        self._answer = answer

    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        return f"{self._answer()}\n"

    def read(self, _size: int | None = -1, /) -> str:
        return self.readline()


class Answers:
    """This class tells what a program wants from its question, and from the line that asks it."""

    def __init__(self, job: Job, recorder: Recorder, stacks: CallStacks, finish: Finish) -> None:
        self.disks_given: int | None = None
        self.stdin = _Keyboard(self.answer)
        self._job = job
        self._source_lines = job.text.split("\n")
        self._recorder = recorder
        self._stacks = stacks
        self._finish = finish
        self._pegs_left: list[Role] = []
        self._asked: set[tuple[int, ...]] = set()
        self._lines_at_number = 0

    def command_line(self) -> list[str]:
        if not re.search(r"\bargv\s*\[", self._job.text):
            return [self._job.file]
        self.disks_given = self._job.disks
        return [self._job.file, str(self._job.disks)]

    def answer(self, prompt: object = "") -> str:
        self._recorder.end_the_line()
        printed = self._recorder.current.printed.lines
        question = str(prompt)
        if not names.words_in(question) and printed:
            question = printed[-1]
        place = tuple(call.line for call in self._stacks.now())
        code = self._source_lines[place[-1] - 1] if place else ""
        variable = code.partition("=")[0] if re.match(r"[\w\s.,]+=", code) else ""
        wants_a_number = bool(_TO_A_NUMBER.search(code))

        if _UNUSED_ANSWER.match(code) or (_PRESS_A_KEY.search(question) and not wants_a_number):
            return ""
        if choices := _YES_OR_NO.search(question):
            return choices[2 if self._has_played() else 1].lower()
        if names.speaks_of_disks(question) or names.is_the_number_of_disks(variable):
            return self._number_of_disks(place)
        if "," in variable:  # all three pegs at once
            pegs = [self._peg(names.role_in(name), wants_a_number) for name in variable.split(",")]
            return ("," if re.search(r"split\(\s*['\"],", code) else " ").join(pegs)
        role = names.role_in(variable)
        if role is None and names.speaks_of_a_peg(question):
            role = names.role_in(question)
        if role is not None:
            return self._peg(role, wants_a_number)
        if _MENU.search(f"{question} {variable}"):
            return self._once(place, "1")
        if names.speaks_of_a_count(question) or self.disks_given is None or place in self._asked:
            return self._number_of_disks(place)
        return self._peg(names.role_in(question), wants_a_number)

    def _has_played(self) -> bool:
        recording = self._recorder.current
        if recording.function:
            return not self._recorder.is_in_a_game
        lines_since = len(recording.printed.lines) - self._lines_at_number
        return self.disks_given is not None and lines_since >= 2**self.disks_given - 1

    def _number_of_disks(self, place: tuple[int, ...]) -> str:
        self.disks_given = self._job.disks
        self._lines_at_number = len(self._recorder.current.printed.lines)
        return self._once(place, str(self._job.disks))

    def _once(self, place: tuple[int, ...], answer: str) -> str:
        """A program that asks again would do so for ever, so that is where it ends."""
        if place in self._asked:
            self._finish(None)
        self._asked.add(place)
        return answer

    def _peg(self, role: Role | None, as_a_number: bool) -> str:
        """Any three in a row are different."""
        self._pegs_left = self._pegs_left or list(Role)
        if role is None or role not in self._pegs_left:
            role = self._pegs_left[0]
        self._pegs_left.remove(role)
        return str(role + 1) if as_a_number else PEGS[role]
