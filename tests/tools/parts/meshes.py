"""Reads STL files and templates as a slicer or a printer would, without manifold3d."""

import re
import struct
from collections import Counter
from functools import cache
from math import hypot

from tests.support.tools import ROOT

FOLDERS = {
    "gantry": ROOT / "hardware/gantry/print",
    "arm": ROOT / "hardware/arm/print-arm",
    "mearm": ROOT / "hardware/arm/print-mearm",
    "so101": ROOT / "hardware/so101/print",
}


@cache
def read(path):
    data = path.read_bytes()
    assert len(data) == 84 + 50 * struct.unpack_from("<I", data, 80)[0]
    return [(f[3:6], f[6:9], f[9:12]) for f in struct.iter_unpack("<12fH", data[84:])]


def watertight(mesh):
    """Every edge is walked once each way, and no face has collapsed."""
    edges = Counter(edge for a, b, c in mesh for edge in ((a, b), (b, c), (c, a)))
    return all(a != b and count == 1 == edges[b, a] for (a, b), count in edges.items())


def in_one_piece(mesh):
    neighbours = {}
    for face in mesh:
        for corner in face:
            neighbours.setdefault(corner, set()).update(face)
    reached, front = set(), {mesh[0][0]}
    while front:
        reached |= front
        front = set().union(*map(neighbours.get, front)) - reached
    return len(reached) == len(neighbours)


def normal(face):
    """Its length is the face's area."""
    (a, b, c), (d, e, f) = ([q - p for p, q in zip(face[0], end, strict=True)] for end in face[1:])
    return (b * f - c * e) / 2, (c * d - a * f) / 2, (a * e - b * d) / 2


def volume(mesh):
    return sum(normal(face)[2] * sum(z for _, _, z in face) / 3 for face in mesh)


def bounds(mesh):
    axes = list(zip(*(corner for face in mesh for corner in face), strict=True))
    return [*map(min, axes), *map(max, axes)]


def measures(mesh):
    """These change if a hole moves, and not if the same shape is cut into other triangles."""
    areas = [hypot(*normal(face)) for face in mesh]
    middle = [
        sum(
            area * sum(corner[axis] for corner in face)
            for area, face in zip(areas, mesh, strict=True)
        )
        / (3 * sum(areas))
        for axis in range(3)
    ]
    return [volume(mesh), sum(areas), *middle, *bounds(mesh)]


def diameters(mesh, height):
    """The least and the most, about the z axis, where a level plane cuts the mesh."""
    cuts = []
    for a, b, c in mesh:
        for p, q in ((a, b), (b, c), (c, a)):
            if p[2] < height <= q[2]:
                part = (height - p[2]) / (q[2] - p[2])
                cuts.append(2 * hypot(p[0] + (q[0] - p[0]) * part, p[1] + (q[1] - p[1]) * part))
    return min(cuts), max(cuts)


def sheets(path):
    return re.findall(r"\nstream\n(.*?)\nendstream", path.read_text("latin-1"), re.DOTALL)


def in_mm(points):
    return tuple(float(length) * 25.4 / 72 for length in points)


def segments(sheet):
    """Its lines of two points, in mm."""
    return [in_mm(line) for line in re.findall(r"(\S+) (\S+) m\s+(\S+) (\S+) l\s+S", sheet)]


def crosses(sheet):
    """The middles of the lines that show in its frame, once the sheets are butted together."""
    drawing, furniture = sheet.rsplit("\nQ\nQ\n", 1)
    window = re.search(r"(\S+) (\S+) (\S+) (\S+) re W n", drawing)
    left, bottom, width, height = in_mm(window.groups())
    row, column = map(int, re.search(r"Row (\d+) of \d+, column (\d+)", furniture).groups())
    for a, b, c, d in segments(drawing):
        x = (a + c) / 2 - left
        y = (b + d) / 2 - bottom
        if 0 <= x <= width and 0 <= y <= height:
            yield x + column * width, y - row * height
