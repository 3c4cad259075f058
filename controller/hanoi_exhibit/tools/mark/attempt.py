"""One run of a program, and the game in it that decides the verdict."""

from dataclasses import dataclass
from functools import cached_property

from hanoi_exhibit.puzzle.movelist.refusals import NoMovesError, UnreadableError, no_moves
from hanoi_exhibit.puzzle.position import MAX_DISKS
from hanoi_exhibit.puzzle.program import Outcome
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.mark.game import Brief, Game, judge_recording
from hanoi_exhibit.tools.mark.outline import Outline
from hanoi_exhibit.tools.mark.report import Ending, Job, Recording, Report

LINES_BEFORE_A_LIMIT = 2_000  # are judged, so that a runaway program is quick to mark
# A program that wants one of these may be right. It cannot be marked on a computer without it.
_LIBRARIES = (
    "pygame",
    "matplotlib",
    "numpy",
    "PIL",
    "colorama",
    "termcolor",
    "pyxel",
    "ipywidgets",
)
_WORST_FIRST = (Outcome.ILLEGAL, Outcome.UNFINISHED, Outcome.SOLVED, Outcome.OPTIMAL)


@dataclass(frozen=True)
class Attempt:
    """An attempt is a job, and the report on it."""

    job: Job
    report: Report
    outline: Outline

    @cached_property
    def _game_or_refusal(self) -> Game | UnreadableError:
        try:
            return self.judge()
        except UnreadableError as refusal:
            return refusal

    @property
    def game(self) -> Game | None:
        found = self._game_or_refusal
        return found if isinstance(found, Game) else None

    @property
    def refusal(self) -> UnreadableError | None:
        found = self._game_or_refusal
        return None if isinstance(found, Game) else found

    @property
    def has_wrong_stacks(self) -> bool:
        """Whether the program also moves disks between stacks of its own, and not rightly."""
        recording = self.game.recording if self.game else None
        if not recording:
            return False
        stacks_alone = Recording(watched=recording.watched, watched_disks=recording.watched_disks)
        try:
            return not judge_recording(stacks_alone, Brief(recording.disks)).verdict.solved
        except UnreadableError:
            return False

    @property
    def outcome(self) -> Outcome:
        failure = self.report.failure
        if not failure:
            return self.game.outcome if self.game else Outcome.UNREADABLE
        if self.missing_library:
            return Outcome.UNREADABLE
        is_an_error = failure.ending in (Ending.EXCEPTION, Ending.CRASH)
        return Outcome.ERROR if is_an_error else Outcome.LIMIT

    @property
    def missing_library(self) -> str | None:
        failure = self.report.failure
        if not failure or failure.exception != ModuleNotFoundError.__name__:
            return None
        return next((name for name in _LIBRARIES if f"'{name}'" in failure.detail), None)

    @property
    def own_tower(self) -> int | None:
        """The height of a tower that the program builds for itself."""
        heights = (each.watched_disks for each in self.report.recordings)
        return next(filter(None, heights), None)

    def judge(self) -> Game:
        """The worst of its games, and the largest of those. Raises UnreadableError."""
        games = []
        refusal: UnreadableError = no_moves()
        for recording in self.report.recordings:
            try:
                games.append(self._judge(recording))
            except UnreadableError as error:
                is_trivial = recording.disks is not None and recording.disks <= 1
                if not isinstance(error, NoMovesError) and not is_trivial:
                    raise
                refusal = error
        if not games:
            raise refusal
        return min(games, key=lambda game: (_WORST_FIRST.index(game.outcome), -_disks_of(game)))

    def _judge(self, recording: Recording) -> Game:
        if self.report.failure:
            recording.printed.keep_only(LINES_BEFORE_A_LIMIT)
            recording.returned.keep_only(LINES_BEFORE_A_LIMIT)
        function = self.outline.solvers.get(recording.function or "")
        is_the_markers_call = self.job.call is not None
        game = judge_recording(
            recording, Brief(self._disks(recording), function, is_the_markers_call)
        )
        if not game.verdict.disks_guessed:
            return game
        if game.verdict.solved and _disks_of(game) != self.job.disks:
            # It may be a whole solution, or half of a larger one.
            message = _(
                "The program does not say how many disks it has, and its moves are those of "
                "{moved}. If that is the task, mark it with {moved} disks."
            )
            raise UnreadableError(message.format(moved=_disks_of(game)))
        return judge_recording(recording, Brief(self.job.disks, function, is_the_markers_call))

    def _disks(self, recording: Recording) -> int | None:
        """As the input, the call or the source gives them."""
        given = self.report.disks_given
        called = recording.disks
        is_the_only_game = len(self.report.recordings) == 1
        if given and called and is_the_only_game and abs(given - called) == 1:
            return given  # the mistake is in the call
        known = (called, given, recording.watched_disks, self.outline.constant_disks)
        return next((disks for disks in known if disks and 0 < disks <= MAX_DISKS), None)


def _disks_of(game: Game) -> int:
    return game.verdict.start.disks
