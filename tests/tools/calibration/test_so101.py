"""Calibrating an SO-101 by hand, with a hand that is a few mm and degrees out."""

from contextlib import nullcontext
from random import Random

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.motion.so101 import So101
from hanoi_exhibit.rig.files import changed
from hanoi_exhibit.sim.so101 import servo as registers
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.guide import guide
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.progress import ProgressFile
from hanoi_exhibit.tools.calibration.rehearsal_hand import (
    guide_by_hand,
    hold_fingertips_at,
    place_asked_for,
)
from hanoi_exhibit.tools.calibration.so101 import So101Calibration
from tests.support.rigs import Game, dialect_for, flawless, port_to, rig, simulate_robot

SPEC = rig("so101")
OWNED = changed(
    SPEC,
    {
        ("servos", "shoulder_pan"): {"zero": 1980, "offset": -1470},
        ("servos", "shoulder_lift"): {"zero": 2110, "offset": 620},
        ("servos", "wrist_roll"): {"zero": 2300, "offset": 1011},
        ("servos", "gripper"): {"zero": 2150, "offset": -35},
        ("arm", "board_height"): 20,
        ("pegs", 0): {"radius": 281, "angle": -19},
        ("pegs", 2): {"radius": 262, "angle": 26},
        ("simulation", "servo_error"): 3,  # of the middles of LeRobot's sweeps
    },
)
SECONDS_AN_ACTION = 15


class Owner:
    def __init__(self, bus, seed):
        self.bus = bus
        self.random = Random(seed)
        self.topics = []
        self.torque_while_guided = False
        self._collisions = 0

    def begin_step(self, number, count, title):
        pass

    def steps_to_redo(self, why, titles, current):
        raise RigError("not-calibrated", why)

    def prepare(self, prompt):
        self.topics.append(prompt.topic)
        arm = self.bus.world.mechanics
        if prompt.topic in ("guide", "foot"):
            self.torque_while_guided |= any(each[registers.TORQUE] for each in self.bus.servos)
            prompt = prompt._replace(part=self.peg_for(prompt.part))
            place = place_asked_for(prompt, OWNED) + complex(self.off(1.5), self.off(1.5))
            across = OWNED.pegs["ABC".index(prompt.part)].angle + self.off(0.3)
            hold_fingertips_at(place, across, 30 + self.off(10), arm)
        else:
            guide_by_hand(prompt, OWNED, arm)
        if prompt.topic == "trial":
            self._collisions = self.bus.world.collisions

    def peg_for(self, name):
        return name

    def off(self, most):
        return self.random.uniform(-most, most)

    def choose(self, prompt, choices):
        self.topics.append(prompt.topic)
        return int(self.bus.world.collisions > self._collisions)


def calibrated(owner, folder, parts=tuple(Part)):
    bench = Bench(port_to(owner.bus), dialect_for(SPEC, 1), lambda: nullcontext(list))
    bench.do(bench.dialect.greet())
    calibration = So101Calibration(SPEC, bench, owner, So101)
    return guide(calibration, parts, owner, ProgressFile(folder, parts))


def owner_of_an_arm(seed=0):
    return Owner(simulate_robot(OWNED, [[], [], []], seed=seed), seed)


def forget_the_ranges(bus):
    for servo in bus.servos:
        servo.write(registers.LOCK, b"\0")
        servo.write(registers.LOWEST, bytes([0, 0, 255, 15]))


@pytest.mark.parametrize(
    ("seed", "has_lerobot"),
    [(0, True), (1, False), *(pytest.param(n, True, marks=pytest.mark.slow) for n in range(2, 12))],
)
def test_five_touches_are_enough_to_play(seed, has_lerobot, tmp_path):
    owner = owner_of_an_arm(seed)
    if not has_lerobot:
        forget_the_ranges(owner.bus)
    eeproms = [bytes(servo.eeprom) for servo in owner.bus.servos]
    found = calibrated(owner, tmp_path)
    assert ("zero-pose" in owner.topics) != has_lerobot
    assert owner.bus.now + SECONDS_AN_ACTION * len(owner.topics) < 180
    assert not owner.torque_while_guided
    assert not any(servo[registers.TORQUE] for servo in owner.bus.servos)
    assert eeproms == [bytes(servo.eeprom) for servo in owner.bus.servos]
    game = Game(found, 2, built=OWNED, seed=seed).solve()
    assert game.world.verdict() == flawless(Position.tower(2, "C"))


def test_enter_pressed_with_the_arm_still_folded_is_refused(tmp_path):
    owner = owner_of_an_arm()
    owner.prepare = lambda prompt: None
    with pytest.raises(RigError, match="Hold them in place"):
        calibrated(owner, tmp_path)


@pytest.mark.parametrize("order", ["CBA", "AAC"])
def test_pegs_in_the_wrong_order_are_refused(order, tmp_path):
    owner = owner_of_an_arm()
    owner.peg_for = lambda name: order["ABC".index(name)]
    with pytest.raises(RigError, match="not to the right of peg A"):
        calibrated(owner, tmp_path)


def test_a_stiff_arm_is_let_go_only_once_someone_holds_it(tmp_path):
    owner = owner_of_an_arm()
    Game(OWNED, 1, board=owner.bus)
    calibrated(owner, tmp_path)
    assert owner.topics[:2] == ["hold", "guide"]


def test_the_pegs_alone_are_not_found_with_another_arms_zeros(tmp_path):
    with pytest.raises(RigError, match="without --only"):
        calibrated(owner_of_an_arm(), tmp_path, [Part.PEGS])
