"""The terminal of a rehearsal, which also draws the simulated robot."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.live import Live

from hanoi_exhibit.tools.calibration.person import Prompt
from hanoi_exhibit.tools.calibration.rehearsal import Gauge, RehearsalRobot
from hanoi_exhibit.tools.calibration.terminal import Terminal, say
from hanoi_exhibit.views.cells import plain
from hanoi_exhibit.views.terminal import RobotLines

FRAME_S = 0.1
LINES_OF_TEXT = 17  # a prompt, its drawing, its help and its gauges
FEWEST_LINES = 7
MOST_LINES = 20
MARKS = 20  # on each side of a gauge's aim
MARKS_A_UNIT = 2


class RehearsalTerminal(Terminal):
    """This terminal draws the robot while it moves, and says what a person would have seen."""

    def __init__(self, robot: RehearsalRobot) -> None:
        self._robot = robot
        self._console = Console(highlight=False)
        self._lines = RobotLines(robot.picture, self._console)
        self._live: Live | None = None
        self._below: list[str] = []

    def draw(self, _now: float = 0) -> None:
        """The picture stays until the next prompt."""
        if not self._live:
            self._live = Live(console=self._console, auto_refresh=False, transient=True)
            self._live.start()
        self._live.update(self._picture(), refresh=True)

    def close(self) -> None:
        if self._live:
            self._live.stop()
        self._live = None

    def begin_step(self, number: int, count: int, title: str) -> None:
        self.close()
        super().begin_step(number, count, title)

    def jog(self, prompt: Prompt, directions: Sequence[str]) -> Iterator[tuple[int, float]]:
        self._read_gauges(prompt, directions)
        try:
            for nudge in super().jog(prompt, directions):
                yield nudge
                self._read_gauges(prompt, directions)
        finally:
            self._below = []

    def steps_to_redo(self, why: str, titles: Sequence[str], current: int) -> set[int]:
        self.close()
        return super().steps_to_redo(why, titles, current)

    def _show(self, prompt: Prompt) -> None:
        self.close()
        self._robot.do_by_hand(prompt)
        super()._show(prompt)
        if seen := self._robot.seen(prompt):
            say(f"({seen})")

    def _show_size(self, size: str) -> None:
        self._below[-1] = size
        self.draw()

    def _read_gauges(self, prompt: Prompt, directions: Sequence[str]) -> None:
        self._robot.settle()
        gauges = self._robot.gauges(prompt)
        self._below = [*(_ruler(gauges[direction]) for direction in directions), ""]

    def _picture(self) -> RenderableType:
        lines = min(MOST_LINES, max(FEWEST_LINES, self._console.height - LINES_OF_TEXT))
        robot = self._lines.of(self._robot.moment(), lines)
        return Group(*robot, *map(plain, self._below))


def _ruler(gauge: Gauge) -> str:
    """A line on which the person brings the O to the bar in the middle."""
    marks = ["."] * MARKS + ["|"] + ["."] * MARKS
    off = round((gauge.value - gauge.aim) * MARKS_A_UNIT)
    marks[MARKS + min(MARKS, max(-MARKS, off))] = "O"
    return f"{gauge.name:10} {''.join(marks)} {gauge.value:z6.1f} {gauge.unit} -> {gauge.aim:g}"
