"""What goes into a recording, and how often."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.robot_world import RobotWorld, Sight
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.arrangement import Moment
from hanoi_exhibit.views.gif import GifRecorder, Painter
from hanoi_exhibit.views.gif_parts import PanelPart, RobotPart, paint_caption
from hanoi_exhibit.views.panel_colours import SAFE_FRAMES_PER_SECOND, PanelColours
from hanoi_exhibit.views.panel_pegs import peg_columns
from hanoi_exhibit.views.picture import Picture
from hanoi_exhibit.views.space import Point

FRAME_MS = 40
MAX_MINUTES = 10


def playback_speed(speed: float, game_seconds: float) -> float:
    """The speed at which a run's recording plays. Raises if it would be too long."""
    if speed == inf:  # which only hurries the making of it
        speed = 1
    minutes = game_seconds / speed / 60
    if minutes > MAX_MINUTES:
        advice = _(
            "The recording would play for {minutes:.0f} minutes, and {most} is the most. "
            "Raise --speed, or use fewer disks."
        )
        raise InputError(advice.format(minutes=minutes, most=MAX_MINUTES))
    return speed


def cut_short_in_words() -> str:
    return _(
        "The recording holds only the first {most} minutes, and the last picture. "
        "Raise speed, or use fewer disks."
    ).format(most=MAX_MINUTES)


def make_recorder(
    write: Callable[[bytes], None],
    painters: list[Painter],
    speed: float,
    smooth: bool,
    most_minutes: float,
) -> GifRecorder:
    """A recorder of every rig, one above the other. Unless `smooth`, it is too slow to flash."""
    frame_ms = FRAME_MS if smooth else 1000 // SAFE_FRAMES_PER_SECOND
    return GifRecorder(write, painters, frame_ms, frame_ms / 1000 * speed, most_minutes * 60_000)


def caption_painter(game_status: Callable[[], Status]) -> Painter:
    caption = Caption()
    paint = lru_cache(1)(paint_caption)
    return lambda: paint(*caption.words(game_status()))


def robot_painter(picture: Picture, world: RobotWorld) -> Painter:
    paint = lru_cache(1)(RobotPart(picture).paint)
    return lambda: paint(true_moment(picture, world.sight()))


def panel_painter(world: PanelWorld) -> Painter:
    colours = PanelColours(world.grid)
    rows = colours.rows()
    columns = len(rows[0])
    # Upright strips are drawn with gaps between them.
    led_columns = [column for column in range(columns) if rows[0][column]]
    pegs = [led_columns[led] for led in peg_columns(len(led_columns), world.pegs)]
    part = PanelPart(columns, len(rows), pegs)
    paint = lru_cache(1)(lambda state: part.paint(colours.rows()))
    return lambda: paint(world.leds.state)


def true_moment(picture: Picture, sight: Sight) -> Moment:
    """A recording shows what the simulated world knows, and not what the controller believes."""
    pose = picture.pose_at(Point(sight.x, sight.y, sight.z))
    stacks = tuple(stack for _x, stack in sight.stacks)
    if not sight.carried:
        return Moment(pose, sight.gap, stacks)
    disk, underside = sight.carried
    return Moment(pose, sight.gap, stacks, disk, slip=underside - sight.z)


class Caption:
    """A caption names the move and its number. It stays until the next, or it would flicker."""

    def __init__(self) -> None:
        self._number = 0
        self._move = ""

    def words(self, status: Status) -> tuple[str, str]:
        if move := status.move:
            self._number = status.moves + 1
            sentence = _("Disk {disk}, from {source} to {target}")
            self._move = sentence.format(disk=move.disk, source=move.source, target=move.target)
        elif status.moves > self._number:  # a whole move went by between two frames
            self._number = status.moves
            self._move = ""
        if not self._number:
            return _("Tower of Hanoi"), ""
        heading = _("Move {number} of {total}") if status.total else _("Move {number}")
        return heading.format(number=self._number, total=status.total), self._move
