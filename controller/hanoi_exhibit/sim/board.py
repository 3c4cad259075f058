"""A chip, its USB cable and the world that it moves, on a clock of their own."""

from collections import deque
from collections.abc import Iterable, Sequence
from math import ceil
from random import Random
from typing import Generic, Protocol, TypeVar

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.rig.spec import ArmSpec, MachineSpec, RobotSpec
from hanoi_exhibit.sim.grbl import GrblChip
from hanoi_exhibit.sim.marlin import MarlinChip
from hanoi_exhibit.sim.mechanics import ArmMechanics, GantryMechanics, MachineMechanics, Mechanics
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.probe import SERVOS, STEPPERS, TICKS_PER_S, Chip, Probe
from hanoi_exhibit.sim.robot_world import RobotWorld, Verdict
from hanoi_exhibit.sim.wasm_chip import WasmChip
from hanoi_exhibit.sim.wled_board import WledBoard
from hanoi_exhibit.sim.world import World

USB_LATENCY = 2 * TICKS_PER_MS  # each way
BOOTLOADER = 1000 * TICKS_PER_MS
WIRE_FULL = 50 * TICKS_PER_MS  # how long to wait for room


class Surroundings(Protocol):
    @property
    def moves_begun(self) -> int: ...

    def prepare(self, probe: Probe) -> int:
        """Set the inputs, and say for how many ticks they may stay so."""

    def collect(self, probe: Probe, began: float) -> None:
        """Take the outputs of the run that began then."""

    def verdict(self) -> Verdict: ...


W = TypeVar("W", bound=Surroundings)


class VirtualBoard(Generic[W]):
    def __init__(self, chip: Chip, world: W, noise: LineNoise) -> None:
        self.chip, self.world, self.noise = chip, world, noise
        self._ticks = 0
        self._to_chip: deque[tuple[int, bytes]] = deque()
        self._to_host: deque[tuple[int, bytes]] = deque()
        self._restart()

    @property
    def now(self) -> float:
        return self._ticks / TICKS_PER_S

    @property
    def backlog(self) -> int:
        """Bytes written that are not yet on the wire."""
        return sum(len(data) for _, data in self._to_chip)

    def reset(self) -> None:
        """As opening an Uno's port does. The disks and the axes stay where they are."""
        self._restart()
        babble, probe = self.noise.at_boot()
        if babble:
            self._to_host.append((self._ticks + BOOTLOADER, babble))
            self._to_chip.append((self._ticks + BOOTLOADER, probe))

    def _restart(self) -> None:
        self.chip.reset()
        probe = self.chip.probe
        probe.now[STEPPERS:] = [0] * SERVOS
        probe.to_chip_next = probe.to_chip_size = probe.from_chip_size = 0
        probe.asleep_ticks = BOOTLOADER
        self._to_chip.clear()
        self._to_host.clear()

    def write(self, data: bytes) -> None:
        self._to_chip.append((self._ticks + USB_LATENCY, self.noise.spoil(data)))

    def read(self, until: float) -> bytes:
        """Let time pass until bytes reach the host, or `until` comes."""
        end = ceil(until * TICKS_PER_S)
        while True:
            if self._to_host and self._to_host[0][0] <= self._ticks:
                return self._to_host.popleft()[1]
            while self._to_chip and self._to_chip[0][0] <= self._ticks:
                if waiting := self.chip.probe.put(self._to_chip.popleft()[1]):
                    self._to_chip.appendleft((self._ticks + WIRE_FULL, waiting))
            if self._ticks >= end and self.now >= until:
                return b""
            arrivals = [queue[0][0] for queue in (self._to_chip, self._to_host) if queue]
            self._run(max(1, min([end, *arrivals]) - self._ticks))

    def _run(self, ticks: int) -> None:
        probe, began = self.chip.probe, self.now
        self._ticks += self.chip.run(min(ticks, self.world.prepare(probe)))
        self.world.collect(probe, began)
        if line := self.noise.spoil_reply(probe.take_lines()):
            self._to_host.append((self._ticks + USB_LATENCY, line))


def simulate_robot(
    spec: RobotSpec,
    stacks: Iterable[Sequence[int]],
    faults: dict[str, float] | None = None,
    seed: int | None = None,
    chip: Chip | None = None,
    physics: bool = False,
) -> VirtualBoard[RobotWorld]:
    """A rig built as `spec` says. With no seed, an arm's servos are perfectly calibrated."""
    random = Random(seed or 0)
    mechanics: Mechanics
    if isinstance(spec, ArmSpec):
        error = 0 if seed is None else spec.simulation.servo_error
        mechanics = ArmMechanics(spec, [random.uniform(-error, error) for _ in spec.joints])
    elif isinstance(spec, MachineSpec):
        if physics:
            raise InputError("Physics is for the gantry and the arms. Leave out --world.")
        mechanics = MachineMechanics(spec)
        chip = chip or (GrblChip if spec.kind == "grbl" else MarlinChip)(spec)
    else:
        mechanics = GantryMechanics(spec)
    chip = chip or WasmChip(firmware_image(spec, ".wasm"))
    noise = LineNoise(faults or {}, random)
    if physics:
        from hanoi_exhibit.sim.physics.world import PhysicsWorld

        return VirtualBoard(chip, PhysicsWorld(spec, mechanics, stacks), noise)
    return VirtualBoard(chip, World(spec, mechanics, stacks), noise)


def simulate_panel(
    spec: PanelSpec,
    faults: dict[str, float] | None = None,
    seed: int | None = None,
    chip: Chip | None = None,
) -> VirtualBoard[PanelWorld] | WledBoard:
    noise = LineNoise(faults or {}, Random(seed or 0))
    if spec.kind == "wled":
        return WledBoard(spec, noise)
    return drawing_board(spec, noise, chip)


def drawing_board(
    spec: PanelSpec, noise: LineNoise | None = None, chip: Chip | None = None
) -> VirtualBoard[PanelWorld]:
    """Our own firmware, driving the LEDs of `spec`."""
    chip = chip or WasmChip(firmware_image(spec, ".wasm"))
    return VirtualBoard(chip, PanelWorld(spec), noise or LineNoise({}, Random()))
