"""Pictures of the simulated world, as it truly is."""

from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from random import Random
from typing import TypeVar

from hanoi_exhibit.camera.simulated.flaws import Flaws
from hanoi_exhibit.camera.simulated.renderer import Array
from hanoi_exhibit.camera.simulated.scene import Hand, Scene, viewpoint_for
from hanoi_exhibit.sim.device import Device, JudgedWorld
from hanoi_exhibit.sim.noise import BY_HAND
from hanoi_exhibit.sim.robot_world import RobotWorld
from hanoi_exhibit.views.picture import Picture
from hanoi_exhibit.views.recording import true_moment

T = TypeVar("T")

MEDDLING_S = 1.5  # for which a hand stays in view
MIXING_S = 4


class SimulatedSource:
    """A simulated source stands in front of the puzzle. It sees the hand that moves a disk."""

    delay_s = 0.05  # half the time between two frames, and the reading of one

    def __init__(self, picture: Picture, board: Device[JudgedWorld], seed: int) -> None:
        assert isinstance(board.world, RobotWorld)
        self._world = board.world
        self._board = board
        self._scene = Scene(picture, viewpoint_for(picture))
        self._flaws = Flaws(seed)
        self._random = Random(seed)
        self._meddlings = 0
        self._hand: Hand | None = None
        self._hand_until = -inf

    def picture(self) -> Array:
        meddlings = sum(self._board.noise.injected.get(fault, 0) for fault in BY_HAND)
        if meddlings != self._meddlings:
            self._meddlings = meddlings
            self.show_a_hand(MEDDLING_S)
        hand = self._hand if self._board.now < self._hand_until else None
        perfect = self._scene.draw(true_moment(self._scene.picture, self._world.sight()), hand)
        return self._flaws.added_to(perfect, self._board.now)

    def begin(self, work: Callable[[], T]) -> Future[T]:
        """At once, since the world belongs to this thread."""
        done: Future[T] = Future()
        done.set_result(work())
        return done

    def show_a_hand(self, seconds: float) -> None:
        stacks = self._world.verdict()["position"]
        peg = self._random.randrange(len(stacks))
        self._hand = self._scene.hand_at(peg, len(stacks[peg]), self._random)
        self._hand_until = self._board.now + seconds

    def invite_a_visitor(self) -> None:
        """Nobody can reach into a simulation, so a simulated hand mixes the disks up."""
        before = self._world.verdict()["position"]
        stacks: list[list[int]] = [[] for _stack in before]
        for disk in sorted((disk for stack in before for disk in stack), reverse=True):
            self._random.choice(stacks).append(disk)
        self._world.restack(stacks)
        self.show_a_hand(MIXING_S)
