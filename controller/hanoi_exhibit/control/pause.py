"""The two ways to hold a rig: a stop at once, and a pause between moves."""

from enum import Enum, auto


class Pause(Enum):
    """This says whether the next move may begin."""

    OFF = auto()
    ON = auto()
    AFTER_ONE_MOVE = auto()


class StopAndPause:
    """This is where keys, pages, buttons and programs ask for a stop or a pause.

    Any thread may ask for a stop. The session looks for one between any two effects, and for a
    pause before it chooses a move.
    """

    def __init__(self) -> None:
        self.stop_wanted = False
        self.pause = Pause.OFF

    @property
    def paused(self) -> bool:
        return self.pause is not Pause.OFF

    @property
    def may_move(self) -> bool:
        return not self.stop_wanted and self.pause is not Pause.ON

    def stop(self) -> None:
        self.stop_wanted = True

    def take_stop(self) -> bool:
        """Whether a stop is wanted. If so, the caller must now deal with it."""
        if not self.stop_wanted:
            return False
        self.stop_wanted = False
        return True

    def toggle_pause(self) -> None:
        self.pause = Pause.OFF if self.paused else Pause.ON

    def use_up_single_move(self) -> None:
        if self.pause is Pause.AFTER_ONE_MOVE:
            self.pause = Pause.ON
