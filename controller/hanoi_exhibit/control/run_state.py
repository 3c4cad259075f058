"""What the controller believes, and every way in which that can change."""

from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from hanoi_exhibit.control.entry import Doubt, Entry, Game
from hanoi_exhibit.control.reading import Reading
from hanoi_exhibit.control.requests import Question, Save, Topic
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import HanoiError, RigError
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.script import Script, Task, Wait
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.system.language import _

RETRY_SAVE_S = 1
MOST_NEWS = 64


class RunState:
    """The run state holds a status for those who watch, and an entry for the journal.

    Only these methods replace them. A new entry is in the journal after the next `save`.
    """

    def __init__(self, position: Position, entry: Entry) -> None:
        self._status = Status(position)
        self._entry = entry
        self.detected: Counter[str] = Counter()  # faults, by their codes
        self.calls = 0  # for help
        self.news: deque[str] = deque(maxlen=MOST_NEWS)

    @property
    def status(self) -> Status:
        return self._status

    @property
    def entry(self) -> Entry:
        return self._entry

    # The game

    def set_game(self, game: Game | None) -> None:
        self._entry = replace(self._entry, game=game)

    def begin_round(self, moves_made: int = 0) -> None:
        """Some of its moves may have been made before a restart."""
        began = self._status.moves - moves_made
        self._status = replace(self._status, round_began=began, cheering=False)

    def expect(self, moves_left: int) -> None:
        self._status = replace(self._status, total=self._status.moves + moves_left)

    def restart_count(self) -> None:
        self._status = replace(self._status, moves=0)

    def set_pace(self, pace: float) -> None:
        self._status = replace(self._status, pace=pace)

    def cheer(self) -> None:
        self._status = replace(self._status, cheering=True)

    def set_verified(self, verified: bool) -> None:
        self._status = replace(self._status, verified=verified)

    def set_reading(self, reading: Reading | None) -> None:
        self._status = replace(self._status, reading=reading)

    def set_geometry(self, geometry: str | None) -> None:
        self._entry = replace(self._entry, geometry=geometry)

    def mark_parked(self) -> None:
        self._entry = replace(self._entry, parked=True)

    # A move

    def begin_pick(self, move: Move) -> None:
        self._status = replace(
            self._status, move=move, verified=False, reading=None, cheering=False
        )

    def begin_place(self, move: Move) -> None:
        self._entry = replace(self._entry, carrying=move, let_go=False)
        self._status = replace(self._status, move=move, holding=True)

    def begin_slide(self, move: Move, seconds: float) -> None:
        """A panel shows the whole move as one motion."""
        self.begin_place(move)
        self._entry = replace(self._entry, parked=False)
        self._status = replace(self._status, seconds=seconds, cheering=False, panel_commands=())

    def settle(self, position: Position) -> None:
        """This is where the disks are. If that finishes the move, the move is counted."""
        if position in self._entry.candidates[1:]:
            self._status = replace(
                self._status,
                moves=self._status.moves + 1,
                last_move=self._entry.carrying,
                fault_code=None,
            )
        self._entry = replace(
            self._entry, position=position, carrying=None, aloft=False, let_go=False
        )
        self._status = replace(
            self._status, position=position, move=None, holding=False, began=None
        )

    def replace_run(self, position: Position, game: Game | None) -> None:
        """The journal's unfinished run is over, and this one takes its place."""
        self._entry = replace(self._entry, position=position, carrying=None, game=game)

    # A motion

    def intend_motion(self, longest_s: float) -> None:
        self._entry = replace(self._entry, axes=None, busy_s=longest_s, parked=False)

    def begin_motion(self, path: Path) -> None:
        self._status = replace(self._status, path=path, seconds=path.seconds, began=None)

    def follow_board(self, command: str, motion_began: float | None) -> None:
        if command != self._status.command or motion_began != self._status.began:
            self._status = replace(self._status, command=command, began=motion_began)

    def end_motion(self, path: Path) -> None:
        self._entry = replace(self._entry, axes=path.waypoints[-1].axes, busy_s=0)
        self.stand_at(path.end)

    def stand_at(self, pose: Pose) -> None:
        self._status = replace(self._status, pose=pose, path=None, began=None)

    def give_panel_commands(self, commands: Iterable[Command]) -> None:
        self._status = replace(self._status, panel_commands=tuple(commands))

    # A fault

    def notice(self, error: RigError) -> None:
        self.detected[error.code] += 1
        self.news.append(f"{error.code}: {error}")
        self.mark_recovering(error)

    def mark_recovering(self, error: HanoiError) -> None:
        self._status = replace(self._status, fault_code=error.code)

    def mark_recovered(self) -> None:
        if self._status.fault_code:
            self._status = replace(self._status, fault_code=None)

    def mark_halted(self) -> None:
        self._entry = replace(self._entry, busy_s=0)

    def set_aloft(self, aloft: bool) -> None:
        self._entry = replace(self._entry, aloft=aloft)

    def set_axes(self, axes: tuple[int, ...] | None) -> None:
        self._entry = replace(self._entry, axes=axes)

    def set_doubt(self, doubt: Doubt) -> None:
        self._entry = replace(self._entry, doubt=doubt)
        if doubt != Doubt.NONE:
            self.set_verified(False)

    def begin_restoring(self, holding: bool, axes: tuple[int, ...] | None) -> None:
        """The board has said what it holds, and the robot is about to find its pose."""
        let_go = self._entry.carrying is not None and not holding
        self._entry = replace(self._entry, aloft=holding, let_go=let_go)
        self._entry = replace(self._entry, axes=axes, busy_s=0, parked=False)
        self._status = replace(self._status, holding=holding)

    # Scripts

    def save(self) -> Script:
        """Nothing that follows happens until the entry is durable."""
        complaint: str | None = yield Save(self._entry)
        if not complaint:
            return
        self.notice(RigError("disk-full", complaint))
        while complaint:
            yield Wait(RETRY_SAVE_S)
            complaint = yield Save(self._entry)
        self.news.append(_("The journal can be written again."))
        self.mark_recovered()

    def call_for_help(self, error: RigError) -> Task[Position | None]:
        """Return the position that the operator vouches for, if the fault needs one."""
        with suppress(RigError):  # no other fault may do away with the question
            yield from self.save()
        self.calls += 1
        self.set_verified(False)  # whoever comes may touch the disks
        entry = self._entry
        text = f"{error} {entry.in_words()}" if entry.has_robot else str(error)
        question = Question(Topic.FAULT, text, entry.position, RigError(error.code, text))
        stated: Position | None = yield question
        if stated or error.position_survived:
            return stated
        return entry.position
