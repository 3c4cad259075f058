"""What the rig file of an LED panel holds."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from hanoi_exhibit.rig.board_limits import (
    LEAST_DISK_LIGHT,
    MAX_DURATION_MS,
    MAX_PANEL_DISKS,
    MAX_PIXELS,
    MAX_WLED_PIXELS,
    MIN_ACT_MS,
)
from hanoi_exhibit.rig.palette import DISK_COLOURS, colour_of, light_of
from hanoi_exhibit.rig.spec import RigSpec, Table

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Direction = Literal["rows", "columns"]
Side = Annotated[int, Field(ge=1, le=MAX_WLED_PIXELS)]  # panel_fit suggests a size that works
Spot = tuple[int, int]  # column and row, from the top left
WledBaud = Literal[115_200, 230_400, 460_800, 500_000, 576_000, 921_600, 1_000_000, 1_500_000]

BAUD_PER_PIXEL = 225  # which gives 7.5 frames a second


def _bright_enough(colour: str) -> str:
    """A dark colour, such as a screen's green, keeps its hue and gets more light."""
    red, green, blue = light_of(colour)
    gain = (LEAST_DISK_LIGHT + 4) / (red + green + blue)  # with room for rounding
    if gain <= 1:
        return colour
    return colour_of((round(red * gain), round(green * gain), round(blue * gain)))


class Panel(Table):
    """This table gives a panel's size, its brightness, its pace and its disks' colours."""

    width: Annotated[int, Field(ge=3, le=MAX_WLED_PIXELS)]
    height: Side
    tile_width: Side | None = None
    tile_height: Side | None = None
    brightness: Annotated[float, Field(ge=5, le=100)]  # per cent
    current_limit: Annotated[int, Field(ge=1, le=60_000)]  # mA
    move_time: Annotated[float, Field(ge=MIN_ACT_MS / 1000, le=MAX_DURATION_MS / 1000)]
    colours: list[str] = Field(default=[], max_length=MAX_PANEL_DISKS)

    @property
    def disk_colours(self) -> tuple[str, ...]:
        """One for every disk, smallest first. Those that the file leaves out are the usual ones."""
        return (*map(_bright_enough, self.colours), *DISK_COLOURS[len(self.colours) :])

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def tile(self) -> tuple[int, int]:
        return self.tile_width or self.width, self.tile_height or self.height


class Wiring(Table):
    """This table says in which order data reaches a tile's pixels, and the tiles."""

    corner: Corner
    direction: Direction
    zigzag: bool
    tile_corner: Corner = "top-left"
    tile_direction: Direction = "rows"
    tile_zigzag: bool = False
    tile_flip: bool = False
    colour_order: str | None = None

    def chain(self, panel: Panel) -> list[Spot]:
        """Where each pixel is, in the order that data reaches them."""
        wide, high = panel.tile
        across = panel.width // wide
        down = panel.height // high
        pixels = _walk(wide, high, self.corner, self.direction, self.zigzag)
        tiles = _walk(across, down, self.tile_corner, self.tile_direction, self.tile_zigzag)
        tiles_in_line = across if self.tile_direction == "rows" else down
        spots = []
        for number, (column, row) in enumerate(tiles):
            flipped = self.tile_flip and number // tiles_in_line % 2 == 1
            for x, y in pixels:
                if flipped:
                    x, y = wide - 1 - x, high - 1 - y
                spots.append((column * wide + x, row * high + y))
        return spots


def _walk(
    width: int, height: int, corner: Corner, direction: Direction, zigzag: bool
) -> list[Spot]:
    xs = list(range(width))
    if corner.endswith("right"):
        xs.reverse()
    ys = list(range(height))
    if corner.startswith("bottom"):
        ys.reverse()
    if direction == "rows":
        lines = [[(x, y) for x in xs] for y in ys]
    else:
        lines = [[(x, y) for y in ys] for x in xs]
    if zigzag:
        for line in lines[1::2]:
            line.reverse()
    return [spot for line in lines for spot in line]


class PanelSpec(RigSpec):
    """A panel spec is what every panel's rig file holds, and what its LEDs can do."""

    renderer: ClassVar[str]  # the image of our firmware that draws its frames
    colour: ClassVar[bool]
    has_colour_order: ClassVar[bool] = False  # the file must say in which order colours are sent
    most_pixels: ClassVar[int] = MAX_PIXELS

    panel: Panel
    wiring: Wiring
    simulation: Wiring | None = None  # how a simulated panel is truly wired, if otherwise


class Ws2812Spec(PanelSpec):
    """This is the rig file of a WS2812 panel, on a board that runs our firmware."""

    firmware = "ws2812"
    renderer = "ws2812"
    colour = True
    has_colour_order = True

    kind: Literal["ws2812"]


class Max7219Spec(PanelSpec):
    """This is the rig file of a MAX7219 panel, on a board that runs our firmware."""

    firmware = "max7219"
    renderer = "max7219"
    colour = False

    kind: Literal["max7219"]


class WledSpec(PanelSpec):
    """This is the rig file of a panel that WLED drives."""

    firmware = "wled"
    renderer = "wled"  # which runs on the host
    colour = True
    most_pixels = MAX_WLED_PIXELS

    kind: Literal["wled"]
    baud: WledBaud = 115_200

    @property
    def line_bauds(self) -> tuple[int, ...]:
        return (self.baud,)

    @property
    def least_baud(self) -> int:
        """The slowest of WLED's rates that carries enough frames of this matrix."""
        needed = min(self.panel.pixels, self.most_pixels) * BAUD_PER_PIXEL
        return int(min(baud for baud in get_args(WledBaud) if baud >= needed))
