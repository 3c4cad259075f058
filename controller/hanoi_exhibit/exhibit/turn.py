"""One visitor's game. These fields are a file's format: see docs/exhibit.md."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.visitors import Visitor
from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.route import Route
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

IDLE_S = 45
LAST_ACTIONS = 10  # that a visitor who was alone still has when someone joins the queue
LONGEST_CHOSEN_GAME = 31  # moves: choosing more disks earns no longer a turn while others wait
MOST_ACTIONS = 20_000  # even alone


class Ending(StrEnum):
    """An ending is why a turn is over."""

    SOLVED = "solved"
    FINISHED = "finished"  # by the exhibit
    IDLE = "idle"
    LONG = "long"
    LEFT = "left"


@dataclass(frozen=True)
class Result:
    """A result is how a visitor's turn ended."""

    visitor: Visitor
    ending: Ending
    moves: int
    best: int
    score_number: int | None = None


@dataclass
class Turn:
    """A turn is the visitor's own game, whose moves are judged at once.

    The rig follows it. If the rig's disks are disturbed they are put back, and the game is not.
    """

    visitor: Visitor
    rule: Rule
    goal: Position
    best: int
    position: Position
    on_the_rig: Position
    pending: list[Move] = field(default_factory=list)  # they lead from there to `position`
    history: list[Move] = field(default_factory=list)
    hinted: Move | None = None
    helps: int = 0  # hints and undos
    actions: int = 0  # those, and moves
    most_actions: int = 0
    waited_s: float = 0  # for the visitor, in all
    idle_s: float = 0  # since their last action
    finishing: bool = False  # the exhibit does the rest

    def __post_init__(self) -> None:
        self._route = Route(self.position, self.goal, self.rule)

    @classmethod
    def begin(cls, visitor: Visitor, start: Position, goal: Position, rule: Rule) -> Self:
        best = Plan(start, goal, rule).count
        allowed_for = min(best, LONGEST_CHOSEN_GAME) if visitor.disks else best
        most_actions = 3 * allowed_for + LAST_ACTIONS
        return cls(visitor, rule, goal, best, start, start, most_actions=most_actions)

    @property
    def won(self) -> bool:
        return self.position == self.goal and not self.finishing

    @property
    def is_open(self) -> bool:
        """Whether the visitor is still the one to act."""
        return not self.won and not self.finishing

    @property
    def actions_left(self) -> int:
        return self.most_actions - self.actions

    @property
    def can_undo(self) -> bool:
        return self.is_open and bool(self.history) and self.rule is not Rule.CYCLIC

    @property
    def moves_left(self) -> int:
        """For the rig, if the visitor takes the shortest way."""
        return len(self.pending) + self._route.moves_left(self.position)

    # The visitor

    def move(self, source: int | str, target: int | str) -> None:
        self._check_open()
        move = self.position.legal_move(source, target, self.rule)
        self._make(move)
        self.history.append(move)
        self._count_action()

    def undo(self) -> None:
        self._check_open()
        if not self.history:
            raise RefusedError("nothing-to-undo", _("There is no move to take back."))
        if self.rule is Rule.CYCLIC:
            raise RefusedError("no-way-back", _("By the cyclic rule, a disk cannot go back."))
        last = self.history.pop()
        self._make(Move(last.disk, last.target, last.source))
        self.helps += 1
        self._count_action()

    def hint(self) -> None:
        self._check_open()
        if self.hinted is None:  # a second look at the same hint is no more help
            self.helps += 1
        self.hinted = self._route.next_move(self.position)
        self._count_action()

    def finish(self) -> None:
        self._check_open()
        self.finishing = True
        self.hinted = None
        self._count_action()

    # The exhibit

    def extend(self) -> None:
        """Nobody is waiting, so the turn's limit moves on."""
        self.most_actions = max(self.most_actions, min(MOST_ACTIONS, self.actions + LAST_ACTIONS))

    def wait(self, seconds: float) -> None:
        """The rig has been ready for so long. That counts only if it has made every move."""
        if self.is_open and not self.pending:
            self.waited_s += seconds
            self.idle_s += seconds

    def follow_the_rig(self, position: Position) -> None:
        if position == self.on_the_rig:
            return
        if self.pending and position == _after(self.on_the_rig, self.pending[0]):
            del self.pending[0]
        else:
            self.pending = list(Plan(position, self.position, self.rule))
        self.on_the_rig = position

    def skip_detours(self) -> None:
        """Leave out any pending moves that only lead back to an earlier position."""
        positions = [self.on_the_rig]
        for move in self.pending:
            positions.append(_after(positions[-1], move))
        last_visit = {position: index for index, position in enumerate(positions)}
        direct = []
        index = last_visit[self.on_the_rig]
        while index < len(self.pending):
            direct.append(self.pending[index])
            index = last_visit[positions[index + 1]]
        self.pending = direct

    def next_move(self) -> Move | None:
        """For the rig. It stays pending until `follow_the_rig` finds it made."""
        if self.finishing and not self.pending and (best := self._route.next_move(self.position)):
            self._make(best)
        return self.pending[0] if self.pending else None

    def _make(self, move: Move) -> None:
        self.pending.append(move)
        self.position = _after(self.position, move)
        self.hinted = None
        self._route.next_move(self.position)  # it keeps to its plan only if it sees every step

    def _count_action(self) -> None:
        self.actions += 1
        self.idle_s = 0

    def _check_open(self) -> None:
        if not self.is_open or self.actions_left <= 0:
            raise RefusedError("turn-over", _("This game is over."))


def _after(position: Position, move: Move) -> Position:
    return position.after(move.source, move.target)
