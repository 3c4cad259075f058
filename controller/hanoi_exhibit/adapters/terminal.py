"""What a person sees and answers in the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple, TextIO

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from hanoi_exhibit.adapters.picture import Picture, Pixels
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.puzzle.position import PEGS, Move, Position
from hanoi_exhibit.show.controller import Status

FRAMES_PER_SECOND = 20
TEXT_ROWS = 6  # around the picture, with the row that the cursor rests on


class Scene(NamedTuple):
    """What there is to watch. The two functions are called from the drawing thread."""

    title: str
    mechanism: Mechanism
    status: Callable[[], Status]
    now: Callable[[], float]
    speed: float


@contextmanager
def watch(scene: Scene, total: int | None, stream: TextIO) -> Iterator[Callable[[Move], None]]:
    """Show a run: live on a terminal, otherwise a line for each move that is reported."""
    console = Console(file=stream, highlight=False)
    if console.is_terminal and not console.is_dumb_terminal:
        view = TowerView(scene, total, console)
        # Rich draws from its own thread, so a blocked console never delays the robot.
        with Live(
            console=console, get_renderable=view.render, refresh_per_second=FRAMES_PER_SECOND
        ):
            yield lambda move: None
        return

    def print_move(move: Move) -> None:
        status = scene.status()
        count = f"{status.moves}/{total}" if total else status.moves
        print(f"{count}: {move}, giving {status.position}", file=stream, flush=True)

    print(scene.title, file=sys.stderr, flush=True)
    yield print_move


class TowerView:
    def __init__(self, scene: Scene, total: int | None, console: Console) -> None:
        self._scene, self._total, self._console = scene, total, console

    def render(self) -> RenderableType:
        scene = self._scene
        status, now = scene.status(), scene.now()
        picture = Picture(scene.mechanism, self._console.width)
        pixels = picture.draw(status, status.pose_at(now))
        labels = [" "] * picture.width
        for peg, centre in picture.centres.items():
            labels[centre] = peg
        # A short window loses the top of the picture rather than the words below it.
        height = min(picture.height, 2 * (self._console.height - TEXT_ROWS))
        doing = f"Position {status.position}"
        if status.move:
            doing = f"Move {status.moves + 1}: {status.move}"
        return Group(
            _row(scene.title, "bold").append("   Ctrl-C parks; twice stops", "not bold dim"),
            *(self._cells(pixels, low, picture.width) for low in range(height - 2, -1, -2)),
            _row("".join(labels), "bold"),
            _row(doing),
            _row(f"> {status.command}" if status.command else "", "dim"),
            self._progress(status, now, picture.width),
        )

    def _cells(self, pixels: Pixels, low: int, width: int) -> Text:
        row = _row("")
        shades = self._console.color_system is not None and not self._console.no_color
        for column in range(width):
            upper, lower = pixels.get((column, low + 1)), pixels.get((column, low))
            if not upper and not lower:
                row.append(" ")
            elif self._console.options.ascii_only:
                row.append("#", upper or lower)
            elif upper and lower:
                row.append(*(("▀", f"{upper} on {lower}") if shades else ("█", upper)))
            else:
                row.append("▀" if upper else "▄", upper or lower)
        return row

    def _progress(self, status: Status, now: float, width: int) -> RenderableType:
        if not self._total:
            return _row(f"{status.moves} moves made")
        done = status.moves + status.part_of_move(now)
        left = (self._total - done) * self._scene.mechanism.typical_move_seconds / self._scene.speed
        words = f"{status.moves}/{self._total}  {timedelta(seconds=round(left))} left"
        grid = Table.grid(padding=(0, 2))
        grid.add_row(ProgressBar(self._total, done, max(4, width - len(words) - 2)), words)
        return grid


def _row(text: str, style: str = "") -> Text:
    return Text(text, style, no_wrap=True, overflow="crop")


def confirm(position: Position, also: str) -> None:
    """Return only if a person says that the rig is as described."""
    stacks = "; ".join(f"{peg}: {' '.join(map(str, position.on(peg))) or 'empty'}" for peg in PEGS)
    claim = f"the disks stand, from the bottom up, as {stacks}" + (also and f"; and {also}")
    if not (sys.stdin and sys.stdin.isatty()):
        raise RigError(
            "not-confirmed",
            f"Nothing has moved. Check that {claim}. Then add --yes, or confirmed=True in Python.",
        )
    print(f"Check that {claim}.\nHands clear? Start [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes", "o", "oui"):
        raise RigError("not-confirmed", "Nothing has moved. Set the disks up and run again.")
