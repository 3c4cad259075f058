"""The largest puzzle that fits a G-code machine's travel."""

import re
from math import ceil, floor
from typing import NamedTuple

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.motion.machine import CHAMFER, Machine
from hanoi_exhibit.rig.spec import MachineSpec, Origin
from hanoi_exhibit.system.language import _

FEWEST_DISKS = 2
LONGEST_AXIS = 5000
END_ROOM = 2  # mm of each axis that homing and its switches take
BACK_OF_THE_BED = 0.84  # of Y: clear of the middle, where a printer may come down to home
FINGER_SPARE = 10  # mm by which the fingers are longer than the pegs


class Travel(NamedTuple):
    """A travel is how far a machine can go along each axis, in mm."""

    x: float
    y: float
    z: float

    def __str__(self) -> str:
        return f"{self.x:g}x{self.y:g}x{self.z:g}"


class Fit(NamedTuple):
    """A fit is a rig that a machine has room for, and the most disks that it takes."""

    spec: MachineSpec
    disks: int


def read_travel(written: str) -> Travel:
    parts = re.split(r"[x×*]", written.lower().removesuffix("mm").replace(",", "."))  # noqa: RUF001
    if len(parts) == len(Travel._fields) and all(re.fullmatch(r" *\d+\.?\d* *", p) for p in parts):
        travel = Travel(*map(float, parts))
        if min(travel) > 0 and max(travel) <= LONGEST_AXIS:
            return travel
    advice = _("The travel must be X, Y and Z in mm, such as 300x180x45, not {written!r}.")
    raise InputError(advice.format(written=written))


def travel_needed(spec: MachineSpec) -> Travel:
    return Travel(spec.x.max - spec.x.min, 0, spec.z.max - spec.z.min + spec.rise_to_home)


def fitted(spec: MachineSpec, travel: Travel) -> Fit | None:
    """Only what does not fit is made smaller: the pegs' height, or the space between them."""
    narrowed = _narrowed(spec, travel.x - END_ROOM)
    for disks in range(spec.puzzle.most_disks, FEWEST_DISKS - 1, -1):
        candidate = _shortened(narrowed, disks, travel.z - END_ROOM)
        if candidate and _can_play(candidate, disks):
            origin = _origin(spec, candidate, travel)
            return Fit(candidate.model_copy(update={"origin": origin}), disks)
    return None


def _narrowed(spec: MachineSpec, room: float) -> MachineSpec:
    excess = travel_needed(spec).x - room
    if excess <= 0:
        return spec
    gaps = len(spec.pegs) - 1
    first = spec.pegs[0]
    spacing = floor((spec.pegs[-1] - first - excess) / gaps)
    pegs = [first + spacing * number for number in range(gaps + 1)]
    x = spec.x.model_copy(update={"max": spec.x.max - spec.pegs[-1] + pegs[-1]})
    return spec.model_copy(update={"pegs": pegs, "x": x})


def _shortened(spec: MachineSpec, disks: int, room: float) -> MachineSpec | None:
    if travel_needed(spec).z <= room:
        return spec
    peg_height = ceil(disks * spec.puzzle.pitch + spec.puzzle.cone_height)
    changes = {
        "puzzle": spec.puzzle.model_copy(update={"peg_height": peg_height}),
        "gripper": spec.gripper.model_copy(update={"finger_height": peg_height + FINGER_SPARE}),
    }
    for headroom in (CHAMFER, 0):
        z = spec.z.model_copy(update={"max": peg_height + spec.gripper.clearance + headroom})
        shorter = spec.model_copy(update=changes | {"z": z})
        if travel_needed(shorter).z <= room:
            return shorter
    return None


def _can_play(spec: MachineSpec, disks: int) -> bool:
    try:
        Machine(spec, disks)
    except InputError:
        return False
    return True


def _origin(before: MachineSpec, spec: MachineSpec, travel: Travel) -> Origin:
    """A first guess, for calibration to correct. It stays at the same end of each axis."""
    old = before.origin
    if old.x < 0:  # the machine counts down from its home corner
        x = max(old.x + before.x.max - spec.x.max, END_ROOM / 2 - travel.x - spec.x.min)
        z = old.z + before.z.max - spec.z.max
        return Origin(x=x, y=max(old.y, -travel.y / 2), z=z)
    x = min(old.x, travel.x - END_ROOM / 2 - spec.x.max)
    return Origin(x=x, y=round(travel.y * BACK_OF_THE_BED), z=old.z)
