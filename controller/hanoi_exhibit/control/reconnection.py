"""Opening a robot's port, and finding its board again when it has gone."""

from collections.abc import Callable
from typing import Any

from hanoi_exhibit.control.requests import Reopen
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.dialect import Dialect
from hanoi_exhibit.protocol.faults import OFF_COURSE, PORT_BUSY_S, RETURN_S, STRANGER, fault
from hanoi_exhibit.protocol.remarks import Remark, Weight
from hanoi_exhibit.protocol.script import Script, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.system.language import _

MARGIN_S = 0.5  # for a motion that was still being sent
NOTICEABLE_S = 3
MOST_BOOTS = 64  # a board that has returned is ours if it has restarted no more often than this


class Reconnection:
    """This class opens the robot's port at a safe moment, and makes sure of the board on it."""

    def __init__(
        self, dialect: Dialect[Any], state: RunState, call_for_help: Callable[[RigError], Script]
    ) -> None:
        self._dialect = dialect
        self._state = state
        self._call_for_help = call_for_help
        self._known_boot: int | None = None

    @property
    def board_has_restarted(self) -> bool:
        """Since `remember_board` was last called."""
        return self._dialect.channel.boot != self._known_boot

    def remember_board(self) -> None:
        self._known_boot = self._dialect.channel.boot

    def greet(self) -> Script:
        self._dialect.channel.forget_board()
        yield from self._dialect.greet()

    def connect(self) -> Script:
        yield from self._wait_until_safe_to_open()
        for waited_s in range(PORT_BUSY_S + 1):
            try:
                yield Reopen()
                break
            except RigError as error:
                if error.code != "port-busy" or waited_s == PORT_BUSY_S:
                    raise
                yield Wait(1)
        yield from self._meet()

    def reconnect(self, cause: RigError) -> Script:
        """Keep trying, and call for help each time that the board has been away too long."""
        yield from self._wait_until_safe_to_open()
        last_error = cause
        # Counted, not timed, so that a laptop's sleep does not use it up.
        patience_s: float = RETURN_S
        while True:
            try:
                yield from self._try_port(stranger=last_error.code in STRANGER)
                return
            except RigError as error:
                if error.code in (Reason.STOPPED, OFF_COURSE):  # these need a halt at once
                    raise
                last_error = error
            was_silent = last_error.code in ("no-greeting", "no-machine")
            patience_s -= self._dialect.meeting_s if was_silent else 1
            if patience_s <= 0:
                yield from self._call_for_help(cause)
                patience_s = RETURN_S
            yield Wait(1)

    def _meet(self) -> Script:
        self._dialect.channel.forget_board()
        yield from self._dialect.meet(self._pass_on)

    def _pass_on(self, remark: Remark) -> None:
        if remark.weight is not Weight.FACT:
            self._state.news.append(remark.words)

    def _try_port(self, stranger: bool) -> Script:
        may_be_another = yield Reopen(stranger)
        yield from self._meet()
        if may_be_another and not self._is_our_board():
            raise RigError("wrong-firmware", _("Another robot's board is on that port."))

    def _is_our_board(self) -> bool:
        """Two boards of one kind differ only in how often each has been started."""
        boot = self._dialect.channel.boot
        if boot is None or self._known_boot is None:
            return True
        return (boot - self._known_boot) % 2**16 <= MOST_BOOTS

    def _wait_until_safe_to_open(self) -> Script:
        """A reset ends the board's motion, and slackens the jaws."""
        if not self._dialect.opening_resets:
            return
        busy_s = self._state.entry.busy_s
        if busy_s > NOTICEABLE_S:
            news = _("Waiting {seconds:.0f} s for any motion to end.")
            self._state.news.append(news.format(seconds=busy_s))
        if busy_s:
            yield Wait(busy_s + MARGIN_S)
        if self._state.entry.aloft:
            yield from self._call_for_help(fault("aloft"))
