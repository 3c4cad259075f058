"""What the arms' servos must lift. The benchmark yields (whether a target is met, the figures)."""

from math import degrees, inf, pi
from typing import NamedTuple

from hanoi_exhibit import Position
from hanoi_exhibit.sim.physics.build import LONG_ARM, SHORT_ARM, Build
from hanoi_exhibit.sim.physics.machines import holding_torques
from tests.sim.misbuilt import harm, misbuilt
from tests.support.rigs import Game, flawless, rig

MARGIN = 2


class Choice(NamedTuple):
    """A servo on a preset, with its maker's figures."""

    preset: str
    servo: str
    stall: float  # N m
    free_speed: float  # degrees a second
    is_advised: bool


CHOICES = [
    Choice("arm", "MG996R", LONG_ARM.torque, 60 / 0.19, is_advised=True),
    Choice("mearm", "SG90", SHORT_ARM.torque, 60 / 0.10, is_advised=False),
    Choice("mearm", "MG92B at 5 V", 0.304, 60 / 0.13, is_advised=False),
    Choice("mearm", "MG92B at 6 V", 0.343, 60 / 0.13, is_advised=True),  # with its speed at 5 V
]


def disk_kg(puzzle, disk):
    hole = puzzle.hole_diameter / 2
    plate = (puzzle.plate_radius(disk) ** 2 - hole**2) * puzzle.plate_thickness
    hub = (puzzle.hub_diameter**2 / 4 - hole**2) * puzzle.hub_height
    return pi * (plate + hub) * 1e-9 * Build.density


def at_full_reach(spec):
    """With the largest disk, the upper arm as low as it goes, and the forearm level."""
    made = Build().arm(spec.arm.upper_arm)
    shoulder, elbow = holding_torques(spec, made, spec.shoulder.min, 0, disk_kg(spec.puzzle, 5))
    return {"shoulder": shoulder / spec.shoulder.gear, "elbow": elbow / spec.elbow.gear}


def in_a_solve(choice):
    """Whether 5 disks are solved cleanly, and each servo's peak torque and least margin.

    A motor that drives its load has less torque the faster it turns, and none at its free speed.
    """
    spec, start = rig(choice.preset), Position.tower(5, "A")
    board = misbuilt(choice.preset, start.stacks, True, build={"servo_torque": choice.stall})
    game = Game(spec, start, board=board)
    peaks, margins = dict.fromkeys(spec.joints, 0), dict.fromkeys(spec.joints, inf)

    def note(tool, gap):
        for name, servo in spec.joints.items():
            force, speed = game.world._engine.effort(name)
            torque = abs(force) / servo.gear + 1e-9
            driving_speed = abs(degrees(speed)) * servo.gear if force * speed > 0 else 0
            available = choice.stall * (1 - driving_speed / choice.free_speed)
            peaks[name] = max(peaks[name], torque)
            margins[name] = min(margins[name], available / torque)

    game.world.tracer = note
    clean = harm(game.solve().world.verdict()) == flawless(Position.tower(5, "C"))
    return clean, peaks, margins


def torque():
    for choice in CHOICES:
        title = f"{choice.preset}, {choice.servo}"
        target = f"(target {MARGIN})" if choice.is_advised else "(not advised)"
        for joint, needed in at_full_reach(rig(choice.preset)).items():
            margin = choice.stall / needed
            yield (
                margin >= MARGIN or not choice.is_advised,
                f"{title}, {joint} at full reach: {needed:.3f} N m, margin {margin:.2f} {target}",
            )
        clean, peaks, margins = in_a_solve(choice)
        for joint, margin in margins.items():
            yield (
                clean and (margin >= MARGIN or not choice.is_advised),
                f"{title}, {joint} in a {'clean' if clean else 'failed'} solve: "
                f"up to {peaks[joint]:.3f} N m, margin {margin:.2f} {target}",
            )
