"""A camera on the network, by the wall clock."""

import json
import time
from contextlib import closing

import numpy as np
import pytest

from hanoi_exhibit.camera import webcam
from hanoi_exhibit.camera.webcam import Webcam
from tests.support.commands import hanoi, virtual_board
from tests.support.exhibit import eventually
from tests.support.scenes import Studio
from tests.support.stream import mjpeg_stream

pytestmark = pytest.mark.needs_tool


def noise():
    return np.random.default_rng().integers(0, 255, (48, 64, 3), np.uint8)


def test_an_unplugged_a_slow_or_a_frozen_camera_gives_no_picture_and_then_rejoins(monkeypatch):
    monkeypatch.setattr(webcam, "FROZEN_S", 0.3)
    still = noise()
    faults = {"is_plugged_in": False, "gap_s": 1.5, "take_picture": lambda: still}
    with mjpeg_stream(noise) as stream, closing(Webcam(stream.url)) as camera:
        assert camera.wait_until_started()
        for name, value in faults.items():
            eventually(lambda: camera.picture() is not None)
            before = getattr(stream, name)
            setattr(stream, name, value)
            eventually(lambda: camera.picture() is None)
            setattr(stream, name, before)
        assert eventually(lambda: camera.picture() is not None)


def test_a_real_robot_teaches_its_camera_once_and_then_solves_from_what_that_sees(tmp_path):
    studio = Studio("gantry", 2)
    truth = tmp_path / "truth.json"

    def take_picture():
        return studio.photograph(json.loads(truth.read_text())["position"], seconds=time.time())

    with (
        virtual_board("--rig gantry --disks 2 --speed 3 --truth", truth) as port,
        mjpeg_stream(take_picture) as stream,
    ):
        stream.gap_s = 0.08
        run = f"run --rig gantry --disks 2 --port {port} --camera {stream.url} --yes --json"
        first = hanoi(f"{run} --state-dir", tmp_path)
        assert (first.json["verified"], first.json["moves"]) == (True, 3), first.err
        # The tower is now on C, and not on B as this says.
        second = hanoi(f"{run} --from B --to A --state-dir", tmp_path)
        assert json.loads(truth.read_text()) == {
            "position": [[2, 1], [], []],
            "collisions": 0,
            "drops": 0,
        }
    assert ("teach the camera" in first.err, "teach the camera" in second.err) == (True, False)
    assert (second.json["detected"]["rearranged"], second.json["operator_calls"]) == (1, 0)
    assert not [file for file in tmp_path.iterdir() if file.suffix in (".png", ".jpg")]


def test_nothing_moves_to_teach_a_camera_that_gives_no_picture(monkeypatch):
    monkeypatch.setattr(webcam, "STARTING_S", 0.2)
    with mjpeg_stream(noise) as stream:
        stream.is_plugged_in = False
        outcome = hanoi(f"run --rig gantry --port loop:// --camera {stream.url} --yes --json")
    assert (outcome.status, outcome.json["error"]["code"]) == (1, "no-camera")
