"""From a fault, or from the journal, back to a robot that knows its pose and the position."""

from contextlib import suppress

from hanoi_exhibit.control import touch
from hanoi_exhibit.control.entry import Doubt, Entry
from hanoi_exhibit.control.motions import Hands
from hanoi_exhibit.control.run_state import Ledger, Reopen
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.protocol import robot
from hanoi_exhibit.protocol.faults import PORT_BUSY_S, RETURN_S, STRANGER, fault
from hanoi_exhibit.protocol.frame_channel import MAX_TRIES, RETRY_S
from hanoi_exhibit.protocol.script import Line, Script, Wait
from hanoi_exhibit.protocol.words import Reason
from hanoi_exhibit.puzzle.position import Position

TRIES = 5  # of one job against one kind of fault, before a person is called
PICK_TRIES = 3
MARGIN_S = 0.5  # for a motion that was still being sent
NOTICEABLE_S = 3
MOST_BOOTS = 64  # a board that has returned is ours if it has restarted no more often than this
LINK_DOWN = ("port-lost", "silent", *STRANGER)


class Recovery:
    def __init__(self, hands: Hands, ledger: Ledger, channel: Line, rig_name: str) -> None:
        self.claim: Entry | None = None  # to take the journal's place, if touch bears it out
        self._hands, self._mechanism, self._ledger = hands, hands.mechanism, ledger
        self._dialect, self._channel, self._rig_name = hands.dialect, channel, rig_name
        self._boot: int | None = None  # the board's, when its axes were last found
        self._permitted = True  # someone has said "go", and a latched stop may be cleared

    @property
    def park_pulses(self) -> tuple[int, ...] | None:
        """None for a robot that can find its own axes."""
        axes = self._mechanism.axes
        return None if axes[0].homing_speed else tuple(axis.home_at for axis in axes)

    def connect(self) -> Script:
        yield from self._make_safe_to_reset()
        for waited in range(PORT_BUSY_S + 1):
            try:
                yield Reopen()
                break
            except RigError as error:
                if error.code != "port-busy" or waited == PORT_BUSY_S:
                    raise
                yield Wait(1)
        yield from self._greet()

    def respond(self, error: RigError, times: int) -> Script:
        code, ledger = error.code, self._ledger
        if code == Reason.STOPPED:
            yield from self._halt()
        elif code == Reason.LIMIT and ledger.entry.carrying:
            yield from ledger.save(aloft=True)
        elif code == Reason.AWAKE:
            ledger.note(axes=None)
        elif code == Reason.MISSED and times > 1:
            ledger.note(doubt=Doubt.DISKS)

        out_of_tries = times % (PICK_TRIES if code == Reason.MISSED else TRIES) == 0
        if code == Reason.STOPPED or out_of_tries or not error.position_survived:
            yield from self._ask(error)
        if code in LINK_DOWN:
            yield from self._reconnect(error)

    def restore(self) -> Script:
        ledger, mechanism = self._ledger, self._mechanism
        yield from self._greet()
        memory = yield from self._dialect.recall()
        if memory.stopped and not self._permitted:
            raise fault(Reason.STOPPED)
        if memory.stopped:
            yield from self._dialect.clear(bool(ledger.entry.carrying))
            memory = yield from self._dialect.recall()
        self._permitted = False

        held = ledger.entry.carrying if memory.holding else None
        pulses = self._pulses(memory)
        ledger.show(holding=bool(held))
        yield from ledger.save(aloft=bool(held), axes=pulses, busy_s=0, parked=False)
        yield from self._dialect.describe(mechanism)
        if not held:
            yield from self._dialect.open_jaws(mechanism)
        if pulses:
            yield from self._hands.wake(pulses)
        else:
            # A reset leaves the motors free, so what was counted before it proves nothing.
            yield from self._hands.home(memory.axes if self._channel.boot == self._boot else None)
        self._boot = self._channel.boot
        if held:
            yield from self._hands.place(held)
        yield from self.find_disks()

    def find_disks(self) -> Script:
        ledger, entry, claim = self._ledger, self._ledger.entry, self.claim
        candidates = [claim.position] if claim else entry.candidates
        anywhere = entry.doubt != Doubt.NONE or candidates != entry.candidates
        found: Position | None = candidates[0]
        if anywhere or len(candidates) > 1:
            disks = max(entry.position.disks, self._mechanism.disks) if anywhere else None
            found = None
            if self._mechanism.gripper.switch:
                found = yield from touch.identify(self._hands.feel, candidates, disks)
        if not found:
            yield from self._hands.withdraw(None)  # out of the way of a person's hands
            if claim:
                yield from ledger.save()
                raise fault("unfinished")
            raise fault("moved" if self._mechanism.gripper.switch else "unsure")
        if claim:
            self.claim = None
            ledger.note(position=found, carrying=None, game=claim.game)
        if len(candidates) > 1:
            ledger.news.append(f"By touch, the position is {found}")
        ledger.settle(found)
        ledger.note(doubt=Doubt.NONE)

    def confirm(self, stated: Position | None) -> None:
        """A person has checked the disks, and parked any arm."""
        if stated:
            self.believe(stated)
        self._ledger.note(axes=self.park_pulses)

    def believe(self, position: Position) -> None:
        """People make slips too, so the robot feels the stacks before it trusts them."""
        ledger = self._ledger
        if ledger.entry.doubt == Doubt.ARM:
            ledger.note(axes=self.park_pulses)
        ledger.settle(position)
        ledger.note(doubt=Doubt.DISKS if self._mechanism.gripper.switch else Doubt.NONE)

    def _pulses(self, memory: robot.Memory) -> tuple[int, ...] | None:
        """Where an arm's servos are, so that they wake without a leap."""
        entry = self._ledger.entry
        if not self.park_pulses:
            return None
        if self.claim:  # which includes a parked arm, but nobody can park one that has power
            return memory.axes or self.park_pulses
        if entry.doubt == Doubt.ARM or not (entry.axes or memory.axes):
            raise fault("limp")
        return entry.axes or memory.axes

    def _halt(self) -> Script:
        """No other fault may do away with a stop."""
        ledger = self._ledger
        ledger.note(aloft=bool(ledger.entry.carrying))
        with suppress(RigError):
            yield from self._dialect.stop()
            yield from ledger.save(busy_s=0)
            yield from self._greet()
            memory = yield from self._dialect.recall()
            ledger.note(aloft=ledger.entry.aloft and memory.holding)
            if self.park_pulses:
                ledger.note(axes=ledger.entry.axes or memory.axes)

    def _ask(self, error: RigError) -> Script:
        ledger = self._ledger
        if not error.position_survived and ledger.entry.doubt != Doubt.ARM:
            ledger.note(doubt=Doubt.ARM if error.code == "limp" else Doubt.DISKS)
        stated = yield from ledger.ask(error)
        self._permitted = True
        in_the_jaws = ledger.entry.aloft and error.position_survived
        if stated and not (in_the_jaws and stated in ledger.entry.candidates):
            self.believe(stated)
            if in_the_jaws:  # and its move no longer fits the stacks
                ledger.note(aloft=True)
                yield from self._ask(fault("aloft"))
            yield from ledger.save()

    def _greet(self) -> Script:
        self._channel.forget_board()
        self._ledger.news.extend((yield from self._dialect.greet(self._mechanism, self._rig_name)))

    def _make_safe_to_reset(self) -> Script:
        """Opening the port resets the board, which ends its motion and slackens the jaws."""
        if seconds := self._ledger.entry.busy_s:
            if seconds > NOTICEABLE_S:
                self._ledger.news.append(f"Waiting {seconds:.0f} s for any motion to end.")
            yield Wait(seconds + MARGIN_S)
        if self._ledger.entry.aloft:
            yield from self._ask(fault("aloft"))

    def _reconnect(self, cause: RigError) -> Script:
        yield from self._make_safe_to_reset()
        last = cause
        # Counted, not timed, so that a laptop's sleep does not use it up.
        patience: float = RETURN_S
        while True:
            try:
                in_doubt = yield Reopen(stranger=last.code in STRANGER)
                yield from self._greet()
                if not in_doubt or self._is_our_board():
                    return
                last = RigError("wrong-firmware", "Another robot's board is on that port.")
            except RigError as error:
                if error.code == Reason.STOPPED:
                    raise
                last = error
            patience -= MAX_TRIES * RETRY_S if last.code in ("no-greeting", "no-machine") else 1
            if patience <= 0:
                yield from self._ask(cause)
                patience = RETURN_S
            yield Wait(1)

    def _is_our_board(self) -> bool:
        """Two boards of one kind differ only in how often each has been started."""
        boot = self._channel.boot
        return self._boot is None or boot is None or (boot - self._boot) % 2**16 <= MOST_BOOTS
