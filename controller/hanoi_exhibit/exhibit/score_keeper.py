"""Keeping the day's counts up to date, and the scores on the disk."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from math import inf

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.exhibit.scores_file import ScoresFile
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.clock import Clock

SAVE_S = 30


class ScoreKeeper:
    """The score keeper adds each session's moves and faults to the day's, and saves the scores."""

    def __init__(self, file: ScoresFile, tell: Callable[[str], None], clock: Clock) -> None:
        self.scores = file.scores
        self._file = file
        self._tell = tell
        self._clock = clock
        self._moves_counted = 0
        self._faults_counted: Counter[str] = Counter()
        self._leaders_saved = (0, 0)
        self._saved_at = -inf

    def begin_session(self) -> None:
        self._moves_counted = 0
        self._faults_counted = Counter()

    def count(self, session: Session) -> None:
        self.scores.turn_to(date.today().isoformat())
        day = self.scores.day
        detected = session.detected
        if new_faults := detected - self._faults_counted:
            day.faults = dict(Counter(day.faults) + new_faults)
            self._faults_counted = detected
        if session.is_ready:
            moves = session.controller.status.moves
            day.moves += moves - self._moves_counted
            self._moves_counted = moves

    def save_if_due(self) -> None:
        """A change to the leaders is saved at once. It takes time, so the rig must be at rest."""
        leaders = (self.scores.recorded, len(self.scores.scores))
        if leaders != self._leaders_saved or self._clock.now() >= self._saved_at + SAVE_S:
            self._leaders_saved = leaders
            self.save()

    def save(self) -> None:
        self._saved_at = self._clock.now()
        try:
            self._file.save()
        except InputError as error:
            self._tell(str(error))
