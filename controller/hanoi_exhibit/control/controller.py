"""The core: it takes requests, bytes and the time, and gives back bytes, chores and a deadline."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.run_state import Call, Ledger
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.frame_channel import Command
from hanoi_exhibit.protocol.script import Chore, Line, Script, ScriptRunner, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Place, Position, read_like
from hanoi_exhibit.puzzle.rules import Rule

PAUSED_S = 0.05

Job = Callable[[], Script]
"""It is begun again after each recovery, so it starts by seeing what is left to do."""


class MoveRequest(NamedTuple):
    source: int | str
    target: int | str


class Controller(ABC):
    """While it is `busy`, call `step` by `deadline` at the latest, and `resume` after a `chore`."""

    def __init__(self, status: Status, entry: Entry, channel: Line | None = None) -> None:
        self.ledger = Ledger(status, entry)
        self.rule = Rule.CLASSIC
        self.fault: RigError | None = None  # that ended it for good
        self._runner = ScriptRunner(channel)

    @property
    def status(self) -> Status:
        return self.ledger.status

    @property
    def busy(self) -> bool:
        return self._runner.busy

    @property
    def deadline(self) -> float:
        return self._runner.deadline

    @property
    def chore(self) -> Chore | None:
        effect = self._runner.effect
        return effect if isinstance(effect, Chore) else None

    @property
    def call(self) -> Call | None:
        """Nothing moves until it has an `answer`."""
        effect = self._runner.effect
        return effect if isinstance(effect, Call) else None

    @property
    def stopping(self) -> bool:
        return isinstance(effect := self._runner.effect, Command) and effect.urgent

    @property
    def retries(self) -> int:
        """On its own link. Each follower counts its panel's."""
        return self._runner.channel.retries

    @property
    def wire(self) -> list[str]:
        return self._runner.channel.wire

    @property
    @abstractmethod
    def move_seconds(self) -> float:
        """What a move typically takes, at a pace of 1."""

    def step(self, received: bytes, now: float) -> bytes:
        runner = self._runner
        try:
            if not self.chore:
                runner.receive(received, now)
            outgoing = runner.transmit(now) if isinstance(runner.effect, Command) else b""
        except RigError as error:
            self.fail(error)
            return b""
        self._keep_status_current(now)
        return outgoing

    def resume(self, outcome: object) -> None:
        """Give a chore's outcome; or at any time, an error."""
        try:
            self._runner.resume(outcome)
        except RigError as error:
            self.fail(error)

    def request(self, request: MoveRequest) -> Move:
        """The one gate: an illegal move raises here, and nothing is sent."""
        if error := self.fault or (self.call and self.call.error):
            raise error
        before = self.status.position
        move = before.legal_move(*request, self.rule)

        def job() -> Script:
            if self.status.position == before:
                yield from self._carry_out(move)

        self._begin(job)
        return move

    def answer(self, place: Place | None = None) -> None:
        """Carry on after a call. With or without one, `place` says where the disks are."""
        if self.fault:
            raise self.fault
        position = None if place is None else read_like(self.status.position, place)
        if self.call:
            self.resume(position)
        elif position:
            self.believe(position)
            self.home()

    def stop(self) -> None:
        """Overtakes whatever is running, and latches as a call."""
        if not self.busy and not self.fault:
            self._begin(self._rest)
        if self.busy and not self.call and not self.stopping:
            self.resume(fault(Reason.STOPPED))

    def pause(self, paused: bool) -> None:
        self.ledger.show(paused=paused)

    def wait_while_paused(self) -> None:
        self._begin(self._rest)

    def wind_up(self) -> None:
        """Finish a motion, but wait for nothing else."""
        if self.status.paused:
            self.pause(False)
            if isinstance(self._runner.effect, Wait):
                self.resume(None)
        elif isinstance(self._runner.effect, Wait):
            self.fail(fault("abandoned"))

    def cheer(self) -> None:
        self.ledger.show(cheering=True)

    def fail(self, error: RigError) -> None:
        self.fault = error
        self._runner.abandon()

    def home(self) -> None:
        """Make the rig ready to play, from whatever the ledger holds."""
        self._begin(self._rest, restore=True)

    def park(self) -> None:
        def job() -> Script:
            yield from self._park()
            self.ledger.note(parked=True)

        self._begin(job)

    @abstractmethod
    def connect(self) -> None:
        """Reach the board, moving nothing. A fault here is not recovered from."""

    @abstractmethod
    def believe(self, position: Position) -> None:
        """Take a person's word for the position."""

    @abstractmethod
    def _carry_out(self, move: Move) -> Script: ...

    @abstractmethod
    def _park(self) -> Script: ...

    @abstractmethod
    def _respond(self, error: RigError, times: int) -> Script:
        """To a fault that this job has now met so many times."""

    @abstractmethod
    def _restore(self) -> Script: ...

    @abstractmethod
    def _keep_status_current(self, now: float) -> None: ...

    def _rest(self) -> Script:
        while self.status.paused:
            yield Wait(PAUSED_S)

    def _begin(self, job: Job, restore: bool = False) -> None:
        self._runner.begin(self._persevere(job, restore))

    def _persevere(self, job: Job, restore: bool) -> Script:
        """A fault may come at any effect, also while recovering from another."""
        setbacks: Counter[str] = Counter()
        setback = None
        while True:
            try:
                if setback:
                    yield from self._respond(setback, setbacks[setback.code])
                if setback or restore:
                    yield from self._restore()
                if setback:
                    self.ledger.news.append(f"Carrying on from {self.status.position}")
                self.ledger.show(setback=None)
                yield from job()
                yield from self.ledger.save()
                return
            except RigError as error:
                if error.code in ("unfinished", "unsafe-settings"):
                    raise
                setback = error
                setbacks[error.code] += 1
                self.ledger.notice(error)
