"""A host of a later protocol level drives today's boards, until it needs what they lack."""

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.protocol import words
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.firmware import can_drive
from hanoi_exhibit.protocol.robot import StepperDialect, _send
from tests.support.commands import hanoi
from tests.support.panels import playing
from tests.support.rigs import flawless

LATER_COMMAND = Command("DANCE")


@pytest.fixture(autouse=True)
def a_later_host(monkeypatch):
    monkeypatch.setattr(words, "LEVEL", words.LEVEL + 1)


def test_it_takes_every_level_up_to_its_own():
    levels = ["0", "1", str(words.LEVEL), str(words.LEVEL + 1), "", None]
    assert [can_drive(level) for level in levels] == [False, True, True, False, False, False]


@pytest.mark.parametrize("name", ["gantry", "arm", "ws2812-32x8", "max7219-32x8"])
def test_it_solves_on_an_older_board(name):
    outcome = hanoi(f"run --rig {name} --disks 2 --speed max --json")
    assert (outcome.json["world"], outcome.json["error"]) == (
        flawless(Position.tower(2, "C")),
        None,
    )
    assert "flash" not in outcome.err


def test_a_robot_is_to_be_flashed_when_a_command_needs_it(monkeypatch):
    monkeypatch.setattr(StepperDialect, "pick", lambda self, path: _send(LATER_COMMAND))
    report = hanoi("run --rig gantry --speed max --json").json
    assert (report["error"]["code"], report["operator_calls"]) == ("old-firmware", 0)
    assert "too old for `DANCE`. Run `hanoi flash`" in report["error"]["message"]


def test_a_panel_is_to_be_flashed_when_a_command_needs_it():
    with pytest.raises(RigError, match="hanoi flash"), playing("ws2812-32x8") as session:
        session.send_to_panel([LATER_COMMAND])
    assert session.seconds < 5
