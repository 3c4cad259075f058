"""Every error the package raises. Each message is one line: the cause, then the next step."""

# After any other fault the position is known, or the robot can find it by touch.
POSITION_LOST = frozenset(
    {"grip-switch", "moved", "unsure", "aloft", "limp", "off-course", "world-disagrees"}
    | {"missing-disk", "extra-disk", "illegal-stack", "view-blocked"}  # as a camera finds
)


class HanoiError(Exception):
    """This is the root of the package's exceptions. `code` is stable; the wording is not."""

    code = "error"

    def __init__(self, *message: object, **facts: object) -> None:
        super().__init__(*message)
        self.facts = facts  # internal: for saying it in another language


class InputError(HanoiError, ValueError):
    """This error means that an argument, position or rig file is unusable. Nothing has moved."""

    code = "bad-input"


class JournalError(InputError):
    """This error means that the journal cannot be read. It has been left as it is."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class IllegalMoveError(HanoiError, ValueError):
    """This error means that a move breaks the rules.

    The move was not sent, and the rig is ready for another.
    """

    code = "illegal-move"


class RefusedError(HanoiError):
    """This error means that the exhibit will not do that now."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class RigError(HanoiError):
    """This error means that the port, the board or the mechanism needs a person."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    @property
    def position_survived(self) -> bool:
        """False if someone has to look at the disks, and say where they are."""
        return self.code not in POSITION_LOST
