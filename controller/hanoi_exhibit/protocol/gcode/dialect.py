"""What grbl and Marlin share: lines of text, and a move as motions, a check, and the jaws."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from math import dist, inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.path import Axis, Path
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.frames import Frame
from hanoi_exhibit.protocol.script import Script, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _

ANSWER_S = 0.5
MAX_TRIES = 24
ASKS = 12  # for an answer that makes sense: replies have no checksum
TOLERANCE_MM = 0.1  # more than a step
LONGEST_REPLY = 200
# Waits and questions. They take most of the time, and would hide the lines that do something.
NOT_SHOWN = ("G4", "?", "$G", "M114", "M119", "M400")

Point = tuple[float, ...]


class TextChannel(ABC):
    """A text channel sends one line of G-code at a time.

    The outcome of a command is a frame of all the lines that answered it.
    """

    boot = None  # these boards do not count their starts

    def __init__(self) -> None:
        self.retries = 0
        self.wire = ["", ""]
        self._shows_reply = False
        self.accepted_at: float | None = None
        self.command: Command | None = None
        self.deadline = inf
        self.forget_board()

    def forget_board(self) -> None:
        self.greeted = False
        self._partial = b""

    def begin(self, command: Command) -> None:
        self.command = command
        self.deadline = -inf
        self._tries = 0
        self.heard: list[str] = []

    def cancel(self) -> None:
        self.command = None

    def transmit(self, now: float) -> bytes:
        if not self.command or now < self.deadline:
            return b""
        if self._tries == MAX_TRIES:
            raise fault("silent" if self.greeted else "no-machine")
        again = self._tries > 0
        if again and self.greeted:
            self.retries += 1
        line = self._line(self.command, again)
        patience = ANSWER_S + self._time_for(line, self.command.seconds or 0)
        self._tries += 1
        self.deadline = now + patience
        if self.accepted_at is None and " F" in line:
            self.accepted_at = now
        self._shows_reply = not self.command.text.startswith(NOT_SHOWN)
        if self._shows_reply:
            self.wire = [line.strip(), ""]
        return line.encode("ascii")

    def receive(self, data: bytes, now: float) -> Frame | None:
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[:LONGEST_REPLY]
        outcome = None
        texts = (each.decode("ascii", "replace").strip() for each in lines)
        for line in filter(None, texts):
            if self._ends(line, now) and self.command:
                outcome = Frame(0, "\n".join([*self.heard, line]))
                self.command = None
            elif self.command and len(self.heard) < LONGEST_REPLY:
                self.heard.append(line)
            if self._shows_reply and not self.wire[1]:
                self.wire = [self.wire[0], line]
        return outcome

    def watch(self, data: bytes, now: float) -> bytes:
        """A machine with no hold button has nothing to say at rest."""
        return b""

    @abstractmethod
    def _line(self, command: Command, again: bool) -> str: ...

    @abstractmethod
    def _time_for(self, line: str, seconds: float) -> float:
        """How much of the command's time to allow this line."""

    @abstractmethod
    def _ends(self, line: str, now: float) -> bool:
        """Whether this line ends the exchange. Raises if it tells of a fault."""


class Gcode(Dialect[Machine]):
    """This dialect holds what grbl and Marlin share. It keeps the record that they do not."""

    pose_source = PoseSource.SWITCHES
    streams_paths = True

    OPENING: tuple[str, ...]
    MOTION: str

    def __init__(self, machine: Machine, rig_name: str, channel: TextChannel) -> None:
        super().__init__(machine, rig_name, channel)
        self._channel = channel
        self._holding = False
        self._stopped = False
        self._checked = False
        self._locked = False

    @property
    def spec(self) -> MachineSpec:
        return self.mechanism.spec

    def greet(self) -> Task[list[str]]:
        for _try in range(ASKS):
            try:
                yield from self._find()
                warnings: list[str] = []
                if not self._checked:
                    warnings = yield from self.check_settings()
                self._checked = True
                return warnings
            except RigError as error:
                if error.code != "reset":  # which opening the port may cause a little late
                    raise
                self._channel.forget_board()
        raise fault("reset")

    def recall(self) -> Task[BoardState]:
        yield from ()
        return BoardState(None, self._stopped, self._holding)

    def lost_its_outputs(self) -> None:
        self._holding = False

    def describe(self) -> Script:
        self._locked = yield from self._is_locked()
        if not self._locked:
            yield from self._send(self.OPENING)

    def open_jaws(self) -> Script:
        if not self._locked:
            yield from self._jaws(self.spec.gripper.open, self.spec.gripper.open_time)
        self._holding = False

    def home(self, axis: Axis) -> Task[int | None]:
        yield from self._go_home()
        if self._locked:
            yield from self.describe()
            yield from self.open_jaws()
        yield from self.travel(self._to_the_puzzle())
        return None

    def travel(self, path: Path) -> Script:
        yield from self.send_ahead(path)
        yield from self._arrive(path)

    def send_ahead(self, path: Path) -> Script:
        self._channel.accepted_at = None
        return self._send(self._motions(path))

    def _arrive(self, path: Path) -> Script:
        try:
            planned = tuple(part / 1000 for part in path.waypoints[-1].axes[:3])
            reported = None
            for _try in range(ASKS):  # any report may itself be spoiled
                latest = yield from self._settle(path.seconds)
                reported = latest or reported
                if reported and dist(reported, planned) <= TOLERANCE_MM:
                    return
        finally:
            self._channel.accepted_at = None
        if not reported:
            raise fault("silent")
        advice = _(
            "The machine reports {reported}, where the plan has {planned}. Take any disk out of "
            "the jaws, look for a crash, and try another cable."
        )
        raise RigError("off-course", advice.format(reported=reported, planned=planned))

    def pick(self, path: Path) -> Script:
        yield from self.travel(path)
        yield from self._jaws(self.spec.gripper.shut, self.spec.gripper.shut_time)
        if self.spec.gripper.switch and (yield from self._jaws_are_empty()):
            raise fault(Reason.MISSED)
        self._holding = True

    def place(self, path: Path) -> Script:
        yield from self._arrive(path)
        dropped = self.spec.gripper.switch and (yield from self._jaws_are_empty())
        yield from self.open_jaws()
        if dropped:
            raise fault(Reason.DROPPED)

    def program(self, start: Position, moves: Iterable[Move]) -> Iterator[str]:
        """A whole game, for any sender. Nothing in it checks the position or the grip."""
        machine = self.mechanism
        gripper = self.spec.gripper
        pose = self.mechanism.home

        def jaws(commands: list[str], seconds: float) -> list[str]:
            return [self._wait(0), *commands, self._wait(seconds)]

        yield f"; Tower of Hanoi. Start with the disks as {start}"[:70]
        yield from self._homing()
        yield from self.OPENING
        yield from jaws(gripper.open, gripper.open_time)
        yield from self._motions(self._to_the_puzzle())
        for move in moves:
            pick = machine.pick(pose, move.source, start)
            place = machine.place(pick.end, move.target, start)
            yield f"; {move}"
            yield from self._motions(pick)
            yield from jaws(gripper.shut, gripper.shut_time)
            yield from self._motions(place)
            yield from jaws(gripper.open, gripper.open_time)
            pose = place.end
            start = start.after(move.source, move.target)
        yield from self._motions(machine.park(pose, start))

    def _is_locked(self) -> Task[bool]:
        """Whether it takes no G-code until it has been homed."""
        yield from ()
        return False

    def _send(self, lines: Iterable[str], seconds: float | None = None) -> Script:
        for line in lines:
            yield Command(line, seconds)

    def _jaws(self, commands: list[str], seconds: float) -> Script:
        yield from self._send(commands)
        yield Command(self._wait(seconds), seconds)

    def _motions(self, path: Path) -> Iterator[str]:
        for *place, feed in (waypoint.axes for waypoint in path.waypoints):
            x, y, z = (f"{part / 1000:.3f}".rstrip("0").rstrip(".") for part in place)
            yield f"{self.MOTION} X{x} Y{y} Z{z} F{max(1, round(feed * path.pace))}"

    def _to_the_puzzle(self) -> Path:
        """From wherever homing left it, which is high up."""
        home = self.mechanism.home
        return self.mechanism.straight(home._replace(across=self.spec.x.min), home)

    def _unsafe(self, problems: list[str]) -> None:
        if problems:
            advice = _("Nothing has moved. {problems}")
            raise RigError("unsafe-settings", advice.format(problems=" ".join(problems)))

    def _too_slow(self, limits: dict[str, tuple[float, float]]) -> list[str]:
        """Given the machine's speed and acceleration for each axis."""
        warning = _(
            "The machine limits {axis} to {speed:g} mm/s and {acceleration:g} mm/s2, "
            "which is less than the rig file says. Lower the file's, or its times will be wrong."
        )
        warnings = []
        for name, (speed, acceleration) in limits.items():
            axis = getattr(self.spec, name)
            if speed < 0.99 * axis.speed or acceleration < 0.99 * axis.acceleration:
                warnings.append(
                    warning.format(axis=name.upper(), speed=speed, acceleration=acceleration)
                )
        return warnings

    def _reach(self) -> dict[str, tuple[float, float]]:
        """The machine coordinates that a game needs."""
        spec = self.spec
        origin = self.spec.origin
        return {
            "X": (origin.x + spec.x.min, origin.x + spec.x.max),
            "Y": (origin.y, origin.y),
            "Z": (origin.z + spec.z.min, origin.z + spec.z.max),
        }

    @abstractmethod
    def check_settings(self) -> Task[list[str]]:
        """Raises if any is unsafe, and returns warnings. It changes none."""

    @abstractmethod
    def _find(self) -> Script: ...

    @abstractmethod
    def _homing(self) -> list[str]:
        """For a file, which can ask nothing."""

    @abstractmethod
    def _go_home(self) -> Script: ...

    @abstractmethod
    def _wait(self, seconds: float) -> str:
        """For all motion to end, and then for so long."""

    @abstractmethod
    def _settle(self, seconds: float) -> Task[Point | None]:
        """Wait for the motion, and ask where it ended."""

    @abstractmethod
    def _jaws_are_empty(self) -> Task[bool]: ...
