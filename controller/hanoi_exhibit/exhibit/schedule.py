"""What an exhibit does next: its own rounds, there and back, or a visitor's turn."""

import sys
from dataclasses import dataclass

from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.rounds import Rounds
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.exhibit.scores import puzzle_of
from hanoi_exhibit.exhibit.turns import Turns
from hanoi_exhibit.puzzle.planner import Plan
from hanoi_exhibit.puzzle.position import Move, Position, read_like
from hanoi_exhibit.puzzle.rules import Rule

APPLAUSE_S = 3  # after a round, at normal speed
RESULT_S = 6  # after a visitor's game
ENDLESS = sys.maxsize  # rounds


@dataclass
class Progress:
    """Progress is how far a round or a turn had got, at the last rest point."""

    source: Position  # from which it set out
    position: Position
    moves: int = 0


class Schedule:
    """The schedule plays rounds for ever, and breaks off whenever a visitor is waiting.

    Rounds and turns begin at a tower, so that their counts can be compared. From any other
    position it first tidies the disks into the nearest tower.
    """

    def __init__(self, turns: Turns, rule: Rule, progress: Progress | None = None) -> None:
        self.turns = turns
        self.rule = rule
        self.progress = progress
        self.rounds: Rounds | None = None  # None during a turn
        self.is_solving_a_mix = False  # that round is played to its end, whoever is waiting
        self._applause_ends: float | None = None

    @property
    def source(self) -> str | None:
        """The peg that this round or turn set out from."""
        if self.progress and (self.rounds or self.turns.turn):
            return self.progress.source.whole_on
        return None

    @property
    def goal(self) -> str | None:
        if self.turns.turn:
            return self.turns.turn.goal.whole_on
        return self.rounds.game.goal.whole_on if self.rounds else None

    @property
    def tidying(self) -> bool:
        return self.rounds is not None and self.source is None and not self.is_solving_a_mix

    @property
    def chosen_disks(self) -> int | None:
        """The number that a visitor chose. It lasts from their joining to their applause."""
        turns = self.turns
        if turns.turn:
            return turns.turn.visitor.disks
        if self._applause_ends is not None and not self.rounds and turns.last_result:
            return turns.last_result.visitor.disks
        return turns.queue.waiting[0].disks if turns.queue.waiting else None

    def is_held(self, position: Position) -> bool:
        """Whether there is nothing to play until a person does something. Rounds never end."""
        return False

    def moves_left(self, status: Status) -> int:
        if self.turns.turn:
            return self.turns.turn.moves_left
        return self.rounds.moves_left(status.position) if self.rounds else 0

    def fit(self, position: Position) -> None:
        """A session is about to begin. Drop whatever was under way with another puzzle."""
        puzzle = puzzle_of(position, self.rule)
        turn = self.turns.turn
        if turn and puzzle_of(turn.goal, turn.rule) != puzzle:
            self.turns.put_back()
        if self.progress and puzzle_of(self.progress.position, self.rule) != puzzle:
            self.progress = None
        self.rounds = None
        self.is_solving_a_mix = False
        self._applause_ends = None

    def carry_on(self, state: RunState) -> None:
        """The session has found the disks. Take up the round or the turn, if they bear it out."""
        position = state.status.position
        progress = self.progress
        if not progress:
            return
        moves_since = _moves_between(progress.position, position)
        if moves_since > 1 and not self.turns.turn:
            return
        self.turns.scores.day.moves += min(1, moves_since)
        state.begin_round(moves_made=progress.moves + min(1, moves_since))
        if not self.turns.turn and not position.whole_on:
            self.rounds = Rounds(self._game_from(progress.source), position)

    def note_progress(self, state: RunState) -> None:
        status = state.status
        if self.turns.turn:
            self.turns.turn.follow_the_rig(status.position)
        if self.progress:
            self.progress.position = status.position
            self.progress.moves = status.moves - status.round_began

    def is_about_to_applaud(self, position: Position) -> bool:
        """Whether `next_move` may end a round or a turn as solved."""
        if turn := self.turns.turn:
            return not turn.is_open and position == turn.goal
        if not self.rounds or self.tidying or self._makes_way:
            return False
        return self._applause_ends is None and position == self.rounds.game.goal

    def game_for_a_mix(self, position: Position) -> Game:
        """To the last peg, unless the tower is there."""
        first, last = (read_like(position, position.pegs[end]) for end in (0, -1))
        goal, then = (first, last) if position == last else (last, first)
        return Game(goal, then, ENDLESS, self.rule)

    def solve_a_mix(self, state: RunState) -> None:
        position = state.status.position
        self.rounds = Rounds(self.game_for_a_mix(position), position)
        self.is_solving_a_mix = True
        self._begin_counting(state)

    def cut_waiting_short(self, now: float) -> None:
        if self._applause_ends is not None:
            self._applause_ends = now

    def next_move(self, state: RunState, now: float, speed: float) -> Move | None:
        """Ask again once it has been made, or shortly if there is none."""
        if self.turns.turn:
            move = self.turns.next_move(state.status.position)
            if not self.turns.turn:
                self._applaud(state, now + RESULT_S)
            return move
        applauded = self._applause_ends is not None
        if self._is_applauding(now):
            return None
        if not self.rounds or applauded or self._makes_way:
            self._begin_round(state)
        if not self.rounds:
            return None
        move = self.rounds.next_move(state.status.position)
        if not move and self.tidying:
            self.rounds = None
        elif not move:
            self.turns.scores.day.rounds += 1
            self._applaud(state, now + APPLAUSE_S / speed)
        return move

    @property
    def _makes_way(self) -> bool:
        """Whether the round is broken off, for a visitor who is waiting."""
        return bool(self.turns.queue.waiting) and not self.tidying and not self.is_solving_a_mix

    def _begin_counting(self, state: RunState) -> None:
        state.begin_round()
        self.progress = Progress(state.status.position, state.status.position)
        self._applause_ends = None

    def _is_applauding(self, now: float) -> bool:
        return self._applause_ends is not None and now < self._applause_ends

    def _applaud(self, state: RunState, until: float) -> None:
        self._applause_ends = until
        state.cheer()

    def _begin_round(self, state: RunState) -> None:
        position = state.status.position
        if self.rounds and not self.tidying and position == self.rounds.game.goal:
            self.rounds.begin_next_round(position)
        else:
            self.rounds = Rounds(self._game_from(position), position)
        self.is_solving_a_mix = False
        self._begin_counting(state)
        if self.turns.queue.waiting and (goal := self._visitors_goal(position)):
            self.turns.begin_next(position, goal, self.rule)
            self.rounds = None

    def _visitors_goal(self, start: Position) -> Position | None:
        """Every visitor's game is as long as one from the first peg to the last, or it has none."""
        pegs = start.pegs
        peg = start.whole_on
        if not peg or (self.rule is Rule.ADJACENT and peg not in (pegs[0], pegs[-1])):
            return None
        if self.rule is Rule.CYCLIC:
            return read_like(start, pegs[pegs.index(peg) - 1])
        return read_like(start, pegs[0] if peg == pegs[-1] else pegs[-1])

    def _game_from(self, position: Position) -> Game:
        towers = [read_like(position, peg) for peg in position.pegs]
        if not position.whole_on:
            starts = filter(self._visitors_goal, towers)
            nearest = min(starts, key=lambda tower: Plan(position, tower, self.rule).count)
            return Game(nearest, position, rule=self.rule)
        if position == towers[-1]:
            return Game(towers[0], towers[-1], ENDLESS, self.rule)
        return Game(towers[-1], towers[0], ENDLESS, self.rule)


def _moves_between(one: Position, other: Position) -> int:
    """The number of disks that are on different pegs in the two."""
    pairs = zip(one.stacks, other.stacks, strict=True)
    return sum(len(set(before) - set(after)) for before, after in pairs)
