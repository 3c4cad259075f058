"""The wall clock."""

import time


class Clock:
    """This clock tells the real time. A test puts one in its place that never has to wait."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
