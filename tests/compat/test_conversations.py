"""The release's host can still drive today's boards, and today's host the release's boards."""

import re
from ctypes import Structure, c_uint8
from unittest.mock import patch

import pytest

from hanoi_exhibit import Position
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.sim import devices, wasm_chip
from hanoi_exhibit.sim.probe import Probe
from tests.compat.release import RELEASE, rig_file
from tests.compat.serial_log import read_log, replay
from tests.support.client import frame
from tests.support.commands import hanoi
from tests.support.rigs import flawless, simulate_panel, simulate_robot

RIG_OF_IMAGE = {"servo": "arm", "stepper": "gantry", "ws2812": "ws2812", "max7219": "max7219"}
START = Position.tower(2, "A")
GOAL = Position.tower(2, "C")


def todays_board(image):
    spec = load_rig(rig_file(RIG_OF_IMAGE[image]))
    if image in ("servo", "stepper"):
        return simulate_robot(spec, START.stacks)
    return simulate_panel(spec)


def at_level_1(reply):
    """Return a greeting as it would be at level 1, and any other reply as it is."""
    if not reply.startswith("0 HELLO "):
        return reply
    body = reply.partition("*")[0]
    assert frame(body).decode().strip() == reply
    body = re.sub(r" level=[1-9]\d* ", " level=1 ", body)
    return frame(body).decode().strip()


@pytest.mark.parametrize("image", RIG_OF_IMAGE)
def test_todays_firmware_gives_the_recorded_replies(image):
    lines = read_log(RELEASE / "conversations" / f"{image}.log")
    recorded = [line.text for line in lines if not line.from_host]
    board = todays_board(image)

    replies = replay(board, lines)

    assert [at_level_1(reply) for reply in replies] == recorded
    assert board.world.verdict() == flawless(GOAL)


class ReleasedProbe(Structure):
    """The release's images have less room for light and for stored bytes."""

    _fields_ = tuple(
        (dict(Probe._fields_) | {"light": c_uint8 * 8192, "stored": c_uint8 * 32}).items()
    )
    put = Probe.put
    take_lines = Probe.take_lines
    take_light = Probe.take_light
    take_samples = Probe.take_samples


@pytest.mark.parametrize("image", RIG_OF_IMAGE)
def test_todays_host_solves_on_the_releases_firmware(image):
    old_image = (RELEASE / "images" / f"{image}.wasm").read_bytes()
    rig = rig_file(RIG_OF_IMAGE[image])

    with (
        patch.object(devices, "firmware_image", return_value=old_image) as image_loader,
        patch.object(wasm_chip, "Probe", ReleasedProbe),
    ):
        outcome = hanoi("run --disks 2 --speed max --json --rig", rig)

    assert image_loader.called, "the simulator did not load the release's image"
    assert outcome.status == 0, outcome.err
    assert outcome.json["solved"]
    assert outcome.json["world"] == flawless(GOAL)
