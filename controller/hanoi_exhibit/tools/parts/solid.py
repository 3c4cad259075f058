"""Solids, in mm. The only module that imports manifold3d."""

import struct
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add
from typing import TypeAlias

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import NDArray

Solid: TypeAlias = Manifold
Point = tuple[float, float]
Vector = tuple[float, float, float]
Span = tuple[float, float]

RIGHT, LEFT = (1, 0, 0), (-1, 0, 0)
BACK, FRONT = (0, 1, 0), (0, -1, 0)
UP, DOWN = (0, 0, 1), (0, 0, -1)
_FROM_UP: dict[Vector, Vector] = {
    UP: (0, 0, 0),
    DOWN: (180, 0, 0),
    RIGHT: (0, 90, 0),
    LEFT: (0, -90, 0),
    BACK: (-90, 0, 0),
    FRONT: (90, 0, 0),
}


def box(x: Span, y: Span, z: Span) -> Solid:
    size = abs(x[1] - x[0]), abs(y[1] - y[0]), abs(z[1] - z[0])
    return Manifold.cube(size).translate((min(x), min(y), min(z)))


def around(middle: float, width: float) -> Span:
    return middle - width / 2, middle + width / 2


def rod(diameter: float, length: float, at: Vector = (0, 0, 0), toward: Vector = UP) -> Solid:
    radius = diameter / 2
    return aimed(Manifold.cylinder(length, radius, radius, _sides(radius)), at, toward)


def prism(outline: Sequence[Point], z: Span) -> Solid:
    return Manifold.extrude(_section(outline), z[1] - z[0]).translate((0, 0, z[0]))


def lathe(profile: Sequence[Point]) -> Solid:
    """Points are (radius, z)."""
    return Manifold.revolve(_section(profile), _sides(max(radius for radius, _ in profile)))


def union(solids: Iterable[Solid]) -> Solid:
    return reduce(add, solids, Manifold())


def hull(*solids: Solid) -> Solid:
    return Manifold.batch_hull(list(solids))


def aimed(solid: Solid, at: Vector, toward: Vector) -> Solid:
    """With its origin at `at`, and its z axis along `toward`."""
    return solid.rotate(_FROM_UP[toward]).translate(at)


def framed(solid: Solid, at: Vector, x: Vector, z: Vector) -> Solid:
    """With its origin at `at`, and its x and z axes along these."""
    return solid.transform(np.column_stack([x, np.cross(z, x), z, at]).astype(float))


def on_bed(solid: Solid, top: Vector) -> Solid:
    """Centred on z = 0, with the side that faced `top` upward."""
    x, y, z = _FROM_UP[top]
    solid = solid.rotate((-x, -y, -z))
    left, front, bottom, right, back, _ = solid.bounding_box()
    return solid.translate((-(left + right) / 2, -(front + back) / 2, -bottom))


def size(solid: Solid) -> Vector:
    left, front, bottom, right, back, top = solid.bounding_box()
    return right - left, back - front, top - bottom


def footprint(solid: Solid) -> list[list[Point]]:
    return [[(x, y) for x, y in ring.tolist()] for ring in solid.project().to_polygons()]


def triangles(solid: Solid) -> NDArray[np.float32]:
    mesh = solid.to_mesh()
    return np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts], np.float32)


def stl(solid: Solid) -> bytes:
    # Slivers thinner than this would collapse in the file's 32-bit numbers.
    corners = triangles(solid.as_original().simplify(0.002))
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    facets = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("", "<u2")])
    facets["normal"], facets["corners"] = normals, corners
    return struct.pack("<80sI", b"hanoi-exhibit, in mm", len(corners)) + facets.tobytes()


def _section(outline: Sequence[Point]) -> CrossSection:
    points = np.array(outline, float)
    x, y = points.T
    clockwise = np.dot(x, np.roll(y, -1)) < np.dot(y, np.roll(x, -1))
    return CrossSection([points[::-1].copy() if clockwise else points])


def _sides(radius: float) -> int:
    return 16 if radius < 3 else 32 if radius < 12 else 64
