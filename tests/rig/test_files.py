from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import InputError, Position
from hanoi_exhibit.rig.files import PRESETS, rig_text
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.session.rigs import choose_rig
from tests.support.commands import hanoi
from tests.support.rigs import MACHINES, PANELS, ROBOTS, SO101

GANTRY = rig_text("gantry")


def load(folder, content):
    path = folder / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rig(path)


def test_the_presets():
    assert sorted(ROBOTS | SO101 | PANELS | MACHINES) == PRESETS


@pytest.mark.parametrize("name", ["arm", "gantry", "ws2812", "max7219"])
def test_a_format_1_file_still_plays(name):
    """The files in format1/ stand for users' own. Never edit them."""
    file = Path(__file__).with_name("format1") / f"{name}.toml"
    assert hanoi("run --speed max --disks 2 --json --rig", file).json["world"] == {
        "position": [[], [], [2, 1]],
        "collisions": 0,
        "drops": 0,
    }


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    text = "# réglé à l\u2019école\n" + GANTRY.replace("speed = 250", "speed\u00a0= 250")
    assert load(tmp_path, text.replace("\n", ending).encode(encoding)) == load_rig("gantry")


@pytest.mark.parametrize(
    ("good", "bad", "advice"),
    [
        ("peg_height = 90", "peg_hieght = 90", "Did you mean peg_height?"),
        ("[gripper]", "[griper]", "Did you mean gripper?"),
        ("finger_lift = 1.5", "finger_lift = 1,5", "decimals with a point"),
        ("pegs = [0, 90, 180]", "pegs = [#FF0000]  # red", "each colour in quotes"),
        ('kind = "gantry"', "kind = “gantry”", "straight quotes"),
        ('kind = "gantry"', 'kind = "Gantry"', 'Write kind = "arm" or "gantry"'),
        ('# port = "COM3"', "port = COM3", "Put text in quotes"),
        ("reversed = false", "reversed = faux", "Write true or false"),
        ('# port = "COM3"', r'port = "C:\Users"', "single quotes"),
        ("peg_height = 90", "peg_height = 90 mm", "without a unit"),
        ("reversed = false", "reversed = False", "lower case"),
        ("speed = 250", "speed = -250", "x.speed is -250. It should be greater than"),
        ("speed = 150", 'speed = "150"', "z.speed is '150'. It should be a valid number"),
        ("speed = 150", "speed = nan", "finite number"),
        ("open_us = 1300", "open_us = 9000", "less than or equal to 2500"),
        ("pegs = [0, 90, 180]", "pegs = [0, 90]", "at least 3 items"),
        ("jaw_speed = 6000", 'port = "COM3"\njaw_speed = 6000', "port goes at the very top"),
    ],
)
def test_a_mistake_gets_its_line_and_the_likely_fix(tmp_path, good, bad, advice):
    line = GANTRY[: GANTRY.index(good)].count("\n") + 1
    with pytest.raises(InputError) as raised:
        load(tmp_path, GANTRY.replace(good, bad, 1))
    assert f"mine.toml, line {line}: " in str(raised.value)
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("", 'needs kind = "arm" or "gantry"', id="empty"),
        pytest.param(GANTRY.replace("chamfer = 2", ""), "puzzle.chamfer is missing", id="key"),
        pytest.param(GANTRY.replace("format = 1", ""), "format is missing", id="unversioned"),
        pytest.param(GANTRY.replace("format = 1", "format = 2"), "Upgrade", id="newer"),
        pytest.param("#" * 70_000, "over 64 KB", id="huge"),
        pytest.param("a = " + "[" * 30_000, "not a TOML file", id="nested"),
        pytest.param("a = " + "9" * 30_000, "not a TOML file", id="digits"),
        pytest.param(bytes(range(256)), "line 1", id="binary"),
    ],
)
def test_a_file_that_is_no_rig_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)


def test_an_unknown_name_lists_the_presets(tmp_path):
    for name in ("gantri", tmp_path):
        with pytest.raises(InputError, match="arm, gantry, grbl"):
            load_rig(name)


@settings(max_examples=150)
@given(st.sampled_from(PRESETS), st.data())
def test_any_one_wrong_value_is_refused_cleanly_or_can_be_planned_for(tmp_path_factory, name, data):
    lines = rig_text(name).split("\n")
    at = data.draw(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]))
    value = data.draw(st.sampled_from(["0", "-1", "0.1", "1", "180", "4999", "1e9", "[]", "{}"]))
    lines[at] = f"{lines[at].partition(' = ')[0]} = {value}"
    with suppress(InputError):
        (file := tmp_path_factory.mktemp("rig") / "mine.toml").write_text("\n".join(lines))
        assert 0 < choose_rig(file).move_seconds(Position.tower(2, "A")) < 3600


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("key", ["sped", "zzzzzzzz", "x"])
def test_an_unknown_key_is_named_wherever_it_stands(tmp_path, preset, key):
    text = rig_text(preset)
    for spoiled in (f"{text}\n{key} = 3\n", f"{key}_ = 3\n{text}"):
        with pytest.raises(InputError, match=f"{key}_?' is not a setting"):
            load(tmp_path, spoiled)
