"""A run, drawn in the terminal."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.system.language import _, ngettext
from hanoi_exhibit.views.cells import cells, doubled, plain
from hanoi_exhibit.views.panel_colours import DARK, PanelColours
from hanoi_exhibit.views.picture import Picture

WIDEST_BAR = 72


class Scene(NamedTuple):
    """A scene is what there is to watch. Its functions are called from the drawing thread."""

    title: str
    status: Callable[[], Status]
    now: Callable[[], float]
    move_seconds: float  # on the wall clock
    paused: Callable[[], bool] = bool
    robot_picture: Callable[[int], Picture] | None = None  # for a width in columns
    panels: Sequence[PanelColours] = ()
    smooth: bool = True  # or else the panels would flash
    trouble: Callable[[], list[str]] = list


class TowerView:
    """A tower view draws a scene as rows of text, to fit the terminal."""

    def __init__(self, scene: Scene, console: Console) -> None:
        self._scene = scene
        self._console = console

    def render(self) -> RenderableType:
        scene = self._scene
        console = self._console
        status = scene.status()
        now = scene.now()
        words = [
            plain(self._doing(status)),
            plain(f"> {status.command}" if status.command else "", "dim"),
        ]
        for line in scene.trouble():
            words.extend(Text(line, "yellow").wrap(console, console.width))
        room = console.height - len(words) - 3  # the title, the bar, and the cursor's row
        pictures = self._robot(status, now)
        for number, panel in enumerate(scene.panels):
            rows = panel.rows()
            share = (room - len(pictures)) // (len(scene.panels) - number)
            fits_doubled = len(rows) <= share and 2 * len(rows[0]) <= console.width
            pictures += cells(doubled(rows) if fits_doubled else rows, console, DARK)
        hint = ""
        if scene.robot_picture:
            hint = "   " + _("Space stops, P pauses, Ctrl-C parks")
        return Group(
            plain(scene.title, "bold").append(hint, "not bold dim"),
            # A short window loses the top of the picture rather than the words below it.
            *pictures[max(0, len(pictures) - room) :],
            *words,
            self._progress(status, now),
        )

    def _doing(self, status: Status) -> str:
        paused = self._scene.paused()
        if status.move and paused:
            sentence = _("Move {number}: {move}, then a pause")
        elif status.move:
            sentence = _("Move {number}: {move}")
        elif paused:
            sentence = _("Position {position}. Paused: P goes on")
        else:
            sentence = _("Position {position}")
        return sentence.format(number=status.moves + 1, move=status.move, position=status.position)

    def _robot(self, status: Status, now: float) -> list[Text]:
        if not self._scene.robot_picture:
            return []
        picture = self._scene.robot_picture(self._console.width)
        pixels = picture.draw(status, status.pose_at(now))
        columns = range(picture.width)
        heights = range(picture.height - 1, -1, -1)
        names = {centre: peg for peg, centre in picture.centres.items()}
        return [
            *cells([[pixels.get((x, y)) for x in columns] for y in heights], self._console),
            plain("".join(names.get(x, " ") for x in columns), "bold"),
        ]

    def _progress(self, status: Status, now: float) -> RenderableType:
        if not status.total:
            made = ngettext("{count} moves made", "{count} moves made", status.moves)
            return plain(made.format(count=status.moves))
        done = status.moves + status.part_of_move(now)
        left = timedelta(seconds=round((status.total - done) * self._scene.move_seconds))
        words = _("{moves}/{total}  {time} left").format(
            moves=status.moves, total=status.total, time=left
        )
        width = min(WIDEST_BAR, self._console.width) - len(words) - 2
        grid = Table.grid(padding=(0, 2))
        grid.add_row(ProgressBar(status.total, done, max(4, width)), words)
        return grid
