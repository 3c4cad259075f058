"""Every file that it takes to print one rig."""

from collections import Counter
from pkgutil import resolve_name

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import MAX_DISKS
from hanoi_exhibit.rig.spec import RobotSpec
from hanoi_exhibit.session.kinds import robot_kind
from hanoi_exhibit.system.language import _
from hanoi_exhibit.tools.parts import clearance, puzzle
from hanoi_exhibit.tools.parts.model import Machine, Part, printable
from hanoi_exhibit.tools.parts.solid import on_bed, rod, size, stl
from hanoi_exhibit.tools.parts.template import template

BED = 220
ROUGH_STEP = 40  # mm between the poses that are checked for clashes
LIST = "list.txt"


def most_disks(spec: RobotSpec) -> int:
    """The most that the planner accepts. If it takes none, its complaint is raised."""
    for disks in range(min(MAX_DISKS, int(spec.puzzle.peg_height / spec.puzzle.pitch)), 1, -1):
        try:
            robot_kind(spec).mechanism(spec, disks)
        except InputError:
            continue
        return disks
    robot_kind(spec).mechanism(spec, 1)
    return 1


def machine_for(spec: RobotSpec, disks: int) -> Machine:
    kind = robot_kind(spec)
    kind.mechanism(spec, disks)  # refuses a rig that cannot play
    assert kind.parts is not None
    machine: Machine = resolve_name(kind.parts)(spec, disks)
    return machine


def kit(spec: RobotSpec, disks: int) -> dict[str, bytes]:
    """By file name. Refuses a rig whose parts would not fit the bed, or each other."""
    machine, jaws, hub = machine_for(spec, disks), spec.gripper, spec.puzzle.hub_diameter
    # Square to the axes, with parallel fingers, so that each part lies straight on the bed.
    pose = next(machine.travel(BED))._replace(across=0)
    parts = [puzzle.disk(spec.puzzle, disk) for disk in range(1, disks + 1)]
    parts += machine.parts(pose, hub)
    files = {}
    for name, solid, top in parts:
        if top and f"{name}.stl" not in files:
            flat = on_bed(solid, top)
            longest = max(size(flat))
            printable(
                longest <= BED,
                _(
                    "{name} would be {longest:.0f} mm long, and the bed is {bed}; make it smaller"
                ).format(name=name, longest=longest, bed=BED),
            )
            files[f"{name}.stl"] = stl(flat)
    clashes = clearance.over_travel(machine, [hub, jaws.shut_gap, jaws.open_gap], ROUGH_STEP)
    clashes |= _beside_stacks(machine, spec, disks)
    one, other = min(clashes, default=("", ""))
    printable(
        not clashes,
        _("the {other} would hit the {one}; spread the pegs, or keep nearer to a preset").format(
            other=other, one=one
        ),
    )
    files["template.pdf"] = template(machine, spec.puzzle, disks)
    files[LIST] = _list(parts).encode("ascii")
    return files


def _beside_stacks(machine: Machine, spec: RobotSpec, disks: int) -> set[clearance.Clash]:
    """At each peg, with the largest disk on the others: the planner knows only the fingertips."""
    sizes, clashes = spec.puzzle, set()
    tower = rod(2 * (sizes.plate_radius(disks) + sizes.play), disks * sizes.pitch)
    for index, pose in enumerate(robot_kind(spec).mechanism(spec, disks).pegs.values()):
        others = [Part("next stack", tower.translate((*peg, 0))) for peg in machine.pegs]
        del others[index]
        clashes |= clearance.between([others, machine.moving(pose, spec.gripper.open_gap)[-1]])
    return clashes


def _list(parts: list[Part]) -> str:
    printed = Counter(f"{part.name}.stl" for part in parts if part.top)
    sized = ("screw", "wood screw", "2020", "MGN12 rail")
    bought = Counter(part.name for part in parts if part.name.startswith(sized))
    lines = ["Print, as they lie and with no supports:"]
    lines += [f"{count:4}  {name}" for name, count in sorted(printed.items())]
    lines += ["They are drawn for these. The rig's guide lists the rest:"]
    lines += [f"{count:4}  {name}" for name, count in sorted(bought.items())]
    return "\n".join(lines) + "\n"
