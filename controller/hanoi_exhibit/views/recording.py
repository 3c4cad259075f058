"""What goes into a recording, and how often."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

from PIL import Image

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.session.rigs import Lineup
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.views.gif import GifRecorder
from hanoi_exhibit.views.paint import RobotPainter, paint_panel
from hanoi_exhibit.views.panel_colours import SAFE_FRAMES_PER_SECOND, Glow

Painter = Callable[[], Image.Image]

FRAME_MS = 40
MAX_MINUTES = 10


def film(
    lineup: Lineup, speed: float, moves: int, open_file: Callable[[], Callable[[bytes], None]]
) -> GifRecorder:
    """A recorder of every rig, one above the other, that plays back at `speed`."""
    speed = 1 if speed == inf else speed  # max only hurries the making of it
    minutes = moves * lineup.move_seconds / speed / 60
    if minutes > MAX_MINUTES:
        raise InputError(
            f"The recording would play for {minutes:.0f} minutes, and {MAX_MINUTES} is the most. "
            "Raise --speed, or use fewer disks."
        )
    painters = [_panel_painter(each.board.world) for each in lineup.displays if each.board]
    if (robot := lineup.robot) and robot.board:
        disks = lineup.controller.status.position.disks
        painters.insert(0, _robot_painter(robot.spec, robot.board.world, disks))
    frame_ms = FRAME_MS if lineup.plays_smoothly(speed) else 1000 // SAFE_FRAMES_PER_SECOND
    return GifRecorder(open_file(), painters, frame_ms, frame_ms / 1000 * speed)


def _robot_painter(spec: RobotSpec, world: RobotWorld, disks: int) -> Painter:
    sight = world.sight()
    top = max([spec.puzzle.peg_height + 45, *(z + 40 for _, z in sight.links)])
    paint = lru_cache(1)(RobotPainter(spec, [x for x, _ in sight.stacks], top, disks).paint)
    return lambda: paint(world.sight())


def _panel_painter(world: PanelWorld) -> Painter:
    glow = Glow(world.grid)
    paint = lru_cache(1)(lambda state: paint_panel(glow.rows()))
    return lambda: paint(world.leds.state)
