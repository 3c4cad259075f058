"""What an exhibit does next: its own rounds, there and back, or a visitor's turn."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_exhibit.control.run_state import Ledger
from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.scores import Puzzle, Scores
from hanoi_exhibit.exhibit.visitors import IDLE_S, Queue, Turn, Visitor
from hanoi_exhibit.puzzle.planner import Plan, prepare_for
from hanoi_exhibit.puzzle.position import Move, Position, read_like
from hanoi_exhibit.puzzle.route import Route
from hanoi_exhibit.puzzle.rules import Rule

APPLAUSE_S = 3  # after a round, at normal speed
RESULT_S = 6  # after a visitor's game


class Leg(NamedTuple):
    source: str | None  # the tower that it set out from; None while tidying
    goal: str
    route: Route


class Result(NamedTuple):
    number: int
    name: str
    ending: str  # solved, finished (by the show), idle, long or left
    moves: int
    best: int
    rank: int | None


class Director:
    def __init__(self, scores: Scores, rule: Rule = Rule.CLASSIC) -> None:
        self.scores, self.rule, self.queue = scores, Rule(rule), Queue()
        self.paused, self.stepping = False, False
        self.leg: Leg | None = None
        self.turn: Turn | None = None
        self.result: Result | None = None  # of the last turn
        self._rest_until, self._applauded = 0.0, False

    def puzzle(self, position: Position) -> Puzzle:
        return position.disks, len(position.stacks), str(self.rule)

    def visitor(self, ticket: str | None) -> Visitor | None:
        present = [*self.queue.waiting, *([self.turn.visitor] if self.turn else [])]
        return next((visitor for visitor in present if visitor.ticket == ticket), None)

    def turn_of(self, ticket: str | None) -> Turn:
        if not self.turn or self.turn.visitor.ticket != ticket:
            raise RefusedError("not-your-turn", "It is not your turn. Join the queue.")
        return self.turn

    def dismiss(self, unwanted: Callable[[Visitor], bool]) -> None:
        self.queue.waiting = [each for each in self.queue.waiting if not unwanted(each)]
        if self.turn and unwanted(self.turn.visitor):
            self._end_turn(self.turn, "left")

    def start_over(self) -> None:
        """With other disks. Whoever was playing is next."""
        if self.turn:
            self.queue.waiting.insert(0, self.turn.visitor)
        self.leg = self.turn = None

    def busy_until(self, now: float) -> None:
        """The rig was not ready for the visitor, so that time is not held against them."""
        if self.turn:
            self.turn.idle_since = now

    def next_move(self, ledger: Ledger, now: float, speed: float) -> Move | None:
        """Ask again once it has been made, or shortly if there is none."""
        if self.paused and not self.stepping:
            self.busy_until(now)
            return None
        if self.turn:
            self.stepping = False
            return self._visitors_move(self.turn, ledger, now)
        if now < self._rest_until and not self.stepping:
            return None
        position = ledger.status.position
        if not self.leg or self._applauded or (self.queue.waiting and self.leg.source):
            self._set_out(ledger, now)
        if self.turn or not self.leg:
            return None
        move = self.leg.route.next_move(position)
        if move:
            self.stepping = False
        elif self.leg.source:
            self.scores.day.rounds += 1
            self._applaud(ledger, now + APPLAUSE_S / speed)
        else:
            self.leg = None
        return move

    def _applaud(self, ledger: Ledger, until: float) -> None:
        self._rest_until, self._applauded = until, True
        ledger.show(cheering=True)

    def _set_out(self, ledger: Ledger, now: float) -> None:
        """Rounds and turns begin at a tower, so that their counts can be compared."""
        position = ledger.status.position
        ledger.show(round_began=ledger.status.moves, cheering=False)
        self._applauded = False
        towers = {peg: read_like(position, peg) for peg in position.pegs}
        source, (first, *_, last) = position.whole_on, position.pegs
        goal = first if source == last else last
        if not source:
            goal = min(towers, key=lambda peg: Plan(position, towers[peg], self.rule).count)
        self.leg = Leg(source, goal, Route(position, towers[goal], self.rule))
        if source and self.queue.waiting:
            # Any search is made now, so that none holds up the rig in mid-move.
            prepare_for(towers[goal], self.rule)
            self.turn = Turn(self.queue.waiting.pop(0), position, towers[goal], self.rule, now)

    def _visitors_move(self, turn: Turn, ledger: Ledger, now: float) -> Move | None:
        if self.queue.waiting and not turn.planned and not turn.finishing:
            too_long = turn.carried >= 3 * turn.best + 10 and turn.position != turn.goal
            if too_long:
                self._end_turn(turn, "long")
                return None
        if move := turn.next_move(ledger.status.position):
            return move
        if turn.position == turn.goal:
            rank, name = None, turn.visitor.name
            if turn.ranked and name:
                score = (len(turn.history), turn.helps, round(now - turn.began, 1))
                rank = self.scores.record(name, self.puzzle(turn.goal), *score)
            self._end_turn(turn, "finished" if turn.finishing else "solved", rank)
            self._applaud(ledger, now + RESULT_S)
        elif now >= turn.idle_since + IDLE_S:
            self._end_turn(turn, "idle")
        return None

    def _end_turn(self, turn: Turn, ending: str, rank: int | None = None) -> None:
        number, name = turn.visitor.number, turn.visitor.name
        self.result = Result(number, name, ending, len(turn.history), turn.best, rank)
        self.scores.day.games += bool(turn.carried)
        self.leg = self.turn = None
