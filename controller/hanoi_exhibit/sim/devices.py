"""The simulated device of each kind of rig, built as its rig file says."""

from collections.abc import Sequence

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.rig.spec import ArmSpec, GantrySpec, MachineSpec, RobotSpec
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.sim.grbl import GrblChip
from hanoi_exhibit.sim.machine import MachineChip
from hanoi_exhibit.sim.marlin import MarlinChip
from hanoi_exhibit.sim.mechanics import ArmMechanics, GantryMechanics, MachineMechanics
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.physics.machines import ArmBodies, GantryBodies, RobotBodies
from hanoi_exhibit.sim.probe import Chip
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.sim.wasm_chip import WasmChip
from hanoi_exhibit.sim.wled_board import WledBoard
from hanoi_exhibit.sim.world import World
from hanoi_exhibit.system.language import _

SWITCHED_ON_S = 5  # longer than any model takes to start, unless its rig file slows it

Stacks = Sequence[Sequence[int]]


def gantry(spec: GantrySpec, stacks: Stacks, conditions: Conditions) -> VirtualBoard[RobotWorld]:
    world = _robot_world(spec, GantryBodies(spec, GantryMechanics(spec)), stacks, conditions)
    return VirtualBoard(_our_chip(spec.firmware, conditions), world, conditions.noise())


def arm(spec: ArmSpec, stacks: Stacks, conditions: Conditions) -> VirtualBoard[RobotWorld]:
    """With no seed, its servos are perfectly calibrated."""
    noise = conditions.noise()
    most = 0 if conditions.seed is None else spec.simulation.servo_error
    errors = [noise.random.uniform(-most, most) for _joint in spec.joints]
    world = _robot_world(spec, ArmBodies(spec, ArmMechanics(spec, errors)), stacks, conditions)
    return VirtualBoard(_our_chip(spec.firmware, conditions), world, noise)


def grbl(spec: MachineSpec, stacks: Stacks, conditions: Conditions) -> VirtualBoard[RobotWorld]:
    return _machine(spec, conditions.chip or GrblChip(spec), stacks, conditions)


def marlin(spec: MachineSpec, stacks: Stacks, conditions: Conditions) -> VirtualBoard[RobotWorld]:
    return _machine(spec, conditions.chip or MarlinChip(spec), stacks, conditions)


def panel(spec: PanelSpec, stacks: Stacks, conditions: Conditions) -> VirtualBoard[PanelWorld]:
    """Our own firmware, driving the LEDs of `spec`. Its world is told only the number of pegs."""
    world = PanelWorld(spec, len(stacks))
    return VirtualBoard(_our_chip(spec.renderer, conditions), world, conditions.noise())


def wled(spec: PanelSpec, stacks: Stacks, conditions: Conditions) -> WledBoard:
    return WledBoard(spec, PanelWorld(spec, len(stacks)), conditions.noise())


def _our_chip(firmware: str, conditions: Conditions) -> Chip:
    return conditions.chip or WasmChip(firmware_image(firmware, ".wasm"))


def _machine(
    spec: MachineSpec, chip: Chip, stacks: Stacks, conditions: Conditions
) -> VirtualBoard[RobotWorld]:
    if conditions.physics:
        raise InputError(_("Physics is for the gantry and the arms. Leave out --world."))
    world: RobotWorld = World(spec, MachineMechanics(spec), stacks)
    if not isinstance(chip, MachineChip) or chip.resets_on_opening:
        return VirtualBoard(chip, world, conditions.noise())
    board = VirtualBoard(chip, world, conditions.noise(), resets_on_opening=False)
    # It was switched on before the host came, so nobody hears its greeting.
    while board.now < SWITCHED_ON_S:
        board.read(SWITCHED_ON_S)
    return board


def _robot_world(
    spec: RobotSpec, bodies: RobotBodies, stacks: Stacks, conditions: Conditions
) -> RobotWorld:
    if not conditions.physics:
        return World(spec, bodies.mechanics, stacks)
    from hanoi_exhibit.sim.physics.world import PhysicsWorld

    return PhysicsWorld(spec, bodies, stacks)
