"""From a fault, or from the journal, back to a robot that knows its pose and the position."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hanoi_exhibit.control.entry import Doubt
from hanoi_exhibit.control.motions import RobotMotions
from hanoi_exhibit.control.reconnection import Reconnection
from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.sensors import Sensor
from hanoi_exhibit.control.start import Beginning, Proof, rig_change_in_words
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import OFF_COURSE, STRANGER, fault
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

TRIES = 5  # of one job against one kind of fault, before a person is called
PICK_TRIES = 3
LINK_DOWN = ("port-lost", "silent", *STRANGER)


class Recovery:
    """Recovery brings a robot back to a rest point, in two steps.

    `respond` deals with the fault itself, and may call for help. `restore` then finds the robot's
    pose and the disks. A run begins with `connect` and `restore`, so resuming is no special case.
    """

    def __init__(
        self,
        dialect: Dialect[Any],
        motions: RobotMotions,
        sensors: Sequence[Sensor],
        state: RunState,
    ) -> None:
        self._dialect = dialect
        self._mechanism: Mechanism = dialect.mechanism
        self._motions = motions
        self._sensors = sensors
        self._state = state
        self._reconnection = Reconnection(dialect, state, self._call_for_help)
        self._unproven: Beginning | None = None  # it replaces the journal's run if a sensor agrees
        self._alternative: Position | None = None  # until the disks are first found
        self._may_clear_stop = True  # someone has said "go" since the last stop
        self._disk_may_have_fallen = False  # by a fault that has come since the disks were found

    @property
    def can_sense(self) -> bool:
        return any(sensor.is_working for sensor in self._sensors)

    def connect(self, beginning: Beginning) -> Script:
        self._alternative = beginning.alternative
        if beginning.proof is Proof.SENSOR:
            self._unproven = beginning
        elif beginning.proof is Proof.CALLER:
            self._state.set_axes(self._park_axes())
        if not self._sensors and beginning.proof is not Proof.PERSON:
            self._state.news.append(_cannot_feel())
        yield from self._reconnection.connect()
        # After the reset that opening caused: only now is an arm limp enough to park by hand.
        if beginning.proof is Proof.PERSON:
            yield from self._ask_to_start(beginning)

    def respond(self, error: RigError, times: int) -> Script:
        state = self._state
        if error.code not in LINK_DOWN:
            self._disk_may_have_fallen = True
        if error.code in (Reason.STOPPED, OFF_COURSE):
            yield from self._halt()
        elif error.code == Reason.LIMIT and state.entry.carrying:
            state.set_aloft(True)
            yield from state.save()
        elif error.code == Reason.AWAKE:
            state.set_axes(None)
        elif error.code == Reason.MISSED and times > 1:
            state.set_doubt(Doubt.DISKS)

        tries = PICK_TRIES if error.code == Reason.MISSED else TRIES
        out_of_tries = times % tries == 0
        if error.code == Reason.STOPPED or out_of_tries or not error.position_survived:
            yield from self._call_for_help(error)
        if error.code in LINK_DOWN:
            yield from self._reconnection.reconnect(error)

    def restore(self) -> Script:
        yield from self._reconnection.greet()
        board = yield from self._clear_any_stop()
        if self._move_was_finished(board):
            # By heights alone, a hand's earlier move could pass for this one not being made.
            self._state.settle(self._state.entry.candidates[-1])
            self._state.set_doubt(Doubt.DISKS)
        entry = self._state.entry
        held_move = entry.carrying if board.holding and not entry.let_go else None
        axes = self._axes_to_wake_at(board)
        self._state.begin_restoring(holding=held_move is not None, axes=axes)
        yield from self._state.save()

        yield from self._dialect.describe()
        if not held_move:
            yield from self._dialect.open_jaws()
        if axes:
            yield from self._motions.wake(axes)
        else:
            # A reset leaves the motors free, so what was counted before it proves nothing.
            counted = None if self._reconnection.board_has_restarted else board.axes
            yield from self._motions.home(counted)
        self._reconnection.remember_board()
        if held_move:
            yield from self._motions.place(held_move)
        yield from self.find_disks()

    def find_disks(self) -> Script:
        """Settle the position, with the sensors if it is in any doubt."""
        entry = self._state.entry
        unproven = self._unproven
        candidates = [unproven.position] if unproven else entry.candidates
        if entry.doubt != Doubt.NONE or candidates != entry.candidates:
            if self._alternative and self._alternative not in candidates:
                candidates = [*candidates, self._alternative]
            disks = max(entry.position.disks, self._mechanism.disks)
            position = yield from self._sense(candidates, disks)
            self._state.set_verified(True)
        elif len(candidates) > 1:
            position = yield from self._sense(candidates, None)
        else:
            position = candidates[0]
        self._alternative = None
        self._disk_may_have_fallen = False
        if unproven:
            self._unproven = None
            self._state.replace_run(position, unproven.game)
        self._state.settle(position)
        self._state.set_doubt(Doubt.NONE)

    def verify(self) -> Script:
        """Have a sensor check the position. If none agrees, `find_disks` must look closer."""
        for sensor in self._sensors:
            found = yield from sensor.identify([self._state.entry.position])
            if found == self._state.entry.position:
                self._state.set_verified(True)
                return
            if found:  # it has seen otherwise, and touch might not feel the difference
                break
        if self.can_sense:
            self._state.set_doubt(Doubt.DISKS)

    def believe(self, position: Position) -> None:
        """People make slips too, so a robot that can check the stacks does so."""
        self._alternative = None
        if self._state.entry.doubt == Doubt.ARM:
            self._state.set_axes(self._park_axes())
        self._state.settle(position)
        self._state.set_doubt(Doubt.DISKS if self.can_sense else Doubt.NONE)

    def _sense(self, candidates: list[Position], disks: int | None) -> Task[Position]:
        for sensor in self._sensors:
            position = yield from sensor.identify(candidates, disks)
            if position:
                self._state.news.append(sensor.news(position))
                return position
        yield from self._motions.withdraw(None)  # out of the way of a person's hands
        if self._unproven:
            yield from self._state.save()
            raise fault("unfinished")
        raise fault("moved" if self.can_sense else "unsure")

    def _clear_any_stop(self) -> Task[BoardState]:
        board = yield from self._dialect.recall()
        if board.stopped:
            if not self._may_clear_stop:
                raise fault(Reason.STOPPED)
            yield from self._dialect.clear(carrying=self._state.entry.carrying is not None)
            board = yield from self._dialect.recall()
        self._may_clear_stop = False
        return board

    def _move_was_finished(self, board: BoardState) -> bool:
        """Whether the board took the disk all the way to its peg, while the host was not there."""
        entry = self._state.entry
        if not entry.carrying or board.holding or self._disk_may_have_fallen:
            return False
        if self._dialect.streams_paths:  # it is not aloft once the board has the whole path
            return entry.busy_s > 0 and not entry.aloft
        return board.axes == self._motions.axes_after_placing(entry.carrying)

    def _park_axes(self) -> tuple[int, ...] | None:
        """What to record once a person has parked the robot. Others find their own pose."""
        if self._dialect.pose_source is not PoseSource.RECORD:
            return None
        return tuple(axis.home_at for axis in self._mechanism.axes)

    def _axes_to_wake_at(self, board: BoardState) -> tuple[int, ...] | None:
        """Where the motors stand, so that they wake without a leap. None for a robot that homes."""
        if self._dialect.pose_source is PoseSource.SWITCHES:
            return None
        if self._dialect.pose_source is PoseSource.JOINTS:
            if not board.axes:
                raise fault("silent")
            return board.axes
        if self._unproven:  # the caller says that it is parked, but nobody can park a powered arm
            return board.axes or self._park_axes()
        axes = self._state.entry.axes or board.axes
        if not axes or self._state.entry.doubt == Doubt.ARM:
            raise fault("limp")
        return axes

    def _halt(self) -> Script:
        state = self._state
        state.set_aloft(state.entry.carrying is not None)
        if not self._dialect.can_stop:
            state.news.append(
                _("It may still be moving. Keep clear until it asks, or switch it off.")
            )
        with suppress(RigError):  # no other fault may do away with a stop
            yield from self._dialect.stop()
            state.mark_halted()
            yield from state.save()
            yield from self._reconnection.greet()
            board = yield from self._dialect.recall()
            state.set_aloft(state.entry.aloft and board.holding)
            if self._dialect.pose_source is PoseSource.RECORD:
                state.set_axes(state.entry.axes or board.axes)

    def _ask_to_start(self, beginning: Beginning) -> Script:
        position = self._state.status.position
        check = self._dialect.what_to_check(position)
        if not self._sensors:
            check = f"{_cannot_feel()} {check}"
        if beginning.rig_has_changed:
            check = f"{rig_change_in_words()} {check}"
        advice = _("Nothing has moved. {check} Then add --yes, or confirmed=True in Python.")
        error = RigError("not-confirmed", advice.format(check=check))
        stated: Position | None = yield Question(Topic.START, check, position, error)
        if stated:
            self.believe(stated)
        self._state.set_axes(self._park_axes())

    def _call_for_help(self, error: RigError) -> Script:
        state = self._state
        if not error.position_survived and state.entry.doubt != Doubt.ARM:
            state.set_doubt(Doubt.ARM if error.code == "limp" else Doubt.DISKS)
        stated = yield from state.call_for_help(error)
        self._may_clear_stop = True
        if not stated:
            return
        disk_in_jaws = state.entry.aloft and error.position_survived
        if disk_in_jaws and stated in state.entry.candidates:
            return  # its move can still be finished
        self.believe(stated)
        if disk_in_jaws:
            state.set_aloft(True)
            yield from self._call_for_help(fault("aloft"))
        yield from state.save()


def _cannot_feel() -> str:
    return _(
        "This rig cannot feel its disks, since it has no grip switch. "
        "It will not notice a disk that it misses or drops, so watch it."
    )
