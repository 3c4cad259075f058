"""The dialects of our own firmware for robots: one for steppers, and one for servos."""

from math import ceil

from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path
from hanoi_exhibit.protocol import firmware
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.frame_channel import FrameChannel
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.protocol.words import Motion, Reason, Verb
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

MAX_RESUMES = 10


class FirmwareDialect(Dialect[Mechanism]):
    """This dialect holds the commands that the stepper and the servo images share."""

    def __init__(self, mechanism: Mechanism, rig_name: str) -> None:
        super().__init__(mechanism, rig_name, FrameChannel())

    def greet(self) -> Script:
        return firmware.greet(self.mechanism.firmware, self.rig_name)

    def recall(self) -> Task[BoardState]:
        reply = yield from _send(Command(Verb.RECALL))
        fields = reply.fields
        axes = None
        if reply.word == Motion.STILL:
            axes = tuple(map(int, fields["at"].split(",")))
        return BoardState(axes, stopped=fields["stopped"] == "1", holding=fields["holding"] == "1")

    def stop(self) -> Script:
        yield Command(Verb.STOP, urgent=True)

    def clear(self, carrying: bool) -> Script:
        yield from _send(Command(Verb.CLEAR))

    def describe(self) -> Script:
        gripper = self.mechanism.gripper
        for axis in self.mechanism.axes:
            yield from describe_axis(axis)
        yield from _send(Command(Verb.RAMP.format(ms=self.mechanism.ramp_ms)))
        jaws = Verb.JAWS.format(
            open=gripper.open_us,
            shut=gripper.shut_us,
            open_ms=ceil(gripper.open_time * 1000),
            shut_ms=ceil(gripper.shut_time * 1000),
        )
        yield from _send(Command(jaws))

    def open_jaws(self) -> Script:
        yield from _send(Command(Verb.OPEN, self.mechanism.gripper.open_time))

    def travel(self, path: Path) -> Script:
        return _follow(path, Verb.MOVE, 0)

    def pick(self, path: Path) -> Script:
        return _follow(path, Verb.PICK, self.mechanism.gripper.shut_time)

    def place(self, path: Path) -> Script:
        return _follow(path, Verb.PLACE, self.mechanism.gripper.open_time)


class StepperDialect(FirmwareDialect):
    """This is the dialect of the stepper image, whose axes home to switches."""

    pose_source = PoseSource.SWITCHES

    def home(self, axis: Axis) -> Task[int | None]:
        text = Verb.HOME.format(axis=axis.number, at=axis.home_at, speed=axis.homing_speed)
        reply = yield from _send(Command(text, axis.homing_seconds))
        return int(reply.fields["from"])


class ServoDialect(FirmwareDialect):
    """This is the dialect of the servo image. Hobby servos cannot say where they are."""

    pose_source = PoseSource.RECORD

    def what_to_check(self, position: Position) -> str:
        sentence = _(
            "Check that the disks stand, from the bottom up, as {stacks}; "
            "and the arm is in its park pose."
        )
        return sentence.format(stacks=position.in_words())

    def wake(self, axes: tuple[int, ...]) -> Script:
        for axis in self.mechanism.axes:
            yield from wake_axis(axis, axes[axis.number])


def describe_axis(axis: Axis) -> Script:
    yield from _send(Command(Verb.AXIS.format(axis=axis.number, **axis._asdict())))


def wake_axis(axis: Axis, pulse: int) -> Script:
    yield from _send(Command(Verb.WAKE.format(axis=axis.number, at=pulse), axis.homing_seconds))


def set_jaws(pulse: int) -> Script:
    """Put the jaws at one pulse, for calibration. The gripper must be described again later."""
    yield from _send(Command(Verb.JAWS.format(open=pulse, shut=pulse, open_ms=200, shut_ms=200)))
    yield from _send(Command(Verb.OPEN, 0.2))


def _follow(path: Path, last_verb: Verb, jaw_seconds: float) -> Script:
    """Send each waypoint. The board starts only at the last, when it has the whole path."""
    commands = []
    for number, waypoint in enumerate(path.waypoints, start=1):
        fields = {"n": number, "to": ",".join(map(str, waypoint.axes)), "ms": waypoint.ms}
        if number < len(path.waypoints):
            commands.append(Command(Verb.VIA.format(**fields)))
        else:
            commands.append(Command(last_verb.format(**fields), path.seconds + jaw_seconds))
    yield from _send(*commands)


def _send(*commands: Command) -> Task[Frame]:
    """Send all of `commands`, and return the last reply.

    A board that has heard nothing for a while has dropped its path, so then all are sent again.
    """
    for _attempt in range(MAX_RESUMES):
        for command in commands:
            reply: Frame = yield command
            if reply.word == Reason.HELD:
                yield Command(Verb.RESUME)
                break
            firmware.check_reply(command, reply)
        else:
            return reply
    raise fault(Reason.HELD)
