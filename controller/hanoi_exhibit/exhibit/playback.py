"""Playing a student's moves once through."""

from collections.abc import Sequence

from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import Program
from hanoi_exhibit.puzzle.route import Route
from hanoi_exhibit.puzzle.rules import Rule


def start_of(program: Program) -> Position | None:
    """None if there is nothing to play: no legal move, and no refused one either."""
    has_disks = program.start is not None and program.start.disks > 0
    return program.start if has_disks and (program.moves or program.refused) else None


class Playback:
    """A playback gives a program's legal moves one by one. It never gives the refused move.

    Whenever the disks are not where the program has them, the planner takes them there first.
    That is how it reaches the program's start, and how it carries on after a recovery.
    """

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.made = 0  # of the program's moves
        self.is_over = False  # it has been asked for a move, and had none left
        self._moves = moves
        self._expected = start
        self._way_back: Route | None = None
        self._has_given_a_move = False  # of the program's, which has not been made yet

    @property
    def is_going_back(self) -> bool:
        return self._way_back is not None

    @property
    def is_at_start(self) -> bool:
        return self.made == 0 and not self.is_going_back

    @property
    def is_at_end(self) -> bool:
        return self.made == len(self._moves) and not self.is_going_back

    def follow(self, state: RunState) -> None:
        """Call this at each rest point. It makes the round count the program's moves alone."""
        status = state.status
        if self._has_given_a_move:
            move = self._moves[self.made]
            if status.position == self._expected.after(move.source, move.target):
                self._expected = status.position
                self.made += 1
                self._has_given_a_move = False
        if status.position == self._expected:
            self._way_back = None
            if status.moves - status.round_began != self.made:
                state.begin_round(moves_made=self.made)
        elif not self._way_back:
            self._way_back = Route(status.position, self._expected, Rule.CLASSIC)
            self.is_over = False
            self._has_given_a_move = False
            state.begin_round()

    def next_move(self, position: Position) -> Move | None:
        if self._way_back:
            return self._way_back.next_move(position)
        self.is_over = self.is_at_end
        self._has_given_a_move = not self.is_over
        return None if self.is_over else self._moves[self.made]

    def moves_left(self, status: Status) -> int:
        """Of the way back, or else of the program."""
        if self._way_back:
            return self._way_back.moves_left(status.position)
        return max(0, len(self._moves) - (status.moves - status.round_began))
