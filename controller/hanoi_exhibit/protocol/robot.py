"""A robot's commands, as scripts."""

from math import ceil
from typing import NamedTuple

from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Path
from hanoi_exhibit.protocol import script
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.frame_channel import Channel, Command
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.script import Script, Task, check
from hanoi_exhibit.protocol.words import Motion, Reason, Verb

MAX_RESUMES = 10


class Memory(NamedTuple):
    """What the board knows. The first two outlast a reset."""

    axes: tuple[int, ...] | None  # where they last came to rest, if nothing has moved them since
    stopped: bool
    holding: bool


def channel() -> Channel:
    return Channel()


def greet(mechanism: Mechanism, rig_name: str) -> Task[list[str]]:
    yield from script.greet(mechanism.firmware, rig_name)
    return []


def recall() -> Task[Memory]:
    reply = yield from _run(Command(Verb.RECALL))
    fields = reply.fields
    axes = tuple(map(int, fields["at"].split(","))) if reply.word == Motion.STILL else None
    return Memory(axes, fields["stopped"] == "1", fields["holding"] == "1")


def stop() -> Script:
    yield Command(Verb.STOP, urgent=True)


def clear(carrying: bool = False) -> Script:
    yield from _run(Command(Verb.CLEAR))


def describe(mechanism: Mechanism) -> Script:
    gripper = mechanism.gripper
    for axis in mechanism.axes:
        yield from describe_axis(axis)
    yield from _run(Command(Verb.RAMP.format(ms=mechanism.ramp_ms)))
    jaws = Verb.JAWS.format(
        open=gripper.open_us,
        shut=gripper.shut_us,
        open_ms=ceil(gripper.open_time * 1000),
        shut_ms=ceil(gripper.shut_time * 1000),
    )
    yield from _run(Command(jaws))


def describe_axis(axis: Axis) -> Script:
    yield from _run(Command(Verb.AXIS.format(axis=axis.number, **axis._asdict())))


def set_jaws(pulse: int) -> Script:
    """For calibration. The gripper must be described again afterwards."""
    yield from _run(Command(Verb.JAWS.format(open=pulse, shut=pulse, open_ms=200, shut_ms=200)))
    yield from _run(Command(Verb.OPEN, 0.2))


def open_jaws(mechanism: Mechanism) -> Script:
    yield from _run(Command(Verb.OPEN, mechanism.gripper.open_time))


def home(axis: Axis) -> Task[int | None]:
    """Returns where the axis really was."""
    text = Verb.HOME.format(axis=axis.number, at=axis.home_at, speed=axis.homing_speed)
    reply = yield from _run(Command(text, axis.homing_seconds))
    return int(reply.fields["from"])


def wake(axis: Axis, pulse: int) -> Script:
    yield from _run(Command(Verb.WAKE.format(axis=axis.number, at=pulse), axis.homing_seconds))


def pick(mechanism: Mechanism, path: Path) -> Script:
    return _follow(path, Verb.PICK, mechanism.gripper.shut_time)


def place(mechanism: Mechanism, path: Path) -> Script:
    return _follow(path, Verb.PLACE, mechanism.gripper.open_time)


def travel(mechanism: Mechanism, path: Path) -> Script:
    return _follow(path, Verb.MOVE, 0)


def _follow(path: Path, last_verb: Verb, jaw_seconds: float) -> Script:
    commands = []
    for number, waypoint in enumerate(path.waypoints, start=1):
        fields = {"n": number, "to": ",".join(map(str, waypoint.axes)), "ms": waypoint.ms}
        if number < len(path.waypoints):
            commands.append(Command(Verb.VIA.format(**fields)))
        else:
            commands.append(Command(last_verb.format(**fields), path.seconds + jaw_seconds))
    yield from _run(*commands)


def _run(*commands: Command) -> Task[Frame]:
    """Send all of `commands`. A board that heard nothing for a while has dropped its path."""
    for _ in range(MAX_RESUMES):
        for command in commands:
            reply: Frame = yield command
            if reply.word == Reason.HELD:
                yield Command(Verb.RESUME)
                break
            check(command, reply)
        else:
            return reply
    raise fault(Reason.HELD)
