"""What a person sees and answers in the terminal."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple, TextIO

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from hanoi_exhibit.adapters.cells import cells, doubled, plain
from hanoi_exhibit.adapters.glow import DARK, SAFE_FRAMES_PER_SECOND, Glow
from hanoi_exhibit.adapters.picture import Picture
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.puzzle.position import PEGS, Move, Position
from hanoi_exhibit.show.status import Status

FRAMES_PER_SECOND = 25
WIDEST_BAR = 72
YES = ("y", "yes", "o", "oui")


class Scene(NamedTuple):
    """What there is to watch. Its functions are called from the drawing thread."""

    title: str
    status: Callable[[], Status]
    now: Callable[[], float]
    move_seconds: float  # on the wall clock
    mechanism: Mechanism | None = None
    panels: Sequence[Glow] = ()
    smooth: bool = True  # or else the panels would flash
    trouble: Callable[[], list[str]] = list


@contextmanager
def watch(scene: Scene, total: int | None, stream: TextIO) -> Iterator[Callable[[Move], None]]:
    """Show a run: live on a terminal, otherwise a line for each move that is reported."""
    console = Console(file=stream, highlight=False)
    if console.is_terminal and not console.is_dumb_terminal:
        render = TowerView(scene, total, console).render
        rate = FRAMES_PER_SECOND if scene.smooth else SAFE_FRAMES_PER_SECOND
        # Rich draws from its own thread, so a blocked console never delays the robot.
        with Live(console=console, get_renderable=render, refresh_per_second=rate):
            yield lambda move: None
        return

    def print_move(move: Move) -> None:
        status = scene.status()
        count = f"{status.moves}/{total}" if total else status.moves
        print(f"{count}: {move}, giving {status.position}", file=stream, flush=True)

    print(scene.title, file=sys.stderr, flush=True)
    over = threading.Event()
    teller = threading.Thread(target=_tell_of_trouble, args=(scene, over), daemon=True)
    teller.start()
    try:
        yield print_move
    finally:
        over.set()
        teller.join()


def _tell_of_trouble(scene: Scene, over: threading.Event) -> None:
    told: list[str] = []
    last_look = False
    while not last_look:
        last_look, trouble = over.wait(0.25), scene.trouble()
        sys.stderr.writelines(f"{line}\n" for line in trouble if line not in told)
        told = trouble


class TowerView:
    def __init__(self, scene: Scene, total: int | None, console: Console) -> None:
        self._scene, self._total, self._console = scene, total, console

    def render(self) -> RenderableType:
        scene, console = self._scene, self._console
        status, now = scene.status(), scene.now()
        doing = f"Position {status.position}"
        if status.move:
            doing = f"Move {status.moves + 1}: {status.move}"
        words = [
            plain(doing),
            plain(f"> {status.command}" if status.command else "", "dim"),
            *(
                part
                for line in scene.trouble()
                for part in Text(line, "yellow").wrap(console, console.width)
            ),
        ]
        room = console.height - len(words) - 3  # the title, the bar, and the cursor's row
        pictures = self._robot(scene.mechanism, status, now) if scene.mechanism else []
        for number, panel in enumerate(scene.panels):
            rows, share = panel.rows(), (room - len(pictures)) // (len(scene.panels) - number)
            fits_doubled = len(rows) <= share and 2 * len(rows[0]) <= console.width
            pictures += cells(doubled(rows) if fits_doubled else rows, console, DARK)
        hint = "   Ctrl-C parks; twice stops" if scene.mechanism else ""
        return Group(
            plain(scene.title, "bold").append(hint, "not bold dim"),
            # A short window loses the top of the picture rather than the words below it.
            *pictures[max(0, len(pictures) - room) :],
            *words,
            self._progress(status, now),
        )

    def _robot(self, mechanism: Mechanism, status: Status, now: float) -> list[Text]:
        picture = Picture(mechanism, self._console.width)
        pixels = picture.draw(status, status.pose_at(now))
        columns, heights = range(picture.width), range(picture.height - 1, -1, -1)
        names = {centre: peg for peg, centre in picture.centres.items()}
        return [
            *cells([[pixels.get((x, y)) for x in columns] for y in heights], self._console),
            plain("".join(names.get(x, " ") for x in columns), "bold"),
        ]

    def _progress(self, status: Status, now: float) -> RenderableType:
        if not self._total:
            return plain(f"{status.moves} moves made")
        done = status.moves + status.part_of_move(now)
        left = timedelta(seconds=round((self._total - done) * self._scene.move_seconds))
        words = f"{status.moves}/{self._total}  {left} left"
        width = min(WIDEST_BAR, self._console.width) - len(words) - 2
        grid = Table.grid(padding=(0, 2))
        grid.add_row(ProgressBar(self._total, done, max(4, width)), words)
        return grid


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
    if sys.stdin.readline().strip().lower() not in YES:
        raise RigError("not-confirmed", "Nothing has moved. Set the disks up and run again.")
