"""A robot's jobs, as scripts."""

from math import ceil

from hanoi_exhibit.link.channel import Command
from hanoi_exhibit.link.faults import fault
from hanoi_exhibit.link.protocol import Reason, Verb
from hanoi_exhibit.link.script import Script, check
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path

MAX_RESUMES = 10


def home(mechanism: Mechanism) -> Script:
    """Describe the rig, let go of anything held, and find each axis."""
    gripper = mechanism.gripper
    # Not every port resets its board, so an earlier run's stop may still be latched.
    yield from _run(Command(Verb.CLEAR))
    for axis in mechanism.axes:
        yield from _run(Command(Verb.AXIS.format(axis=axis.number, **axis._asdict())))
    yield from _run(Command(Verb.RAMP.format(ms=mechanism.ramp_ms)))
    jaws = Verb.JAWS.format(
        open=gripper.open_us,
        shut=gripper.shut_us,
        open_ms=ceil(gripper.open_time * 1000),
        shut_ms=ceil(gripper.shut_time * 1000),
    )
    yield from _run(Command(jaws))
    yield from _run(Command(Verb.OPEN, gripper.open_time))
    for axis in mechanism.axes:
        verb = Verb.WAKE if axis.homing_speed is None else Verb.HOME
        text = verb.format(axis=axis.number, at=axis.home_at, speed=axis.homing_speed)
        yield from _run(Command(text, axis.homing_seconds))


def pick(mechanism: Mechanism, path: Path) -> Script:
    return _follow(path, Verb.PICK, mechanism.gripper.shut_time)


def place(mechanism: Mechanism, path: Path) -> Script:
    return _follow(path, Verb.PLACE, mechanism.gripper.open_time)


def travel(path: Path) -> Script:
    return _follow(path, Verb.MOVE, 0)


def stop() -> Script:
    yield Command(Verb.STOP)
    raise fault(Reason.STOPPED)


def _follow(path: Path, last_verb: Verb, jaw_seconds: float) -> Script:
    commands = []
    for number, waypoint in enumerate(path.waypoints, start=1):
        fields = {"n": number, "to": ",".join(map(str, waypoint.axes)), "ms": waypoint.ms}
        if number < len(path.waypoints):
            commands.append(Command(Verb.VIA.format(**fields)))
        else:
            commands.append(Command(last_verb.format(**fields), path.seconds + jaw_seconds))
    return _run(*commands)


def _run(*commands: Command) -> Script:
    """Send all of `commands`. A board that heard nothing for a while has dropped its path."""
    for _ in range(MAX_RESUMES):
        for command in commands:
            reply = yield command
            if reply.word == Reason.HELD:
                yield Command(Verb.RESUME)
                break
            check(command, reply)
        else:
            return
    raise fault(Reason.HELD)
