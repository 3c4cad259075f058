"""A Marlin image, named by MARLIN_HEX, under simavr. The project holds none, so CI skips it.

MARLIN_BOARD is `melzi`, the default, for an Ender-3's ATmega1284P, or `ramps` for an ATmega2560.
The image must have 80 steps a millimetre in X and Y and 400 in Z, and home to its minimum switches.
"""

import os

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.sim.mechanics import SAMPLE_S
from tests.support.real_marlin import RealMarlin
from tests.support.rigs import Game, flawless, rig, simulate_robot

pytestmark = [
    pytest.mark.needs_tool,
    pytest.mark.skipif(not os.environ.get("MARLIN_HEX"), reason="needs MARLIN_HEX"),
]

SPEC = rig("marlin")
START = Position.tower(2, "A")
LEFT_AT = (30, 30, 5)  # mm: clear of the puzzle, and lower than its pegs
MID_LIFT_MM = 40
LONGEST_STOP_S = 0.25


def real_printer():
    board = os.environ.get("MARLIN_BOARD", "melzi")
    chip = RealMarlin(os.environ["MARLIN_HEX"], board, SPEC.gripper, LEFT_AT)
    return simulate_robot(SPEC, START.stacks, chip=chip)


def stop_in_mid_lift(game, source, target):
    """Returns the gripper's height every 5 ms, from the stop until it has long been still."""
    heights = []

    def in_mid_lift():
        carried = game.world.sight().carried
        return carried and carried[1] > MID_LIFT_MM

    def stop():
        game.world.tracer = lambda tool, gap: heights.append(tool.z)
        game.stop()

    game.when(in_mid_lift, stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move(source, target)
    game.wait(2)
    game.world.tracer = None
    return heights


def test_it_solves_two_disks_and_stops_in_mid_lift():
    """One game for both, as each homing takes about a minute to emulate."""
    game = Game(SPEC, START, board=real_printer())
    began = game.board.now
    game.solve()
    print(f"Homed in {began:.1f} s, and 2 disks in {game.board.now - began:.1f} s")
    assert game.world.verdict() == flawless(Position.tower(2, "C"))
    assert not game.detected

    heights = stop_in_mid_lift(game, "C", "B")
    seconds = SAMPLE_S * (heights.index(heights[-1]) + 1)
    print(f"Stopped at {MID_LIFT_MM} mm: still at {heights[-1]:.2f} mm, within {seconds:.3f} s")
    assert seconds <= LONGEST_STOP_S
    assert game.world.sight().carried

    game.do(game.controller.answer)
    assert game.world.verdict() == flawless(Position.parse("/1/2"))
