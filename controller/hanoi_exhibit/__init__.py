"""The Tower of Hanoi, made physical.

The names exported here are the whole public API. Every submodule is internal.
"""

from typing import TYPE_CHECKING

from hanoi_exhibit.errors import HanoiError, IllegalMoveError, InputError, RigError
from hanoi_exhibit.puzzle.planner import Plan, solve
from hanoi_exhibit.puzzle.position import Move, Position

__all__ = [
    "HanoiError",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Plan",
    "Position",
    "Rig",
    "RigError",
    "open_rig",
    "solve",
]

if TYPE_CHECKING:
    from hanoi_exhibit.api import Rig, open_rig
else:

    def __getattr__(name: str) -> object:
        # Rigs need several libraries that `hanoi solve` should not wait for.
        if name in __all__:
            from hanoi_exhibit import api

            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
