"""Robots that are built wrong on purpose."""

import json
from contextlib import nullcontext, suppress
from functools import partial
from pkgutil import resolve_name
from random import Random

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.rig.files import changed, changes, rewrite, rig_text
from hanoi_exhibit.session.kinds import load_rig, robot_kind
from hanoi_exhibit.tools.calibration.bench import Bench
from hanoi_exhibit.tools.calibration.guide import guide
from hanoi_exhibit.tools.calibration.parts import Part
from hanoi_exhibit.tools.calibration.person import StepError
from hanoi_exhibit.tools.calibration.progress import ProgressFile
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


def calibrated(spec, built, folder, change=lambda teacher: None, keys=list, parts=tuple(Part)):
    board = simulate_robot(built, [[], [], []])
    bench = Bench(port_to(board), dialect_for(spec, 1), lambda: nullcontext(keys))
    teacher = Teacher(board, built)
    change(teacher)
    bench.do(bench.dialect.greet())
    kind = robot_kind(spec)
    calibration = resolve_name(kind.calibration)(spec, bench, teacher, kind.mechanism)
    return guide(calibration, parts, teacher, ProgressFile(folder, parts))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "mistakes"), WRONG)
def test_it_fails_before_and_solves_after(tmp_path, name, mistakes):
    spec, built = rig(name), rig(name, **mistakes)
    assert not solves(spec, built)
    (file := tmp_path / "mine.toml").write_text(rig_text(name), "utf-16", newline="\r\n")
    rewrite(file, changes(spec.model_dump(), calibrated(spec, built, tmp_path).model_dump()))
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
def test_a_dead_switch_or_a_bad_trial_gives_advice_and_no_result(tmp_path, topic, advice):
    with pytest.raises(RigError, match=advice):
        calibrated(rig("gantry"), rig("gantry"), tmp_path, never(topic))


def test_a_slip_that_looks_like_another_pulley_is_queried(tmp_path):
    def slip(teacher):
        choose = teacher.choose
        teacher.measure = lambda prompt: 12.5
        teacher.choose = lambda step, c: 1 if step.topic == "new-scale" else choose(step, c)

    with pytest.raises(RigError, match="Z should have moved by about 20 mm"):
        calibrated(rig("gantry"), rig("gantry"), tmp_path, slip)


def test_space_stops_a_motion(tmp_path):
    teachers = []

    def keys():
        tool = getattr(teachers[0], "tool", None)
        return [" "] if tool and tool.z > 100 else []

    with pytest.raises(RigError, match="has stopped"):
        calibrated(rig("gantry"), rig("gantry"), tmp_path, teachers.append, keys)
    teachers[0]._wait(2)
    assert teachers[0].tool.z < 106


def a_little_wrong(name, parts=tuple(Part)):
    """The preset, and the robot of its rehearsal."""
    spec = built = rig(name)
    mistakes = resolve_name(robot_kind(spec).calibration).mistakes(spec)
    for part in parts:
        built = changed(built, mistakes.get(part, {}))
    return spec, built


class Slips:
    """This makes a teacher break off once at some topic, and choose some steps to do again."""

    def __init__(self, topic, part="", redo=(), error=StepError):
        self.topic, self.part, self.redo, self.error = topic, part, redo, error

    def __call__(self, teacher):
        self.teacher = teacher
        for name in ("prepare", "choose", "measure", "jog"):
            setattr(teacher, name, partial(self._ask, getattr(teacher, name)))
        teacher.steps_to_redo = lambda why, titles, now: set(map(titles.index, self.redo))

    def _ask(self, ask, prompt, *more):
        if (prompt.topic, prompt.part) == (self.topic, self.part):
            self.topic = None
            raise self.error
        return ask(prompt, *more)


PEGS = ["peg A", "peg B", "peg C"]
TRIAL = "a slow trial"


@pytest.mark.parametrize(
    ("name", "slip", "then"),
    [
        ("gantry", ("peg", "C"), ["peg C", TRIAL]),
        ("gantry", ("verdict", "", ["peg A", "the jaws"]), ["the jaws", "peg A", TRIAL]),
        ("gantry", ("peg", "B", ["the X axis"]), ["the X axis", *PEGS, TRIAL]),
        ("arm", ("peg", "B", ["the elbow"]), ["the elbow", *PEGS, TRIAL]),
        ("grbl", ("verdict", "", ["peg B"]), ["peg B", TRIAL]),
    ],
)
def test_going_back_costs_only_the_steps_that_depend_on_it(tmp_path, name, slip, then):
    spec, built = a_little_wrong(name)
    slips = Slips(*slip)
    assert solves(calibrated(spec, built, tmp_path, slips), built)
    titles = slips.teacher.titles
    assert titles[-len(then) :] == then
    first_time = titles[: -len(then)]
    assert len(set(first_time)) == len(first_time)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gantry", "arm", "grbl", "marlin"])
@pytest.mark.parametrize("seed", range(3))
def test_stops_at_any_moment_cost_a_step_each(tmp_path, name, seed):
    spec, built = a_little_wrong(name)
    random = Random(seed)
    slips = Slips(None)
    stops = sorted(random.uniform(3, 70) for _ in range(4))

    def keys():
        teacher = slips.teacher
        # A printer that is stopped while it homes has to be restarted.
        may_stop = teacher.is_nudging if name == "marlin" else teacher.titles
        is_due = may_stop and stops and teacher.board.now > stops[0]
        return [" "] if is_due and stops.pop(0) else []

    assert solves(calibrated(spec, built, tmp_path, slips, keys), built)
    titles = slips.teacher.titles
    assert 1 <= len(titles) - len(set(titles)) <= 4 - len(stops)


@pytest.mark.parametrize("name", ["gantry", "arm"])
def test_progress_survives_a_restart(tmp_path, name):
    spec, built = a_little_wrong(name)
    with pytest.raises(KeyboardInterrupt):
        calibrated(spec, built, tmp_path, Slips("peg", "B", error=KeyboardInterrupt))
    again = Slips(None)
    assert solves(calibrated(spec, built, tmp_path, again), built)
    assert again.teacher.titles == ["peg B", "peg C", TRIAL]


def test_a_table_that_was_edited_in_between_is_checked_again(tmp_path):
    spec, built = a_little_wrong("gantry")
    with pytest.raises(KeyboardInterrupt):
        calibrated(spec, built, tmp_path, Slips("peg", "B", error=KeyboardInterrupt))
    again = Slips(None)
    found = calibrated(rig("gantry", z={"speed": 99}), built, tmp_path, again)
    assert again.teacher.titles == ["the Z axis", *PEGS, TRIAL]
    assert (found.z.speed, found.x.reversed) == (99, True)


FORMAT_1 = {"format": 1, "saved": "2026-12-29T10:00:00", "done": ["peg-A", "peg-B"]}
FORMAT_1["tips"] = {"A": [2, 0, 85.5], "B": [97, 0, 85.5]}


def test_a_progress_file_of_format_1_is_taken_up(tmp_path):
    spec, built = a_little_wrong("gantry", [Part.PEGS])
    specs = {"in_file": spec.model_dump(), "found": spec.model_dump()}
    (tmp_path / "calibration-pegs.json").write_text(json.dumps(FORMAT_1 | specs))
    again = Slips(None)
    assert calibrated(spec, built, tmp_path, again, parts=[Part.PEGS]).pegs[:2] == [2, 97]
    assert again.teacher.titles == ["peg C", TRIAL]


@pytest.mark.parametrize("text", ["", "{", "[]", json.dumps(FORMAT_1 | {"format": 2})])
def test_one_that_cannot_be_read_is_left_aside(tmp_path, text):
    (tmp_path / "calibration-pegs.json").write_text(text)
    assert ProgressFile(tmp_path, [Part.PEGS]).read() is None


@pytest.mark.parametrize("name", ["gantry", "arm", "mearm", "grbl"])
def test_the_pegs_alone_take_under_two_minutes(tmp_path, name):
    """By the rig's clock, and a second for each answer and each key that the teacher presses.

    A printer cannot: its Z goes at 5 mm a second, and it takes a minute to home.
    """
    spec, built = a_little_wrong(name, [Part.PEGS])
    watch = Slips(None)
    found = calibrated(spec, built, tmp_path, watch, parts=[Part.PEGS])
    assert watch.teacher.titles == [*PEGS, TRIAL]
    assert solves(found, built)
    seconds = watch.teacher.board.now + watch.teacher.actions
    print(f"{name}: {watch.teacher.board.now:.0f} s and {watch.teacher.actions} actions")
    assert seconds < 120
