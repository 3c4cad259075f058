"""Robots that are built wrong on purpose."""

from contextlib import nullcontext, suppress
from pkgutil import resolve_name

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.rig.files import changes, rewrite, rig_text
from hanoi_exhibit.session.kinds import load_rig, robot_kind
from hanoi_exhibit.tools.calibration.bench import Bench
from tests.support.rigs import (
    Game,
    dialect_for,
    flawless,
    port_to,
    rig,
    simulate_robot,
)
from tests.support.teacher import Teacher

BACKWARD_JAWS = {"open_us": 1850, "shut_us": 1330}


def servo(spec, name, off, scale, **more):
    return {"center": getattr(spec, name).center + off, "us_per_degree": 10 * scale, **more}


def crooked_arm(name, sign):
    spec = rig(name)
    moved = zip(spec.pegs, (4, -3, 2), (1, -1, 0.5), strict=True)
    return {
        "base": servo(spec, "base", 10 * sign / spec.base.gear, 1 + 0.08 * sign),
        "shoulder": servo(spec, "shoulder", -10 * sign, 1 - 0.08 * sign, reversed=sign > 0),
        "elbow": servo(spec, "elbow", 10 * sign, 1 + 0.08 * sign, reversed=sign < 0),
        "pegs": [
            {"radius": p.radius + sign * mm, "angle": p.angle + turn} for p, mm, turn in moved
        ],
        "arm": {"riser": spec.arm.riser + 2 * sign},
    }


WRONG = [
    ("gantry", {"x": {"reversed": True}}),
    ("gantry", {"z": {"reversed": True, "switch": 113}, "gripper": BACKWARD_JAWS}),
    ("gantry", {"pegs": [-6, 97, 188], "x": {"max": 195}, "z": {"switch": 102, "max": 99}}),
    ("gantry", {"x": {"steps_per_mm": 80, "switch": 189}, "gripper": {"switch": False}}),
    ("grbl", {"origin": {"x": -191, "y": -58, "z": -103}}),
    ("marlin", {"origin": {"x": 27, "y": 179, "z": 2}}),
    *((name, crooked_arm(name, sign)) for name in ("arm", "mearm") for sign in (1, -1)),
]


def solves(spec, built):
    with suppress(RigError):
        verdict = Game(spec, 4, built=built).solve().world.verdict()
        return verdict == flawless(Position.tower(4, "C"))
    return False


def calibrated(spec, built, change=lambda teacher: None, keys=list):
    board = simulate_robot(built, [[], [], []])
    bench = Bench(port_to(board), dialect_for(spec, 1), lambda: nullcontext(keys))
    change(teacher := Teacher(board, built))
    bench.do(bench.dialect.greet())
    kind = robot_kind(spec)
    return resolve_name(kind.calibration)(bench, teacher, kind.mechanism).run(spec)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "mistakes"), WRONG)
def test_it_fails_before_and_solves_after(tmp_path, name, mistakes):
    spec, built = rig(name), rig(name, **mistakes)
    assert not solves(spec, built)
    (file := tmp_path / "mine.toml").write_text(rig_text(name), "utf-16", newline="\r\n")
    rewrite(file, changes(spec.model_dump(), calibrated(spec, built).model_dump()))
    assert solves(load_rig(file), built)
    assert rig_text(file).count("#") == rig_text(name).count("#")


def never(topic):
    def change(teacher):
        prepare, choose = teacher.prepare, teacher.choose
        teacher.prepare = lambda step: None if step.topic == topic else prepare(step)
        teacher.choose = lambda step, c: (
            int(topic == "verdict") if step.topic == topic else choose(step, c)
        )

    return change


@pytest.mark.parametrize(
    ("topic", "advice"),
    [("stop-switch", "A0"), ("hold-switch", "did not see Z's switch"), ("verdict", "loose")],
)
def test_a_dead_switch_or_a_bad_rehearsal_saves_nothing(topic, advice):
    with pytest.raises(RigError, match=f"{advice}.*Nothing was changed"):
        calibrated(rig("gantry"), rig("gantry"), never(topic))


def test_space_stops_a_motion():
    teachers = []

    def keys():
        tool = getattr(teachers[0], "tool", None)
        return [" "] if tool and tool.z > 100 else []

    with pytest.raises(RigError, match="was stopped"):
        calibrated(rig("gantry"), rig("gantry"), teachers.append, keys)
    teachers[0]._wait(2)
    assert teachers[0].tool.z < 106
