"""The host plays on every firmware that has a model, and reads replies by their shape."""

import re
from random import Random

import pytest

from hanoi_exhibit import RigError
from hanoi_exhibit.protocol.gcode import marlin_replies
from hanoi_exhibit.protocol.gcode.grbl_reports import ReportReader
from tests.support.commands import hanoi
from tests.support.machines import FIRMWARES, SOLVED, board_for, change_replies, machine
from tests.support.rigs import Game, saved

SERVO = {"shut": ["M280 P0 S110"], "open": ["M280 P0 S70"]}
POSITIVE = {"x": 15, "y": 50, "z": -105}
UNASKED = {
    "grbl": [b"[MSG:INFO: Connected to Grbl 2]", b"[MSG:Pgm End]", b"", b">G54:ok", b"[GC:G0 G54]"],
    "marlin": [
        b"wait",
        b" T:21.00 /0.00 B:20.00 /0.00 @:0",
        b"echo:SD card ok",
        b"Error:volume.init failed",
        b"//action:start",
        b"echo:Print start",
    ],
}


def refusal(spec, board=None):
    """The message with which a machine is refused, having not moved."""
    board = board or board_for(spec)
    before = list(board.chip.motors.at)
    with pytest.raises(RigError) as raised:
        Game(spec, 2, board=board)
    assert (raised.value.code, board.chip.motors.at) == ("unsafe-settings", before)
    return str(raised.value)


@pytest.mark.parametrize("name", FIRMWARES)
def test_it_solves_without_a_fault(name):
    game = Game(machine(name), 2).solve()
    assert (game.world.verdict(), game.detected) == (SOLVED, {})


@pytest.mark.parametrize(
    ("name", "settings", "changes", "told"),
    [
        ("grbl", {"13": 1}, {}, ""),
        ("grbl", {"10": 0}, {}, ""),
        ("grbl", {"force_origin": 1, "23": 3}, {"origin": POSITIVE}, ""),
        ("fluidnc", {"23": 3, "home_x": 2, "home_y": 2}, {"origin": POSITIVE}, "not list $1."),
        ("marlin", {"m503": 0, "m211": 0, "g21": 0}, {}, "M503"),
        ("marlin", {"boot_s": 60}, {}, "take a minute"),
        ("marlin", {"z_safe_homing": 1, "advanced_ok": 1}, {}, ""),
        ("marlin", {"servos": 1}, {"gripper": SERVO}, ""),
        ("ender-3", {"servos": 1}, {"gripper": SERVO}, ""),
        ("marlin", {}, {"gripper": {"open_time": 0.1, "shut_time": 0.15}}, "given 0.4 s"),
        ("marlin", {}, {"origin": {"y": 110}}, "middle of the bed"),
    ],
)
def test_it_solves_however_the_machine_is_set_up(name, settings, changes, told):
    game = Game(machine(name, settings, **changes), 2).solve()
    assert (game.world.verdict(), game.detected) == (SOLVED, {})
    assert told in " ".join(game.news)


@pytest.mark.parametrize("name", UNASKED)
def test_lines_that_nobody_asked_for_change_nothing(name):
    random = Random(0)
    spec = machine(name, gripper={"switch": True})
    board = board_for(spec)

    def add_a_line(line):
        extra = random.choice(UNASKED[name]) + b"\n"
        return extra + line if random.random() < 0.3 else line

    board.noise.spoil_reply = add_a_line
    game = Game(spec, 2, board=board).solve()
    assert (game.world.verdict(), game.detected) == (SOLVED, {})


@pytest.mark.parametrize(
    ("name", "pattern", "replacement"),
    [
        ("grbl", rb"Grbl 1.*", b"Welcome to the workshop"),
        ("grbl", rb"\$(?!10=)\d+=.*", b""),
        ("grbl", rb"(?<=\.\d{3})\|FS", b",0.000,0.000|Bf:15,128|FS"),
        ("marlin", rb"FIRMWARE_NAME.*", b"FIRMWARE_NAME:Something else"),
        ("marlin", rb"\n", b"\r\n"),
    ],
)
def test_other_spellings_are_read(name, pattern, replacement):
    spec = machine(name)
    board = board_for(spec)
    change_replies(board, pattern, replacement)
    game = Game(spec, 2, board=board)
    game.at(1, game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "B")
    game.do(game.controller.answer)
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {"stopped": 1})


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("marlin-2", 'Unknown command: "M280 P0"'),
        ("prusa-mk3", "Unknown M code: M280 P0"),
        ("ender-3", "no servo for `M280 P0 S70`"),
    ],
)
def test_a_missing_servo_is_refused_before_anything_moves(name, words):
    assert words in refusal(machine(name, gripper=SERVO))


def test_a_gripper_command_that_cannot_be_tried_is_refused_at_its_first_use(tmp_path):
    file = saved(tmp_path, machine("prusa-mk3", gripper={"shut": ["M8"]}))
    outcome = hanoi("run --speed max --disks 1 --json --rig", file)
    assert (outcome.status, outcome.json["world"]["position"]) == (1, [[1], [], []])
    assert "Unknown M code: M8" in outcome.json["error"]["message"]


@pytest.mark.parametrize(("name", "words"), [("grbl-0.9", "0.9"), ("ender-3", "filament")])
def test_a_grip_switch_that_cannot_be_read_is_refused(name, words):
    assert words in refusal(machine(name, gripper={"switch": True}))


def test_a_printer_that_cannot_say_where_it_is_is_refused():
    assert "M114" in refusal(machine("marlin", {"m114": 0}))


def test_an_mk3_is_told_of_its_lowest_height():
    game = Game(machine("prusa-mk3", origin={"z": 0}), 2)
    assert any("no lower than Z0.15" in line for line in game.news)


def test_a_positive_origin_is_refused_where_the_machine_counts_down():
    assert "Check [origin]" in refusal(machine("grbl", origin=POSITIVE))
    with pytest.raises(RigError, match=re.escape("Check [origin]")):
        Game(machine("fluidnc", origin=POSITIVE), 2)


@pytest.mark.parametrize(
    ("name", "words"),
    [("grbl-0.9", "error: Unsupported command"), ("fluidnc", "Bad GCode"), ("grblhal", "error:20")],
)
def test_a_complaint_is_quoted(name, words):
    with pytest.raises(RigError, match=words):
        Game(machine(name, gripper={"open": ["M107"], "switch": False}), 2)


def test_something_else_on_the_port_is_quoted_without_its_control_codes():
    spec = machine("marlin")
    board = board_for(spec)
    change_replies(board, rb".+", b"I am a thermometer\n\x1b[2J")
    with pytest.raises(RigError, match=r"said `I am a thermometer`. Nothing on this port"):
        Game(spec, 2, board=board)


def test_no_line_upsets_the_readers():
    random = Random(0)
    examples = [
        "<Run|WPos:-1.000,2.000,3.000|FS:0,0|Pn:XP|WCO:0.000,0.000,0.000>",
        "<Idle,MPos:0.0394,0.0000,0.0000,WPos:0.0000,0.0000,0.0000>",
        "X:1.00 Y:2.00 Z:3.00 E:0.00 Count X: 0.00 Y:0.00 Z:0.15",
        "echo:Soft endstops: On   Min: X0.00 Y0.00 Z0.00  Max: X235.00 Y235.00 Z250.00",
    ]
    assert ReportReader().read(examples[0]) == ("Run", (-1, 2, 3), True, True)
    assert ReportReader().read(examples[1]).place == (1.001, 0, 0)
    assert marlin_replies.place(examples) == (1, 2, 3)
    for _case in range(2000):
        characters = list(random.choice(examples))
        for _change in range(random.randint(1, 4)):
            characters[random.randrange(len(characters))] = random.choice(["", *"-.,|:0 X<>"])
        line = "".join(characters)
        report = ReportReader().read(line)
        places = [
            report and report.place,
            marlin_replies.place([line]),
            marlin_replies.spans([line]),
        ]
        assert all(len(place) == 3 for place in places if place)
