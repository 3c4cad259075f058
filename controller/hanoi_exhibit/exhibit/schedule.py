"""What an exhibit does next: its own rounds, there and back, or a visitor's turn."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.rounds import Rounds
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.scores import Puzzle, Scores
from hanoi_exhibit.exhibit.visitors import IDLE_S, Queue, Turn, Visitor
from hanoi_exhibit.puzzle.planner import Plan, prepare_for
from hanoi_exhibit.puzzle.position import Move, Position, read_like
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

APPLAUSE_S = 3  # after a round, at normal speed
RESULT_S = 6  # after a visitor's game
ENDLESS = sys.maxsize  # rounds


class Result(NamedTuple):
    """A result is how a visitor's turn ended."""

    number: int
    name: str
    ending: str  # solved, finished (by the exhibit), idle, long or left
    moves: int
    best: int
    rank: int | None


class Schedule:
    """The schedule plays rounds for ever, and breaks off whenever a visitor is waiting.

    Rounds and turns begin at a tower, so that their counts can be compared. From any other
    position it first tidies the disks into the nearest tower.
    """

    def __init__(self, scores: Scores, rule: Rule = Rule.CLASSIC) -> None:
        self.scores = scores
        self.rule = Rule(rule)
        self.queue = Queue()
        self.rounds: Rounds | None = None
        self.source: str | None = None  # the peg that this round set out from; None when tidying
        self.turn: Turn | None = None
        self.result: Result | None = None  # of the last turn
        self._applause_ends: float | None = None

    @property
    def goal(self) -> str | None:
        return self.rounds.game.goal.whole_on if self.rounds else None

    @property
    def tidying(self) -> bool:
        return self.rounds is not None and self.source is None

    def puzzle(self, position: Position) -> Puzzle:
        return position.disks, len(position.stacks), str(self.rule)

    def visitor(self, ticket: str | None) -> Visitor | None:
        present = list(self.queue.waiting)
        if self.turn:
            present.append(self.turn.visitor)
        return next((visitor for visitor in present if visitor.ticket == ticket), None)

    def turn_of(self, ticket: str | None) -> Turn:
        if not self.turn or self.turn.visitor.ticket != ticket:
            raise RefusedError("not-your-turn", _("It is not your turn. Join the queue."))
        return self.turn

    def dismiss(self, unwanted: Callable[[Visitor], bool]) -> None:
        self.queue.waiting = [each for each in self.queue.waiting if not unwanted(each)]
        if self.turn and unwanted(self.turn.visitor):
            self._end_turn(self.turn, "left")

    def start_over(self) -> None:
        """With other disks. Whoever was playing is next."""
        if self.turn:
            self.queue.waiting.insert(0, self.turn.visitor)
        self._break_off()

    def busy_until(self, now: float) -> None:
        """The rig was not ready for the visitor, so that time is not held against them."""
        if self.turn:
            self.turn.idle_since = now

    def cut_applause_short(self, now: float) -> None:
        if self._applause_ends is not None:
            self._applause_ends = now

    def next_move(self, state: RunState, now: float, speed: float) -> Move | None:
        """Ask again once it has been made, or shortly if there is none."""
        if self.turn:
            return self._visitors_move(self.turn, state, now)
        applauded = self._applause_ends is not None
        if self._applause_ends is not None and now < self._applause_ends:
            return None
        if not self.rounds or applauded or (self.queue.waiting and not self.tidying):
            self._begin_round(state, now)
        if self.turn or not self.rounds:
            return None
        move = self.rounds.next_move(state.status.position)
        if not move and self.tidying:
            self._break_off()
        elif not move:
            self.scores.day.rounds += 1
            self._applaud(state, now + APPLAUSE_S / speed)
        return move

    def _applaud(self, state: RunState, until: float) -> None:
        self._applause_ends = until
        state.cheer()

    def _break_off(self) -> None:
        self.rounds = None
        self.source = None
        self.turn = None

    def _begin_round(self, state: RunState, now: float) -> None:
        position = state.status.position
        state.begin_round()
        self._applause_ends = None
        if self.rounds and not self.tidying and position == self.rounds.game.goal:
            self.rounds.begin_next_round(position)
        else:
            self.rounds = Rounds(self._game_from(position), position)
        self.source = position.whole_on
        if self.source and self.queue.waiting:
            goal = self.rounds.game.goal
            # Any search is made now, so that none holds up the rig in mid-move.
            prepare_for(goal, self.rule)
            self.turn = Turn(self.queue.waiting.pop(0), position, goal, self.rule, now)

    def _game_from(self, position: Position) -> Game:
        towers = [read_like(position, peg) for peg in position.pegs]
        if not position.whole_on:
            nearest = min(towers, key=lambda tower: Plan(position, tower, self.rule).count)
            return Game(nearest, position, rule=self.rule)
        if position == towers[-1]:
            return Game(towers[0], towers[-1], ENDLESS, self.rule)
        return Game(towers[-1], towers[0], ENDLESS, self.rule)

    def _visitors_move(self, turn: Turn, state: RunState, now: float) -> Move | None:
        if self.queue.waiting and _has_had_long_enough(turn):
            self._end_turn(turn, "long")
            return None
        if move := turn.next_move(state.status.position):
            return move
        if turn.position == turn.goal:
            ending = "finished" if turn.finishing else "solved"
            self._end_turn(turn, ending, self._record_score(turn, now))
            self._applaud(state, now + RESULT_S)
        elif now >= turn.idle_since + IDLE_S:
            self._end_turn(turn, "idle")
        return None

    def _record_score(self, turn: Turn, now: float) -> int | None:
        """Returns its rank."""
        name = turn.visitor.name
        if not turn.ranked or not name:
            return None
        seconds = round(now - turn.began, 1)
        puzzle = self.puzzle(turn.goal)
        return self.scores.record(name, puzzle, len(turn.history), turn.helps, seconds)

    def _end_turn(self, turn: Turn, ending: str, rank: int | None = None) -> None:
        visitor = turn.visitor
        self.result = Result(
            visitor.number, visitor.name, ending, len(turn.history), turn.best, rank
        )
        if turn.carried:
            self.scores.day.games += 1
        self._break_off()


def _has_had_long_enough(turn: Turn) -> bool:
    if turn.planned or turn.finishing or turn.position == turn.goal:
        return False
    return turn.carried >= 3 * turn.best + 10
