"""What goes into a recording, and how often."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

from PIL import Image

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.gif import GifRecorder
from hanoi_exhibit.views.paint import RobotPainter, paint_panel
from hanoi_exhibit.views.panel_colours import SAFE_FRAMES_PER_SECOND, PanelColours

Painter = Callable[[], Image.Image]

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


def make_recorder(
    write: Callable[[bytes], None], painters: list[Painter], speed: float, smooth: bool
) -> GifRecorder:
    """A recorder of every rig, one above the other. Unless `smooth`, it is too slow to flash."""
    frame_ms = FRAME_MS if smooth else 1000 // SAFE_FRAMES_PER_SECOND
    return GifRecorder(write, painters, frame_ms, frame_ms / 1000 * speed)


def robot_painter(spec: RobotSpec, world: RobotWorld, disks: int) -> Painter:
    sight = world.sight()
    over_the_links = [z + 40 for _x, z in sight.links]
    top = max([spec.puzzle.peg_height + 45, *over_the_links])
    pegs = [x for x, _disks in sight.stacks]
    paint = lru_cache(1)(RobotPainter(spec, pegs, top, disks).paint)
    return lambda: paint(world.sight())


def panel_painter(world: PanelWorld) -> Painter:
    colours = PanelColours(world.grid)
    paint = lru_cache(1)(lambda state: paint_panel(colours.rows()))
    return lambda: paint(world.leds.state)
