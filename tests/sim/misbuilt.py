"""Games on rigs that are built wrong on purpose, in either world."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from hanoi_exhibit import Position, RigError, solve
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.mechanics import ArmMechanics, GantryMechanics
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.physics.build import Build
from hanoi_exhibit.sim.physics.machines import ArmBodies, GantryBodies
from hanoi_exhibit.sim.physics.world import PhysicsWorld
from hanoi_exhibit.sim.wasm_chip import WasmChip
from hanoi_exhibit.sim.world import World
from tests.support.rigs import Game, flawless, rig


class Outcome(NamedTuple):
    fault: str | None  # the first that the controller noticed
    verdict: dict
    clean: bool  # every move made, with no fault, collision or drop


def misbuilt(name, stacks, physics, *, x=0, y=0, z=0, servos=(0, 0, 0), build=None, **changes):
    """A board whose tool is `z` too high, and whose pegs are off by `x` and `y`.

    One number moves peg B alone, and a tuple moves each peg. `changes` are to the rig file.
    """
    spec = rig(name, **changes)
    if name == "gantry":
        spec = rig(name, **changes, z={"switch": spec.z.switch + z})
        mechanics = GantryMechanics(spec)
        bodies = GantryBodies
    else:
        spec = rig(name, **changes, arm={"riser": spec.arm.riser - z})
        mechanics = ArmMechanics(spec, servos)
        bodies = ArmBodies
    xs, ys = (each if isinstance(each, tuple) else (0, each, 0) for each in (x, y))
    mechanics.pegs = [
        (at[0] + dx, at[1] + dy) for at, dx, dy in zip(mechanics.pegs, xs, ys, strict=True)
    ]
    if physics:
        world = PhysicsWorld(spec, bodies(spec, mechanics), stacks, Build(**build or {}))
    else:
        world = World(spec, mechanics, stacks)
    return VirtualBoard(
        WasmChip(firmware_image(spec.firmware, ".wasm")), world, LineNoise({}, Random(0))
    )


class _HarmError(Exception):
    pass


def play(name, physics, disks=3, *, moves=None, until_harm=False, **errors):
    """Solve from A to C, or make the first `moves`, with a controller that trusts the preset."""
    position = Position.tower(disks, "A")
    game = Game(rig(name), position, board=misbuilt(name, position.stacks, physics, **errors))
    world, finished = game.world, False

    def give_up():
        raise _HarmError

    if until_harm:
        game.when(lambda: world.collisions or world.drops or game.detected, give_up)
    with suppress(RigError, _HarmError):
        for move in islice(solve(disks), moves):
            game.move(move.source, move.target)
            position = position.after(move.source, move.target)
        game.do(game.controller.park)
        finished = True
    fault, verdict = next(iter(game.detected), None), world.verdict()
    return Outcome(fault, verdict, finished and not fault and harm(verdict) == flawless(position))


def harm(verdict):
    """The part of a verdict that both worlds give."""
    return {key: verdict[key] for key in ("position", "collisions", "drops")}
