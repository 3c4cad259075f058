"""Each firmware's model, over bytes and with no host. What is expected comes from its source."""

import re
from functools import reduce
from operator import xor

import pytest

from hanoi_exhibit import InputError
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.grbl_firmwares import GRBL_FIRMWARES
from hanoi_exhibit.sim.marlin_firmwares import MARLIN_FIRMWARES
from tests.support.rigs import rig, simulate_robot

STARTED_S = 4.5
HALTED = "Error:Printer halted. kill() called!"

every_grbl = pytest.mark.parametrize("firmware", GRBL_FIRMWARES)
every_marlin = pytest.mark.parametrize("firmware", MARLIN_FIRMWARES)


class Terminal:
    """A terminal is a person typing at a machine whose port has just been opened."""

    def __init__(self, firmware, settings=None):
        kind = "grbl" if firmware in GRBL_FIRMWARES else "marlin"
        simulation = {"firmware": firmware, "settings": settings or {}}
        self.spec = rig(kind, simulation=simulation, z={"speed": 100, "acceleration": 1000})
        self.board = simulate_robot(self.spec, [[1], [], []])
        self.chip = self.board.chip
        self.greeting = self.listen(STARTED_S)

    @property
    def at(self):
        return pytest.approx(self.chip.motors.at)

    @property
    def is_shut(self):
        return self.chip.jaws == self.spec.gripper.shut_us

    def listen(self, seconds):
        until = self.board.now + seconds
        heard = b""
        while self.board.now < until:
            heard += self.board.read(until)
        return heard.decode().splitlines()

    def send(self, text, seconds=0.05):
        self.board.write(text.encode("latin-1"))
        return self.listen(seconds)

    def ask(self, *lines):
        """Send each line and wait for its end. Returns what the last one got."""
        for line in lines:
            heard = self.send(f"{line}\n")
            give_up = self.board.now + 60
            while not any(reply.startswith(("ok", "error")) for reply in heard):
                assert self.board.now < give_up, f"{line} got only {heard}"
                heard += self.listen(0.25)
        return [reply for reply in heard if "busy" not in reply]

    def status(self):
        return self.send("?")[0]


def homed(firmware, settings=None):
    terminal = Terminal(firmware, settings)
    if firmware in GRBL_FIRMWARES:
        terminal.ask("$H")
    else:
        terminal.ask("G28 X Y", "G28 Z")
    return terminal


def numbered(number, command):
    body = f"N{number} {command}"
    return f"{body}*{reduce(xor, body.encode())}"


@pytest.mark.parametrize(
    ("kind", "firmwares"), [("grbl", GRBL_FIRMWARES), ("marlin", MARLIN_FIRMWARES)]
)
def test_an_unknown_firmware_is_refused_with_the_names_that_there_are(kind, firmwares):
    with pytest.raises(InputError, match=f"'klipper'.*{', '.join(firmwares)}"):
        simulate_robot(rig(kind, simulation={"firmware": "klipper"}), [[1], [], []])


@pytest.mark.parametrize(
    ("firmware", "ending"),
    [
        ("grbl-1.1", ["", "Grbl 1.1h ['$' for help]", "[MSG:'$H'|'$X' to unlock]"]),
        ("grbl-0.9", ["", "Grbl 0.9j ['$' for help]", "['$H'|'$X' to unlock]"]),
        ("fluidnc", ["ALARM:14", "", "Grbl 3.9 [FluidNC v3.9.9 (wifi) '$' for help]"]),
        ("marlin-2", ["start", "echo:Marlin 2.1.2"]),
        ("ender-3", ["echo:Compiled: Jan 27 2019", "echo:TF init fail"]),
        ("prusa-mk3", ["start", "echo: 3.13.3-7094", "echo:SD init fail"]),
    ],
)
def test_a_board_that_restarts_greets(firmware, ending):
    assert Terminal(firmware).greeting[-len(ending) :] == ending


@pytest.mark.parametrize(
    ("firmware", "settings", "shut"),
    [
        ("grblhal", {"22": 1}, "M8"),
        ("prusa-buddy", {}, "M106 S255"),
        ("marlin-2", {"resets_on_opening": 0}, "M106 S255"),
    ],
)
def test_opening_some_ports_resets_nothing(firmware, settings, shut):
    terminal = Terminal(firmware, settings)
    terminal.ask(shut)
    FaultInjector(terminal.board).port_opened()
    assert terminal.greeting + terminal.listen(2) == []
    assert terminal.is_shut


def test_a_slow_start_is_deaf():
    terminal = Terminal("marlin-2", {"boot_s": 6})
    assert terminal.greeting + terminal.send("M105\n", 2) == []
    assert terminal.listen(1) == ["start", "echo:Marlin 2.1.2"]


# The grbl family


@pytest.mark.parametrize(
    ("firmware", "settings", "report"),
    [
        ("grbl-1.1", {}, "<Idle|MPos:-1.000,-1.000,-1.000|FS:0,0|WCO:0.000,0.000,0.000>"),
        ("grbl-1.1", {"10": 0}, "<Idle|WPos:-1.000,"),
        ("grbl-1.1", {"13": 1}, "<Idle|MPos:-0.0394,-0.0394,-0.0394|FS:0.0,0|"),
        ("grbl-0.9", {}, "<Idle,MPos:-1.000,-1.000,-1.000,WPos:-1.000,-1.000,-1.000>"),
        ("grblhal", {"axes": 4}, "<Idle|MPos:-1.000,-1.000,-1.000,0.000|Bf:100,1024|"),
        ("fluidnc", {"home_x": 220}, "<Idle|MPos:220.000,0.000,0.000|"),
        ("grbl-1.1", {"23": 3}, "<Idle|MPos:-219.000,-99.000,-1.000|"),
        ("grbl-1.1", {"23": 3, "force_origin": 1}, "<Idle|MPos:0.000,0.000,0.000|"),
        ("grblhal", {"22": 13}, "<Idle|MPos:0.000,0.000,0.000|"),
    ],
)
def test_the_status_at_home(firmware, settings, report):
    assert homed(firmware, settings).status().startswith(report)


@every_grbl
def test_only_grbl_09_cannot_show_its_probe_pin(firmware):
    terminal = homed(firmware)
    terminal.ask("M8", "G4 P0.5")
    assert ("|Pn:P" in terminal.status()) == (firmware != "grbl-0.9")


@every_grbl
def test_only_fluidnc_reports_before_homing_ends(firmware):
    terminal = Terminal(firmware)
    terminal.send("$H\n")
    early = terminal.send("?")
    assert bool(early) == (firmware == "fluidnc")
    assert sum(line.startswith("<Home") for line in early + terminal.listen(5)) == 1


@pytest.mark.parametrize(
    ("firmware", "line", "reply"),
    [
        ("grbl-1.1", "$I", ["[VER:1.1h.20190825:]", "[OPT:V,15,128]", "ok"]),
        ("grbl-0.9", "$I", ["[0.9j.20160726:]", "ok"]),
        ("grbl-1.1", "$G", ["[GC:G0 G54 G17 G21 G90 G94 M5 M9 T0 F0 S0]", "ok"]),
        ("grbl-0.9", "$G", ["[G0 G54 G17 G21 G90 G94 M0 M5 M9 T0 F0. S0.]", "ok"]),
        ("grbl-1.1", "M7", ["error:20"]),
        ("grblhal", "M7", ["ok"]),
        ("grbl-0.9", "M7", ["error: Unsupported command"]),
        ("grbl-0.9", "X-2X-3", ["error: Invalid gcode ID:25"]),
        ("grbl-0.9", "\xa0", ["error: Expected command letter"]),
        ("grbl-1.1", "G1 X-2", ["error:22"]),
        ("grbl-1.1", "G21\r", ["ok", "ok"]),
        ("grblhal", "G21\r", ["ok"]),
        ("grblhal", "$H", ["[MSG:]", "ok"]),
        ("fluidnc", "$H", ["[MSG:Homed:Z]", "[MSG:Homed:XY]", "ok"]),
        ("fluidnc", "$22=0", ["error:162", "[MSG:ERR: Read-only setting]"]),
        (
            "fluidnc",
            "M7",
            ["[MSG:ERR: Bad GCode: M7]", "error:20", "[MSG:ERR: Unsupported GCode command]"],
        ),
    ],
)
def test_what_a_cnc_machine_answers(firmware, line, reply):
    assert homed(firmware).ask(line) == reply


@pytest.mark.parametrize(
    ("firmware", "listed", "unlisted"),
    [
        ("grbl-1.1", "$130=220.000", "$force_origin="),
        ("grbl-0.9", "$10=3 (status report mask:00000011)", "$32="),
        ("grblhal", "$22=13", "$resets_on_opening="),
        ("fluidnc", "$13=0", "$1="),
    ],
)
def test_the_settings_that_each_lists(firmware, listed, unlisted):
    lines = Terminal(firmware, {"force_origin": 1}).ask("$$")
    assert listed in lines
    assert not any(line.startswith(unlisted) for line in lines)


def test_grblhal_repeats_an_error_until_an_empty_line():
    terminal = homed("grblhal")
    assert terminal.ask("G5", "M8") == ["error:20"]
    assert not terminal.is_shut
    assert terminal.ask("", "M8") == ["ok"]


def test_grblhal_is_unlocked_only_by_homing():
    terminal = Terminal("grblhal")
    banner = "GrblHAL 1.1f ['$' or '$HELP' for help]"
    assert terminal.send("\x18") == ["", banner, "[MSG:Homing cycle required]"]
    assert terminal.ask("$X") == ["error:46"]
    terminal.ask("$H")
    assert terminal.send("\x18") == ["", banner]


@pytest.mark.parametrize(
    ("firmware", "alarm", "hold"),
    [("grbl-1.1", "ALARM:3", "<Hold:0|"), ("grbl-0.9", "ALARM: Abort during cycle", "<Hold,")],
)
def test_a_hold_keeps_the_move_and_a_reset_in_motion_locks(firmware, alarm, hold):
    terminal = homed(firmware)
    terminal.ask("G1 X-200 F600")
    terminal.send("!")
    assert terminal.status().startswith(hold)
    terminal.send("~")
    assert terminal.send("\x18", 1)[0] == alarm
    assert terminal.status().startswith("<Alarm")


def test_a_soft_limit_turns_the_outputs_off_and_waits_for_a_reset():
    terminal = homed("grbl-1.1", {"20": 1})
    terminal.ask("M8")
    assert terminal.send("G0 Z-868000\n", 1) == ["ALARM:2", "[MSG:Reset to continue]"]
    assert terminal.at == [-1, -1, -1]
    assert not terminal.is_shut
    assert terminal.send("?$X\n") == []
    terminal.send("\x18")
    assert terminal.status().startswith("<Alarm")


def test_fluidnc_finishes_its_moves_before_a_soft_limit():
    terminal = homed("fluidnc", {"20": 1})
    terminal.ask("M8", "G0 X-100")
    assert terminal.send("G0 Z1\n", 2)[0] == "[MSG:INFO: Soft limit on Z target:1.000]"
    assert terminal.status().startswith("<Alarm|MPos:-100.000,")
    assert terminal.is_shut


@pytest.mark.parametrize(("force_origin", "inside"), [(0, -49), (1, 49)])
def test_only_a_forced_origin_makes_space_positive(force_origin, inside):
    terminal = homed("grbl-1.1", {"20": 1, "23": 2, "force_origin": force_origin})
    assert ("Z" in terminal.ask("$I")[1]) == force_origin
    assert terminal.ask(f"G0 Y{inside}") == ["ok"]
    assert "ALARM:2" in terminal.send(f"G0 Y{-inside}\n", 1)


def test_a_startup_line_can_leave_it_in_inches():
    terminal = Terminal("grbl-1.1", {"g20": 1})
    assert terminal.ask("$H") == [">G20:ok", "ok"]
    terminal.ask("G0 X-2", "G21 Y-2", "G4 P0")
    assert terminal.at == [-50.8, -2, -1]


# The Marlin family


@pytest.mark.parametrize(
    ("firmware", "line", "reply"),
    [
        ("marlin-2", "M280 P0 S110", ['echo:Unknown command: "M280 P0 S110"', "ok"]),
        ("marlin-1", "G5", ['echo:Unknown command: "G5"', "ok"]),
        ("ender-3", "M280 P0 S110", ["ok"]),
        ("ender-3", "Q1", ['echo:Unknown command: "Q1"', "ok"]),
        ("prusa-mk3", "M280 P0 S110", ["Unknown M code: M280 P0 S110", "ok"]),
        ("prusa-mk3", "G5", ["Unknown G code: G5", "ok"]),
        ("prusa-mk3", "M211", ["Unknown M code: M211", "ok"]),
        ("marlin-2", "M105", ["ok T:21.00 /0.00 B:21.00 /0.00 @:0 B@:0"]),
        ("marlin-2", "N1 G21*0", ["Error:checksum mismatch, Last Line: 0", "Resend: 1", "ok"]),
        ("marlin-2", "G21*0", ["ok"]),
        ("ender-3", "G21*0", ["Error:No Line Number with checksum, Last Line: 0"]),
    ],
)
def test_what_a_printer_answers(firmware, line, reply):
    assert Terminal(firmware).send(f"{line}\n") == reply


@pytest.mark.parametrize(
    ("firmware", "line", "pattern"),
    [
        ("prusa-mk3", "M115", r"^FIRMWARE_NAME:Prusa-Firmware 3\S+ based on Marlin"),
        ("prusa-buddy", "M115", r"^FIRMWARE_NAME:Prusa-Firmware-Buddy (?!.*Marlin)"),
        ("ender-3", "M115", r"^FIRMWARE_NAME:Marlin Creality 3D"),
        ("marlin-2", "M503", r"M201 X500\.00 Y"),
        ("marlin-1", "M503", r"M201 X500 Y"),
        ("prusa-mk3", "M503", r"M201 X500 Y.*stealth.*M201 X960 Y"),
        ("ender-3", "M211", r"^echo:Soft endstops: On .*Max: X235.00 Y235.00 Z250.00"),
        ("marlin-2", "M119", r"filament: open"),
        ("ender-3", "M119", r"z_min: open ok"),
    ],
)
def test_what_a_printer_reports(firmware, line, pattern):
    assert re.search(pattern, " ".join(Terminal(firmware).ask(line)))


@pytest.mark.parametrize("code", ["M503", "M211", "G21"])
def test_a_build_can_lack_a_command(code):
    terminal = Terminal("marlin-2", {code.lower(): 0})
    assert terminal.ask(code) == [f'echo:Unknown command: "{code}"', "ok"]


def test_a_servo_tells_its_angle():
    terminal = Terminal("ender-3", {"servos": 1})
    assert terminal.ask("M280 P0 S70", "M280 P0") == ["echo: Servo 0: 70", "ok"]


def test_lines_that_nobody_asked_for():
    terminal = Terminal("marlin-2", {"wait": 1, "report_s": 2, "advanced_ok": 1})
    assert {line[:4] for line in terminal.listen(2)} == {"wait", " T:2"}
    assert terminal.ask(numbered(1, "G21"))[-1] == "ok N1 P15 B3"
    assert "echo:busy: processing" in terminal.send("G4 S3\n", 3)
    assert Terminal("fluidnc", {"report_s": 0.2}).listen(0.2)[0].startswith("<Alarm|")


@every_marlin
def test_only_marlin_2_drops_a_repeated_line_without_a_word(firmware):
    terminal = Terminal(firmware)
    terminal.ask(numbered(7, "M110 N7"), numbered(8, "G90"))
    complaint = ["Error:Line Number is not Last Line Number+1, Last Line: 8", "Resend: 9", "ok"]
    assert terminal.send(numbered(8, "G90") + "\n") == ([] if firmware == "marlin-2" else complaint)


@every_marlin
def test_m114_gives_the_plan_and_waits_only_on_some(firmware):
    terminal = Terminal(firmware)
    assert terminal.ask("G1 Z10 F600", "M114")[0].startswith("X:0.00 Y:0.00 Z:10.00 E:0.00 Count")
    assert bool(terminal.chip.motors.blocks) == (firmware in ("marlin-2", "prusa-mk3"))


@every_marlin
def test_the_older_ones_will_not_go_below_where_they_started(firmware):
    terminal = Terminal(firmware)
    start = terminal.chip.motors.at[2]
    terminal.ask("G91", "G1 Z-3", "M400")
    assert (terminal.chip.motors.at[2] < start) == (firmware in ("marlin-2", "prusa-buddy"))


@pytest.mark.parametrize(
    ("firmware", "settings", "place"),
    [
        ("marlin-2", {}, [0, 0, 0]),
        ("marlin-2", {"z_safe_homing": 1}, [110, 110, 0]),
        ("prusa-mk3", {}, [12, 6, 0.15]),
        ("prusa-buddy", {}, [14, -4, 0]),
    ],
)
def test_where_z_comes_down(firmware, settings, place):
    assert homed(firmware, settings).at == place


@pytest.mark.parametrize(("line", "probes"), [("G28 W", False), ("G28", True)])
def test_an_mk3_probes_its_whole_bed_after_a_bare_g28(line, probes):
    terminal = Terminal("prusa-mk3")
    assert terminal.ask(line) == ["ok"]
    assert (terminal.chip.motors.at[0] > 200) == probes


@pytest.mark.parametrize(
    ("firmware", "settings", "line", "stops"),
    [
        ("marlin-2", {}, "M410", True),
        ("marlin-2", {}, numbered(1, "M410"), False),
        ("marlin-2", {"emergency_parser": 1}, numbered(1, "M410"), True),
        ("marlin-2", {}, "G90\nG90\nG90\nM410", False),
        ("marlin-2", {"emergency_parser": 1}, "G90\nG90\nG90\nM410", True),
        ("marlin-2", {}, "M112", True),
        ("marlin-2", {}, numbered(1, "M112"), False),
        ("prusa-mk3", {}, "M410", False),
        ("prusa-mk3", {}, numbered(1, "M112"), True),
    ],
)
def test_which_stops_do_not_wait_their_turn(firmware, settings, line, stops):
    terminal = Terminal(firmware, settings)
    terminal.send("G1 Z50 F300\nM400\n")
    terminal.send(f"{line}\n")
    assert (not terminal.chip.motors.speed) == stops


@pytest.mark.parametrize(("firmware", "restarts"), [("marlin-2", False), ("prusa-mk3", True)])
def test_m112_halts_it_and_an_mk3_then_restarts(firmware, restarts):
    terminal = Terminal(firmware)
    assert terminal.send("M112\n") == [HALTED]
    assert ("start" in terminal.listen(STARTED_S)) == restarts
    assert bool(terminal.send("M105\n")) == restarts


def test_an_ender_3_releases_its_motors_after_m410():
    terminal = Terminal("ender-3")
    assert terminal.send("M410\n", 1) == ["ok", 'echo:enqueueing "M84 X Y Z E"']
    assert terminal.chip.motors_released


def test_a_buddy_throws_its_moves_away_after_m410():
    terminal = Terminal("prusa-buddy")
    start = list(terminal.chip.motors.at)
    assert "Z:10.00" in terminal.ask("M410", "G4 S2", "G1 Z10", "M114")[0]
    assert terminal.at == start


@every_marlin
def test_the_fan_is_up_to_a_quarter_of_a_second_late(firmware):
    terminal = Terminal(firmware, {"fan_on_s": 0})
    delays = []
    for line in ("M106 S255", "M107") * 3:
        before = terminal.chip.jaws
        sent = terminal.board.now
        terminal.board.write(f"{line}\n".encode())
        while terminal.chip.jaws == before:
            terminal.listen(0.005)
        delays.append(terminal.board.now - sent)
    assert 0.2 < max(delays) < 0.25


def test_the_fan_waits_for_the_moves_before_it():
    terminal = Terminal("marlin-2")
    terminal.send("G1 Z10 F600\nM106 S255\n", 0.9)
    assert not terminal.is_shut
    terminal.listen(0.5)
    assert terminal.is_shut


def test_an_ender_3_starts_with_its_fan_on():
    terminal = Terminal("ender-3")
    terminal.ask("M107")
    assert terminal.is_shut
    terminal.listen(1)
    assert terminal.chip.jaws == terminal.spec.gripper.open_us


def test_a_stretch_of_a_machines_samples_is_judged_as_they_are_one_by_one():
    def careless_play(tracer):
        terminal = Terminal("grbl-1.1")
        terminal.board.world.tracer = tracer  # With one, the world takes no shortcut.
        terminal.ask("$H", "G0 X-195 Y-50", "Z-106", "M8", "G4 P0.3", "Z-5", "X-105", "Z-60")
        terminal.ask("X-15", "M9", "Y-33", "X-195", "G4 P0.3")
        return terminal.board.world.verdict()

    verdict = careless_play(None)
    assert verdict == careless_play(lambda tool, gap: None)
    assert verdict["collisions"] > 0
