"""The wall clock."""

import time


class Clock:
    """This clock tells the real time. A test puts one in its place that never has to wait."""

    def now(self) -> float:
        return time.monotonic()

    def date_and_time(self) -> float:
        """Seconds since 1970. Unlike `now`, it outlasts a restart, and it can jump."""
        return time.time()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
