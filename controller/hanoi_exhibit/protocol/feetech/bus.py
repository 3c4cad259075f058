"""What the host knows of the six servos, and the scripts that read and write them."""

from collections import Counter
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.feetech import packets
from hanoi_exhibit.protocol.feetech.channel import BusChannel, Packets
from hanoi_exhibit.protocol.feetech.packets import SETTINGS, STATE, Block, Register, Settings, State
from hanoi_exhibit.protocol.script import ReadClock, Script, Task
from hanoi_exhibit.rig.so101_spec import SERVO_NAMES
from hanoi_exhibit.system.language import _

SERVOS = tuple(SERVO_NAMES)
JOINTS = SERVOS[:-1]
GRIPPER = SERVOS[-1]
MOST_TRIES = 40  # ticks. They are counted, so that a laptop's sleep does not use them up.
FRESH_S = 0.2
STILL_COUNTS = 2
IDS_A_SEARCH = 32


class Bus:
    """A bus keeps each servo's two latest states.

    The checksum is only a byte, so a spoiled reply can pass. What matters is read twice.
    """

    def __init__(self, channel: BusChannel) -> None:
        self.states: dict[int, State] = {}
        self.earlier: dict[int, State] = {}
        self.settings: dict[int, Settings] = {}
        self._channel = channel
        self._heard_at = dict.fromkeys(SERVOS, -inf)
        self._unanswered: Counter[int] = Counter()

    @property
    def volts(self) -> float:
        """Of the weakest servo, by the better of its two readings."""
        readings = ((self.states[servo], self.earlier[servo]) for servo in SERVOS)
        return min(max(state.decivolts for state in both) for both in readings) / 10

    def forget(self) -> None:
        self.states.clear()
        self.earlier.clear()
        self._heard_at = dict.fromkeys(SERVOS, -inf)
        self._unanswered.clear()

    def is_fresh(self, now: float) -> bool:
        """If not, the servos may have lost their power and fallen, and a goal would whip them."""
        return now - min(self._heard_at.values()) <= FRESH_S

    def tick(self, text: str, writes: bytes = b"", urgent: bool = False) -> Task[dict[int, State]]:
        """Send any writes, and return the states of the servos that then answer."""
        now = yield ReadClock()
        replies = yield from self._ask(text, STATE, SERVOS, writes, urgent)
        heard = {servo: State.of(replies[servo]) for servo in SERVOS if servo in replies}
        for servo in SERVOS:
            if servo not in heard:
                self._unanswered[servo] += 1
                continue
            if servo in self.states:
                self.earlier[servo] = self.states[servo]
            self.states[servo] = heard[servo]
            self._heard_at[servo] = now
            self._unanswered[servo] = 0
        if len(heard) < len(SERVOS):
            self._channel.retries += 1
        if max(self._unanswered.values()) >= MOST_TRIES:
            absent = [servo for servo in SERVOS if self._unanswered[servo] > MOST_TRIES // 2]
            raise (yield from self._why_absent(absent))
        return heard

    def read_when_still(self) -> Script:
        """Read until each servo has twice said the same, or for as long as is worth waiting."""
        self.forget()
        for _try in range(2 * MOST_TRIES):
            yield from self.tick("READ")
            if all(self._is_still(servo) for servo in SERVOS):
                return
        if len(self.earlier) < len(SERVOS):
            raise fault("silent")

    def read_settings(self) -> Script:
        latest: dict[int, Settings] = {}
        agreed: dict[int, Settings] = {}
        for _try in range(MOST_TRIES):
            replies = yield from self._ask("SETTINGS", SETTINGS, SERVOS)
            for servo, reply in replies.items():
                if latest.get(servo) == Settings.of(reply):
                    agreed[servo] = latest[servo]
                latest[servo] = Settings.of(reply)
            if all(servo in agreed for servo in SERVOS):
                self.settings = {servo: agreed[servo] for servo in SERVOS}
                return
        raise (yield from self._why_absent([servo for servo in SERVOS if servo not in agreed]))

    def set(self, register: Register, values: dict[int, int]) -> Script:
        """Write until each servo shows its value. One that is silent is only read."""
        waiting = dict(values)
        for _try in range(2 * MOST_TRIES):
            now = yield ReadClock()
            writes = packets.write(register, waiting) if self.is_fresh(now) else b""
            heard = yield from self.tick(register.name, writes)
            for servo, state in heard.items():
                if state.value_of(register) == waiting.get(servo):
                    del waiting[servo]
                elif self.has_restarted(servo):
                    raise fault("reset")
            if not waiting:
                return
        raise fault("silent")

    def has_restarted(self, servo: int) -> bool:
        """Power-up clears the acceleration, which the host never does."""
        was_set = servo in self.earlier and self.earlier[servo].acceleration != 0
        return was_set and self.states[servo].acceleration == 0

    def _is_still(self, servo: int) -> bool:
        if servo not in self.earlier:
            return False
        before = self.earlier[servo]
        now = self.states[servo]
        is_same_goal = (now.torque, now.goal) == (before.torque, before.goal)
        return is_same_goal and abs(now.position - before.position) <= STILL_COUNTS

    def _ask(
        self,
        text: str,
        block: Block,
        servos: tuple[int, ...],
        writes: bytes = b"",
        urgent: bool = False,
    ) -> Task[dict[int, packets.Reply]]:
        replies = yield Packets(text, urgent=urgent, data=writes + packets.read(block, servos))
        return {reply.servo: reply for reply in replies if len(reply.data) == block.layout.size}

    def _why_absent(self, absent: list[int]) -> Task[RigError]:
        """Look for a servo under any other id, since that changes the next step."""
        others = [number for number in range(packets.EVERYONE) if number not in SERVOS]
        strangers: list[int] = []
        for first in range(0, len(others), IDS_A_SEARCH):
            asked = tuple(others[first : first + IDS_A_SEARCH])
            replies = yield from self._ask("SEARCH", STATE, asked)
            strangers += [number for number in asked if number in replies]
        self._unanswered.clear()
        name = SERVO_NAMES[absent[0]]
        if strangers:
            advice = _(
                "A servo has id {found}, and none has id {wanted}, which {name} needs. "
                "Set the ids with `lerobot-setup-motors`."
            )
            return RigError(
                "wrong-id", advice.format(found=strangers[0], wanted=absent[0], name=name)
            )
        if len(absent) == len(SERVOS):
            return fault("no-power")
        advice = _(
            "Servo {number}, {name}, does not answer. Check the cable that leads to it. If it is "
            "new, it still has id 1: set the ids with `lerobot-setup-motors`."
        )
        # New servos all answer as 1, and spoil each other's replies.
        number = next((servo for servo in absent if servo != 1), 1)
        return RigError("no-servo", advice.format(number=number, name=SERVO_NAMES[number]))
