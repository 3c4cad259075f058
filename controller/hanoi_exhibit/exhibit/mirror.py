"""Another machine's copy of the exhibit. It only listens."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import HanoiError
from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.web.server import Address, serving
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.session.panels import PanelSetup, ThreadedPanel
from hanoi_exhibit.session.rigs import ChosenPanel
from hanoi_exhibit.system.language import _

Time = Annotated[float, Field(ge=0, le=1e12)]


class _Motion(BaseModel):
    """This is the timing of the motion that is under way, on the exhibit's clock."""

    began: Time
    seconds: Time


class _Heard(BaseModel):
    """This is what a panel needs of a state. Anyone who can reach Redis may have written it."""

    format: Literal[1]
    position: list[list[int]]
    moves: Annotated[int, Field(ge=0)]
    move: Move | None
    holding: bool
    cheering: bool
    motion: _Motion | None
    clock: Time
    rate: Annotated[float, Field(ge=0.001, le=1e6)]
    join_url: Annotated[str, Field(max_length=200)] | None

    def status(self, now: float) -> Status:
        position = Position(tuple(map(tuple, self.position)))
        began = None
        seconds = 0.0
        if self.motion:
            began = now - (self.clock - self.motion.began) / self.rate
            seconds = self.motion.seconds / self.rate
        return Status(
            position,
            self.moves,
            move=self.move and position.legal_move(self.move.source, self.move.target),
            holding=self.holding,
            cheering=self.cheering,
            began=began,
            seconds=seconds,
        )


class Mirror:
    """A mirror passes each state that it hears on to its own pages and panels."""

    def __init__(
        self, client: bus.Client, rigs: Sequence[ChosenPanel], to_pages: Callable[[bus.State], None]
    ) -> None:
        self._status = Status(Position.tower(0, "A"))
        self._rigs = rigs
        self._to_pages = to_pages
        self._complaint: str | None = None
        ports = [rig.port_name for rig in rigs if rig.port_name]
        self._panels = [
            ThreadedPanel(PanelSetup(rig, lambda: self._status, taken_ports=ports), time.monotonic)
            for rig in rigs
            if not rig.simulated  # a simulated one runs in the page
        ]
        for panel in self._panels:
            panel.start()
        self._subscriber = bus.Subscriber(client, self._hear)

    def trouble(self) -> list[str]:
        lines = []
        cause = self._subscriber.trouble
        if cause:
            lines.append(_("Waiting for Redis: {cause}").format(cause=cause))
        if self._complaint:
            lines.append(self._complaint)
        for panel in self._panels:
            fault = panel.follower.fault
            if fault:
                lines.append(f"{panel.rig.name}: {fault}")
        return lines

    def close(self) -> None:
        for panel in self._panels:
            panel.close()
        self._subscriber.close()

    def _hear(self, data: bytes) -> None:
        try:
            status = _Heard.model_validate_json(data).status(time.monotonic())
        except (ValueError, HanoiError):
            self._complaint = _(
                "What Redis holds is not a show that this release of hanoi can read."
            )
            return
        state = json.loads(data)
        if self._rigs:
            state["rigs"] = [rig.for_the_page(len(status.position.stacks)) for rig in self._rigs]
            state["missing"] = []
        state["mirror"] = True
        self._to_pages(state)
        try:
            for rig in self._rigs:
                rig.check(status.position)
        except HanoiError as error:
            self._complaint = str(error)
        else:
            self._status = status
            self._complaint = None


@contextmanager
def open_mirror(
    redis_url: str, rigs: Sequence[ChosenPanel], listen: str | None
) -> Iterator[tuple[Mirror, str]]:
    """Yields the mirror, and the address of its page."""
    with ExitStack() as cleanup:
        client = bus.connect(redis_url)
        address = cleanup.enter_context(closing(Address(listen)))
        to_pages = cleanup.enter_context(serving(address, None, None))
        mirror = cleanup.enter_context(closing(Mirror(client, rigs, to_pages)))
        yield mirror, address.own_url
