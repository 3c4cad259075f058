"""The assembly pictures."""

from collections.abc import Iterator, Sequence

from PIL.Image import Image

from hanoi_exhibit.motion.path import Pose
from hanoi_exhibit.rig.palette import disk_colour
from hanoi_exhibit.rig.spec import Puzzle, RobotSpec
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.tools.parts import puzzle
from hanoi_exhibit.tools.parts.kit import machine_for
from hanoi_exhibit.tools.parts.model import Machine, Part, shifted
from hanoi_exhibit.tools.parts.solid import box, union

from .render import Shape, render

PRINTED, DONE, BOUGHT, WOOD = "#FFA94D", "#EDEDED", "#B9C2CC", "#FFF6E5"
BEHIND_CAM = ("MG90S servo", "screw M2 x 6")
ON_WRIST = ("wrist", "screw M3 x 12")
COLOURS = {
    "belt": "#505050",
    "cam": "#E8590C",
    "counter-spring": "#51CF66",
    "finger-striker": "#FFE0B8",
    "finger-switch": "#FFE0B8",
    "jaw spring": "#51CF66",
    "MG90S servo": "#748FFC",
    "microswitch": "#F06595",
    "NEMA 17 motor": "#6C757D",
    "wrist": "#FFD43B",
}


def pictures() -> Iterator[tuple[str, Image]]:
    yield from _gantry()
    yield from _arm()
    yield "so101/assembly.png", _so101()
    yield "ws2812/step-layers.png", render(_panel(), 20, 28, 300)


def _gantry() -> Iterator[tuple[str, Image]]:
    spec, machine = _load("gantry", 8)
    pose = Pose(90, 0, 60)
    mast, head = machine.moving(pose, spec.puzzle.hub_diameter)
    split = next(i for i, part in enumerate(machine.fixed) if part.name.startswith("2020"))
    board, beam = machine.fixed[:split], machine.fixed[split:]
    disks = _disks(spec.puzzle, machine, [(8, 7, 6, 5, 4), (), (3, 2)], 1, pose.z)
    whole = [*_shapes([*board, *beam, *mast, *head], labels=False), *disks]
    whole.append(_baseboard(whole, machine))
    yield "gantry/assembly.png", render(whole, -28, 20, 620)
    yield "gantry/step-beam.png", render(_shapes(beam, drop=["belt"]), 205, 38)
    yield "gantry/step-board.png", render(_shapes(_exploded(board), beam), -15, 30)
    yield "gantry/step-mast.png", render(_shapes(mast, beam), -32, 18, 640)
    tongs = [part for part in head if part.name not in ("MGN12H carriage", "screw M3 x 8")]
    yield "gantry/step-gripper.png", render(_shapes(tongs), 62, 12, 600)
    yield "gantry/step-cam.png", render(_shapes(tongs, drop=BEHIND_CAM), -90, 0, 600)
    named = {"palm", "belt", "counter-spring"}
    hung = [
        Shape(part.solid, _colour(part), part.name if part.name in named else "")
        for part in (*mast, *head)
    ]
    yield "gantry/step-belts.png", render(hung, -125, 14, 640)


def _arm() -> Iterator[tuple[str, Image]]:
    for name, pose in (("mearm", Pose(0, 150, 70)), ("arm", Pose(0, 270, 70))):
        spec, machine = _load(name, 5)
        body, tongs = machine.moving(pose, spec.puzzle.hub_diameter)
        disks = _disks(spec.puzzle, machine, [(5, 4), (), (3, 2)], 1, pose.z)
        whole = [*_shapes([*machine.fixed, *body, *tongs], labels=False), *disks]
        whole.append(_baseboard(whole, machine))
        yield f"arm/assembly-{name}.png", render(whole, 125, 24)
        yield f"arm/step-wrist-{name}.png", render(_wrist(body, tongs), -118, 12)
    tongs = [part for part in tongs if part.name not in ON_WRIST]
    yield "arm/step-board.png", render(_shapes(_exploded(machine.fixed)), 165, 25)
    yield "arm/step-gripper.png", render(_shapes(tongs), 140, 32)
    yield "arm/step-cam.png", render(_shapes(tongs, drop=BEHIND_CAM), 90, -75)


def _wrist(body: Sequence[Part], hand: Sequence[Part]) -> list[Shape]:
    """With only the ends of the body's links."""
    wrist = next(part.solid for part in hand if part.name == "wrist")
    _, front, bottom, _, back, top = wrist.bounding_box()
    near = box((-50, 50), (front - 28, back + 20), (bottom, top + 40))
    links = [Part("forearm and rod", part.solid ^ near) for part in body]
    named = [part for part in hand if part.name in (*ON_WRIST, "palm")]
    return _shapes([*links, *named], [part for part in hand if part not in named])


def _so101() -> Image:
    spec, machine = _load("so101", 5)
    pose = Pose(0, 270, 70)
    (gripper,) = machine.moving(pose, spec.puzzle.hub_diameter)
    named = {"arm base", "cradle", "tie-1", "board-a", "board-b", "board-c"}
    parts = [*machine.fixed, *gripper]
    shapes = [
        Shape(each.solid, _colour(each), each.name if each.name in named else "") for each in parts
    ]
    shapes += _disks(spec.puzzle, machine, [(5, 4), (), (3, 2)], 1, pose.z)
    return render([*shapes, _baseboard(shapes, machine)], 125, 30)


def _panel() -> list[Shape]:
    wide, deep = (0, 320), (0, 80)
    leds = [
        box((x, x + 5), (y, y + 5), (41, 43)) for x in range(2, 320, 10) for y in range(2, 80, 10)
    ]
    outside = (-10, 330), (-10, 90)
    frame = box(*outside, (90, 100)) - box(wide, deep, (0, 200))
    return [
        Shape(box(*outside, (-20, -17)), WOOD, "backing"),
        Shape(box(wide, deep, (40, 41)), "#505050", "LED panel"),
        Shape(union(leds), "#FFFFFF"),
        Shape(frame, PRINTED, "10 mm spacer"),
        Shape(box(*outside, (160, 163)), "#E7F5FF", "diffuser"),
    ]


def _load(name: str, disks: int) -> tuple[RobotSpec, Machine]:
    spec = load_rig(name)
    assert isinstance(spec, RobotSpec)
    return spec, machine_for(spec, disks)


def _baseboard(shapes: Sequence[Shape], machine: Machine) -> Shape:
    left, front, _, right, back, _ = union(shape.solid for shape in shapes).bounding_box()
    depth = (machine.table - 15, machine.table)
    return Shape(box((left - 15, right + 15), (front - 15, back + 15), depth), WOOD)


def _colour(part: Part) -> str:
    return COLOURS.get(part.name, PRINTED if part.top else BOUGHT)


def _shapes(
    new: Sequence[Part], done: Sequence[Part] = (), *, labels: bool = True, drop: Sequence[str] = ()
) -> list[Shape]:
    shapes = [Shape(part.solid, DONE) for part in done]
    return shapes + [
        Shape(part.solid, _colour(part), part.name if labels else "")
        for part in new
        if part.name not in drop
    ]


def _exploded(board: Sequence[Part]) -> list[Part]:
    """Pulled apart upward, in the order that they stack."""
    parts = []
    for part in board:
        lift = {"peg": 20, "board-a": 125, "board-b": 145, "board-c": 125}.get(part.name, 0)
        if part.name.startswith("wood screw") and part.solid.bounding_box()[5] > -1:
            lift = 180
        parts += shifted([part], (0, 0, lift))
    return parts


def _disks(
    sizes: Puzzle, machine: Machine, stacks: Sequence[Sequence[int]], held: int, z: float
) -> list[Shape]:
    """`held` is on the middle peg, at `z`."""
    places = {held: (*machine.pegs[1], z)}
    for peg, stack in zip(machine.pegs, stacks, strict=True):
        places |= {disk: (*peg, level * sizes.pitch) for level, disk in enumerate(stack)}
    return [
        Shape(puzzle.disk(sizes, disk).solid.translate(at), disk_colour(disk))
        for disk, at in places.items()
    ]
