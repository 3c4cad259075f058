"""G-code machines, and changing what passes on the line to one."""

import re

from hanoi_exhibit import Position
from hanoi_exhibit.protocol.gcode.marlin_channel import numbered
from hanoi_exhibit.sim.grbl_firmwares import GRBL_FIRMWARES
from hanoi_exhibit.sim.marlin_firmwares import MARLIN_FIRMWARES
from tests.support.rigs import flawless, rig, simulate_robot

FIRMWARES = dict.fromkeys(GRBL_FIRMWARES, "grbl") | dict.fromkeys(MARLIN_FIRMWARES, "marlin")
SOLVED = flawless(Position.tower(2, "C"))
QUICK_Z = {"z": {"speed": 60, "acceleration": 1000}}


def machine(name, settings=None, **changes):
    """The preset of that name, or the one for that firmware. A printer gets a quicker Z."""
    kind = FIRMWARES.get(name, name)
    simulation = {"settings": settings or {}, "firmware": name if name in FIRMWARES else None}
    usual = QUICK_Z if kind == "marlin" else {}
    if name == "grbl-0.9":
        usual = {"gripper": {"switch": False}}
    if name == "prusa-mk3":
        usual = usual | {"origin": {"z": 0.15}}
    return rig(kind, simulation=simulation, **usual | changes)


def in_the_air(game):
    return (game.world.sight().carried or (0, 0))[1] > 50


def board_for(spec, disks=2):
    return simulate_robot(spec, Position.tower(disks, "A").stacks)


def change_replies(board, pattern, replacement):
    board.noise.spoil_reply = lambda line: re.sub(pattern, replacement, line)


def change_one_command(board, good, bad, when=lambda: True):
    """Marlin's checksum is put right, as if it had missed the change. Returns the lines changed."""
    changed = []

    def spoil(data):
        if changed or good.encode() not in data or not when():
            return data
        changed.append(data)
        text = data.decode().replace(good, bad, 1)
        if line := re.fullmatch(r"N(\d+) (.*)\*\d+\n", text):
            text = numbered(int(line[1]), line[2])
        return text.encode("latin-1")

    board.noise.spoil = spoil
    board.noise.spoil_reply = lambda line: line
    return changed
