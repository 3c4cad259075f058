"""Between which pegs a disk may go."""

from enum import StrEnum

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _


class Rule(StrEnum):
    CLASSIC = "classic"  # any to any
    CYCLIC = "cyclic"  # to the next on the right, and from the last to the first
    ADJACENT = "adjacent"  # to a neighbour

    def allows(self, source: int, target: int, pegs: int) -> bool:
        """Pegs count from 0."""
        return len(self.path(source, target, pegs)) == 2

    def path(self, source: int, target: int, pegs: int) -> list[int]:
        """The fewest pegs that a lone disk would visit, with both ends."""
        if self is Rule.CYCLIC:
            return [(source + step) % pegs for step in range((target - source) % pegs + 1)]
        step = 1 if target >= source else -1
        every = list(range(source, target + step, step))
        return every if self is Rule.ADJACENT or source == target else [source, target]


def read_rule(name: str) -> Rule:
    try:
        return Rule(name)
    except ValueError:
        raise InputError(
            _("There is no rule {name!r:.40}. Use {rules}.").format(
                name=name, rules=", ".join(Rule)
            )
        ) from None
