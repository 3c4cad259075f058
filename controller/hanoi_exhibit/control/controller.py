"""What a robot's controller and a panel's have in common: jobs, the one gate, stops and faults."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable

from hanoi_exhibit.control.entry import Entry
from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.control.start import Beginning, Proof, rig_change_in_words
from hanoi_exhibit.control.status import Status
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol.channel import Channel, Command
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import Request, Rest, Script, ScriptRunner, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Move, Place, Position, read_like
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.system.language import _

FATAL = ("unfinished", "unsafe-settings", "old-firmware")  # trying again cannot mend these

Job = Callable[[], Script]
"""A job is begun again after each recovery, so it starts by seeing what is left to do."""


class Controller(ABC):
    """A controller decides what a rig does next. It does no I/O.

    Give it a job, such as `move`. While it is `busy`, pass it bytes and the time with `step`, by
    its `deadline` at the latest. When it has a `request`, carry that out and `resume` it.
    """

    is_parked_by_hand = False  # before it starts, since it cannot find its own pose

    def __init__(self, state: RunState, channel: Channel, rule: Rule) -> None:
        self.state = state
        self.fatal_error: RigError | None = None
        self._rule = rule
        self._runner = ScriptRunner(channel)

    @property
    def status(self) -> Status:
        return self.state.status

    @property
    def rule(self) -> Rule:
        """A game that is resumed keeps its own."""
        game = self.state.entry.game
        return game.rule if game else self._rule

    @property
    def can_stop(self) -> bool:
        """False for a rig that finishes its motion in spite of a stop."""
        return True

    @property
    def can_verify(self) -> bool:
        """Whether it has a sensor that is working."""
        return False

    @property
    def busy(self) -> bool:
        return self._runner.busy

    @property
    def at_rest(self) -> bool:
        return not self.busy or isinstance(self._runner.effect, Rest)

    @property
    def stopping(self) -> bool:
        effect = self._runner.effect
        return isinstance(effect, Command) and effect.urgent

    @property
    def deadline(self) -> float | None:
        return self._runner.deadline

    @property
    def request(self) -> Request | None:
        effect = self._runner.effect
        return effect if isinstance(effect, Request) else None

    @property
    def question(self) -> Question | None:
        effect = self._runner.effect
        return effect if isinstance(effect, Question) else None

    @property
    def retries(self) -> int:
        """On its own channel. Each follower counts its panel's."""
        return self._runner.channel.retries

    @property
    def wire(self) -> list[str]:
        return self._runner.channel.wire

    # Events

    def step(self, received: bytes, now: float) -> bytes:
        """Take the bytes that have come, and return those to send."""
        try:
            outgoing = self._runner.step(received, now)
        except RigError as error:
            self.fail(error)
            return b""
        self._keep_status_current(now)
        return outgoing

    def resume(self, outcome: object) -> None:
        """Give a request's outcome; or at any time, an error."""
        try:
            self._runner.resume(outcome)
        except RigError as error:
            self.fail(error)

    def answer(self, place: Place | None = None) -> None:
        """Carry on after a question. With or without one, `place` says where the disks are."""
        if self.fatal_error:
            raise self.fatal_error
        position = None if place is None else read_like(self.status.position, place)
        if self.question:
            self.resume(position)
        elif position:
            self.believe(position)
            self.home()

    def stop(self) -> None:
        """A stop overtakes whatever is running, and ends in a question."""
        if self.fatal_error or self.question or self.stopping:
            return
        if not self.busy:
            self._begin(_nothing)
        self.resume(fault(Reason.STOPPED))

    def stop_waiting(self) -> None:
        """After Ctrl-C, a robot finishes its motion, but nothing else is waited for."""
        if isinstance(self._runner.effect, Wait) and not self.status.path:
            self.fail(fault("abandoned"))

    def fail(self, error: RigError) -> None:
        self.fatal_error = error
        self._runner.abandon()

    # Jobs

    def connect(self, beginning: Beginning) -> None:
        """Reach the board, and ask whatever must be asked before the first motion.

        A fault here is not recovered from.
        """

        def script() -> Script:
            if beginning.unfinished:
                yield _whether_to_give_up(beginning.unfinished)
            if beginning.rig_has_changed and beginning.proof is not Proof.PERSON:
                yield _whether_to_trust_the_file(self.state.entry)
            yield from self._connect(beginning)
            self.state.set_geometry(beginning.geometry)

        if beginning.stated:
            self.believe(beginning.position)
        self._runner.begin(script())

    def home(self) -> None:
        """Make the rig ready to play, from whatever the run state holds."""
        self._runner.begin(self._with_recovery(_nothing, restore_first=True))

    def move(self, source: int | str, target: int | str) -> Move:
        """This is the one gate: an illegal move raises here, and nothing is sent."""
        if self.fatal_error:
            raise self.fatal_error
        if self.question:
            raise self.question.error
        before = self.status.position
        move = before.legal_move(source, target, self.rule)

        def job() -> Script:
            if self.status.position == before:
                yield from self._carry_out(move)

        self._begin(job)
        return move

    def rest(self, seconds: float) -> None:
        """Let time pass, and notice a stop switch."""

        def script() -> Script:
            yield Rest(seconds)

        self._begin_at_rest(script)

    def _begin_at_rest(self, script: Job) -> None:
        if self.fatal_error:
            raise self.fatal_error

        def job() -> Script:
            try:
                yield from script()
            except RigError as error:
                # Recovering means moving, and hands may be in a rig that is at rest.
                # The next command will meet the same fault.
                if error.code == Reason.STOPPED:
                    raise

        self._begin(job)

    def verify(self) -> None:
        """Check the position before it is called solved. `status.verified` has the outcome.

        Disks that stand otherwise lead to a call for help, whose answer may change the position.
        """
        if self.fatal_error:
            raise self.fatal_error
        if self.question:
            raise self.question.error
        self._begin(self._verify)

    def park(self) -> None:
        def job() -> Script:
            yield from self._park()
            self.state.mark_parked()

        self._begin(job)

    @abstractmethod
    def believe(self, position: Position) -> None:
        """Take a person's word for the position."""

    @abstractmethod
    def _connect(self, beginning: Beginning) -> Script: ...

    @abstractmethod
    def _carry_out(self, move: Move) -> Script: ...

    @abstractmethod
    def _verify(self) -> Script: ...

    @abstractmethod
    def _park(self) -> Script: ...

    @abstractmethod
    def _respond(self, error: RigError, times: int) -> Script:
        """Deal with a fault that this job has now met so many times."""

    @abstractmethod
    def _restore(self) -> Script:
        """Bring the rig from any state to a rest point, at a known position."""

    @abstractmethod
    def _keep_status_current(self, now: float) -> None: ...

    def _begin(self, job: Job) -> None:
        self._runner.begin(self._with_recovery(job, restore_first=False))

    def _with_recovery(self, job: Job, restore_first: bool) -> Script:
        """Do the job. A fault may come at any effect, also while recovering from another."""
        times_met: Counter[str] = Counter()
        last_fault: RigError | None = None
        while True:
            try:
                if last_fault:
                    yield from self._recover(last_fault, times_met[last_fault.code])
                elif restore_first:
                    yield from self._restore()
                self.state.mark_recovered()
                yield from job()
                yield from self.state.save()
                return
            except RigError as error:
                if error.code in FATAL:
                    raise
                last_fault = error
                times_met[error.code] += 1
                self.state.notice(error)

    def _recover(self, error: RigError, times: int) -> Script:
        yield from self._respond(error, times)
        yield from self._restore()
        news = _("Carrying on from {position}")
        self.state.news.append(news.format(position=self.status.position))


def _nothing() -> Script:
    yield from ()


def _whether_to_give_up(unfinished: Entry) -> Question:
    sentences = [
        _("An earlier run on this rig is unfinished, and --resume would finish it."),
        unfinished.in_words(),
    ]
    if unfinished.aloft:
        sentences.append(_("First take any disk out of the jaws, or it will fall."))
    error = RigError("unfinished", f"{fault('unfinished')} {unfinished.in_words()}")
    return Question(Topic.GIVE_UP, " ".join(sentences), unfinished.position, error)


def _whether_to_trust_the_file(entry: Entry) -> Question:
    change = rig_change_in_words()
    advice = _(
        "Nothing has moved. {change} Undo the edit; or if it is right, repeat this in a "
        "terminal, which will ask."
    )
    error = RigError("rig-changed", advice.format(change=change))
    return Question(Topic.RIG_CHANGED, f"{change} {entry.in_words()}", entry.position, error)
