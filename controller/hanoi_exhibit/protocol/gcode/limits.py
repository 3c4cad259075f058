"""Comparing a machine's travel and speeds with what its rig file needs."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.motion.machine_fit import Travel, fitted, travel_needed
from hanoi_exhibit.protocol.remarks import Remark, Weight, warning
from hanoi_exhibit.rig.spec import MachineSpec, Slide
from hanoi_exhibit.system.language import _, ngettext

UNKNOWN_SLOWNESS = 30  # a stock 3018 is 15 times as slow as the preset


class Span(NamedTuple):
    """A span is a stretch of one axis, in the machine's own coordinates."""

    least: float
    most: float

    @property
    def length(self) -> float:
        return self.most - self.least


class Pace(NamedTuple):
    """A pace is the most speed and acceleration that a machine allows one axis."""

    speed: float
    acceleration: float


@dataclass
class Inspection:
    """An inspection gathers what a machine's settings show. Any refusal keeps it from playing."""

    spec: MachineSpec
    remarks: list[Remark] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    can_stop: bool = True
    slowness: float = UNKNOWN_SLOWNESS  # how many times longer than planned a path may take

    def warn(self, words: str) -> None:
        self.remarks.append(warning(words))

    def refuse(self, words: str) -> None:
        self.refusals.append(words)

    def raise_if_refused(self) -> None:
        if self.refusals:
            advice = _("Nothing has moved. {problems}")
            raise RigError("unsafe-settings", advice.format(problems=" ".join(self.refusals)))

    def check_size(self, travel: Travel) -> bool:
        """Whether the puzzle fits, wherever it is put. If not, a smaller one is offered."""
        needed = travel_needed(self.spec)
        sizes = _(
            "The puzzle needs {x:g} mm of X and {z:g} mm of Z, and the machine has {travel} mm."
        ).format(x=needed.x, z=needed.z, travel=travel)
        if needed.x <= travel.x and needed.z <= travel.z:
            self.remarks.append(Remark(Weight.FACT, sizes))
            return True
        self.refuse(f"{sizes} {self._offer(travel)}")
        return False

    def check_place(self, spans: dict[str, Span]) -> None:
        for axis, needed in spans_needed(self.spec).items():
            span = spans[axis]
            if span.least <= needed.least and needed.most <= span.most:
                continue
            problem = _(
                "The puzzle needs {axis} from {needed.least:g} to {needed.most:g}, and the machine "
                "goes from {span.least:g} to {span.most:g}. Check [origin] in the rig file."
            )
            self.refuse(problem.format(axis=axis, needed=needed, span=span))

    def check_paces(self, paces: dict[str, Pace]) -> None:
        """Y has no table in the rig file, and is only ever moved as fast as X."""
        wanted: dict[str, Slide] = {"X": self.spec.x, "Y": self.spec.x, "Z": self.spec.z}
        self.slowness = 1
        for axis, pace in paces.items():
            speed_ratio = wanted[axis].speed / max(0.01, pace.speed)
            acceleration_ratio = wanted[axis].acceleration / max(0.01, pace.acceleration)
            self.slowness = max(self.slowness, speed_ratio, sqrt(acceleration_ratio))
            if axis != "Y" and max(speed_ratio, acceleration_ratio) > 1.01:
                problem = _(
                    "The machine limits {axis} to {pace.speed:g} mm/s and {pace.acceleration:g} "
                    "mm/s2, which is less than the rig file says. Lower the file's, or its times "
                    "will be wrong."
                )
                self.remarks.append(Remark(Weight.PROBLEM, problem.format(axis=axis, pace=pace)))

    def _offer(self, travel: Travel) -> str:
        fit = fitted(self.spec, travel)
        if not fit:
            return _("Not even a puzzle of two disks fits that.")
        offer = ngettext(
            "A smaller puzzle of {disks} disk does fit: `{command}` writes its rig file.",
            "A smaller puzzle of {disks} disks does fit: `{command}` writes its rig file.",
            fit.disks,
        )
        command = f"hanoi init --rig {self.spec.kind} --travel {travel} small.toml"
        return offer.format(disks=fit.disks, command=command)


def spans_needed(spec: MachineSpec) -> dict[str, Span]:
    origin = spec.origin
    return {
        "X": Span(origin.x + spec.x.min, origin.x + spec.x.max),
        "Y": Span(origin.y, origin.y),
        "Z": Span(origin.z + spec.z.min, origin.z + spec.z.max),
    }
