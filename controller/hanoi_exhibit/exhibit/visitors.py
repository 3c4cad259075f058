"""The people who wait to play. These fields are a file's format: see docs/exhibit.md."""

import secrets
from dataclasses import dataclass, field

from hanoi_exhibit.errors import RefusedError
from hanoi_exhibit.system.language import _

LONGEST_QUEUE = 200
MOST_FROM_ONE_ADDRESS = 20  # several phones may share an address
AT_THE_BUTTONS = ""  # the ticket of a visitor who has no page


@dataclass(frozen=True)
class Visitor:
    """A visitor is one place in the queue, and then one turn."""

    number: int  # which everyone may see
    name: str
    ticket: str  # the secret of their page
    address: str = ""
    disks: int | None = None  # if they chose

    @property
    def at_buttons(self) -> bool:
        return self.ticket == AT_THE_BUTTONS


@dataclass
class Queue:
    """The queue gives each visitor a number, which is never used again in its series."""

    waiting: list[Visitor] = field(default_factory=list)
    joined: int = 0
    series: str = field(default_factory=lambda: secrets.token_hex(4))

    def join(self, name: str, ticket: str, address: str, disks: int | None) -> Visitor:
        if len(self.waiting) >= LONGEST_QUEUE:
            raise RefusedError("queue-full", _("The queue is full. Try again in a few minutes."))
        if sum(each.address == address for each in self.waiting) >= MOST_FROM_ONE_ADDRESS:
            refusal = _("Too many places are held from this address. Try again in a few minutes.")
            raise RefusedError("address-full", refusal)
        self.joined += 1
        visitor = Visitor(self.joined, name, ticket, address, disks)
        self.waiting.append(visitor)
        return visitor
