"""The simulated hand that guides a limp SO-101 in a rehearsal."""

from cmath import rect
from math import radians

from hanoi_exhibit.motion import so101_chain as chain
from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.so101_spec import So101Spec
from hanoi_exhibit.sim.so101.mechanics import So101Mechanics
from hanoi_exhibit.tools.calibration.person import Prompt

LYING_MM = 6  # the height of fingertips that lie on the board


def guide_by_hand(prompt: Prompt, built: So101Spec, arm: So101Mechanics) -> None:
    if prompt.topic in ("guide", "foot"):
        across = built.pegs[PEGS.index(prompt.part)].angle
        hold_fingertips_at(place_asked_for(prompt, built), across, built.arm.pitch, arm)
    elif prompt.topic == "zero-pose":
        _hold([0, 0, 0, 0, 0], arm)
    elif prompt.topic == "park":
        arm.park()


def place_asked_for(prompt: Prompt, built: So101Spec) -> complex:
    foot = complex(built.pegs[PEGS.index(prompt.part)].radius, built.arm.board_height)
    if prompt.topic == "foot":
        return foot + complex(-built.puzzle.peg_diameter / 2, LYING_MM)
    return foot + complex(0, built.puzzle.peg_height)


def hold_fingertips_at(tip: complex, across: float, pitch: float, arm: So101Mechanics) -> None:
    """`tip` is a place in the arm's own plane."""
    lifting = chain.lifting_axes(tip - rect(chain.PADS_TO_TIPS, -radians(pitch)), pitch)
    if lifting:
        axes = [-across * chain.COUNTS_A_DEGREE, *lifting, chain.JAWS_LEVEL]
        axes[0] += chain.pan_to_centre(chain.gap_at(chain.JAW_AT_ITS_STOP), axes)
        _hold(axes, arm)


def _hold(axes: list[float], arm: So101Mechanics) -> None:
    angles = [counts / chain.COUNTS_A_RADIAN for counts in (*axes, chain.JAW_AT_ITS_STOP)]
    arm.put_at(angles, held=True)
