"""The world with forces. Only friction holds a disk in the jaws."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import copysign, dist, inf

from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Tool
from hanoi_exhibit.sim.physics.build import Build
from hanoi_exhibit.sim.physics.contacts import BRUSH, Contacts, weigh
from hanoi_exhibit.sim.physics.engine import Engine, Lie, Touch
from hanoi_exhibit.sim.physics.machines import RobotBodies
from hanoi_exhibit.sim.physics.scene import scene
from hanoi_exhibit.sim.physics.stacks import Pegs
from hanoi_exhibit.sim.probe import JAWS, Outputs
from hanoi_exhibit.sim.robot_world import GIVE, SLACK, RobotWorld, Sight, Verdict

MOMENT = round(0.1 / SAMPLE_S)  # samples: longer than a bounce, and shorter than any move
PRESS = 2  # N, of a held disk on its seat
LANDING = round(0.03 / SAMPLE_S)  # samples for which it may press harder
STILL = 1e-3  # m/s or rad/s
AT_REST = 2  # mm/s


class PhysicsWorld(RobotWorld):
    def __init__(
        self,
        spec: RobotSpec,
        bodies: RobotBodies,
        stacks: Iterable[Sequence[int]],
        build: Build | None = None,
    ) -> None:
        mechanics = bodies.mechanics
        super().__init__(spec, mechanics)
        self._bodies = bodies
        build = build or Build()
        robot = bodies.model(build)
        self._engine_for = lru_cache(1)(
            lambda disks: Engine(scene(spec.puzzle, mechanics.pegs, disks, robot, build), disks)
        )
        self._pegs = Pegs(spec.puzzle, mechanics.pegs)
        self._pull_out = 2 * build.axis_force / build.axis_stiffness  # mm
        self.peak_force = self.following_error = 0.0
        self._aim, self._aim_gap = mechanics.follow([0] * (JAWS + 1)), self.gap
        self._samples = self._strained_for = self._pressed_for = 0
        # Each is a count of the samples in which something moved.
        self._harmed_at = self._pinched_at = self._dragged_at = -inf
        self.restack(stacks)

    def verdict(self) -> Verdict:
        return {
            "position": self._pegs.stacks(self._lies()),
            "collisions": self.collisions,
            "drops": self.drops,
            "peak_force_n": round(self.peak_force, 1),
            "following_error_mm": round(self.following_error, 1),
        }

    def sight(self) -> Sight:
        lies, tool = self._lies(), self._tool
        carried = (self._held, lies.pop(self._held).z) if self._held else None
        stacks = zip(self._pegs.spots, self._pegs.stacks(lies), strict=True)
        seen = tuple((x, tuple(stack)) for (x, _), stack in stacks)
        return Sight(seen, carried, tool.x, tool.y, tool.z, self.gap)

    def lose_disk(self) -> bool:
        if not self._held or not self._would_fall(self._held):
            return False
        self._let_go(self._held)
        self._lose_hold()
        return True

    def restack(self, stacks: Iterable[Sequence[int]]) -> None:
        stacks = list(stacks)
        self._peg_of = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}
        self._engine: Engine = self._engine_for(max(self._peg_of, default=0))
        self._drives = self._bodies.set_points(self._aim, self._aim_gap)
        joints = self._bodies.joint_positions(self._drives)
        self._engine.arrange(self._pegs.places(stacks), joints, self._drives)
        self._held: int | None = None
        self._fallen: set[int] = set()  # already counted as drops
        self._astray_since: dict[int, int] = {}
        self._tool = Tool(*self._engine.tool, False)
        self._lose_hold()

    def _lose_hold(self) -> None:
        """For a fault, or a person's work: no disk feels the fingers until all are clear."""
        self._engine.let_disks_through_fingers(True)
        self._numb, self._stirred_at = True, self._samples

    def _drives_for(self, outputs: Outputs) -> list[float]:
        self._aim, self._jaws_pulse = self.mechanics.follow(outputs), outputs[JAWS]
        if self._jaws_pulse:
            self._aim_gap, self._woken = self._turn_jaws(self._aim_gap, self._jaws_pulse), True
        elif self._held:
            self._aim_gap = self._puzzle.hub_diameter + SLACK
        return self._bodies.set_points(self._aim, self._aim_gap)

    def observe(self, outputs: Outputs) -> None:
        drives = self._drives_for(outputs)
        if drives != self._drives:
            self._drives, self._stirred_at = drives, self._samples
        # While nothing moves, there is nothing to work out.
        if self._samples - self._stirred_at <= 2 * MOMENT:
            self._advance()
        if self.tracer:
            self.tracer(self._tool, self.gap)

    def _advance(self) -> None:
        engine, before, gap = self._engine, self._tool, self.gap
        self._samples += 1
        self._tool, self.gap = self._move()
        self.stride = (round(self._tool.x - before.x, 3), round(self._tool.z - before.z, 3))
        self._jaws_moving = abs(self.gap - gap) > 0.01
        if engine.fastest > STILL:
            self._stirred_at = self._samples
        if self._numb and not engine.fingers_within(GIVE):
            self._numb = False
            engine.let_disks_through_fingers(False)
        contacts = weigh(self._touches(), self._held)
        self._judge_forces(contacts)
        self._follow_grip(contacts)
        if self._samples % MOMENT == 0:
            self._judge_disks()

    def _move(self) -> tuple[Tool, float]:
        """Let the engine run for a sample, and return the tool and the gap between the jaws."""
        self._engine.advance(self._drives)
        return Tool(*self._engine.tool, self._aim.at_hard_stop), self._engine.gap

    def _touches(self) -> Iterator[Touch]:
        return self._engine.touches()

    def _judge_forces(self, contacts: Contacts) -> None:
        self.peak_force = max(self.peak_force, contacts.force)
        self.following_error = max(self.following_error, dist(self._engine.mount, self._aim[:3]))
        self._strained_for = self._strained_for + 1 if self._engine.straining else 0
        self._pressed_for = self._pressed_for + 1 if contacts.seat_force > PRESS else 0
        forced = self._strained_for > MOMENT or self._pressed_for > LANDING
        if forced or contacts.harmful or self._aim.at_hard_stop:
            self._collide()
            self._lose_steps()

    def _lose_steps(self) -> None:
        """A stepper that is held back falls out of step, and does not catch up."""
        if self.mechanics.has_steppers:
            x, _, z = self._engine.mount
            errors = (x - self._aim.x, z - self._aim.z)
            self.mechanics.slip(*(copysign(max(0, abs(e) - self._pull_out), e) for e in errors))

    def _collide(self) -> None:
        """One contact counts once, however long it lasts and however it chatters."""
        self.collisions += self._samples - self._harmed_at > MOMENT
        self._harmed_at = self._samples

    def _follow_grip(self, contacts: Contacts) -> None:
        """Note what the jaws hold. This changes no force, unless a fault asks."""
        shutting, now = self._aim_gap < self._puzzle.hub_diameter, self._samples
        if contacts.pinched:
            self._pinched_at = now
        if contacts.peg_force > BRUSH:
            self._dragged_at = now
        if held := self._held:
            if not shutting:
                self._let_go(held)
            elif self.gap < self._empty_gap or now - self._pinched_at > MOMENT:
                if now - self._dragged_at <= MOMENT:
                    self._collide()  # a peg has stripped it from the jaws
                self._let_go(held)
        elif contacts.pinched and shutting and self.gap >= self._empty_gap:
            if self.fumbles():
                self._lose_hold()
            else:
                self._held = contacts.pinched
        elif contacts.pinched and contacts.pinched not in self._fallen and self._sweeping:
            self._collide()

    @property
    def _sweeping(self) -> bool:
        """Open fingers may graze a hub on their way up or down, but not going sideways."""
        return not self._jaws_moving and abs(self.stride[0]) > max(GIVE, abs(self.stride[1]))

    def _let_go(self, disk: int) -> None:
        self._held = None
        if self._would_fall(disk):
            self._count_drop(disk)
        self._judge_disks()

    def _would_fall(self, disk: int) -> bool:
        return self._pegs.fall(disk, self._lies()) > self._drop_height + GIVE

    def _count_drop(self, disk: int) -> None:
        self.drops += disk not in self._fallen
        self._fallen.add(disk)

    def _judge_disks(self) -> None:
        """Every disk outside the jaws must come to lie flat on a peg, at its level."""
        lies = self._lies()
        stacks = self._pegs.stacks(lies)
        astray = lies.keys() - {self._held}
        for peg, stack in enumerate(stacks):
            for level, disk in enumerate(stack):
                if disk == self._held or lies[disk].speed > AT_REST:
                    astray.discard(disk)
                elif self._pegs.seated(lies[disk], level):
                    astray.discard(disk)
                    self._fallen.discard(disk)
                    if peg != self._peg_of[disk]:
                        self._peg_of[disk] = peg
                        self.transfers += 1
                        self.on_smaller += any(other < disk for other in stack[:level])
        # A disk that rocks is at rest for an instant, at the top of each swing.
        self._astray_since = {disk: self._astray_since.get(disk, self._samples) for disk in astray}
        for disk, since in self._astray_since.items():
            if self._samples - since >= MOMENT:
                self._count_drop(disk)

    def _lies(self) -> dict[int, Lie]:
        return {disk: self._engine.lie(disk) for disk in self._peg_of}
