"""Somebody at the buttons of a simulated panel."""

from collections import deque

from hanoi_exhibit.rig.board_limits import HOLD_MS, MAX_WAITING_PRESSES
from hanoi_exhibit.sim.probe import BUTTON_BITS, Probe

TAP_S = 0.06
HOLD_S = HOLD_MS / 1000 + 2 * TAP_S


class Finger:
    """A finger presses the buttons that it is asked to, one at a time, on the board's clock."""

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._waiting: deque[tuple[int, float]] = deque()
        self._busy_until = 0.0

    def press(self, button: str, seconds: float = TAP_S) -> None:
        if len(self._waiting) < MAX_WAITING_PRESSES:
            self._waiting.append((BUTTON_BITS[button], seconds))

    def act(self, now: float) -> None:
        if now < self._busy_until:
            return
        if self._probe.buttons:
            self._probe.buttons = 0
            self._busy_until = now + TAP_S
        elif self._waiting:
            self._probe.buttons, seconds = self._waiting.popleft()
            self._busy_until = now + seconds
