"""What the simulated grbl and Marlin share: a clock, three motors, a gripper and a serial line.

They are models, written from each firmware's source, and not the firmware itself.
"""

import re
import struct
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import ClassVar, TypeVar

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.spec import MachineSpec
from hanoi_exhibit.sim.mechanics import SAMPLE_S
from hanoi_exhibit.sim.motors import Motors, Point
from hanoi_exhibit.sim.probe import SAMPLE_MS, SERVOS, STEPPERS, WIRE, Probe
from hanoi_exhibit.system.language import _

AXES = "XYZ"
X, Y, Z = range(3)
SAMPLE_TICKS = SAMPLE_MS * TICKS_PER_MS
OUTPUTS = STEPPERS + SERVOS
START_HEIGHT = 95  # mm over the origin, which is clear of the pegs
NO_PULSE = 0  # The jaws have no power, and let go.
LINE = re.compile(rb"([^\r\n]*)([\r\n])")  # CR and LF each end one

Program = Iterator[None]
"""A program reads like the firmware's blocking code. It yields to let one sample's time pass."""

Firmware = TypeVar("Firmware")


def chosen_firmware(spec: MachineSpec, firmwares: Mapping[str, Firmware]) -> Firmware:
    """The one that the rig file names, or else the first."""
    name = spec.simulation.firmware
    if name is None:
        return next(iter(firmwares.values()))
    if name not in firmwares:
        message = _(
            "There is no model of the firmware {name!r} for this kind of rig."
            " Set `firmware` under [simulation] to one of: {names}."
        )
        raise InputError(message.format(name=name, names=", ".join(firmwares)))
    return firmwares[name]


def samples_in(seconds: float) -> int:
    return round(seconds / SAMPLE_S)


def pause(seconds: float) -> Program:
    return repeat(None, samples_in(seconds))


class MachineChip(ABC):
    """A machine chip is the controller of a CNC machine or a printer, seen from its pins.

    `motors.at` is where the axes truly are. The firmware's own coordinates count from `zero`,
    which is wherever it started until it has homed.
    """

    LINE_END: ClassVar[str]

    def __init__(self, spec: MachineSpec, defaults: Mapping[str, float]) -> None:
        self.spec = spec
        self.probe = Probe()
        self.settings = {**defaults, **spec.simulation.settings}
        origin = spec.origin
        between_pegs = (spec.pegs[0] + spec.pegs[1]) / 2
        self.motors = Motors([origin.x + between_pegs, origin.y, origin.z + START_HEIGHT])
        self.received: deque[str] = deque(maxlen=1_000)  # lines that it has carried out
        self._said: deque[str] = deque()
        self._ticks_to_sample = SAMPLE_TICKS
        self.reset()

    @property
    def resets_on_opening(self) -> bool:
        return bool(self.settings.get("resets_on_opening", True))

    def reset(self) -> None:
        """Start as at power-on. The settings are stored, and so they last."""
        self.motors.halt()
        self.zero = list(self.motors.at)
        self.jaws = NO_PULSE
        self.age = 0  # in samples
        self._boot_samples = samples_in(self.settings.get("boot_s", 0))
        self._said.clear()
        self._program = self._boot()

    def run(self, ticks: int) -> int:
        """Run until a line is sent, the jaws' pulse changes or `ticks` have passed."""
        ran = 0 if self._said else self._run_samples(ticks)
        if self._said:
            line = (self._said.popleft() + self.LINE_END).encode("latin-1", "replace")[-WIRE:]
            self.probe.from_chip[: len(line)] = line
            self.probe.from_chip_size = len(line)
        return ran

    def say(self, *lines: str) -> None:
        self._said.extend(lines)

    def believed(self, place: Point) -> Point:
        """A true place, in the firmware's own coordinates."""
        return [at - zero for at, zero in zip(place, self.zero, strict=True)]

    def pulse_for(self, command: str) -> int | None:
        """What a command does to the gripper, which is wired to the outputs in its rig file."""
        gripper = self.spec.gripper
        command = command.replace(" ", "")
        if command == gripper.shut[-1].replace(" ", ""):
            return gripper.shut_us
        if command == gripper.open[-1].replace(" ", ""):
            return gripper.open_us
        return None

    def work_the_jaws(self, command: str) -> None:
        self.jaws = self.pulse_for(command) or self.jaws

    def finish_moving(self) -> Program:
        blocks = self.motors.blocks
        while blocks:
            yield

    def _run_samples(self, ticks: int) -> int:
        # The probe is slow to reach, so it is read once before the loop and written once after.
        most = (ticks - self._ticks_to_sample) // SAMPLE_TICKS + 1
        if most < 1:
            self._ticks_to_sample -= ticks
            return ticks
        arrived = self._take_input()
        asleep = self._sleep_through(most)
        if asleep:
            samples = self._outputs() * asleep  # and what has arrived is lost
        else:
            self._hear(arrived)
            samples = self._run_program(most)
        self._record(samples)
        ran = self._ticks_to_sample + (len(samples) // OUTPUTS - 1) * SAMPLE_TICKS
        self._ticks_to_sample = SAMPLE_TICKS
        return ran

    def _take_input(self) -> bytes:
        probe = self.probe
        arrived = bytes(probe.to_chip[probe.to_chip_next : probe.to_chip_size])
        probe.to_chip_next = probe.to_chip_size
        return arrived

    def _sleep_through(self, most: int) -> int:
        """Pass the samples, up to `most`, for which the bootloader or a slow start is deaf."""
        probe = self.probe
        if probe.asleep_ticks:
            count = min(most, max(1, probe.asleep_ticks // SAMPLE_TICKS))
            probe.asleep_ticks = max(0, probe.asleep_ticks - count * SAMPLE_TICKS)
        else:
            count = min(most, self._boot_samples)
            self._boot_samples -= count
        self.age += count
        return count

    def _run_program(self, most: int) -> list[int]:
        motors = self.motors
        jaws = self.jaws
        outputs = self._outputs()
        samples: list[int] = []
        for _sample in range(most):
            self.age += 1
            self._tick()
            next(self._program)
            if motors.blocks:
                motors.advance()
                outputs = self._outputs()
            if self._said or self.jaws != jaws:
                return samples + self._outputs()
            samples += outputs
        return samples

    def _outputs(self) -> list[int]:
        """The axes in micrometres and the jaws' pulse, in the order that the world reads them."""
        at = self.motors.at
        return [round(1000 * at[X]), round(1000 * at[Z]), round(1000 * at[Y]), 0, 0, self.jaws]

    def _record(self, samples: list[int]) -> None:
        probe = self.probe
        offset = probe.sample_count * OUTPUTS * struct.calcsize("i")
        struct.pack_into(f"{len(samples)}i", probe.samples, offset, *samples)
        probe.sample_count += len(samples) // OUTPUTS
        probe.now[:] = samples[-OUTPUTS:]

    @abstractmethod
    def _boot(self) -> Program:
        """The firmware from power-on. It never ends."""

    @abstractmethod
    def _hear(self, data: bytes) -> None:
        """Take bytes from the wire, as the serial interrupt does."""

    @abstractmethod
    def _tick(self) -> None:
        """Do what the firmware does in every sample, whatever its program is waiting for."""
