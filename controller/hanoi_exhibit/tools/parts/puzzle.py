"""The disks, the pegs, and a board that is cut into dovetailed pieces."""

from cmath import phase
from itertools import pairwise
from math import degrees, dist

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.rig.spec import Puzzle
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts.model import Part, printable, steps
from hanoi_exhibit.tools.parts.solid import DOWN, UP, Point, Solid, around, box, lathe, prism, rod
from hanoi_exhibit.tools.parts.stock import FIT, Screw, holes, wood_screw

THICKNESS = 8  # of the board
STRIP = 36  # its width between the pegs
LONGEST_STRIP = 160
FLANGE, FLANGE_HEIGHT = 4, 3  # round a peg's foot, which the board holds down


def disk(puzzle: Puzzle, number: int) -> Part:
    hole, hub = puzzle.hole_diameter / 2, puzzle.hub_diameter / 2
    plate, thickness, top = puzzle.plate_radius(number), puzzle.plate_thickness, puzzle.pitch
    printable(
        hole + puzzle.chamfer <= hub - 1 and puzzle.chamfer < top,
        _("puzzle.chamfer leaves a disk under 1 mm of the hub below to sit on; make it smaller"),
    )
    outside = [(plate, 0), (plate, thickness), (hub, thickness), (hub, top)]
    inside = [(hole, top), (hole, puzzle.chamfer), (hole + puzzle.chamfer, 0)]
    return Part(f"disk-{number}", lathe([*outside, *inside]), UP)


def pad_radius(puzzle: Puzzle, disks: int, pegs: list[Point]) -> float:
    """Of the board round each peg."""
    wanted = max(puzzle.plate_radius(disks) + 4, _screw_radius(puzzle) + 8)
    return min(wanted, min(dist(*pair) for pair in pairwise(pegs)) / 2 - FIT)


def board_screws(puzzle: Puzzle, peg: Point) -> list[Screw]:
    return [wood_screw(peg[0], peg[1] + side * _screw_radius(puzzle), 0) for side in (-1, 1)]


def board(puzzle: Puzzle, pegs: list[Point], radius: float, fence: float = 0) -> list[Part]:
    """With its pegs and screws. Each piece reaches to y = `fence`, to be pushed against that."""
    depth = (-THICKNESS, 0)
    pad = rod(2 * radius, THICKNESS, (0, 0, -THICKNESS))
    if fence:
        pad += box(around(0, 20), (0, fence), depth)
    pads = [pad.translate((*peg, 0)) for peg in pegs]
    parts: list[Part] = []
    for index, (start, end) in enumerate(pairwise(pegs)):
        first, *links, last = strips(start, end, radius)
        pads[index] += first[0]
        pads[index + 1] = pads[index + 1] + last[0] - last[1]
        for number, (strip, socket) in enumerate(links, 1):
            name = f"board-{PEGS[index]}{PEGS[index + 1]}-{number}".lower()
            parts.append(Part(name, strip - socket, DOWN))

    shaft, foot = puzzle.peg_diameter, puzzle.peg_diameter + 2 * FLANGE
    seat = rod(shaft + FIT, THICKNESS + 2, (0, 0, -THICKNESS - 1))
    seat += rod(foot + 2 * FIT, FLANGE_HEIGHT + 1, (0, 0, -THICKNESS - 1))
    for name, peg, piece in zip(PEGS[: len(pegs)], pegs, pads, strict=True):
        screws = board_screws(puzzle, peg)
        piece = piece - seat.translate((*peg, 0)) - holes(screws)
        parts.append(Part(f"board-{name.lower()}", piece, DOWN))
        parts.append(Part("peg", _peg(puzzle).translate((*peg, 0)), UP))
        parts += [screw.part for screw in screws]
    return parts


def _peg(puzzle: Puzzle) -> Solid:
    radius, top, step = puzzle.peg_diameter / 2, puzzle.peg_height, FLANGE_HEIGHT - THICKNESS
    foot = [(0, -THICKNESS), (radius + FLANGE, -THICKNESS), (radius + FLANGE, step), (radius, step)]
    cone = [(radius, top - puzzle.cone_height), (puzzle.tip_diameter / 2, top), (0, top)]
    return lathe([*foot, *cone])


def strips(start: Point, end: Point, radius: float) -> list[tuple[Solid, Solid]]:
    """From one peg to the next: each strip, and the socket to cut for the one before it."""
    length, depth = dist(start, end), (-THICKNESS, 0)
    stub = max(70, radius + 2)
    cuts = [length / 2] if length < 2 * stub + 30 else steps(stub, length - stub, LONGEST_STRIP)
    turn = degrees(phase(complex(*end) - complex(*start)))

    def placed(solid: Solid) -> Solid:
        return solid.rotate((0, 0, turn)).translate((*start, 0))

    def dovetail(x: float, slack: float) -> Solid:
        half = [(x - 1, 5 + slack), (x, 5 + slack), (x + 9 + slack, 8 + 1.3 * slack)]
        outline = [*half, *((a, -b) for a, b in reversed(half))]
        return prism(outline, (-THICKNESS - slack, slack))

    pieces = []
    for near, far in pairwise([0, *cuts, length]):
        strip = box((near, far), around(0, STRIP), depth)
        if far < length:
            strip += dovetail(far, 0)
        pieces.append((placed(strip), placed(dovetail(near, FIT))))
    return pieces


def _screw_radius(puzzle: Puzzle) -> float:
    return puzzle.peg_diameter / 2 + FLANGE + 7
