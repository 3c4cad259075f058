"""A push-button's contact, which bounces. Pin libraries' own filters swallow short presses."""

STEADY_S = 0.015


class Contact:
    def __init__(self) -> None:
        self.closed = self._reading = False
        self._since = 0.0

    def presses(self, now: float, reading: bool | None = None) -> bool:
        """Whether a press has become certain by `now`, at which the contact may have changed."""
        steady = self._reading if now - self._since >= STEADY_S else self.closed
        pressed, self.closed = steady and not self.closed, steady
        if reading not in (None, self._reading):
            self._reading, self._since = bool(reading), now
        return pressed
