"""What real and simulated ports have in common."""

from typing import Protocol


class Port(Protocol):
    """A port is a serial line, and the clock that it runs by."""

    def now(self) -> float: ...

    def write(self, data: bytes) -> None: ...

    def read(self, deadline: float) -> bytes:
        """Wait for bytes until about `deadline`. It may return sooner with none."""


class Openable(Protocol):
    """This is whatever is opened by its name. It closes itself when it fails."""

    @property
    def is_open(self) -> bool: ...

    def scan(self) -> dict[str, object]:
        """The name of each port present, and what it looks like."""

    def open(self, name: str) -> None: ...

    def close(self) -> None: ...


class UsbPort(Port, Openable, Protocol):
    """A USB port can vanish, and come back under another name."""
