"""What an exhibit does next when it has a student's program to play."""

from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.exhibit.playback import Playback, start_of
from hanoi_exhibit.exhibit.program_file import ProgramFile
from hanoi_exhibit.exhibit.schedule import RESULT_S, Progress, Schedule
from hanoi_exhibit.exhibit.turns import Turns
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.puzzle.program import Program
from hanoi_exhibit.puzzle.rules import Rule

BEFORE_FIRST_MOVE_S = 1.5  # at normal speed, so that the audience sees where the program starts


class ProgramSchedule(Schedule):
    """This schedule plays a student's program in place of the exhibit's own rounds.

    A right program is applauded, and played again. A wrong one stays where it went wrong, until
    its file is saved. Visitors break in as they do on a round, and it then starts again.
    """

    def __init__(self, turns: Turns, file: ProgramFile, progress: Progress | None = None) -> None:
        super().__init__(turns, Rule.CLASSIC, progress)
        self.file = file
        self.version = file.latest
        self.playback: Playback | None = None  # None while the program does not have the rig
        self._first_move_at: float | None = None

    @property
    def program(self) -> Program:
        return self.version.program

    @property
    def source(self) -> str | None:
        if self.playback and not self.tidying and self.program.start:
            return self.program.start.whole_on
        return super().source

    @property
    def goal(self) -> str | None:
        if self.playback and not self.tidying and self.program.outcome.is_right:
            return self.program.moves[-1].target
        return super().goal

    @property
    def tidying(self) -> bool:
        return self.playback.is_going_back if self.playback else super().tidying

    def is_held(self, position: Position) -> bool:
        if self._has_visitors:
            return False
        if self.playback:
            return self.playback.is_over and not self.program.outcome.is_right
        return self._start_like(position) is None

    def take_latest_version(self, state: RunState) -> bool:
        """Call this at a rest point. Returns whether the file had been saved."""
        latest = self.file.latest
        if latest is self.version:
            return False
        self.version = latest
        self.playback = None
        if not self._has_visitors:
            self._begin_playback(state)
        return True

    def fit(self, position: Position) -> None:
        super().fit(position)
        self.playback = None

    def note_progress(self, state: RunState) -> None:
        super().note_progress(state)
        if self.playback:
            self.playback.follow(state)

    def moves_left(self, status: Status) -> int:
        return self.playback.moves_left(status) if self.playback else super().moves_left(status)

    def is_about_to_applaud(self, position: Position) -> bool:
        if self._has_visitors:
            return super().is_about_to_applaud(position)
        if not self.playback or self._applause_ends is not None:
            return False
        return self.playback.is_at_end and self.program.outcome.is_right

    def cut_waiting_short(self, now: float) -> None:
        super().cut_waiting_short(now)
        self._first_move_at = now

    def next_move(self, state: RunState, now: float, speed: float) -> Move | None:
        applauded = self._applause_ends is not None
        if self._is_applauding(now) and not self.turns.turn:
            return None
        if self._has_visitors:
            self.playback = None
            return super().next_move(state, now, speed)
        if not self.playback or applauded:
            self._begin_playback(state)
            return None
        if self.playback.is_at_start:
            if self._first_move_at is None:
                self._first_move_at = now + BEFORE_FIRST_MOVE_S / speed
            if now < self._first_move_at:
                return None
        move = self.playback.next_move(state.status.position)
        if not move and self.program.outcome.is_right:
            self.turns.scores.day.rounds += 1
            self._applaud(state, now + RESULT_S / speed)
        return move

    @property
    def _has_visitors(self) -> bool:
        return bool(self.turns.turn or self.turns.queue.waiting)

    def _start_like(self, position: Position) -> Position | None:
        """The program's start, if it can be played with the disks that are on the rig."""
        start = start_of(self.program)
        return start if start and start.disks == position.disks else None

    def _begin_playback(self, state: RunState) -> None:
        self.rounds = None
        self.progress = None  # after a restart, a program is played from its start
        self.playback = None
        self._applause_ends = None
        self._first_move_at = None
        state.begin_round()
        if start := self._start_like(state.status.position):
            self.playback = Playback(start, self.program.moves)
            self.playback.follow(state)
