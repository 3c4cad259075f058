"""A robot that is driven one command at a time, with no game and no recovery."""

from contextlib import suppress
from typing import Any

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol.dialect import Dialect, PoseSource
from hanoi_exhibit.protocol.faults import OFF_COURSE, fault
from hanoi_exhibit.protocol.script import Script, ScriptRunner, T, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.session.connection import Connection
from hanoi_exhibit.session.loop import STOP_KEYS
from hanoi_exhibit.session.ports.port import Port
from hanoi_exhibit.system.keyboard import Keyboard, ReadKeys

PACE = 0.3
SLOW_ENOUGH_S = 2  # no motion is slowed to take longer than this


class Bench:
    """A bench runs a dialect's scripts on a port, and remembers where they left the robot."""

    def __init__(self, port: Port, dialect: Dialect[Any], keyboard: Keyboard) -> None:
        self.dialect = dialect
        self.pose: Pose = dialect.mechanism.home
        self.axes: tuple[int, ...] = ()  # empty until it has moved, or been woken
        self._keyboard = keyboard
        self._runner = ScriptRunner(dialect.channel)
        self._connection = Connection(self._runner, port)

    @property
    def mechanism(self) -> Mechanism:
        mechanism: Mechanism = self.dialect.mechanism
        return mechanism

    def do(self, task: Task[T]) -> T:
        """Run it to its end. A stop key, or any interruption, stops the robot."""
        outcome: list[T] = []

        def script() -> Script:
            result = yield from task
            outcome.append(result)

        with self._keyboard() as read_keys:
            try:
                self._run(script(), read_keys)
            except BaseException as error:
                is_off_course = isinstance(error, RigError) and error.code == OFF_COURSE
                if self._runner.busy or is_off_course:  # or else the board has ended the motion
                    with suppress(RigError):
                        self._run(self.dialect.stop(), read_keys=list)
                raise
        return outcome[0]

    def ending(self, task: Task[Any]) -> str | None:
        """The reason that a motion which may well fail did so."""
        try:
            self.do(task)
        except RigError as error:
            if error.code not in (Reason.MISSED, Reason.NO_SWITCH, Reason.STUCK_SWITCH):
                raise
            return error.code
        return None

    def follow(self, path: Path) -> None:
        """Slowly enough to be stopped in time."""
        self._travel(path.at_pace(max(PACE, path.seconds / SLOW_ENOUGH_S)))

    def go(self, pose: Pose) -> None:
        self.follow(self.mechanism.straight(self.pose, pose))

    def nudge(self, pose: Pose) -> None:
        """Go a few mm at the full pace, so as to keep up with the keys."""
        self._travel(self.mechanism.straight(self.pose, pose))

    def adopt(self, mechanism: Mechanism) -> None:
        """Describe the robot afresh, and find its axes. One that cannot home stays where it is."""
        self.do(self.dialect.adopt(mechanism))
        self.do(self.dialect.open_jaws())
        if self.dialect.pose_source is PoseSource.SWITCHES:
            for axis in mechanism.axes:
                self.do(self.dialect.home(axis))
            self.pose = mechanism.home
        else:
            self.do(self.dialect.wake(self.axes))
            self.pose = mechanism.pose_at(self.axes)

    def recover(self) -> None:
        """End any stop. Servos hold whatever pulses it left them at."""
        self.dialect.channel.forget_board()
        self.do(self.dialect.greet())
        self.do(self.dialect.clear(carrying=False))
        if self.axes and self.dialect.pose_source is not PoseSource.SWITCHES:
            axes = self.do(self.dialect.recall()).axes
            if axes and all(axes):
                self.axes = axes

    def _travel(self, path: Path) -> None:
        self.do(self.dialect.travel(path))
        self.pose = path.end
        self.axes = path.waypoints[-1].axes

    def _run(self, script: Script, read_keys: ReadKeys) -> None:
        self._runner.begin(script)
        while self._runner.busy:
            if not STOP_KEYS.isdisjoint(read_keys()):
                raise fault(Reason.STOPPED)
            self._connection.turn()
