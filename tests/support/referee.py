"""What a campaign sees that the controller cannot."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar
from unittest.mock import patch

from hanoi_exhibit.control.motions import RobotMotions
from hanoi_exhibit.control.reconnection import Reconnection
from hanoi_exhibit.control.run_state import RunState
from hanoi_exhibit.sim.noise import BY_HAND


class WireTap:
    """Reads a board's replies before any noise. Once a command has ended, its reply is fixed."""

    def __init__(self, board):
        self.twice = []
        self._number, self._ending = None, None
        self._spoil, board.noise.spoil_reply = board.noise.spoil_reply, self._hear

    def _hear(self, line):
        number, _, reply = line.strip().partition(b"*")[0].partition(b" ")
        if reply.startswith(b"HELLO") and reply.endswith(b"last=0"):
            self._number = None
        elif number not in (b"", b"0") and reply not in (b"ERR sequence", b"ERR busy"):
            if number == self._number and self._ending not in (None, reply):
                self.twice.append((number, self._ending, reply))
            self._number, self._ending = number, None if reply == b"OK" else reply
        return self._spoil(line)


class Beliefs:
    """This judge raises at a silent error: a wrong belief that the controller had no excuse for.

    The one excuse is a hand that has acted since the robot last checked the stacks. It never
    covers a round that is called solved.
    """

    def __init__(self, hall):
        self._world = hall.world
        self._injected = hall.board.noise.injected
        self._hands_at_last_check = 0
        self._excused_on_smaller = 0

    @contextmanager
    def watching(self):
        set_verified = RunState.set_verified

        def verifying(state, verified):
            if verified and self._has_an_excuse():
                self._hands_at_last_check = self._hands()
                self._excused_on_smaller = self._world.on_smaller
            set_verified(state, verified)

        with patch.object(RunState, "set_verified", verifying):
            yield

    def judge_move(self, believed):
        if not self._has_an_excuse():
            self._compare(believed, "after a move")
            self.judge_order()

    def judge_round(self, believed):
        self._compare(believed, "when a round was called solved")

    def judge_order(self):
        assert self._world.on_smaller == self._excused_on_smaller, "a disk lay on a smaller one"

    def _compare(self, believed, when):
        stacks = [list(stack) for stack in believed.stacks]
        truth = self._world.verdict()["position"]
        heights_agree = list(map(len, stacks)) == list(map(len, truth))
        assert heights_agree, f"the world's heights disagree {when}"
        assert stacks == truth, f"the world's order disagrees {when}"

    def _hands(self):
        return sum(self._injected.get(fault, 0) for fault in BY_HAND)

    def _has_an_excuse(self):
        return self._hands() > self._hands_at_last_check


@dataclass(eq=False)
class _Strike:
    moves: int
    calls: int
    noticed: bool = False


class Detections:
    """Follows each strike of one kind of fault to the moment that the controller notices it."""

    SIGNS: ClassVar = {
        "reset": {"reset", "refused"},
        "dropped-disk": {"dropped"},
        "lost-steps": {"lost-steps", "limit", "missed", "dropped", "no-switch", "stuck-switch"},
        "moved-disk": {"moved"},
        "removed-disk": {"moved"},
    }

    def __init__(self, hall, fault):
        self._hall, self._fault = hall, fault
        self._open, self._tally = [], Counter()

    @contextmanager
    def watching(self):
        notice, home, greet, count = (
            RunState.notice,
            RobotMotions.home,
            Reconnection.greet,
            self._count,
        )
        injected = self._hall.injector._count
        set_verified = RunState.set_verified

        def noticing(state, error):
            if error.code in self.SIGNS[self._fault]:
                self._noticed()
            notice(state, error)

        def homing(motions, counted):
            if self._fault == "lost-steps" and counted is None:
                self._write_off("struck while homing")  # before there was a count to be wrong
            earlier = list(self._open)
            yield from home(motions, counted)
            if self._fault == "lost-steps":
                self._write_off("undetected", earlier)
                self._write_off("struck while homing")

        def verifying(state, verified):
            if verified and self._fault in BY_HAND:
                heights = list(map(len, self._hall.world.verdict()["position"]))
                is_right = heights == list(map(len, state.status.position.stacks))
                self._write_off("undone by another hand" if is_right else "undetected")
            set_verified(state, verified)

        def greeting(reconnection):
            yield from greet(reconnection)
            if self._fault == "reset":  # it starts from nothing anyway
                self._write_off("struck while reconnecting")

        with (
            patch.object(RunState, "notice", noticing),
            patch.object(RunState, "set_verified", verifying),
            patch.object(RobotMotions, "home", homing),
            patch.object(Reconnection, "greet", greeting),
            patch.object(self._hall.injector, "_count", lambda name: (injected(name), count())),
        ):
            yield

    def moved(self):
        for strike in [each for each in self._open if each.noticed]:
            self._open.remove(strike)
            self._tally["recovered alone"] += len(self._hall.calls) == strike.calls

    def tally(self):
        self.moved()
        self._write_off("undetected")
        return self._tally

    def _count(self):
        self._open.append(_Strike(self._hall.world.transfers, len(self._hall.calls)))

    def _noticed(self):
        for strike in (each for each in self._open if not each.noticed):
            strike.noticed, strike.calls = True, len(self._hall.calls)
            self._tally["detected"] += 1
            self._tally["after", self._hall.world.transfers - strike.moves] += 1

    def _write_off(self, why, strikes=None):
        for strike in list(self._open if strikes is None else strikes):
            if not strike.noticed and strike in self._open:
                self._open.remove(strike)
                self._tally[why] += 1
