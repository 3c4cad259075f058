"""Any grbl 1.1 image, named by GRBL_HEX, under simavr. The project holds none, so CI skips it."""

import ctypes
import os
import re
from pathlib import Path

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.protocol.stk500 import read_hex
from hanoi_exhibit.sim.grbl import GrblChip
from hanoi_exhibit.sim.probe import Probe
from tests.bench.baselines import gantry_seconds
from tests.support import measure
from tests.support.avr import AvrChip, emulator
from tests.support.rigs import Game, flawless, rig, simulate_robot

SPEC, START = rig("grbl"), Position.tower(3, "A")
# Each is sent, and then so many seconds pass.
CONVERSATION = [
    *(("G1 X1 F100\n", 0.1), ("!?", 0.1), ("$G\n", 0.1), ("$H\n", 15), ("?", 0.1), ("\r\n", 0.1)),
    *(
        (f"{line}\n", 0.1)
        for line in ("G1 X-2", "G5", "M280", "M7", "1", "X", "X1X2", "$Q", "G" * 90)
    ),
    *(
        ("M8\n$G\n", 0.1),
        ("\xa0", 0.1),
        ("$G\n", 0.1),
        ("G53 G1 X-50 F1200\n$$\n", 0.5),
        ("$$\n", 0.1),
        ("!", 0.5),
    ),
    *(
        ("?", 0.1),
        ("G4 P0.01\n", 0.5),
        ("~", 3),
        ("?", 0.1),
        ("!", 0.1),
        ("?", 0.1),
        ("\x18", 0.2),
        ("", 1.5),
    ),
    *(
        ("?", 0.1),
        ("G53 G1 X-90 Z-90 F1200\n", 0.5),
        ("\x18", 0.2),
        ("", 1.5),
        ("?", 0.1),
        ("$H\n", 0.05),
        ("\x18", 0.2),
        ("", 1.5),
    ),
]


class RealGrbl(AvrChip):
    def __init__(self, image):
        self.library, program = emulator("grbl_chip.c"), read_hex(Path(image).read_bytes())
        self.library.avr_load(program, len(program))
        self.probe = Probe.in_dll(self.library, "probe")
        start = [round(1000 * mm) for mm in GrblChip(SPEC).motors.at]
        (ctypes.c_int32 * 3).in_dll(self.library, "micrometres")[:] = start
        for name in ("open_us", "shut_us"):
            ctypes.c_int32.in_dll(self.library, name).value = getattr(SPEC.gripper, name)


def say(board, text, seconds):
    heard, until = b"", board.now + seconds
    board.write(text.encode("latin-1"))
    while board.now < until:
        heard += board.read(until)
    return heard.decode()


def gist(board):
    say(board, "", 1.5)
    heard = [say(board, *turn) for turn in CONVERSATION]
    return [re.findall(r"ok|error:\d+|ALARM:\d+|Grbl|<[\w:]+|M[589]\b", each) for each in heard]


def solve(board):
    game = Game(SPEC, START, board=board)
    samples = game.record()
    assert game.solve().world.verdict() == flawless(Position.tower(3, "C"))
    return measure.playing_time(samples, SPEC)


@pytest.mark.needs_tool
@pytest.mark.skipif(not os.environ.get("GRBL_HEX"), reason="needs GRBL_HEX")
def test_it_solves_three_disks_and_the_model_behaves_as_it_does():
    real = simulate_robot(SPEC, START.stacks, chip=RealGrbl(os.environ["GRBL_HEX"]))
    with pytest.raises(RigError, match=r"\$22=1.*\$1=255"):
        Game(SPEC, START, board=real)
    for name, value in (GrblChip(SPEC).settings | {"100": 40, "101": 40, "102": 40}).items():
        assert "ok" in say(real, f"${name}={value:g}\n", 0.2)

    seconds = solve(real)
    print(f"3 disks in {seconds:.2f} s")
    assert seconds <= 0.85 * gantry_seconds(rig("gantry"), 3)[0]
    assert solve(simulate_robot(SPEC, START.stacks)) == pytest.approx(seconds, rel=0.02)

    game = Game(SPEC, Position.tower(3, "C"), board=real)
    game.when(lambda: (game.world.sight().carried or (0, 0))[1] > 60, game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("C", "A")
    game.do(game.controller.answer)
    assert game.world.verdict() == flawless(Position.parse("1//3,2"))

    real.reset()
    turns = zip(CONVERSATION, gist(real), gist(simulate_robot(SPEC, START.stacks)), strict=True)
    assert not "".join(f"{sent}: {a} {b}\n" for sent, a, b in turns if a != b)
