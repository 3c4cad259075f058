"""Rigs as images."""

from PIL import Image, ImageDraw

from hanoi_exhibit.rig.palette import disk_colour
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.sim.world import Sight
from hanoi_exhibit.views.picture import CLAW, FRAME, WOOD

WIDTH = 640
BACKGROUND = "#0A0A0C"
SHARPNESS = 2  # drawn this many times too large, then reduced, to smooth the edges
TALLEST_PANEL = 420

Point = tuple[float, float]


def paint_panel(rows: list[list[str | None]]) -> Image.Image:
    cell = max(1, min((WIDTH - 32) // len(rows[0]), TALLEST_PANEL // len(rows)))
    image = Image.new("RGB", (WIDTH * SHARPNESS, (len(rows) * cell + 32) * SHARPNESS), BACKGROUND)
    draw = ImageDraw.Draw(image)
    left = (WIDTH - cell * len(rows[0])) / 2
    size = cell * SHARPNESS
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            if colour:
                x0, y0 = left * SHARPNESS + x * size, 16 * SHARPNESS + y * size
                box = (x0 + size / 10, y0 + size / 10, x0 + size * 0.9, y0 + size * 0.9)
                draw.rounded_rectangle(box, size / 4, colour)
    return image.reduce(SHARPNESS)


class RobotPainter:
    """A robot painter draws a robot and its puzzle from the front. It works in millimetres."""

    def __init__(self, spec: RobotSpec, pegs: list[float], top: float, disks: int) -> None:
        self._spec = spec
        self._pegs = pegs
        self._top = top
        margin = spec.puzzle.plate_radius(max(disks, 5)) + 30
        self._left = pegs[0] - margin
        self._right = pegs[-1] + margin
        self._scale = WIDTH * SHARPNESS / (self._right - self._left)

    def paint(self, sight: Sight) -> Image.Image:
        height = round((self._top + 28) * self._scale / SHARPNESS) * SHARPNESS
        image = Image.new("RGB", (WIDTH * SHARPNESS, height), BACKGROUND)
        self._draw = ImageDraw.Draw(image)
        puzzle = self._spec.puzzle
        fingers = sight.z + puzzle.plate_thickness + self._spec.gripper.finger_lift
        if sight.links:
            self._draw_arm(sight.links, (sight.x, fingers + 2))
        self._draw.rectangle((self._at((self._left, 0)), image.size), BACKGROUND)
        self._box((self._left + self._right) / 2, -10, self._right - self._left - 24, 10, WOOD)
        for x, stack in sight.stacks:
            self._draw_peg(x)
            for level, disk in enumerate(stack):
                self._draw_disk(disk, x, level * puzzle.pitch)
        if sight.carried:
            self._draw_disk(sight.carried[0], sight.x, sight.carried[1])
        if sight.links:
            for side in (-1, 1):
                self._box(sight.x + side * (sight.gap / 2 + 2), fingers - 1, 4, 6, CLAW)
        else:
            self._draw_gantry(sight.x, fingers)
        return image.reduce(SHARPNESS)

    def _draw_peg(self, x: float) -> None:
        puzzle = self._spec.puzzle
        half = puzzle.peg_diameter / 2
        tip = puzzle.tip_diameter / 2
        side = [(half, 0), (half, puzzle.peg_height - puzzle.cone_height), (tip, puzzle.peg_height)]
        outline = [(x - dx, z) for dx, z in side] + [(x + dx, z) for dx, z in reversed(side)]
        self._draw.polygon([self._at(point) for point in outline], WOOD)

    def _draw_disk(self, disk: int, x: float, z: float) -> None:
        puzzle = self._spec.puzzle
        colour = disk_colour(disk)
        self._box(x, z, puzzle.hub_diameter, puzzle.pitch - 0.3, colour)
        self._box(x, z, 2 * puzzle.plate_radius(disk), puzzle.plate_thickness, colour)

    def _draw_gantry(self, x: float, fingers: float) -> None:
        rail = self._top - 8
        middle = (self._left + self._right) / 2
        for post in (self._left + 16, self._right - 16):
            self._box(post, 0, 8, rail, FRAME)
        self._box(middle, rail, self._right - self._left - 24, 8, FRAME)
        self._box(x, fingers, self._spec.gripper.finger_width, rail + 12 - fingers, CLAW)
        self._box(x, rail - 5, 34, 18, CLAW)

    def _draw_arm(self, links: tuple[Point, ...], claw: Point) -> None:
        points = [self._at((x, max(0, z))) for x, z in (*links, claw)]
        for start, end, width in zip(points, points[1:], (36, 18, 14, 10), strict=False):
            self._draw.line((start, end), FRAME, round(width * self._scale))
            self._draw.circle(end, width * self._scale / 2, FRAME, CLAW, round(self._scale))
        self._box(claw[0], claw[1] - 2, self._spec.gripper.open_gap + 8, 4, FRAME)

    def _box(self, middle: float, bottom: float, width: float, height: float, colour: str) -> None:
        corners = (
            self._at((middle - width / 2, bottom + height)),
            self._at((middle + width / 2, bottom)),
        )
        self._draw.rounded_rectangle(corners, self._scale, colour)

    def _at(self, point: Point) -> Point:
        return (point[0] - self._left) * self._scale, (self._top + 10 - point[1]) * self._scale
