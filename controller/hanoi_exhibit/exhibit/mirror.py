"""Another machine's copy of the show. It only listens."""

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
from hanoi_exhibit.motion.panel_fit import check_panel
from hanoi_exhibit.puzzle.position import Move, Position
from hanoi_exhibit.session.panels import Display
from hanoi_exhibit.views.page import scenery

Time = Annotated[float, Field(ge=0, le=1e12)]


class _Motion(BaseModel):
    began: Time
    seconds: Time


class _Heard(BaseModel):
    """What a panel needs. Anyone who can reach Redis may have written it."""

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
        motion = self.motion
        return Status(
            position,
            self.moves,
            move=self.move and position.legal_move(self.move.source, self.move.target),
            holding=self.holding,
            cheering=self.cheering,
            began=now - (self.clock - motion.began) / self.rate if motion else None,
            seconds=motion.seconds / self.rate if motion else 0,
        )


class Mirror:
    def __init__(self, displays: Sequence[Display], to_pages: Callable[[bus.State], None]) -> None:
        self.status = Status(Position.tower(0, "A"))
        self.subscriber: bus.Subscriber | None = None
        self._displays, self._to_pages = displays, to_pages
        self._complaint: str | None = None

    def hear(self, data: bytes) -> None:
        try:
            status = _Heard.model_validate_json(data).status(time.monotonic())
        except (ValueError, HanoiError):
            self._complaint = "What Redis holds is not a show that this release of hanoi can read."
            return
        pegs = len(status.position.stacks)
        rigs = [scenery(each.name, each.spec, not each.port_name, pegs) for each in self._displays]
        own: bus.State = {"rigs": rigs, "missing": []} if rigs else {}
        self._to_pages(json.loads(data) | own | {"mirror": True})
        try:
            for display in self._displays:
                check_panel(display.spec, status.position.disks, pegs)
            self.status, self._complaint = status, None
        except HanoiError as error:
            self._complaint = str(error)

    def trouble(self) -> list[str]:
        lost = self.subscriber.trouble if self.subscriber else None
        faults = [f"{d.name}: {d.follower.fault}" for d in self._displays if d.follower.fault]
        return [*filter(None, [lost and f"Waiting for Redis: {lost}", self._complaint]), *faults]


@contextmanager
def open_mirror(
    redis_url: str, displays: Sequence[Display], listen: str | None
) -> Iterator[tuple[Mirror, str]]:
    with ExitStack() as cleanup:
        client = bus.connect(redis_url)
        address = cleanup.enter_context(closing(Address(listen)))
        mirror = Mirror(displays, cleanup.enter_context(serving(address, None, None)))
        mirror.subscriber = cleanup.enter_context(closing(bus.Subscriber(client, mirror.hear)))
        for display in displays:
            if display.port_name:  # a simulated one runs in the page
                cleanup.callback(display.close)
                display.start(lambda: (mirror.status, time.monotonic()))
        yield mirror, address.own_url
