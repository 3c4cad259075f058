"""Keeping the day's counts up to date, and the scores and the memory on the disk."""

from collections import Counter
from dataclasses import replace
from datetime import date
from math import inf

from hanoi_exhibit.exhibit.json_file import JsonFile
from hanoi_exhibit.exhibit.memory import Memory
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.scores import Scores
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.clock import Clock

SAVE_S = 5  # at the least, even if nothing has happened


class Keeper:
    """The keeper saves whatever a restart must not lose, as soon as it has happened.

    Syncing a file could delay a stop. So while the rig moves, only a change of leaders is synced.
    """

    def __init__(
        self,
        actions: OperatorActions,
        memory: Memory,
        memory_file: JsonFile[Memory],
        scores_file: JsonFile[Scores],
        clock: Clock,
    ) -> None:
        self._actions = actions
        self._turns = actions.schedule.turns
        self._scores = self._turns.scores
        self._memory = memory
        self._memory_file = memory_file
        self._scores_file = scores_file
        self._clock = clock
        self._moves_counted = 0
        self._faults_counted: Counter[str] = Counter()
        self._leaders_saved = self._leaders()
        self._events_saved: object = None
        self._saved_at = -inf

    def begin_session(self) -> None:
        self._moves_counted = 0
        self._faults_counted = Counter()

    def count(self, session: Session) -> None:
        self._scores.turn_to(date.fromtimestamp(self._clock.date_and_time()).isoformat())
        day = self._scores.day
        detected = session.detected
        if new_faults := detected - self._faults_counted:
            day.faults = dict(Counter(day.faults) + new_faults)
            self._faults_counted = detected
        if session.is_ready:
            self._memory.is_mixing = False  # an operator has since said that hands are clear
            moves = session.controller.status.moves
            day.moves += moves - self._moves_counted
            self._moves_counted = moves

    def save_after_request(self) -> None:
        """This may come at any moment."""
        if self._leaders() != self._leaders_saved:
            self._save_scores()
        self._save_memory()

    def save_at_rest(self) -> None:
        events = repr((self._scores.day, self._actions.schedule.progress, self._turns.last_result))
        if events != self._events_saved or self._clock.now() >= self._saved_at + SAVE_S:
            self._events_saved = events
            self.save()

    def save(self) -> None:
        self._saved_at = self._clock.now()
        self._save_scores()
        self._save_memory()

    def _leaders(self) -> tuple[int, int]:
        return self._scores.recorded, len(self._scores.scores)

    def _save_scores(self) -> None:
        self._leaders_saved = self._leaders()
        self._scores_file.write(self._scores, sync=True)

    def _save_memory(self) -> None:
        actions = self._actions
        memory = replace(
            self._memory,
            saved_at=int(self._clock.date_and_time()),
            speed=actions.chosen_speed,
            paused=actions.stop_and_pause.paused,
            pages_may_play=actions.visitors_allowed,
            disks=actions.disks,
            is_mixing=actions.mixing.is_on or self._memory.is_mixing,
            progress=actions.schedule.progress,
        )
        self._memory_file.write(memory, sync=False)
