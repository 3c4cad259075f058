"""What grbl and Marlin share: a move as motions, a check of the position, and the jaws."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from math import dist

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine import Machine
from hanoi_exhibit.motion.path import Axis, Path, Pose, Waypoint
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.gcode.channel import ANSWER_S, MAX_TRIES, Reply, TextChannel
from hanoi_exhibit.protocol.gcode.envelope import Envelope, Point, off_course, words
from hanoi_exhibit.protocol.gcode.limits import Inspection
from hanoi_exhibit.protocol.remarks import Tell, warning
from hanoi_exhibit.protocol.script import Script, T, Task
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.system.language import _

ASKS = 12  # for an answer that makes sense: replies have no checksum
BLANKS = 4  # replies without the answer, after which the machine is taken not to have it
TOLERANCE_MM = 0.2  # a Prusa MK3 goes no lower than 0.15
GREETINGS = 6  # some printers take a minute to start
SPARE_TIME = 2  # a path may take this many times its plan, and then SPARE_S more
SPARE_S = 5
LONGEST_COMMENT = 70


class Gcode(Dialect[Machine]):
    """This dialect holds what grbl and Marlin share. It keeps the record that they do not."""

    pose_source = PoseSource.SWITCHES
    streams_paths = True
    meeting_s = GREETINGS * MAX_TRIES * ANSWER_S

    OPENING: tuple[str, ...]
    MOTION: str

    def __init__(self, machine: Machine, rig_name: str, channel: TextChannel) -> None:
        super().__init__(machine, rig_name, channel)
        self._channel = channel
        self._holding = False
        self._stopped = False
        self._inspection: Inspection | None = None  # until it has passed one

    @property
    def spec(self) -> MachineSpec:
        return self.mechanism.spec

    @property
    def can_stop(self) -> bool:
        return self._inspection is None or self._inspection.can_stop

    def meet(self, tell: Tell) -> Script:
        is_new = self._inspection is None
        for greeting in range(1, GREETINGS + 1):
            try:
                yield from self.greet()
                break
            except RigError as error:
                if error.code != "no-machine" or greeting == GREETINGS:
                    raise
            if greeting == 1:
                tell(warning(_("No answer yet. Some machines take a minute to start.")))
        if is_new and self._inspection:
            for remark in self._inspection.remarks:
                tell(remark)

    def greet(self) -> Script:
        for _try in range(ASKS):
            try:
                yield from self._find()
                if not self._inspection:
                    inspection = Inspection(self.spec)
                    yield from self._inspect(inspection)
                    inspection.raise_if_refused()
                    self._inspection = inspection
                return
            except RigError as error:
                if error.code != "reset":  # which opening the port may cause a little late
                    raise
                self._channel.forget_board()
        raise fault("reset")

    def recall(self) -> Task[BoardState]:
        yield from ()
        return BoardState(None, self._stopped, self._holding)

    def describe(self) -> Script:
        return self._send(self.OPENING)

    def open_jaws(self) -> Script:
        yield from self._work_jaws(self.spec.gripper.open, self._open_s)
        self._holding = False

    def home(self, axis: Axis) -> Task[int | None]:
        self._channel.envelope = None
        yield from self._go_home()
        start = yield from self._locate()
        path = self._to_the_puzzle()
        yield from self._send_path(start, path)
        yield from self._arrive(path)
        return None

    def send_ahead(self, path: Path) -> Script:
        return self._send_path(self._point(path.start), path)

    def travel(self, path: Path) -> Script:
        yield from self.send_ahead(path)
        yield from self._arrive(path)

    def pick(self, path: Path) -> Script:
        yield from self.travel(path)
        yield from self._work_jaws(self.spec.gripper.shut, self._shut_s)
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
        opening = [self._wait(0), *gripper.open, self._wait(self._open_s)]
        shutting = [self._wait(0), *gripper.shut, self._wait(self._shut_s)]
        yield f"; Tower of Hanoi. Start with the disks as {start}"[:LONGEST_COMMENT]
        yield from self._homing()
        yield from self.OPENING
        yield from opening
        yield from self._motions(self._to_the_puzzle())
        pose = machine.home
        position = start
        for move in moves:
            pick = machine.pick(pose, move.source, position)
            place = machine.place(pick.end, move.target, position)
            yield f"; {move}"
            yield from self._motions(pick)
            yield from shutting
            yield from self._motions(place)
            yield from opening
            pose = place.end
            position = position.after(move.source, move.target)
        yield from self._motions(machine.park(pose, position))

    @property
    def _open_s(self) -> float:
        return self.spec.gripper.open_time

    @property
    def _shut_s(self) -> float:
        return self.spec.gripper.shut_time

    def _lose_grip(self) -> None:
        self._holding = False

    def _send_path(self, start: Point, path: Path) -> Script:
        assert self._inspection is not None
        slowest = min(self.spec.x.speed, self.spec.z.speed)
        planned_s = path.seconds + dist(start, self._point(path.start)) / slowest
        allowed_s = SPARE_TIME * self._inspection.slowness * planned_s + SPARE_S
        self._channel.envelope = Envelope([start, *map(place_of, path.waypoints)], allowed_s)
        self._channel.accepted_at = None
        yield from self._send_legs(path)

    def _arrive(self, path: Path) -> Script:
        try:
            yield from self._finish_moving(path.seconds)
            end = place_of(path.waypoints[-1])
            yield from self._confirm_place(end)
            self._channel.envelope = Envelope([end])
        finally:
            self._channel.accepted_at = None

    def _confirm_place(self, planned: Point, seconds: float = 0) -> Script:
        """One report is enough if it is right. A wrong one may itself have been spoiled."""
        reported = yield from self._ask_place(seconds)
        if reported and dist(reported, planned) <= TOLERANCE_MM:
            return
        reported = yield from self._locate()
        if dist(reported, planned) > TOLERANCE_MM:
            raise off_course(reported, planned)

    def _locate(self) -> Task[Point]:
        place = yield from agreed(self._ask_place)
        if not place:
            raise fault("silent")
        return place

    def _point(self, pose: Pose) -> Point:
        origin = self.spec.origin
        return (origin.x + pose.across, origin.y + pose.reach, origin.z + pose.z)

    def _motions(self, path: Path) -> Iterator[str]:
        for waypoint in path.waypoints:
            feed = max(1, round(waypoint.axes[3] * path.pace))
            yield f"{self.MOTION} {words(place_of(waypoint))} F{feed}"

    def _to_the_puzzle(self) -> Path:
        """From wherever homing left it, which is high up."""
        home = self.mechanism.home
        return self.mechanism.straight(home._replace(across=self.spec.x.min), home)

    @abstractmethod
    def _find(self) -> Script:
        """Make sure that such a machine is listening."""

    @abstractmethod
    def _inspect(self, inspection: Inspection) -> Script:
        """Read its settings, and change none."""

    @abstractmethod
    def _send(self, lines: Iterable[str]) -> Script: ...

    @abstractmethod
    def _send_legs(self, path: Path) -> Script: ...

    @abstractmethod
    def _finish_moving(self, seconds: float) -> Script: ...

    @abstractmethod
    def _ask_place(self, seconds: float = 0) -> Task[Point | None]:
        """None if the reply cannot be read. Some firmware first finishes `seconds` of motion."""

    @abstractmethod
    def _homing(self) -> list[str]:
        """For a file, which can ask nothing."""

    @abstractmethod
    def _go_home(self) -> Script: ...

    @abstractmethod
    def _wait(self, seconds: float) -> str:
        """The line that waits for all motion to end, and then for so long."""

    @abstractmethod
    def _work_jaws(self, commands: list[str], seconds: float) -> Script: ...

    @abstractmethod
    def _jaws_are_empty(self) -> Task[bool]: ...


def place_of(waypoint: Waypoint) -> Point:
    return tuple(micrometres / 1000 for micrometres in waypoint.axes[:3])


def agreed(ask: Callable[[], Task[T | None]]) -> Task[T | None]:
    """An answer is believed once it has come twice. None if the machine has none to give."""
    answers: list[T] = []
    for asked in range(1, ASKS + 1):
        answer = yield from ask()
        if answer in answers:
            return answer
        if answer is not None:
            answers.append(answer)
        if asked == BLANKS and not answers:
            break
    return None


def query(line: str, read: Callable[[Reply], T | None], seconds: float = 0) -> Task[T | None]:
    """Ask until what `read` makes of the reply is `agreed`."""

    def ask() -> Task[T | None]:
        reply = yield Command(line, seconds)
        return read(reply)

    return agreed(ask)
