"""The parts of a GIF's frame, from the top: a caption, a robot, and panels."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from hanoi_exhibit.views.arrangement import Moment, arrange
from hanoi_exhibit.views.camera import Flat, zoom_to_fit
from hanoi_exhibit.views.cells import Rows
from hanoi_exhibit.views.layout import LABEL_SIZE, lay_out, peg_label
from hanoi_exhibit.views.paint import SHARPNESS, SolidPainter
from hanoi_exhibit.views.picture import Picture

WIDTH = 960
MARGIN = 32
CAPTION_HEIGHT = 84
ROBOT_HEIGHT = 680
LEAST_SCALE = 0.9  # pixels to the mm
TALLEST_PANEL = 520
PANEL_BORDER = 10
PANEL_LABEL_SIZE = 22

BACKGROUND = "#1B2345"
INK = "#F2F4F8"
BEHIND_LABEL = "#0B0F1F"
BEHIND_LEDS = "#05060A"


def paint_caption(number: str, move: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, CAPTION_HEIGHT), BACKGROUND)
    draw = ImageDraw.Draw(image)
    baseline = CAPTION_HEIGHT - 24
    draw.text((MARGIN, baseline), number, INK, _font(34), anchor="ls")
    draw.text((WIDTH - MARGIN, baseline), move, INK, _font(34), anchor="rs")
    return image


class RobotPart:
    """A robot's part has its picture, with a label under each peg."""

    def __init__(self, picture: Picture) -> None:
        layout = lay_out(picture)
        self._size = (WIDTH, ROBOT_HEIGHT)
        self._picture = picture
        self.zoom = zoom_to_fit(layout.whole, layout.close_up, self._size, LEAST_SCALE)
        self._painter = SolidPainter(picture.camera, self.zoom, self._size)
        self._label_places = [self.zoom.pixel(label) for label in layout.labels]

    def paint(self, moment: Moment) -> Image.Image:
        image = Image.new("RGBA", self._size, BACKGROUND)
        self._painter.paint(image, arrange(self._picture, moment))
        image = image.convert("RGB")
        _label_pegs(image, self._label_places, round(LABEL_SIZE * self.zoom.scale))
        return image


class PanelPart:
    """A panel's part has its LEDs, with a label under each peg."""

    def __init__(self, columns: int, rows: int, peg_columns: Sequence[int]) -> None:
        room = WIDTH - 2 * (MARGIN + PANEL_BORDER)
        self._cell = max(1, min(room // columns, TALLEST_PANEL // rows))
        self._left = (WIDTH - self._cell * columns) // 2
        self._top = 2 * PANEL_BORDER
        self._led = _rounded_mask(self._cell, self._cell, self._cell / 4, inset=self._cell / 10)

        frame_width = self._cell * columns + 2 * PANEL_BORDER
        frame_height = self._cell * rows + 2 * PANEL_BORDER
        label_y = PANEL_BORDER + frame_height + PANEL_LABEL_SIZE
        self._unlit = Image.new("RGB", (WIDTH, label_y + MARGIN), BACKGROUND)
        frame = _rounded_mask(frame_width, frame_height, PANEL_BORDER)
        self._unlit.paste(BEHIND_LEDS, (self._left - PANEL_BORDER, PANEL_BORDER), frame)
        places = [(self.middle_of(column, 0)[0], label_y) for column in peg_columns]
        spacing = places[1][0] - places[0][0]
        _label_pegs(self._unlit, places, max(8, min(PANEL_LABEL_SIZE, int(spacing / 3.4))))

    def middle_of(self, column: int, row: int) -> Flat:
        return self._left + (column + 0.5) * self._cell, self._top + (row + 0.5) * self._cell

    def paint(self, rows: Rows) -> Image.Image:
        image = self._unlit.copy()
        for y, row in enumerate(rows):
            for x, colour in enumerate(row):
                if colour:
                    corner = (self._left + x * self._cell, self._top + y * self._cell)
                    image.paste(colour, corner, self._led)
        return image


def _label_pegs(image: Image.Image, places: Sequence[Flat], size: int) -> None:
    for index, (x, y) in enumerate(places):
        label = _label(peg_label(index), size)
        image.paste(label, (round(x - label.width / 2), round(y - label.height / 2)), label)


@cache
def _label(words: str, size: int) -> Image.Image:
    width = round(3.2 * size)
    height = round(1.4 * size)
    image = Image.new("RGB", (width, height), BEHIND_LABEL)
    ImageDraw.Draw(image).text((width / 2, height / 2), words, INK, _font(size), anchor="mm")
    image.putalpha(_rounded_mask(width, height, height / 2))
    return image


def _rounded_mask(width: int, height: int, radius: float, inset: float = 0) -> Image.Image:
    large = Image.new("L", (width * SHARPNESS, height * SHARPNESS))
    edge = round(inset * SHARPNESS)
    box = (edge, edge, large.width - 1 - edge, large.height - 1 - edge)
    ImageDraw.Draw(large).rounded_rectangle(box, radius * SHARPNESS, 255)
    return large.reduce(SHARPNESS)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
