"""A USB adapter and the servos behind it, after Feetech's description of their protocol."""

from collections.abc import Iterator
from functools import reduce
from math import inf
from operator import and_
from typing import Protocol

from hanoi_exhibit.sim.device import Device
from hanoi_exhibit.sim.mechanics import SAMPLE_S
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.sim.so101.servo import ANSWERS_WRITES, BAUD, ID, Servo

SAMPLES_A_SECOND = round(1 / SAMPLE_S)

BROADCAST = 0xFE
PING = 0x01
READ = 0x02
WRITE = 0x03
WRITE_LATER = 0x04
ACT = 0x05
RESTART = 0x08
CALL_THIS = 0x0B
SYNC_READ = 0x82
SYNC_WRITE = 0x83
# Assumed.
STARTING_S = 0.5
GAP_S = 0.015  # of silence, after which half a packet is forgotten
LEAST_VOLTS = 3.3


class Shafts(Protocol):
    """Shafts are where an arm's six servos stand, in radians from their joints' zeros."""

    @property
    def shafts(self) -> list[float]: ...


class ServoBus(Device[RobotWorld]):
    """A servo bus passes packets to its servos, and the volts on their motors to the world."""

    resets_on_opening = False

    def __init__(self, servos: list[Servo], arm: Shafts, world: RobotWorld, noise: LineNoise):
        super().__init__(world, noise)
        self.servos = servos
        self.wired = list(servos)  # those that the cables reach
        self._arm = arm
        self._samples = 0
        self._deaf_until = -inf
        self._received = b""
        self._received_at = -inf
        self._replies = b""
        self._put_off: dict[Servo, bytes] = {}
        self._drive()

    @property
    def now(self) -> float:
        return self._samples / SAMPLES_A_SECOND

    def reset(self) -> None:
        """The servos' supply dips. They go limp, so the arm falls."""
        for servo in self.servos:
            servo.power_up()
        self._deaf_until = self.now + STARTING_S
        self._replies, self._received = self.noise.at_boot()

    def write(self, data: bytes) -> None:
        if self.now > self._received_at + GAP_S:
            self._received = b""
        self._received += self.noise.spoil(data)
        self._received_at = self.now
        for number, instruction, parameters in self._take_packets():
            if self.now >= self._deaf_until:
                self._carry_out(number, instruction, parameters)

    def read(self, until: float) -> bytes:
        while self.now < until:
            self._samples += 1
            self.world.observe(self._drive())
            if self._replies:
                replies = self._replies
                self._replies = b""
                return replies
        return b""

    def _drive(self) -> list[int]:
        """In millivolts."""
        pairs = zip(self.servos, self._arm.shafts, strict=True)
        return [round(1000 * servo.drive(shaft)) for servo, shaft in pairs]

    def _take_packets(self) -> Iterator[tuple[int, int, bytes]]:
        while (start := self._received.find(b"\xff\xff")) >= 0:
            packet = self._received[start + 2 :]
            if packet.startswith(b"\xff"):
                self._received = self._received[start + 1 :]
                continue
            if len(packet) < 2 or len(packet) < 2 + packet[1]:
                self._received = self._received[start:]
                return
            end = 2 + packet[1]
            self._received = packet[end:]
            if end >= 4 and sum(packet[:end]) & 0xFF == 0xFF:
                yield packet[0], packet[2], packet[3 : end - 1]
        self._received = self._received[-1:]

    def _carry_out(self, number: int, instruction: int, parameters: bytes) -> None:
        if number == BROADCAST and instruction == SYNC_READ and len(parameters) > 2:
            for each in parameters[2:]:
                self._carry_out(min(each, BROADCAST - 1), READ, parameters[:2])
        elif number == BROADCAST and instruction == SYNC_WRITE and len(parameters) > 2:
            address, size = parameters[:2]
            for start in range(2, len(parameters) - size, size + 1):
                for servo in self._called(parameters[start]):
                    servo.write(address, parameters[start + 1 : start + 1 + size])
        else:
            servos = self._called(number)
            replies = [self._obey(servo, instruction, parameters) for servo in servos]
            if number != BROADCAST or instruction == PING:
                self._answer([reply for reply in replies if reply])

    def _called(self, number: int) -> list[Servo]:
        return [
            servo
            for servo in self.wired
            if number in (servo[ID], BROADCAST) and not servo[BAUD] and servo.supply >= LEAST_VOLTS
        ]

    def _obey(self, servo: Servo, instruction: int, parameters: bytes) -> bytes | None:
        """Returns its reply."""
        if instruction == PING:
            return _reply(servo, b"")
        if instruction == READ and len(parameters) == 2:
            return _reply(servo, servo.read(parameters[0], min(250, parameters[1])))
        if instruction == WRITE and parameters:
            servo.write(parameters[0], parameters[1:])
        elif instruction == WRITE_LATER and parameters:
            self._put_off[servo] = parameters
        elif instruction == ACT and (waiting := self._put_off.pop(servo, None)):
            servo.write(waiting[0], waiting[1:])
        elif instruction == CALL_THIS:
            servo.call_this(int.from_bytes(parameters[:2], "little") if parameters else 2048)
        elif instruction == RESTART:
            servo.power_up()
            return None
        else:
            return None
        return _reply(servo, b"") if servo[ANSWERS_WRITES] else None

    def _answer(self, replies: list[bytes]) -> None:
        """Servos that share an id answer at once, and any of them can pull the wire low."""
        if len(replies) > 1:
            replies = [bytes(reduce(and_, each) for each in zip(*replies, strict=True))]
        for reply in replies:
            self._replies += self.noise.spoil_reply(reply)


def _reply(servo: Servo, data: bytes) -> bytes:
    body = bytes([servo[ID], len(data) + 2, servo.status]) + data
    return b"\xff\xff" + body + bytes([255 - sum(body) % 256])
