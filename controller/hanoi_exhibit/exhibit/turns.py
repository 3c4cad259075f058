"""The queue, the turn that is being played, and the results of earlier ones."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.exhibit.nicknames import nickname, told_apart
from hanoi_exhibit.exhibit.scores import Scores, puzzle_of
from hanoi_exhibit.exhibit.turn import IDLE_S, Ending, Result, Turn
from hanoi_exhibit.exhibit.visitors import Queue, Visitor
from hanoi_exhibit.puzzle.planner import prepare_for
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

RESULTS_KEPT = 200
FAR_BEHIND = 8  # moves; further than this, the rig skips detours while others wait


@dataclass
class TurnsRecord:
    """This is what is kept of the turns through a restart."""

    queue: Queue = field(default_factory=Queue)
    turn: Turn | None = None
    results: list[Result] = field(default_factory=list)  # the newest last


class Turns:
    """This class takes visitors from the queue, through their game, to their result and score."""

    def __init__(self, record: TurnsRecord, scores: Scores) -> None:
        self.record = record
        self.queue = record.queue
        self.scores = scores

    @property
    def turn(self) -> Turn | None:
        return self.record.turn

    @property
    def last_result(self) -> Result | None:
        return self.record.results[-1] if self.record.results else None

    @property
    def present(self) -> list[Visitor]:
        """Those who are playing or waiting. A winner's game is over, even if the rig's is not."""
        playing = [self.turn.visitor] if self.turn and not self.turn.won else []
        return [*playing, *self.queue.waiting]

    def visitor(self, ticket: str) -> Visitor | None:
        return next((each for each in self.present if each.ticket == ticket), None)

    def result_of(self, ticket: str) -> Result | None:
        results = reversed(self.record.results)
        return next((each for each in results if each.visitor.ticket == ticket), None)

    def turn_of(self, ticket: str) -> Turn:
        if not self.turn or self.turn.visitor.ticket != ticket:
            raise RefusedError("not-your-turn", _("It is not your turn. Join the queue."))
        return self.turn

    def join(
        self,
        typed: str,
        ticket: str,
        address: str = "",
        earlier_name: str = "",
        disks: int | None = None,
    ) -> Visitor:
        """Whoever has played before as `earlier_name` may be that on the leaderboard again."""
        taken = [each.name for each in self.present]
        for score in self.scores.scores:
            if score.date == self.scores.day.date and score.name != earlier_name:
                taken.append(score.name)
        return self.queue.join(told_apart(nickname(typed), taken), ticket, address, disks)

    def move(self, ticket: str, source: int | str, target: int | str) -> None:
        """A win counts at once, whatever happens before the rig has made the move."""
        turn = self.turn_of(ticket)
        turn.move(source, target)
        if turn.won:
            self._give_result(turn, Ending.SOLVED, self._record_score(turn))

    def dismiss(self, unwanted: Callable[[Visitor], bool]) -> None:
        self.queue.waiting = [each for each in self.queue.waiting if not unwanted(each)]
        if self.turn and not self.turn.won and unwanted(self.turn.visitor):
            self._end_turn(self.turn, Ending.LEFT)

    def begin_next(self, start: Position, goal: Position, rule: Rule) -> None:
        # Any search is made now, so that none holds up the rig in mid-move.
        prepare_for(goal, rule)
        self.record.turn = Turn.begin(self.queue.waiting.pop(0), start, goal, rule)

    def put_back(self) -> None:
        """The puzzle has changed, so whoever was playing is next."""
        if self.turn and not self.turn.won:
            self.queue.waiting.insert(0, self.turn.visitor)
        self.record.turn = None

    def pass_time(self, ready_s: float) -> None:
        """End the turn if it is due. For `ready_s`, the rig was at rest and allowed to move."""
        turn = self.turn
        if not turn or turn.won:
            return
        turn.wait(ready_s)
        if not self.queue.waiting:
            turn.extend()
        if turn.finishing:
            if self.queue.waiting:
                self._end_turn(turn, Ending.LEFT)
        elif turn.actions_left <= 0:
            self._end_turn(turn, Ending.LONG)
        elif turn.idle_s >= IDLE_S:
            self._end_turn(turn, Ending.IDLE)

    def next_move(self, position: Position) -> Move | None:
        """The turn is over once this has found its goal on the rig."""
        turn = self.turn
        assert turn is not None
        turn.follow_the_rig(position)
        if self.queue.waiting and len(turn.pending) > FAR_BEHIND:
            turn.skip_detours()
        move = turn.next_move()
        if not move and turn.won:
            self.record.turn = None
        elif not move and turn.finishing:
            self._end_turn(turn, Ending.FINISHED)
        return move

    def _record_score(self, turn: Turn) -> int | None:
        """Returns the score's number. A game with no nickname has none."""
        if not turn.visitor.name:
            return None
        puzzle = puzzle_of(turn.goal, turn.rule)
        seconds = round(turn.waited_s, 1)
        return self.scores.record(turn.visitor.name, puzzle, len(turn.history), turn.helps, seconds)

    def _give_result(self, turn: Turn, ending: Ending, score_number: int | None = None) -> None:
        results = self.record.results
        results.append(Result(turn.visitor, ending, len(turn.history), turn.best, score_number))
        del results[:-RESULTS_KEPT]
        if turn.actions:
            self.scores.day.games += 1

    def _end_turn(self, turn: Turn, ending: Ending) -> None:
        self._give_result(turn, ending)
        self.record.turn = None
