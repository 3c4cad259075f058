"""A simulated panel in the terminal, with keys for its buttons."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.text import Text

from hanoi_exhibit.sim.board import VirtualBoard
from hanoi_exhibit.sim.finger import HOLD_S, Finger
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.system.keyboard import terminal_keyboard
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.live_view import FRAMES_PER_SECOND
from hanoi_exhibit.views.panel_colours import SAFE_FRAMES_PER_SECOND, PanelColours
from hanoi_exhibit.views.terminal import panel_lines

BUTTON_OF_KEY = {"1": "A", "2": "B", "3": "C", "d": "disks"}
BUTTON_OF_KEY |= {"&": "A", "é": "B", '"': "C"}  # 1, 2 and 3 on a French keyboard, without Shift
HINT_KEY = "h"
QUIT_KEYS = ("q", "escape")


@contextmanager
def panel_at_the_keys(
    board: VirtualBoard[PanelWorld], speed: float = 1
) -> Iterator[Callable[[], bool]]:
    """Call what it yields as the board runs. That says whether the person wants to go on."""
    console = Console(file=sys.stderr, highlight=False)
    colours = PanelColours(board.world.grid)
    finger = Finger(board.chip.probe)
    keys_in_words = Text(_("1, 2, 3: the pegs' buttons   H: a hint   D: more disks   Q: quit"))

    def picture() -> RenderableType:
        room = console.height - 3
        lines = panel_lines(colours.rows(), room, console)
        return Group(*lines[-room:], keys_in_words)

    def attend() -> bool:
        for key in map(str.lower, read_keys()):
            if key in QUIT_KEYS:
                return False
            if key == HINT_KEY:
                finger.press("A", HOLD_S)
            elif key in BUTTON_OF_KEY:
                finger.press(BUTTON_OF_KEY[key])
        finger.act(board.now)
        return True

    rate = FRAMES_PER_SECOND if speed <= 1 else SAFE_FRAMES_PER_SECOND
    view = Live(console=console, get_renderable=picture, refresh_per_second=rate)
    with terminal_keyboard() as read_keys, view:
        yield attend
