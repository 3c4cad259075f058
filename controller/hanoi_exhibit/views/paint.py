"""Solids as shaded images with smooth edges. The page's painter.js shades them in the same way."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageDraw

from hanoi_exhibit.views.camera import Area, Camera, Flat, Zoom
from hanoi_exhibit.views.solids import Cylinder, Prism, Shadow, Solid, circle_box, outer_places
from hanoi_exhibit.views.space import ORIGIN, Point

SHARPNESS = 4  # each solid is drawn this many times too large, then reduced, to smooth its edges
REMEMBERED_SOLIDS = 300  # more than one picture has, so that only what moves is drawn again

LIGHT = Point(-0.45, -0.5, 0.74)  # where it comes from
SHADOW_DARKNESS = 0.45
SHADOW_CORE = 0.55  # the part of its radius that does not fade

Gradient = tuple[tuple[float, float], ...]
"""How much light there is at each fraction of the way from left to right."""

SIDE_LIGHT: Gradient = ((0, 0.66), (0.18, 0.98), (0.3, 1.22), (0.45, 0.92), (0.85, 0.55), (1, 0.6))
TOP_LIGHT: Gradient = ((0, 1.25), (0.75, 1), (1, 0.92))

Rgb = tuple[int, ...]


class SolidPainter:
    """A solid painter paints on images of one size, as one camera sees."""

    def __init__(self, camera: Camera, zoom: Zoom, size: tuple[int, int]) -> None:
        self._camera = camera
        self._zoom = zoom
        self._size = size
        self._patch_of = lru_cache(REMEMBERED_SOLIDS)(self._make_patch)

    def paint(self, image: Image.Image, solids: Iterable[Solid]) -> None:
        """The image is RGBA."""
        for solid in solids:
            if patch := self._patch_of(solid):
                image.alpha_composite(*patch)

    def _make_patch(self, solid: Solid) -> tuple[Image.Image, tuple[int, int]] | None:
        """An image of the solid alone and where it goes, unless it is out of sight."""
        area = Area.around(map(self._zoom.pixel, outer_places(solid, self._camera)))
        left = max(0, floor(area.left))
        top = max(0, floor(area.top))
        width = min(self._size[0], ceil(area.right)) - left
        height = min(self._size[1], ceil(area.bottom)) - top
        if width <= 0 or height <= 0:
            return None
        scale = self._zoom.scale
        zoom = Zoom(scale * SHARPNESS, self._zoom.left + left / scale, self._zoom.top + top / scale)
        # Its colours are premultiplied, which is much quicker to reduce.
        large = Image.new("RGBa", (width * SHARPNESS, height * SHARPNESS))
        match solid:
            case Prism():
                _draw_prism(large, solid, self._camera, zoom)
            case Cylinder():
                _draw_cylinder(large, solid, self._camera, zoom)
            case Shadow():
                _draw_shadow(large, solid, self._camera, zoom)
        return large.reduce(SHARPNESS).convert("RGBA"), (left, top)


def _draw_prism(image: Image.Image, prism: Prism, camera: Camera, zoom: Zoom) -> None:
    draw = ImageDraw.Draw(image)
    for face, normal in _faces(prism):
        if normal.dot(camera.to_viewer) > 0:
            colour = _lit(prism.colour, 0.7 + 0.5 * normal.dot(LIGHT))
            draw.polygon([zoom.pixel(camera.flat(corner)) for corner in face], (*colour, 255))


def _faces(prism: Prism) -> Iterator[tuple[Sequence[Point], Point]]:
    """Each face, and the direction out of it."""
    outline = prism.outline
    thickness = prism.thickness
    middle = ORIGIN
    for corner in outline:
        middle = middle.plus(corner, 1 / len(outline))
    for start, end in pairwise([*outline, outline[0]]):
        normal = end.minus(start).cross(thickness).unit()
        if normal.dot(start.minus(middle)) < 0:
            normal = normal.times(-1)
        yield (start, end, end.plus(thickness), start.plus(thickness)), normal
    yield outline, thickness.unit().times(-1)
    yield [corner.plus(thickness) for corner in outline], thickness.unit()


def _draw_cylinder(image: Image.Image, cylinder: Cylinder, camera: Camera, zoom: Zoom) -> None:
    top_centre = cylinder.foot.raised(cylinder.height)
    bottom = _circle(cylinder.foot, cylinder.radius, camera, zoom)
    top = _circle(top_centre, cylinder.top_radius, camera, zoom)

    side_mask = Image.new("L", image.size)
    draw = ImageDraw.Draw(side_mask)
    draw.ellipse(bottom, 255)
    draw.polygon([*_level_diameter(bottom), *reversed(_level_diameter(top))], 255)
    _fill(image, side_mask, bottom, _strip(cylinder.colour, SIDE_LIGHT))

    top_mask = Image.new("L", image.size)
    ImageDraw.Draw(top_mask).ellipse(top, 255)
    _fill(image, top_mask, top, _strip(cylinder.colour, TOP_LIGHT))


def _draw_shadow(image: Image.Image, shadow: Shadow, camera: Camera, zoom: Zoom) -> None:
    area = _circle(shadow.centre, shadow.radius, camera, zoom)
    blur = _round_blur().resize((ceil(area.width), ceil(area.height)), Image.Resampling.NEAREST)
    image.paste((0, 0, 0, 255), (round(area.left), round(area.top)), blur)


def _circle(centre: Point, radius: float, camera: Camera, zoom: Zoom) -> Area:
    return Area.around(map(zoom.pixel, circle_box(centre, radius, camera)))


def _level_diameter(circle: Area) -> list[Flat]:
    y = (circle.top + circle.bottom) / 2
    return [(circle.left, y), (circle.right, y)]


def _fill(image: Image.Image, mask: Image.Image, area: Area, strip: Image.Image) -> None:
    """Fill the mask with the strip, stretched from the area's left to its right."""
    left = floor(area.left)
    right = ceil(area.right) + 1
    colours = strip.resize((right - left, image.height), Image.Resampling.NEAREST)
    image.paste(colours, (left, 0), mask.crop((left, 0, right, image.height)))


@cache
def _strip(colour: str, gradient: Gradient) -> Image.Image:
    steps = 100
    pixels = bytearray()
    for (start, start_light), (end, end_light) in pairwise(gradient):
        count = round(steps * (end - start))
        for step in range(count):
            light = start_light + (end_light - start_light) * step / count
            pixels.extend((*_lit(colour, light), 255))
    return Image.frombytes("RGBa", (steps, 1), bytes(pixels))


@cache
def _round_blur() -> Image.Image:
    edge = 255 / 2**0.5  # Pillow's gradient reaches 255 only in its corners

    def darkness(distance: float) -> int:
        fade = (1 - distance / edge) / (1 - SHADOW_CORE)
        return round(255 * SHADOW_DARKNESS * max(0, min(1, fade)))

    return Image.radial_gradient("L").point(darkness)


def _lit(colour: str, light: float) -> Rgb:
    """Darker below 1, and towards white above it."""
    parts = bytes.fromhex(colour[1:])
    if light > 1:
        return tuple(round(part + (255 - part) * (light - 1)) for part in parts)
    return tuple(round(part * light) for part in parts)
