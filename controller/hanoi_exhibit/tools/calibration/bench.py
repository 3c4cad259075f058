"""A robot on the workbench: one command at a time, with no game and no recovery."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path, Pose
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.dialect import dialect_for
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Script, ScriptRunner, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.session.loop import STOP_KEYS, Port
from hanoi_exhibit.system.keyboard import keys_in

PACE = 0.3
Keyboard = Callable[[], AbstractContextManager[Callable[[], str]]]


class Bench:
    def __init__(self, port: Port, mechanism: Mechanism, keyboard: Keyboard) -> None:
        self.mechanism, self.pose = mechanism, mechanism.home
        self.axes: tuple[int, ...] = ()
        self.dialect = dialect_for(mechanism)
        self._port, self._keyboard = port, keyboard
        self._runner = ScriptRunner(self.dialect.channel())

    def do(self, task: Task[Any]) -> Any:
        outcome = []

        def script() -> Script:
            outcome.append((yield from task))

        with self._keyboard() as typed, self._stopping_if_interrupted():
            self._run(script(), typed)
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
        self.do(self.dialect.travel(self.mechanism, path.at_pace(PACE)))
        self.pose, self.axes = path.end, path.waypoints[-1].axes

    def go(self, pose: Pose) -> None:
        self.follow(self.mechanism.straight(self.pose, pose))

    def adopt(self, mechanism: Mechanism) -> None:
        """Describe the robot afresh, and find its axes. An arm stays where it is."""
        self.mechanism = mechanism
        self.do(self.dialect.describe(mechanism))
        self.do(self.dialect.open_jaws(mechanism))
        for axis in mechanism.axes:
            homes = axis.homing_speed is not None
            self.do(self.dialect.home(axis) if homes else robot.wake(axis, self.axes[axis.number]))
        self.pose = mechanism.pose_when_homed(self.axes)

    def _run(self, script: Script, typed: Callable[[], str] = str) -> None:
        port, runner, received = self._port, self._runner, b""
        runner.begin(script)
        while runner.busy:
            if any(key in STOP_KEYS for key in keys_in(typed())):
                raise fault(Reason.STOPPED)
            runner.receive(received, port.now())
            if runner.busy:
                port.write(runner.transmit(port.now()))
                received = port.read(runner.deadline)

    @contextmanager
    def _stopping_if_interrupted(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._runner.busy:  # or else the board has ended the motion itself
                with suppress(RigError):
                    self._run(self.dialect.stop())
            raise
