"""The faults that are drawn for each move, and strike at a random instant of it, or after it."""

from math import copysign, inf

from hanoi_exhibit.sim.device import Device, JudgedWorld
from hanoi_exhibit.sim.hand import meddle
from hanoi_exhibit.sim.noise import BY_HAND, MECHANICAL, PER_MOVE
from hanoi_exhibit.sim.robot_world import RobotWorld

LOOK_S = 0.05  # how soon the start of a move is seen
FIRST_MOVE_S, LONGEST_MOVE_S = 1.0, 6.0
UNPLUGGED_S = (1, 12)  # ModemManager may keep a port for 10 s after its return
FROZEN_S = (60, 180)
SLIP_MM = (1, 8)
NOISE_S, GLITCH_S = 50e-6, (0.0002, 0.005)  # a motor's spike, and a loose wire's
HOST_BUFFER = 4096
# Only a camera notices a swap. Without one, an exhibit that was given a swap would stay wrong.
INJECTABLE = ("bit-flip", *(fault for fault in PER_MOVE if fault != "swapped-disks"))
UNTIMED = ("missed-pick", *BY_HAND)  # they wait for a grip, or for the end of a move
BURST_S, BURST_RATE = 10, 0.01  # of bit flips that are asked for


def impossible_faults(device: Device[JudgedWorld]) -> set[str]:
    """The faults for which this device has no parts."""
    faults = set() if device.sends_replies else {"reply-loss"}
    if not isinstance(device.world, RobotWorld):
        faults.update(MECHANICAL, BY_HAND)
        return faults
    if not device.world.mechanics.has_steppers:
        faults.add("lost-steps")
    if not device.world.mechanics.has_switches:
        faults.add("limit-glitch")
    return faults


class FaultInjector:
    """A fault injector stands between a device and its port, and makes the chosen faults happen."""

    def __init__(self, board: Device[JudgedWorld]) -> None:
        self.board = board
        self.unplugs = 0
        self._noise = board.noise
        self._random = board.noise.random
        possible = board.noise.rates.keys() - impossible_faults(board)
        self._faults = [fault for fault in PER_MOVE if fault in possible]
        self._due: dict[str, float] = {}
        self._move = board.world.moves_begun
        self._move_began = inf
        self._unplugged_until = -inf
        self._frozen_until = -inf
        self._glitch_until = -inf
        self._burst_until = inf
        if isinstance(board.world, RobotWorld):
            board.world.fumbles = self._fumbles

    @property
    def now(self) -> float:
        return self.board.now

    @property
    def backlog(self) -> int:
        return self.board.backlog

    @property
    def unplugged(self) -> bool:
        """The board has a supply of its own, and carries on."""
        return self.now < self._unplugged_until

    @property
    def due(self) -> list[str]:
        """The faults that are still to strike, or are striking now."""
        burst = ["bit-flip"] if self._burst_until != inf else []
        return [*burst, *self._due]

    def inject(self, fault: str) -> None:
        """Once, as soon as it can strike."""
        self._noise.injected.setdefault(fault, 0)
        self._move = self.board.world.moves_begun  # with no faults, the moves were not followed
        if fault in PER_MOVE:
            self._due[fault] = inf if fault in UNTIMED else self.now
        elif fault not in self._noise.rates:
            self._noise.rates[fault], self._burst_until = BURST_RATE, self.now + BURST_S

    def port_opened(self) -> None:
        if self.board.resets_on_opening:
            self.board.reset()

    def write(self, data: bytes) -> None:
        if not self.unplugged:
            self.board.write(data)

    def read(self, until: float) -> bytes:
        """It returns late if the host freezes, and early if the cable is pulled."""
        if self.now >= self._burst_until:
            self._burst_until = inf
            del self._noise.rates["bit-flip"]
        if not (self._faults or self._due or self.unplugged or self._glitch_until != -inf):
            return self.board.read(until)
        heard, unplugs = b"", self.unplugs
        while True:
            changes = (max(until, self._frozen_until), self._glitch_until, *self._due.values())
            ahead = [time for time in changes if time > self.now]
            data = self.board.read(min(self.now + LOOK_S, *ahead) if ahead else self.now)
            heard = b"" if self.unplugged else (heard + data)[:HOST_BUFFER]
            self._draw()
            self._strike_those_due()
            over = heard or self.now >= until or self.unplugs != unplugs
            if over and self.now >= self._frozen_until:
                return heard

    def _draw(self) -> None:
        if self._move == self.board.world.moves_begun:
            return
        span = min(LONGEST_MOVE_S, max(FIRST_MOVE_S, self.now - self._move_began))
        self._move = self.board.world.moves_begun
        self._move_began = self.now
        self._meddle()
        for fault in self._faults:
            if self._noise.draws(fault):
                instant = inf if fault in UNTIMED else self._random.uniform(0, span)
                self._due.setdefault(fault, self.now + instant)

    def _meddle(self) -> None:
        """A move has just ended, so any hand that was drawn for it acts now."""
        world = self.board.world
        if not isinstance(world, RobotWorld) or not world.transfers:
            return
        for fault in BY_HAND:
            if fault in self._due and meddle(fault, world, self._random):
                self._count(fault)

    def _strike_those_due(self) -> None:
        if self._glitch_until != -inf and self.now >= self._glitch_until:
            assert isinstance(self.board.world, RobotWorld)
            self.board.world.glitching, self._glitch_until = None, -inf
        for fault, time in list(self._due.items()):
            if time > self.now:
                continue
            if self._strike(fault):
                self._count(fault)
            else:
                self._due[fault] = self.now + self._random.uniform(0, FIRST_MOVE_S)

    def _strike(self, fault: str) -> bool:
        """False if this is no moment for it."""
        if fault == "reset":
            self.board.reset()
        elif fault == "unplug" and not self.unplugged:
            self._unplugged_until = self.now + self._random.uniform(*UNPLUGGED_S)
            self.unplugs += 1
        elif fault == "host-freeze":
            self._frozen_until = self.now + self._random.uniform(*FROZEN_S)
        else:
            return fault in MECHANICAL and self._strike_robot(fault)
        return True

    def _strike_robot(self, fault: str) -> bool:
        world, random = self.board.world, self._random
        assert isinstance(world, RobotWorld)
        if fault == "dropped-disk":
            return world.lose_disk()
        across, up = world.stride
        if not across and not up:
            return False
        has_steppers = world.mechanics.has_steppers
        if fault == "limit-glitch":
            world.glitching = ("x" if random.random() < 0.5 else "z") if has_steppers else "grip"
            self._glitch_until = self.now + random.choice([NOISE_S, random.uniform(*GLITCH_S)])
        elif has_steppers:
            behind = copysign(random.uniform(*SLIP_MM), -(across or up))
            world.mechanics.slip(*((behind, 0) if across else (0, behind)))
        return True

    def _fumbles(self) -> bool:
        if fumbles := "missed-pick" in self._due:
            self._count("missed-pick")
        return fumbles

    def _count(self, fault: str) -> None:
        del self._due[fault]
        self._noise.injected[fault] += 1
