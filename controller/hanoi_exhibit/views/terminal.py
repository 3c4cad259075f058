"""A run, drawn in the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console, Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.system.language import _, ngettext
from hanoi_exhibit.views.arrangement import Moment
from hanoi_exhibit.views.cells import cells, doubled, has_colours, plain
from hanoi_exhibit.views.panel_colours import DARK, PanelColours
from hanoi_exhibit.views.picture import Picture

if TYPE_CHECKING:
    from hanoi_exhibit.views.robot_pixels import RobotPixels

WIDEST_BAR = 72
FEWEST_ROBOT_LINES = 7


class Scene(NamedTuple):
    """A scene is what there is to watch. Its functions are called from the drawing thread."""

    title: str
    status: Callable[[], Status]
    now: Callable[[], float]
    move_seconds: float  # on the wall clock
    paused: Callable[[], bool] = bool
    robot_picture: Picture | None = None
    panels: Sequence[PanelColours] = ()
    smooth: bool = True  # or else the pictures would flash
    trouble: Callable[[], list[str]] = list


class RobotLines:
    """This class draws a robot as lines of text, with a last line that names the pegs."""

    def __init__(self, picture: Picture, console: Console) -> None:
        self.picture = picture
        self._console = console
        self._pixels = lru_cache(1)(self._make_pixels)

    def of(self, moment: Moment, lines: int) -> list[RenderableType]:
        pixels = self._pixels(self._console.width, 2 * (lines - 1))
        labels = ""
        for peg, column in zip(PEGS, pixels.label_columns, strict=False):
            labels = labels.ljust(column) + peg
        return [*cells(pixels.rows(moment), self._console), plain(labels, "bold")]

    def _make_pixels(self, width: int, height: int) -> "RobotPixels":
        from hanoi_exhibit.views.robot_pixels import RobotPixels  # Pillow is slow to import

        picture = self.picture
        if not has_colours(self._console):
            # In one colour, the disks could not be told from what is behind them.
            picture = replace(picture, behind=())
        return RobotPixels(picture, width, height)


class TowerView:
    """A tower view draws a scene as rows of text, to fit the terminal."""

    def __init__(self, scene: Scene, console: Console) -> None:
        self._scene = scene
        self._console = console
        self._robot = RobotLines(scene.robot_picture, console) if scene.robot_picture else None

    def render(self) -> RenderableType:
        status = self._scene.status()
        now = self._scene.now()
        words = self._words(status)
        room = self._console.height - len(words) - 3  # the title, the bar, and the cursor's row
        pictures = self._pictures(status, now, room)
        title = plain(self._scene.title, "bold")
        if self._scene.robot_picture:
            title.append("   " + _("Space stops, P pauses, Ctrl-C parks"), "not bold dim")
        return Group(
            title,
            # A short window loses the top of the picture rather than the words below it.
            *pictures[max(0, len(pictures) - room) :],
            *words,
            self._progress(status, now),
        )

    def _words(self, status: Status) -> list[Text]:
        command = f"> {status.command}" if status.command else ""
        lines = [plain(_doing(status, self._scene.paused())), plain(command, "dim")]
        for trouble in self._scene.trouble():
            lines += Text(trouble, "yellow").wrap(self._console, self._console.width)
        return lines

    def _pictures(self, status: Status, now: float, room: int) -> list[RenderableType]:
        """The robot gets the rows that the panels do not need."""
        panels = [panel.rows() for panel in self._scene.panels]
        lines: list[RenderableType] = []
        if self._robot:
            needed = sum(ceil(len(rows) / 2) for rows in panels)
            moment = believed_moment(self._robot.picture, status, now)
            lines += self._robot.of(moment, max(FEWEST_ROBOT_LINES, room - needed))
        for number, rows in enumerate(panels):
            share = (room - len(lines)) // (len(panels) - number)
            lines += panel_lines(rows, share, self._console)
        return lines

    def _progress(self, status: Status, now: float) -> RenderableType:
        if not status.total:
            made = ngettext("{moves} move made", "{moves} moves made", status.moves)
            return plain(made.format(moves=status.moves))
        done = status.moves + status.part_of_move(now)
        left = timedelta(seconds=round((status.total - done) * self._scene.move_seconds))
        words = _("{moves}/{total}  {time} left")
        words = words.format(moves=status.moves, total=status.total, time=left)
        width = min(WIDEST_BAR, self._console.width) - len(words) - 2
        grid = Table.grid(padding=(0, 2))
        grid.add_row(ProgressBar(status.total, done, max(4, width)), words)
        return grid


def panel_lines(rows: list[list[str | None]], room: int, console: Console) -> list[RenderableType]:
    """A panel's pixels are drawn twice as large, if that fits in `room` lines."""
    fits_doubled = len(rows) <= room and 2 * len(rows[0]) <= console.width
    return list(cells(doubled(rows) if fits_doubled else rows, console, DARK))


def believed_moment(picture: Picture, status: Status, now: float) -> Moment:
    """The robot may be a real one, so the terminal shows what the controller believes."""
    held = status.move.disk if status.move and status.holding else None
    gap = picture.puzzle.hub_diameter if status.holding else picture.gripper.open_gap
    stacks = tuple(
        tuple(disk for disk in stack if disk != held) for stack in status.position.stacks
    )
    return Moment(status.pose_at(now), gap, stacks, held)


def _doing(status: Status, paused: bool) -> str:
    if move := status.move:
        sentence = _("Move {number}: disk {disk} from {source} to {target}")
        if paused:
            sentence = _("Move {number}: disk {disk} from {source} to {target}, then a pause")
        number = status.moves + 1
        return sentence.format(
            number=number, disk=move.disk, source=move.source, target=move.target
        )
    sentence = _("Position {position}. Paused: P goes on") if paused else _("Position {position}")
    return sentence.format(position=status.position)
