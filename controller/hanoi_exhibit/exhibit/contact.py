"""A push-button's contact, which bounces. Pin libraries' own filters swallow short presses."""

STEADY_S = 0.015


class Contact:
    """A contact turns a button's bouncing readings into single presses."""

    def __init__(self) -> None:
        self.closed = False
        self._reading = False
        self._since = 0.0

    def presses(self, now: float, reading: bool | None = None) -> bool:
        """Whether a press has become certain by `now`, at which the contact may have changed."""
        was_closed = self.closed
        if now - self._since >= STEADY_S:
            self.closed = self._reading
        pressed = self.closed and not was_closed
        if reading not in (None, self._reading):
            self._reading = bool(reading)
            self._since = now
        return pressed
