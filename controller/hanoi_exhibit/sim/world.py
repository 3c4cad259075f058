"""The quick world: geometry without forces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from operator import itemgetter

from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Box, Mechanics, Tool
from hanoi_exhibit.sim.probe import JAWS, TICKS_PER_S, Outputs, Probe
from hanoi_exhibit.sim.robot_world import GIVE, SLACK, RobotWorld, Sight, Verdict

__all__ = ["Sight", "Verdict", "World"]

MIN_GRIP = 4  # mm of hub that the fingers must cover, or else their whole height
OVERSHOOT = 0.4  # mm: fingers that stop nearer than this to a plate will have tapped it
SWEEP = 50 * SAMPLE_S  # a disk that falls while going sideways faster than this misses any peg
SHORTEST_STRETCH = 3  # samples: fewer are judged sooner one by one than together
OPEN_RUN = TICKS_PER_S  # its samples must fit in the probe

_JAWS_PULSE = itemgetter(JAWS)


@dataclass
class _Peg:
    x: float
    y: float
    stack: list[int]

    def distance(self, tool: Tool) -> float:
        return hypot(self.x - tool.x, self.y - tool.y)


@dataclass
class _Held:
    disk: int
    offset: float  # from the tool's z to the disk's underside
    ahead: float  # along the fingers, which centre a disk only across them
    on_peg: _Peg | None
    guided_at: Tool  # where the tool was when a cone or the grip last centred the disk
    came_from: _Peg


class World(RobotWorld):
    """The quick world judges each sample by geometry alone.

    Most samples are far from any contact. It passes over a stretch of those once it has shown
    that nothing can happen anywhere in the box around them.
    """

    def __init__(
        self, spec: RobotSpec, mechanics: Mechanics, stacks: Iterable[Sequence[int]]
    ) -> None:
        super().__init__(spec, mechanics)
        puzzle, gripper = spec.puzzle, spec.gripper
        self._pegs = [
            _Peg(*spot, list(stack)) for spot, stack in zip(mechanics.pegs, stacks, strict=True)
        ]
        self._held: _Held | None = None
        self._tool: Tool | None = None
        self._touching = False
        self._pitch, self._play = puzzle.pitch, puzzle.play + mechanics.give
        self._capture = (puzzle.hole_diameter - puzzle.tip_diameter) / 2 + puzzle.chamfer
        self._finger_bottom = puzzle.plate_thickness + gripper.finger_lift
        self._widest_plate = puzzle.plate_radius(max(1, sum(len(peg.stack) for peg in self._pegs)))
        finger_length = max(mechanics.finger_length, gripper.finger_width / 2)
        self._claw_radius = hypot(finger_length, gripper.finger_thickness)

    def verdict(self) -> Verdict:
        held = self._held
        position = [
            [*peg.stack, held.disk] if held and held.on_peg is peg else list(peg.stack)
            for peg in self._pegs
        ]
        return {"position": position, "collisions": self.collisions, "drops": self.drops}

    def sight(self) -> Sight:
        held = self._held
        tool = self._tool or self.mechanics.follow([0] * (JAWS + 1))
        stacks = tuple((peg.x, tuple(peg.stack)) for peg in self._pegs)
        carried = (held.disk, tool.z + held.offset) if held else None
        return Sight(stacks, carried, tool.x, tool.y, tool.z, self.gap)

    def lose_disk(self) -> bool:
        held, tool = self._held, self._tool
        if not held or not tool or not self._would_fall(held, tool, held.on_peg):
            return False
        self._let_go(held, tool)
        self._jaws_moving = True
        return True

    def restack(self, stacks: Iterable[Sequence[int]]) -> None:
        self._held, self._jaws_moving = None, True
        for peg, stack in zip(self._pegs, stacks, strict=True):
            peg.stack = list(stack)

    def collect(self, probe: Probe, began: float) -> None:
        samples = probe.take_samples()
        while samples and self._jaws_moving:
            self.observe(samples.pop(0))
        self._observe_stretch(samples)

    def observe(self, outputs: Outputs) -> None:
        tool, before = self.mechanics.follow(outputs), self._tool
        self._move_jaws(outputs[JAWS], tool)
        self.stride = (tool.x - before.x, tool.z - before.z) if before else (0, 0)
        if tool != before or self._jaws_moving:
            self._tool = tool
            touching = self._carry(self._held, tool, before or tool) if self._held else False
            touching = touching or tool.at_hard_stop or self._fingers_hit(tool)
            # One contact counts once, however long it lasts.
            self.collisions += touching and not self._touching
            self._touching = touching
        if self.tracer:
            self.tracer(tool, self.gap)

    def _longest_run(self, pulse: int) -> int:
        if pulse and not self._held and not self.tracer and self.mechanics.reports_jaws_at_once:
            # Jaws that stay this wide can neither take a disk nor press the grip switch.
            narrowest = min(self.gap, self._wanted_gap(pulse))
            if narrowest > max(self._puzzle.hub_diameter, self._empty_gap):
                return OPEN_RUN
        return super()._longest_run(pulse)

    def _observe_stretch(self, samples: list[Outputs]) -> None:
        box = None
        if len(samples) >= SHORTEST_STRETCH and not self.tracer:
            box = self.mechanics.box_around(samples)
        if not box:
            for sample in samples:
                self.observe(sample)
        elif self._is_uneventful(samples, box):
            before = self.mechanics.follow(samples[-2])
            self._tool = self.mechanics.follow(samples[-1])
            self.stride = (self._tool.x - before.x, self._tool.z - before.z)
        else:
            middle = len(samples) // 2
            self._observe_stretch(samples[:middle])
            self._observe_stretch(samples[middle:])

    def _is_uneventful(self, samples: list[Outputs], box: Box) -> bool:
        """Whether `observe` is sure to find nothing but movement. In any doubt it is False."""
        if self._jaws_moving or self._touching or not self._tool:
            return False
        if set(map(_JAWS_PULSE, samples)) != {self._jaws_pulse}:
            return False
        if self._held and not self._disk_is_clear(self._held, self._tool, box):
            return False
        return self._fingers_are_clear(box)

    def _disk_is_clear(self, held: _Held, before: Tool, box: Box) -> bool:
        """Whether the held disk stays over the tips, or slides freely along its own peg."""
        tip = self._puzzle.peg_height
        if not held.on_peg:
            return box.bottom + held.offset >= tip
        if max(before.z, box.top) + held.offset >= tip:
            return False
        if not (box.left == box.right == held.guided_at.x and box.y == held.guided_at.y):
            return False
        # On a vertical line, whatever the disk meets it also meets at the lowest point.
        lowest = Tool(box.left, box.y, box.bottom, 1, 0, False)
        seat = len(held.on_peg.stack) * self._pitch
        return box.bottom + held.offset >= seat - GIVE and not self._is_stripped(held, lowest)

    def _fingers_are_clear(self, box: Box) -> bool:
        """The opposite of `_fingers_hit`, for the nearest that the box comes to each peg."""
        puzzle = self._puzzle
        bottom = box.bottom + self._finger_bottom + GIVE
        if bottom >= puzzle.peg_height:
            return True
        top = bottom + self._gripper.finger_height - 2 * GIVE
        if bottom < 0 or top < puzzle.peg_height:
            return False
        inner = self.gap / 2
        reach = self._claw_radius + inner + self._widest_plate
        for peg in self._pegs:
            ahead = peg.x - box.right
            behind = box.left - peg.x
            if ahead >= reach or behind >= reach:
                continue
            past_tips = ahead - self._gripper.finger_width / 2
            past_roots = behind - self.mechanics.finger_length
            across = max(0, inner - abs(peg.y - box.y))
            room = hypot(max(0, past_tips, past_roots), across) + GIVE
            if room < puzzle.peg_diameter / 2 or room < puzzle.hub_diameter / 2:
                return False
            for level in range(int(bottom / self._pitch), len(peg.stack)):
                at_plate = bottom - OVERSHOOT < level * self._pitch + puzzle.plate_thickness
                if at_plate and room < puzzle.plate_radius(peg.stack[level]):
                    return False
        return True

    def _move_jaws(self, pulse: int, tool: Tool) -> None:
        if pulse and pulse == self._jaws_pulse and not self._jaws_moving:
            return
        before, hub = self.gap, self._puzzle.hub_diameter
        if pulse:
            gap = self._turn_jaws(before, pulse)
            if self._held and gap > hub:
                self._let_go(self._held, tool)
            elif gap <= hub < before:
                self._grip(tool)
            self.gap, self._woken = max(gap, hub) if self._held else gap, True
        elif self._held:
            self._let_go(self._held, tool)
            self.gap = hub + SLACK
        self._jaws_moving, self._jaws_pulse = self.gap != before, pulse

    def _grip(self, tool: Tool) -> None:
        peg = self._peg_under(tool)
        if not peg or not peg.stack:
            return
        seat = (len(peg.stack) - 1) * self._pitch
        bottom, height = tool.z + self._finger_bottom, self._gripper.finger_height
        covered = min(bottom + height, seat + self._pitch) - max(
            bottom, seat + self._puzzle.plate_thickness
        )
        if covered >= min(MIN_GRIP, height) - GIVE and not self.fumbles():
            ahead = (peg.x - tool.x) * tool.along_x + (peg.y - tool.y) * tool.along_y
            self._held = _Held(peg.stack.pop(), seat - tool.z, ahead, peg, tool, peg)

    def _let_go(self, held: _Held, tool: Tool) -> None:
        peg = held.on_peg
        if not peg and tool.z + held.offset >= self._puzzle.peg_height:
            peg = self._peg_under(tool) if abs(self.stride[0]) < SWEEP else None
        self.drops += self._would_fall(held, tool, peg)
        if peg:
            self.transfers += peg is not held.came_from
            self.on_smaller += any(disk < held.disk for disk in peg.stack)
            peg.stack.append(held.disk)
        self._held = None

    def _would_fall(self, held: _Held, tool: Tool, peg: _Peg | None) -> bool:
        underside = tool.z + held.offset
        return not peg or underside - len(peg.stack) * self._pitch > self._drop_height + GIVE

    def _peg_under(self, tool: Tool) -> _Peg | None:
        return next((peg for peg in self._pegs if peg.distance(tool) <= self._capture), None)

    def _pegs_near(self, tool: Tool, radius: float) -> list[_Peg]:
        """Those whose stacks could touch something of this radius. It only saves time."""
        reach = radius + self._widest_plate
        return [peg for peg in self._pegs if -reach < peg.x - tool.x < reach]

    def _carry(self, held: _Held, tool: Tool, before: Tool) -> bool:
        """Move the held disk with the tool, and say whether it hit anything."""
        tip = self._puzzle.peg_height
        underside = tool.z + held.offset
        if underside >= tip:
            held.on_peg = None
            return False
        jolted = before.z + held.offset >= tip and self._meet_tip(held, tool)

        if self._is_stripped(held, tool):
            self._let_go(held, tool)
            self._jaws_moving = True
            return True
        seat = len(held.on_peg.stack) * self._pitch if held.on_peg else 0
        lowest = seat - GIVE - self.mechanics.give
        if underside < lowest:
            held.offset = lowest - tool.z  # the jaws slip down the hub
            return True
        return jolted

    def _is_stripped(self, held: _Held, tool: Tool) -> bool:
        """Whether a peg or a stack pulls the disk out of the jaws."""
        if self._binds(held, tool):
            return True
        for peg in self._pegs_near(tool, self._widest_plate):
            if peg is not held.on_peg and self._disk_hits(held, tool, peg):
                return True
        return False

    def _meet_tip(self, held: _Held, tool: Tool) -> bool:
        """Put the disk on the peg below it, if there is one, and say whether that was rough."""
        x, y = tool.x + held.ahead * tool.along_x, tool.y + held.ahead * tool.along_y
        disk = tool._replace(x=x, y=y)
        held.on_peg, held.guided_at = self._peg_under(disk), tool
        smooth = self._capture - self._puzzle.chamfer * (1 - self.mechanics.usable_chamfer)
        return held.on_peg is not None and held.on_peg.distance(disk) > smooth

    def _binds(self, held: _Held, tool: Tool) -> bool:
        """Whether the tool drags the disk against the peg that it is on."""
        if not held.on_peg:
            return False
        off_centre = held.on_peg.distance(tool)
        if tool.z + held.offset > self._puzzle.peg_height - self._puzzle.cone_height:
            held.guided_at = tool
        dragged = hypot(tool.x - held.guided_at.x, tool.y - held.guided_at.y)
        return off_centre > self._capture or min(off_centre, dragged) > self._play

    def _disk_hits(self, held: _Held, tool: Tool, peg: _Peg) -> bool:
        room = peg.distance(tool) - self._puzzle.plate_radius(held.disk)
        underside = tool.z + held.offset
        return room < self._puzzle.peg_diameter / 2 or any(
            room < self._puzzle.plate_radius(disk) and underside < (level + 1) * self._pitch
            for level, disk in enumerate(peg.stack)
        )

    def _fingers_hit(self, tool: Tool) -> bool:
        puzzle, gripper = self._puzzle, self._gripper
        bottom = tool.z + self._finger_bottom + GIVE
        if bottom >= puzzle.peg_height:
            return False
        top = bottom + gripper.finger_height - 2 * GIVE
        hub_in_the_way = puzzle.hub_diameter / 2 - self.mechanics.give
        inner, outer = self.gap / 2, self.gap / 2 + gripper.finger_thickness
        for peg in self._pegs_near(tool, self._claw_radius + inner):
            dx, dy = peg.x - tool.x, peg.y - tool.y
            ahead = dx * tool.along_x + dy * tool.along_y
            aside = abs(dy * tool.along_x - dx * tool.along_y)
            beyond = max(0, ahead - gripper.finger_width / 2, -ahead - self.mechanics.finger_length)
            # From the peg's axis to the nearer finger.
            room = hypot(beyond, max(0, inner - aside, aside - outer)) + GIVE
            if room + self.mechanics.give < puzzle.peg_diameter / 2:
                return True
            under_palm = not beyond and aside < outer and self.mechanics.palm_overhead
            if under_palm and top < puzzle.peg_height:
                return True
            # Over its own peg, the floating gripper centres itself on the hub.
            hub = 0 if hypot(dx, dy) <= self._capture else hub_in_the_way
            for level in range(max(0, int(bottom / self._pitch)), len(peg.stack)):
                underside = level * self._pitch
                at_plate = bottom - OVERSHOOT < underside + puzzle.plate_thickness
                radius = puzzle.plate_radius(peg.stack[level]) if at_plate else hub
                if room < radius and top > underside:
                    return True
        return bottom < 0
