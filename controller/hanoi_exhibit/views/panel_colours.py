"""A panel's light as a screen should show it."""

from collections.abc import Callable
from functools import lru_cache

from hanoi_exhibit.rig.palette import Rgb, colour_of

DARK = "#141414"
SAFE_FRAMES_PER_SECOND = 4  # too few for three flashes, whatever they show


class PanelColours:
    """This class turns a panel's light into a screen's colours.

    LEDs at a fifth of their power look bright, so the brightest yet is shown as full.
    """

    def __init__(self, grid: Callable[[], list[list[Rgb]]]) -> None:
        self._grid = grid
        self._full = 1

    def rows(self) -> list[list[str | None]]:
        """Colours from the top, with None in the gaps between three upright strips."""
        grid = self._grid()
        self._full = max(self._full, *(max(light) for row in grid for light in row))
        rows: list[list[str | None]] = [
            [_shade(light, self._full) for light in row] for row in grid
        ]
        if len(grid[0]) == 3:
            gap = [None] * 5
            return [[a, *gap, b, *gap, c] for a, b, c in rows]
        return rows


@lru_cache(maxsize=1024)
def _shade(light: Rgb, full: int) -> str:
    return colour_of(light, full) if any(light) else DARK
