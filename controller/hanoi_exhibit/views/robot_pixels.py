"""A robot's picture at the terminal's resolution."""

from functools import lru_cache
from math import ceil

from PIL import Image

from hanoi_exhibit.views.arrangement import Moment, arrange
from hanoi_exhibit.views.camera import zoom_to_fit
from hanoi_exhibit.views.cells import Rows
from hanoi_exhibit.views.layout import lay_out
from hanoi_exhibit.views.paint import SolidPainter
from hanoi_exhibit.views.picture import Picture

# A cell cannot be partly transparent. A shadow alone is fainter than this, and a thin peg is not.
LEAST_OPACITY = 120
SCALE = 0.25  # pixels to the mm, which tells the disks apart. Any more room shows more robot.
# Drawing in a huge terminal must not take the time that the controller needs.
MOST_WIDTH = 110
MOST_HEIGHT = 80


class RobotPixels:
    """This class paints a picture as rows of colours, no larger than it is given room for."""

    def __init__(self, picture: Picture, most_width: int, most_height: int) -> None:
        layout = lay_out(picture)
        width = min(most_width, MOST_WIDTH)
        height = min(most_height, MOST_HEIGHT)
        scale = min(SCALE, layout.close_up.scale_to_fit(width, height))
        self._size = (
            min(width, ceil(scale * layout.whole.width)),
            min(height, ceil(scale * layout.whole.height)),
        )
        zoom = zoom_to_fit(layout.whole, layout.close_up, self._size, scale)
        self.label_columns = [int(zoom.pixel(label)[0]) for label in layout.labels]
        self.rows = lru_cache(1)(self._paint)
        self._picture = picture
        self._painter = SolidPainter(picture.camera, zoom, self._size)

    def _paint(self, moment: Moment) -> Rows:
        image = Image.new("RGBA", self._size)
        self._painter.paint(image, arrange(self._picture, moment))
        data = image.tobytes()
        colours = [_colour(data[start : start + 4]) for start in range(0, len(data), 4)]
        width = image.width
        return [colours[start : start + width] for start in range(0, len(colours), width)]


@lru_cache(4096)
def _colour(rgba: bytes) -> str | None:
    if rgba[3] < LEAST_OPACITY:
        return None
    return "#" + rgba[:3].hex()
