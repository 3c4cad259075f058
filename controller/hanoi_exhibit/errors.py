"""Every error the package raises. Each message is one line: the cause, then the next step."""


class HanoiError(Exception):
    """The root of this package's exceptions. `code` is stable; the wording is not."""

    code = "error"


class InputError(HanoiError, ValueError):
    """An argument, position or rig file cannot be used. Nothing has moved."""

    code = "bad-input"


class IllegalMoveError(HanoiError, ValueError):
    """A move breaks the rules. It was not sent, and the rig is ready for another."""

    code = "illegal-move"


class RigError(HanoiError):
    """The port, the board or the mechanism needs a person."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise InputError(f"This rig cannot play: {complaint}.")
