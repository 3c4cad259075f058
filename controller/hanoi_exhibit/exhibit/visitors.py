"""The people who wait to play, and one person's game."""

import unicodedata
from collections import deque
from dataclasses import dataclass

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.route import Route
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

LONGEST_NAME = 20
LONGEST_QUEUE = 200
MOST_AHEAD = 8  # moves that a quick visitor may be ahead of the rig
IDLE_S = 45


@dataclass(frozen=True)
class Visitor:
    """A visitor is someone who has asked to play, from a page or at the buttons."""

    number: int  # which everyone may see
    name: str
    ticket: str | None  # the secret of their page; None at the buttons


def nickname(typed: str) -> str:
    """One line, with nothing invisible that could disguise it or turn the page's text round."""
    words = unicodedata.normalize("NFC", typed).split()
    visible = "".join(c for c in " ".join(words) if unicodedata.category(c)[0] != "C").strip()
    if len(visible) > LONGEST_NAME:
        advice = _("A nickname has {most} characters at most.")
        raise RefusedError("long-name", advice.format(most=LONGEST_NAME))
    return visible


class Queue:
    """The queue holds the visitors who wait to play, in the order that they joined."""

    def __init__(self) -> None:
        self.waiting: list[Visitor] = []
        self._joined = 0

    def join(self, name: str, ticket: str | None) -> Visitor:
        if len(self.waiting) >= LONGEST_QUEUE:
            raise RefusedError("queue-full", _("The queue is full. Try again in a few minutes."))
        visitor = Visitor(self._joined + 1, nickname(name), ticket)
        self._joined += 1
        self.waiting.append(visitor)
        return visitor


class Turn:
    """A turn is one visitor's game.

    Each move is judged at once, against the position that the earlier ones will give.
    """

    def __init__(
        self, visitor: Visitor, start: Position, goal: Position, rule: Rule, now: float
    ) -> None:
        self.visitor = visitor
        self.goal = goal
        self.began = now
        self.idle_since = now
        self._rule = rule
        self._route = Route(start, goal, rule)
        self.best = self._route.moves_left(start)
        self.position = start
        self._on_the_rig = start
        self.history: list[Move] = []
        self.planned: deque[Move] = deque()
        self.helps = 0  # hints and undos
        self.carried = 0  # moves that the rig has made
        self.hinted: Move | None = None
        self.finishing = False  # the exhibit does the rest
        self.ranked = True

    def move(self, source: int | str, target: int | str) -> None:
        self._check_open()
        move = self.position.legal_move(source, target, self._rule)
        self._plan(move)
        self.history.append(move)

    def undo(self) -> None:
        self._check_open()
        if not self.history:
            raise RefusedError("nothing-to-undo", _("There is no move to take back."))
        if self._rule is Rule.CYCLIC:
            raise RefusedError("no-way-back", _("By the cyclic rule, a disk cannot go back."))
        last = self.history[-1]
        self._plan(Move(last.disk, last.target, last.source))
        self.history.pop()
        self.helps += 1

    def hint(self) -> None:
        self._check_open()
        if self.hinted is None:
            self.helps += 1
        self.hinted = self._best_move()

    def finish(self) -> None:
        self._check_open()
        self.finishing = True
        self.ranked = False
        self.hinted = None

    def next_move(self, position: Position) -> Move | None:
        if position != self._on_the_rig:  # someone has moved the disks
            self.position = position
            self.ranked = False
            self.hinted = None
            self.planned.clear()
            self.history.clear()
        self._on_the_rig = position
        if self.finishing and not self.planned and position != self.goal:
            self._plan(self._best_move())
        if not self.planned:
            return None
        move = self.planned.popleft()
        self._on_the_rig = position.after(move.source, move.target)
        self.carried += 1
        return move

    @property
    def moves_left(self) -> int:
        return len(self.planned) + self._route.moves_left(self.position)

    def _best_move(self) -> Move:
        move = self._route.next_move(self.position)
        assert move is not None
        return move

    def _plan(self, move: Move) -> None:
        if len(self.planned) >= MOST_AHEAD:
            raise RefusedError("too-fast", _("Let the machine catch up first."))
        self.planned.append(move)
        self.position = self.position.after(move.source, move.target)
        self.hinted = None
        self._route.next_move(self.position)  # it keeps to its plan only if it sees every step

    def _check_open(self) -> None:
        if self.finishing or self.position == self.goal:
            raise RefusedError("turn-over", _("The machine is making this game's last moves."))
