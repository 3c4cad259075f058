"""A robot's jobs as commands. Each is a generator that yields a command and gets its last reply."""

from collections.abc import Generator
from math import ceil

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.link.channel import Command
from hanoi_exhibit.link.faults import fault, rejection
from hanoi_exhibit.link.frames import Frame
from hanoi_exhibit.link.protocol import LEVEL, Reason, Reply, Verb
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Path

Script = Generator[Command, Frame, None]

MAX_RESUMES = 10


class RobotLink:
    def __init__(self, mechanism: Mechanism, rig_name: str) -> None:
        self._mechanism, self._rig_name = mechanism, rig_name

    def greet(self) -> Script:
        greeting = yield Command(Verb.HELLO)
        wanted, level = f"hanoi-{self._mechanism.firmware}", greeting.fields.get("level")
        if (greeting.word, level) != (wanted, str(LEVEL)):
            rig = f'"{self._rig_name}"' if " " in self._rig_name else self._rig_name
            raise RigError(
                "wrong-firmware",
                f"The board runs {greeting.word} at protocol level {level}, and this rig needs "
                f"{wanted} at level {LEVEL}. Run `hanoi flash --rig {rig} --save hanoi.hex` "
                "and upload that file.",
            )

    def home(self) -> Script:
        """Describe the rig, let go of anything held, and find each axis."""
        mechanism, gripper = self._mechanism, self._mechanism.gripper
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

    def pick(self, path: Path) -> Script:
        return _follow(path, Verb.PICK, self._mechanism.gripper.shut_time)

    def place(self, path: Path) -> Script:
        return _follow(path, Verb.PLACE, self._mechanism.gripper.open_time)

    def travel(self, path: Path) -> Script:
        return _follow(path, Verb.MOVE, 0)

    def stop(self) -> Script:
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
            if reply.verb in (Reply.ERR, Reply.FAIL):
                raise rejection(command.text, reply.word)
        else:
            return
    raise fault(Reason.HELD)
