"""Where the disks are, how to write that down, and the rules for moving them."""

import re
import reprlib
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from hanoi_exhibit.errors import IllegalMoveError, InputError
from hanoi_exhibit.puzzle.drawing import draw_position
from hanoi_exhibit.puzzle.rules import read_rule
from hanoi_exhibit.system.language import _

PEGS = tuple("ABCDEFGH")
DEFAULT_DISKS = FEWEST_PEGS = 3
MAX_DISKS = 1_000


class Move(NamedTuple):
    """One disk, 1 being the smallest, from one peg to another."""

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"disk {self.disk} from {self.source} to {self.target}"


def peg_name(peg: int | str, pegs: int) -> str:
    """Turn 1, "1", "a" or "A" into "A"."""
    if type(peg) is str and peg in PEGS[:pegs]:  # as in nearly every call
        return peg
    text = str(peg).strip().upper()
    for number, name in enumerate(PEGS[:pegs], start=1):
        if text in (name, str(number)):
            return name
    raise InputError(
        _("There is no peg {peg}. Use A to {last}, or 1 to {pegs}.").format(
            peg=reprlib.repr(peg), last=PEGS[pegs - 1], pegs=pegs
        )
    )


@dataclass(frozen=True)
class Position:
    """A legal position: the pegs from left to right, each from bottom to top."""

    stacks: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        # Lists, as from JSON, would make it mutable.
        object.__setattr__(self, "stacks", tuple(map(tuple, self.stacks)))
        _check_peg_count(len(self.stacks))
        _check_disk_count(self.disks)
        present = Counter(disk for stack in self.stacks for disk in stack)
        for disk in range(1, self.disks + 1):
            if not present[disk]:
                advice = _("Disk {disk} is missing. Number the disks from 1, each once.")
                raise InputError(advice.format(disk=disk))
            if present[disk] > 1:
                advice = _(
                    "Disk {disk} appears more than once. Number the disks from 1, each once."
                )
                raise InputError(advice.format(disk=disk))
        for peg, stack in zip(self.pegs, self.stacks, strict=True):
            for below, above in pairwise(stack):
                if above > below:
                    advice = _(
                        "Disk {above} cannot lie on the smaller disk {below} on peg {peg}. "
                        "List each peg from bottom to top, like 3,2,1//."
                    )
                    raise InputError(advice.format(above=above, below=below, peg=peg))

    @classmethod
    def tower(cls, disks: int, peg: int | str, pegs: int = FEWEST_PEGS) -> Self:
        _check_disk_count(disks)
        _check_peg_count(pegs)
        name = peg_name(peg, pegs)
        return cls(tuple(tuple(range(disks, 0, -1)) if p == name else () for p in PEGS[:pegs]))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a position such as `3,2/1/`."""
        stacks = [part.split(",") if part.strip() else [] for part in text.split("/")]
        for word in (word for stack in stacks for word in stack):
            if not re.fullmatch(r"\s*[0-9]{1,4}\s*", word):
                raise InputError(
                    _(
                        "{word} in {text} is not a disk number. "
                        "Write a position like 3,2/1/, or name a peg."
                    ).format(word=reprlib.repr(word), text=reprlib.repr(text))
                )
        return cls(tuple(tuple(int(word) for word in stack) for stack in stacks))

    @property
    def disks(self) -> int:
        return sum(len(stack) for stack in self.stacks)

    @property
    def pegs(self) -> tuple[str, ...]:
        return PEGS[: len(self.stacks)]

    @property
    def whole_on(self) -> str | None:
        """The peg that holds every disk, if one does."""
        return next((peg for peg in self.pegs if len(self.on(peg)) == self.disks), None)

    def on(self, peg: int | str) -> tuple[int, ...]:
        """The disks on one peg, from bottom to top."""
        return self.stacks[PEGS.index(peg_name(peg, len(self.stacks)))]

    def legal_move(self, source: int | str, target: int | str, rule: str = "classic") -> Move:
        """The move of the top disk of `source`, if the rules allow it."""
        pegs = len(self.stacks)
        try:
            source, target = peg_name(source, pegs), peg_name(target, pegs)
        except InputError as error:
            raise IllegalMoveError(str(error), rule="no-peg") from None
        taken, covered = self.on(source), self.on(target)
        if source == target:
            broken = "same-peg"
            words = _("a move needs two different pegs")
        elif not taken:
            broken = "empty-peg"
            words = _("peg {source} is empty").format(source=source)
        elif not read_rule(rule).allows(PEGS.index(source), PEGS.index(target), pegs):
            broken = str(rule)
            words = _("the {rule} rule allows no such step").format(rule=rule)
        elif covered and covered[-1] < taken[-1]:
            broken = "on-smaller"
            words = _("disk {disk} may not lie on the smaller disk {smaller}").format(
                disk=taken[-1], smaller=covered[-1]
            )
        else:
            return Move(taken[-1], source, target)
        raise IllegalMoveError(
            _(
                "Cannot move from {source} to {target}: {words}. The position is still {position}"
            ).format(source=source, target=target, words=words, position=self),
            rule=broken,
            peg=source,
            disks=[*taken[-1:], *covered[-1:]],
        )

    def after(self, source: int | str, target: int | str) -> Self:
        """The position after a legal move."""
        move = self.legal_move(source, target)
        stacks = dict(zip(self.pegs, self.stacks, strict=True))
        stacks[move.source] = stacks[move.source][:-1]
        stacks[move.target] += (move.disk,)
        # A legal move keeps a position legal, and checking it again would take twice as long.
        position = object.__new__(type(self))
        object.__setattr__(position, "stacks", tuple(stacks.values()))
        return position

    def in_words(self) -> str:
        stacks = {peg: " ".join(map(str, self.on(peg))) or _("empty") for peg in self.pegs}
        return "; ".join(f"{peg}: {disks}" for peg, disks in stacks.items())

    def __str__(self) -> str:
        return "/".join(",".join(map(str, stack)) for stack in self.stacks)

    def _repr_svg_(self) -> str:
        """A notebook calls this to draw the position."""
        return draw_position(self.stacks, self.pegs, self.in_words())


Place = Position | str | int
"""A position, its written form, or the name of the peg that holds the whole tower."""


def is_written(place: Place | None) -> bool:
    return isinstance(place, Position) or (
        isinstance(place, str) and bool(re.search("[/,]", place))
    )


def read_ends(
    disks: int | None, start: Place, goal: Place | None, pegs: int | None = None
) -> tuple[Position, Position]:
    """The two ends of a puzzle. A written position settles the numbers of disks and pegs."""
    ends = [Position.parse(e) if isinstance(e, str) and is_written(e) else e for e in (start, goal)]
    written = [end for end in ends if isinstance(end, Position)]
    if disks is None:
        disks = written[0].disks if written else DEFAULT_DISKS
    if pegs is None:
        pegs = len(written[0].stacks) if written else FEWEST_PEGS
    _check_disk_count(disks)
    for position in written:
        if position.disks != disks:
            advice = _(
                "The position {position} has {has} disks, not {wanted}. "
                "Use the same disks throughout."
            )
            raise InputError(advice.format(position=position, has=position.disks, wanted=disks))
        if len(position.stacks) != pegs:
            advice = _(
                "The position {position} has {has} pegs, not {wanted}. "
                "Use the same pegs throughout."
            )
            raise InputError(
                advice.format(position=position, has=len(position.stacks), wanted=pegs)
            )
    first, last = (
        end
        if isinstance(end, Position)
        else Position.tower(disks, pegs if end is None else end, pegs)
        for end in ends
    )
    return first, last


def read_like(other: Position, place: Place) -> Position:
    """With the same disks and pegs."""
    return read_ends(other.disks, place, place, len(other.stacks))[0]


def _check_peg_count(pegs: object) -> None:
    if not isinstance(pegs, int) or not FEWEST_PEGS <= pegs <= len(PEGS):
        raise InputError(
            _("A position has {fewest} to {most} pegs, not {pegs}. Write it like 3,2/1/.").format(
                fewest=FEWEST_PEGS, most=len(PEGS), pegs=reprlib.repr(pegs)
            )
        )


def _check_disk_count(disks: object) -> None:
    if not isinstance(disks, int) or isinstance(disks, bool) or not 0 <= disks <= MAX_DISKS:
        raise InputError(
            _("The number of disks must be a whole number from 0 to {most}, not {disks}.").format(
                most=MAX_DISKS, disks=reprlib.repr(disks)
            )
        )
