import json

import pytest

from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.session.rigs import RigSet
from tests.support.commands import hanoi

SWEEPS = {
    "shoulder_pan": (-1470, 758, 3292),
    "shoulder_lift": (157, 842, 3201),
    "elbow_flex": (1330, 879, 3092),
    "wrist_flex": (-1, 900, 3214),
    "wrist_roll": (2047, 0, 4095),
    "gripper": (-905, 2035, 3480),
}


def calibration(**changes):
    keys = ("homing_offset", "range_min", "range_max")
    return {
        name: {"id": number, "drive_mode": 0, **dict(zip(keys, sweep, strict=True))}
        | changes.get(name, {})
        for number, (name, sweep) in enumerate(SWEEPS.items(), start=1)
    }


def init(folder, content, rig="so101"):
    source = folder / "my arm.json"
    source.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return hanoi(f"init --rig {rig} --from-lerobot", source, folder / "out.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_zeros_are_the_middles_and_the_offset_is_not_applied_again(tmp_path, encoding):
    text = json.dumps(calibration(), indent=4).replace("\n", "\r\n")
    assert init(tmp_path, text.encode(encoding)).status == 0
    encoders = load_rig(tmp_path / "out.toml").encoders
    assert [each.zero for each in encoders] == [2025, 2021, 1985, 2057, 2047, 2149]
    assert [each.offset for each in encoders] == [sweep[0] for sweep in SWEEPS.values()]


@pytest.mark.parametrize("folder", ["so_follower", "so_leader", "so100_follower"])
def test_a_file_from_another_arms_folder_gets_a_warning(tmp_path, folder):
    (tmp_path / folder).mkdir()
    outcome = init(tmp_path / folder, calibration())
    assert (outcome.status, "By its folder" in outcome.err) == (0, folder != "so_follower")


def test_only_a_real_arm_whose_pegs_were_never_measured_gets_a_warning(tmp_path):
    init(tmp_path, calibration())
    file = tmp_path / "out.toml"
    assert "never been calibrated" in RigSet([file], ["COM3"]).warnings(3)[0]
    assert RigSet([file]).warnings(3) == []
    file.write_text(file.read_text().replace("angle = 22 ", "angle = 21.8 "))
    assert RigSet([file], ["COM3"]).warnings(3) == []


def test_the_file_that_it_writes_plays(tmp_path):
    init(tmp_path, calibration())
    assert hanoi("run --disks 1 --speed max --json --rig", tmp_path / "out.toml").json["verified"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a JSON object"),
        (b"[1, 2]", "not a JSON object"),
        (b"[" * 60_000, "not a JSON object"),
        (b" " * 70_000, "over 64 KB"),
        ({}, "shoulder_pan is missing"),
        ({"homing_offset": [0] * 6}, "homing_offset is missing or wrong"),
        (calibration(gripper={"range_min": 9000}), "gripper.range_min"),
        (calibration(elbow_flex={"drive_mode": 1}), "elbow_flex.drive_mode"),
        (calibration(elbow_flex={"id": 4}), "elbow_flex must have id 3"),
        (calibration(wrist_flex={"range_max": 900}), "wrist_flex was never swept"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_and_nothing_is_written(tmp_path, content, cause):
    outcome = init(tmp_path, content)
    assert (outcome.status, cause in outcome.err, "lerobot-calibrate" in outcome.err) == (2, 1, 1)
    assert not (tmp_path / "out.toml").exists()


def test_it_is_only_for_an_so101(tmp_path):
    outcome = init(tmp_path, calibration(), rig="arm")
    assert (outcome.status, "--rig so101" in outcome.err) == (2, True)
