"""Keeps a laptop from falling asleep in mid-game."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stay_awake() -> Iterator[bool]:
    """Yields whether it worked. A machine with no desktop has no way to, and does not sleep."""
    from wakepy import keep

    with keep.running(on_fail="pass") as mode:
        yield mode.active


@contextmanager
def keep_screen_on() -> Iterator[bool]:
    """Likewise, and the display does not sleep or lock either."""
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        yield mode.active
