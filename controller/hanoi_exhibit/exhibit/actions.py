"""All that the operator and the visitors can ask for. The show acts on it at a rest point."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from hanoi_exhibit.errors import InputError, RefusedError
from hanoi_exhibit.exhibit.schedule import Director
from hanoi_exhibit.puzzle.position import Position, read_like

DOUBLE_CLICK_S = 1.5

Actions = dict[str, Callable[..., object]]


class Question(NamedTuple):
    code: str  # a fault's, or "confirm"
    position: Position  # how the disks should stand


@dataclass
class Desk:
    director: Director
    disks: int  # that are wanted
    in_play: Position
    most_disks: int
    speed: float
    speeds: tuple[float, ...]
    faults: tuple[str, ...]  # that can be injected
    pages_may_play: bool
    stop_is_down: Callable[[], bool] = bool
    question: Question | None = None
    answered: bool = False
    stated: Position | None = None  # the true position, until the rig has taken it in
    injected: list[str] = field(default_factory=list)
    moving: bool = False
    _answered_at: float = -inf

    @property
    def operator_actions(self) -> Actions:
        return _by_name(
            *(self.start, self.pause, self.step, self.clear, self.set_position, self.set_speed),
            *(self.set_disks, self.inject, self.allow, self.dismiss, self.remove_score),
        )

    @property
    def visitor_actions(self) -> Actions:
        return _by_name(self.join, self.move, self.hint, self.undo, self.finish, self.leave)

    def start(self) -> None:
        """Confirms the disks if that is the question, but clears no fault."""
        if self.question and self.question.code == "confirm":
            self.clear()
        self.director.paused = False

    def pause(self) -> None:
        self.director.paused = True

    def step(self) -> None:
        self.director.paused, self.director.stepping = True, not self.question

    def clear(self) -> None:
        if self.stop_is_down():
            raise RefusedError("stop-held", "Release the stop button first.")
        follow_up = self.question and self.question.code != "stopped" and not self.answered
        if follow_up and time.monotonic() < self._answered_at + DOUBLE_CLICK_S:
            raise RefusedError("new-question", "There is a new question. Read it first.")
        if self.question:
            self.answered, self._answered_at = True, time.monotonic()

    def set_position(self, position: str) -> None:
        stated = read_like(self.in_play, position)
        if not self.question and (self.moving or not self.director.paused):
            raise RefusedError("pause-first", "Pause, and let the move finish, first.")
        self.clear()
        self.stated = stated

    def set_speed(self, speed: float) -> None:
        if not self.speeds[0] <= speed <= self.speeds[-1]:
            raise InputError(f"This rig's speed goes from {self.speeds[0]} to {self.speeds[-1]}.")
        self.speed = speed

    def set_disks(self, disks: int) -> None:
        if not 1 <= disks <= self.most_disks:
            raise InputError(f"This rig takes from 1 to {self.most_disks} disks.")
        if self.question and self.question.code != "confirm":
            raise RefusedError("answer-first", "Answer the rig's question first.")
        self.disks, self.stated = disks, None

    def inject(self, fault: str) -> None:
        if fault not in self.faults:
            raise InputError(f"This rig can be given: {', '.join(self.faults) or 'no fault'}.")
        self.injected = [*{*self.injected, fault}]

    def allow(self, visitors: bool) -> None:
        self.pages_may_play = visitors
        if not visitors:
            self.director.dismiss(lambda visitor: visitor.ticket is not None)

    def dismiss(self, number: int) -> None:
        self.director.dismiss(lambda visitor: visitor.number == number)

    def remove_score(self, number: int) -> None:
        self.director.scores.remove(number)

    def join(self, name: str = "") -> dict[str, object]:
        if not self.pages_may_play:
            raise RefusedError("not-allowed", "The operator has not let visitors move this robot.")
        visitor = self.director.queue.join(name, secrets.token_urlsafe(16))
        return {"number": visitor.number, "ticket": visitor.ticket}

    def move(self, ticket: str, source: str | int, target: str | int) -> None:
        self.check_running()
        self.director.turn_of(ticket).move(source, target)

    def hint(self, ticket: str) -> None:
        self.director.turn_of(ticket).hint()

    def undo(self, ticket: str) -> None:
        self.check_running()
        self.director.turn_of(ticket).undo()

    def finish(self, ticket: str) -> None:
        self.check_running()
        self.director.turn_of(ticket).finish()

    def leave(self, ticket: str) -> None:
        self.director.dismiss(lambda visitor: visitor.ticket == ticket)

    def check_running(self) -> None:
        """A move that was saved up would start while someone's hands are in the rig."""
        if self.question or self.director.paused:
            raise RefusedError("halted", "The machine is not running. Wait for the operator.")


def _by_name(*actions: Callable[..., object]) -> Actions:
    return {action.__name__.replace("_", "-"): action for action in actions}
