"""Publishing the exhibit's state to its pages, and to Redis."""

from collections.abc import Callable, Sequence
from math import inf

from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.buttons import Buttons
from hanoi_exhibit.exhibit.operator_actions import OperatorActions
from hanoi_exhibit.exhibit.program_schedule import ProgramSchedule
from hanoi_exhibit.exhibit.program_snapshot import listing_of
from hanoi_exhibit.exhibit.snapshot import snapshot
from hanoi_exhibit.exhibit.web.server import Address
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.system.language import _

LOOK_S = 0.04  # between looks for a change. A move is announced at once.
HEARTBEAT_S = 0.5
LISTING_S = 2  # between two copies of a program's source, for followers that have just joined
ADDRESS_S = 5  # between looks at the address, since a Pi may start before its network does


class Announcer:
    """The announcer publishes a snapshot whenever the exhibit has changed, and as a heartbeat.

    The last of its `publishers` is the one that other machines hear, if there is such a one.
    """

    def __init__(
        self,
        actions: OperatorActions,
        buttons: Buttons,
        address: Address,
        publishers: Sequence[bus.Publisher],
        tell: Callable[[str], None],
        clock: Clock,
    ) -> None:
        self.latest: bus.State = {}
        self._actions = actions
        self._buttons = buttons
        self._address = address
        self._publishers = publishers
        self._tell = tell
        self._clock = clock
        self._rigs: list[dict[str, object]] = []
        self._join_url: str | None = None
        self._redis_down = False
        self._looked_at = -inf
        self._published_at = -inf
        self._address_checked_at = -inf
        self._listing: dict[str, object] | None = None
        self._listed_at = -inf

    def announce_if_due(self, session: Session) -> None:
        now = self._clock.now()
        moved = session.controller.status.position.stacks != self.latest.get("position")
        if not moved and now < self._looked_at + LOOK_S:
            return
        self._looked_at = now
        state = self.state_of(session)
        changed = state | {"clock": None} != self.latest | {"clock": None}
        if changed or now >= self._published_at + HEARTBEAT_S:
            self.latest = state
            self._published_at = now
            state = self.with_listing_if_due(state)
            for publisher in self._publishers:
                publisher.publish(state)

    def with_listing_if_due(self, state: bus.State) -> bus.State:
        """Only a few states carry a program's source. A `Feed` takes it out again."""
        schedule = self._actions.schedule
        if not isinstance(schedule, ProgramSchedule):
            return state
        now = self._clock.now()
        listing = listing_of(schedule.version)
        if listing is self._listing and now < self._listed_at + LISTING_S:
            return state
        self._listing = listing
        self._listed_at = now
        return state | {"listing": listing}

    def state_of(self, session: Session) -> bus.State:
        now = self._clock.now()
        if not self._rigs:
            pegs = len(session.controller.status.position.stacks)
            self._rigs = [rig.for_the_page(pegs) for rig in session.rigs.all]
        self._check_address(now)
        self._check_redis()
        return snapshot(session, self._actions) | {
            "join_url": self._join_url,
            "redis_down": self._redis_down,
            "rigs": self._rigs,
            "buttons": self._buttons.state(),
            "clock": round(session.seconds, 3),
        }

    def _check_address(self, now: float) -> None:
        if now < self._address_checked_at + ADDRESS_S:
            return
        self._address_checked_at = now
        url = self._address.url_for_phones()
        if url and url != self._join_url:
            self._tell(_("Phones can join at {url}").format(url=url))
        self._join_url = url

    def _check_redis(self) -> None:
        trouble = self._publishers[-1].trouble
        if trouble and not self._redis_down:
            self._tell(_("Playing on without Redis: {cause}").format(cause=trouble))
        elif self._redis_down and not trouble:
            self._tell(_("Redis is back."))
        self._redis_down = bool(trouble)
