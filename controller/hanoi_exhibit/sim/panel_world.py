"""An LED panel with wiring of its own. All that it knows of the game is the light that it gives."""

from collections import deque
from collections.abc import Callable
from math import ceil, inf

from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.sim.leds import Max7219, Ws2812
from hanoi_exhibit.sim.probe import FAR, STEPPERS, TICKS_PER_S, Probe
from hanoi_exhibit.sim.reading import Grid, read_position
from hanoi_exhibit.sim.world import Verdict

LONGEST_RUN = 50 * TICKS_PER_MS
REMEMBERED_FRAMES = 64
STILL_S = 0.2  # frames further apart than this are not one movement
UNSEEN_S = 0.001  # a MAX7219 gets a row at a time, and nobody sees the pictures in between


class PanelWorld:
    def __init__(self, spec: PanelSpec, pegs: int) -> None:
        wiring, self._spec = spec.simulation or spec.wiring, spec
        self.leds = (
            Ws2812(spec.panel.pixels, wiring.colour_order or "RGB")
            if spec.colour
            else Max7219(spec.panel.pixels)
        )
        self.on_change: Callable[[float], None] | None = None
        self._chain = wiring.chain(spec.panel)
        self._unread: deque[bytes] = deque(maxlen=REMEMBERED_FRAMES)
        self.pegs = pegs  # that a viewer has been told to expect
        self._position: list[list[int]] = []
        self._changed_at, self._animated_s = -inf, 0.0

    @property
    def moves_begun(self) -> int:
        """Judged by how long the light has been moving, which is quicker than reading it."""
        return ceil(self._animated_s / self._spec.panel.move_time)

    def prepare(self, probe: Probe) -> int:
        probe.least_steps[:], probe.most_steps[:] = [-FAR] * STEPPERS, [FAR] * STEPPERS
        return LONGEST_RUN

    def collect(self, probe: Probe, began: float) -> None:
        probe.sample_count = 0
        for tick, data in probe.take_light():
            self.latch(data, began + tick / TICKS_PER_S)

    def latch(self, data: bytes, now: float) -> None:
        before = self.leds.state
        self.leds.latch(data)
        if self.leds.state != before:
            if self._unread and now - self._changed_at < UNSEEN_S:
                self._unread.pop()
            self._unread.append(self.leds.state)
            if now - self._changed_at < STILL_S:
                self._animated_s += now - self._changed_at
            self._changed_at = now
            if self.on_change:
                self.on_change(now)

    def grid(self, state: bytes | None = None) -> Grid:
        panel = self._spec.panel
        grid: Grid = [[(0, 0, 0)] * panel.width for _ in range(panel.height)]
        lights = self.leds.lights(state or self.leds.state)
        for (x, y), light in zip(self._chain, lights, strict=True):
            grid[y][x] = light
        return grid

    def verdict(self) -> Verdict:
        """The newest position that could be read; no disks if there has been none."""
        colours = self._spec.panel.disk_colours if self._spec.colour else ()
        while self._unread:
            if position := read_position(self.grid(self._unread.pop()), colours, self.pegs):
                self._position = position
                self._unread.clear()
        return {"position": self._position or [[]] * self.pegs, "collisions": 0, "drops": 0}
