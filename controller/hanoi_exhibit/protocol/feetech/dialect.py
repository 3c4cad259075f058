"""The SO-101's dialect. It leaves nothing in the servos that outlasts their power."""

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.path import Path
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.motion.so101_chain import COUNTS_A_DEGREE
from hanoi_exhibit.motion.so101_ticks import Leg
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.feetech import settings
from hanoi_exhibit.protocol.feetech.bus import GRIPPER, JOINTS, SERVOS, Bus
from hanoi_exhibit.protocol.feetech.channel import BusChannel
from hanoi_exhibit.protocol.feetech.joint import ACCELERATION
from hanoi_exhibit.protocol.feetech.packets import Register
from hanoi_exhibit.protocol.feetech.stream import Stream
from hanoi_exhibit.protocol.remarks import Tell
from hanoi_exhibit.protocol.script import ReadClock, Script, Task, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import _

SPEED_LIMIT = 200 * COUNTS_A_DEGREE  # a second: over any path's, and under a whip's
# In degrees C, under the temperature at which a servo goes limp by itself.
HOT_MARGIN = 10
COOL_MARGIN = 18
NEARLY_OPEN_MM = 5
CLEAR_OF_A_HUB_MM = 4
COOLING_S = 2  # between two readings


class So101Dialect(Dialect[So101]):
    """This dialect streams an SO-101's paths. A limp arm unfolds for its first motion."""

    pose_source = PoseSource.JOINTS
    opening_resets = False
    streams_paths = True
    is_text = False

    def __init__(self, mechanism: So101, rig_name: str) -> None:
        self._channel = BusChannel()
        super().__init__(mechanism, rig_name, self._channel)
        self.bus = Bus(self._channel)
        self._stream: Stream | None = None  # while this host leads the servos

    @property
    def is_hot(self) -> bool:
        return self._is_hotter_than(HOT_MARGIN)

    @property
    def _clear_of_a_hub(self) -> float:
        return self.mechanism.puzzle.hub_diameter + CLEAR_OF_A_HUB_MM

    def what_to_check(self, position: Position) -> str:
        folded = _("The arm will unfold by itself, so keep hands clear.")
        return f"{super().what_to_check(position)} {folded}"

    def meet(self, tell: Tell) -> Script:
        yield from self.greet()
        for remark in settings.remarks(self.bus, self.mechanism):
            tell(remark)

    def greet(self) -> Script:
        self._stream = None
        yield from self.bus.read_settings()
        yield from self.bus.read_when_still()
        settings.check_servos(self.bus)

    def recall(self) -> Task[BoardState]:
        yield from self.bus.read_when_still()
        as_found = Stream(self.bus, self.mechanism)
        axes = tuple(map(round, as_found.axes))
        return BoardState(axes, stopped=False, holding=as_found.jaws.hold_a_hub)

    def stop(self) -> Script:
        stream = self._stream
        self._stream = None
        if stream:
            yield from stream.halt()

    def clear(self, carrying: bool) -> Script:
        yield from ()  # the servos know nothing of a stop

    def describe(self) -> Script:
        self._stream = None
        yield from ()

    def wake(self, axes: tuple[int, ...]) -> Script:
        """An arm that was cut off beside a peg is centred on it again."""
        stream = yield from self._lead()
        yield from stream.swing([self.mechanism.swing(stream.axes, self.mechanism.pose_at(axes))])
        yield from stream.send_goals()

    def open_jaws(self) -> Script:
        stream = yield from self._lead()
        highest_seat = self.mechanism.disks * self.mechanism.puzzle.pitch
        if stream.jaws.hold_a_hub and self.mechanism.pose_at(stream.axes).z > highest_seat:
            raise fault("aloft")
        yield from stream.open_jaws(self.mechanism.gripper.open_gap - NEARLY_OPEN_MM)
        yield from stream.send_goals()

    def travel(self, path: Path) -> Script:
        stream = yield from self._lead()
        self._channel.accepted_at = yield ReadClock()
        yield from stream.follow(path)
        yield from stream.send_goals()

    def pick(self, path: Path) -> Script:
        stream = yield from self._lead()
        yield from stream.open_jaws(self._clear_of_a_hub)  # a hand may have shut limp ones
        self._channel.accepted_at = yield ReadClock()
        yield from stream.follow_and_shut(path)
        yield from stream.send_goals()
        if not stream.jaws.hold_a_hub:
            raise fault(Reason.MISSED)

    def send_ahead(self, path: Path) -> Script:
        """The servos hold only a goal, so the disk is aloft until the arm has arrived."""
        stream = yield from self._lead()
        stream.is_carrying = True
        yield from self.travel(path)

    def place(self, path: Path) -> Script:
        stream = yield from self._lead()
        yield from stream.open_jaws(self._clear_of_a_hub)
        yield from stream.send_goals()

    def relax(self) -> Script:
        if self._stream:
            yield from self._stream.swing([self.mechanism.folding()])
            yield from self.let_go()

    def let_go(self) -> Script:
        """Go limp wherever the arm is, and leave its limits as they are at power-up."""
        self._stream = None
        bus = self.bus
        yield from bus.set(Register.TORQUE, dict.fromkeys(SERVOS, 0))
        speeds = {servo: each.no_speed_limit for servo, each in bus.settings.items()}
        yield from bus.set(Register.SPEED_LIMIT, speeds)
        yield from bus.set(Register.TORQUE_LIMIT, {GRIPPER: bus.settings[GRIPPER].most_torque})

    def cool_down(self) -> Script:
        while self._is_hotter_than(COOL_MARGIN):
            yield Wait(COOLING_S)
            yield from self.bus.read_when_still()

    def _lead(self) -> Task[Stream]:
        """Take over the servos if need be, and unfold an arm that is not at work."""
        self._channel.accepted_at = None
        if self._stream:
            return self._stream
        if problem := settings.mismatch(self.bus, self.mechanism):
            raise RigError("unsafe-settings", problem)
        yield from self.bus.read_when_still()
        stream = Stream(self.bus, self.mechanism)
        unfolding = self._way_to_work(stream)
        yield from self._set_limits()
        # The goals come first: at power-up each is 0, and the torque would whip the arm there.
        yield from stream.send_goals()
        yield from self.bus.set(Register.TORQUE, dict.fromkeys(SERVOS, 1))
        self._stream = stream
        if unfolding:
            yield from stream.swing(unfolding)
        return stream

    def _way_to_work(self, stream: Stream) -> list[Leg]:
        """No legs for an arm that is at work. One that has fallen among the pegs needs a hand."""
        is_limp = any(self.bus.states[servo].torque != 1 for servo in JOINTS)
        if self.mechanism.is_at_work(stream.axes):
            if not is_limp or self.mechanism.is_clear(stream.axes):
                return []
        elif legs := self.mechanism.unfolding(stream.axes):
            return legs
        advice = _(
            "The arm cannot unfold safely from where it is. Hold it, switch its power off, fold "
            "it onto its base, and switch it on. If it is folded already, run `hanoi calibrate`."
        )
        raise RigError("limp", advice)

    def _set_limits(self) -> Script:
        bus = self.bus
        # LeRobot leaves the EEPROM unlocked, and a packet that the line spoils might reach it.
        yield from bus.set(Register.LOCK, dict.fromkeys(SERVOS, 1))
        yield from bus.set(Register.ACCELERATION, dict.fromkeys(SERVOS, ACCELERATION))
        speeds = {servo: each.speed_limit(SPEED_LIMIT) for servo, each in bus.settings.items()}
        yield from bus.set(Register.SPEED_LIMIT, speeds)
        yield from bus.set(
            Register.TORQUE_LIMIT, {GRIPPER: settings.squeeze(bus.settings[GRIPPER])}
        )

    def _is_hotter_than(self, margin: int) -> bool:
        bus = self.bus
        return any(
            min(bus.states[servo].temperature, before.temperature)
            >= bus.settings[servo].hottest - margin
            for servo, before in bus.earlier.items()
        )
