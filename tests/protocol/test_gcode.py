"""grbl and Marlin, against the models of them."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import InputError, Position, RigError, solve
from hanoi_exhibit.control import entry
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.protocol.gcode.marlin_channel import numbered
from hanoi_exhibit.rig.files import rig_text
from hanoi_exhibit.session.kinds import load_rig
from tests.support.commands import hanoi, virtual_board
from tests.support.exhibit import exhibit
from tests.support.hall import in_a_hall
from tests.support.machines import SOLVED, in_the_air, machine
from tests.support.rigs import MACHINES, Game, flawless, positions, rig, saved, simulate_robot

both = pytest.mark.parametrize("name", MACHINES)


@both
def test_the_preset_solves_and_neither_heats_nor_stores(name):
    game = Game(rig(name), 2).solve()
    assert (game.world.verdict(), game.controller.retries) == (SOLVED, 0)
    assert not re.search(r"\$\d|M(104|109|140|190|500|502)", " ".join(game.board.chip.received))


@settings(max_examples=15)
@given(positions(8), positions(8), st.sampled_from([50, 250]), st.sampled_from([40, 150]))
def test_any_position_is_played_cleanly_at_any_speeds(start, goal, across, up):
    game = Game(rig("grbl", x={"speed": across}, z={"speed": up}), start)
    for move, _ in zip(solve(start=start, goal=goal), range(5), strict=False):
        game.move(move.source, move.target)
    game.do(game.controller.park)
    assert game.world.verdict() == flawless(game.controller.status.position)


@pytest.mark.parametrize(
    ("name", "settings", "advice"),
    [
        ("grbl", {"22": 0}, "$22=1"),
        ("grbl", {"1": 25}, "$1=255"),
        ("grbl", {"23": 4}, "Z homes downward"),
        ("grbl", {"130": 150}, "$130"),
        ("marlin", {"x_max": 180}, "--travel 180x220x250"),
        ("marlin", {"z_max": 150}, "--travel 220x220x150"),
        ("marlin", {"y_max": 180}, "goes from 0 to 180"),
    ],
)
def test_unsafe_settings_are_refused_before_anything_moves(name, settings, advice):
    board = simulate_robot(spec := machine(name, settings), [[2, 1], [], []])
    before = list(board.chip.motors.at)
    with pytest.raises(RigError, match=re.escape(advice)):
        Game(spec, 2, board=board)
    assert board.chip.motors.at == before


def test_a_slower_machine_is_warned_of_and_waited_for(tmp_path):
    file = saved(tmp_path, machine("grbl", {"112": 600, "10": 0}))
    outcome = hanoi("run --speed max --json --disks 2 --rig", file)
    assert (outcome.json["world"], "limits Z to 10 mm/s" in outcome.err) == (SOLVED, True)


@both
def test_the_servo_in_the_presets_comments_works_where_the_firmware_has_one(tmp_path, name):
    text = re.sub(r"(?m)^(shut|open) = .*\n", "", rig_text(name))
    (file := tmp_path / "rig.toml").write_text(re.sub(r"(?m)^# (shut|open) =", r"\1 =", text))
    jaws = load_rig(file).gripper.model_dump()
    assert Game(machine(name, {"servos": 1}, gripper=jaws), 2).solve().world.verdict() == SOLVED
    if name == "marlin":
        with pytest.raises(RigError, match=r"Nothing has moved.*Unknown command: .M280"):
            Game(machine(name, gripper=jaws), 2)


def test_a_command_that_grbl_lacks_is_reported():
    with pytest.raises(RigError, match="error:20 to `M107`"):
        Game(machine("grbl", gripper={"open": ["M107"]}), 2)


@pytest.mark.parametrize(
    "command", ["M104 S200", "$22=0", "M8\\nG0 X9", "M8\u00a1", "M500", "G1 Z0", "M42 I1 P8 S255"]
)
def test_a_gripper_command_can_only_be_an_output(tmp_path, command):
    (file := tmp_path / "rig.toml").write_text(
        rig_text("grbl").replace('"M8"', f'"{command}"'), "utf-8"
    )
    with pytest.raises(InputError, match=r"line \d+: gripper.shut has .* Use M3"):
        load_rig(file)


def test_marlins_checksum_is_the_published_one():
    assert numbered(3, "T0") == "N3 T0*57\n"


@pytest.mark.parametrize("seed", [1, 2, 3, 19, 36, 39])  # the last three spoil its first M110
def test_marlin_resends_its_way_through_a_noisy_line(seed):
    faults = {"bit-flip": 0.003, "byte-loss": 0.003, "reply-loss": 0.1, "boot-noise": 1}
    game = Game(machine("marlin", gripper={"switch": True}), 2, faults=faults, seed=seed).solve()
    assert (game.world.verdict(), game.controller.retries > 0) == (SOLVED, True)


def test_grbl_survives_lost_replies():
    game = Game(machine("grbl"), 2, faults={"reply-loss": 0.2}, seed=1).solve()
    assert (game.world.verdict(), game.controller.retries > 0) == (SOLVED, True)


@pytest.mark.parametrize(
    ("good", "bad", "outcome"),
    [(b"Z-106", b"Z-100", "off-course"), (b"M8", b"M9", None), (b"G53", b"G5#", None)],
)
def test_a_line_that_grbl_gets_wrong_is_sent_again_or_stops_it_before_the_jaws_act(
    good, bad, outcome
):
    game, spoiled = Game(machine("grbl"), 1), []
    game.board.noise.spoil = lambda data: (
        data.replace(good, bad) if good in data and not spoiled and not spoiled.append(1) else data
    )
    game.board.noise.spoil_reply = lambda line: line
    with suppress(RigError):
        game.solve()
    assert (spoiled, next(iter(game.detected), None)) == ([1], outcome)
    assert game.world.verdict() == flawless(Position.tower(1, "A" if outcome else "C"))


@both
@pytest.mark.parametrize("moment", [in_the_air, lambda game: game.world.stride[1] < 0])
def test_stop_keeps_the_grip_and_clearing_it_finishes_the_move(name, moment):
    game = Game(machine(name, gripper={"switch": True}), 2)
    game.when(lambda: moment(game), game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "B")
    game.wait(0.2)
    halted = list(game.board.chip.motors.at)
    game.wait(200)
    assert (game.board.chip.motors.at, 0 < game.world.sight().z < 105) == (halted, True)
    assert not getattr(game.board.chip, "motors_released", False)
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED


def test_the_machines_own_hold_button_is_a_stop():
    game = Game(machine("grbl"), 2)
    game.when(lambda: in_the_air(game), lambda: game.board.write(b"!"))
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "B")
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED


@both
@pytest.mark.parametrize("unheard", [False, True])
def test_a_reboot_is_noticed_even_if_its_banner_is_lost(name, unheard):
    game = Game(machine(name), 2)
    game.move("A", "B")
    game.board.reset()
    if unheard:
        game.wait(2)
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {"reset": 1})


@both
@pytest.mark.parametrize("fault", ["unplug", "reset", "host-freeze", "missed-pick", "dropped-disk"])
@pytest.mark.slow
def test_the_other_faults_are_survived(tmp_path, name, fault):
    file = saved(tmp_path, machine(name, gripper={"switch": True}))
    run = f"run --disks 2 --speed max --json --seed 1 --fault {fault}=0.6 --fault boot-noise --rig"
    report = hanoi(run, file).json
    assert (report["world"]["position"], report["faults"][fault] > 0) == (SOLVED["position"], True)


def test_a_crashed_host_resumes_by_touch():
    with in_a_hall("grbl", 2) as hall:
        game = entry.Game(Position.tower(2, "C"), Position.tower(2, "A"))
        hall.crashes_now = lambda: hall.world.sight().carried and hall.sent == b"G4 P0.01\n"

        def play(**options):
            with hall.session(game=game, **options) as session:
                session.play()

        assert not hall.survives(lambda: play(start=Afresh(confirmed=True)))
        hall.crashes_now = lambda: False
        play(start=Resume())
        assert (hall.world.verdict(), hall.world.transfers, hall.calls) == (SOLVED, 3, [])


@both
def test_a_gcode_file_solves_it_with_a_plain_sender(tmp_path, name):
    spec, file = machine(name), tmp_path / "hanoi.gcode"
    assert hanoi(f"run --disks 2 --gcode {file} --rig", saved(tmp_path, spec)).status == 0
    board = simulate_robot(spec, [[2, 1], [], []])
    while board.now < 2:
        board.read(2)
    for line in [*file.read_bytes().splitlines(), b"G4 P1"]:
        assert (line.isascii(), len(line) < 80) == (True, True)
        if not line.startswith(b";"):
            board.write(line + b"\n")
            while not (reply := board.read(board.now + 1)).startswith(b"ok"):
                assert not re.match(rb"error|echo:Unknown", reply)
    assert board.world.verdict() == SOLVED


@pytest.mark.slow
def test_on_a_port_with_the_doctor_and_in_the_exhibit(tmp_path):
    truth = tmp_path / "truth.json"
    with virtual_board("--rig grbl --disks 1 --truth", truth) as port:
        assert "let it play" in hanoi(f"doctor --rig grbl --port {port}").out
        assert hanoi(f"run --rig grbl --disks 1 --yes --json --port {port}").json["solved"]
        assert json.loads(truth.read_text()) == flawless(Position.tower(1, "C"))
    with exhibit("grbl", speed=100) as page:
        page.reaches(lambda state: state["day"]["rounds"] and state["motion"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("keepalive", [0, 1])
def test_a_slow_marlins_replies_stay_matched_to_their_commands(seed, keepalive):
    """It is three times slower than its rig file says, so probes queue behind its motions."""
    spec = machine("marlin", {"keepalive": keepalive}, z={"speed": 30})
    board = simulate_robot(spec, [[1], [], []], faults={"reply-loss": 0.2}, seed=seed)
    board.chip.speeds[2] = 10
    game = Game(spec, 1, board=board).solve()
    assert (game.world.verdict(), game.detected) == (flawless(Position.tower(1, "C")), {})


def test_a_marlin_that_never_says_busy_is_waited_for():
    game = Game(rig("marlin", simulation={"settings": {"keepalive": 0}}), 1).solve()
    assert (game.world.verdict(), game.controller.retries) == (flawless(Position.tower(1, "C")), 0)


def test_a_marlin_that_will_not_rise_is_not_homed_through_the_pegs():
    spec = machine("marlin", {"no_motion_before_homing": 1})
    board = simulate_robot(spec, [[2, 1], [], []])
    before = list(board.chip.motors.at)
    with pytest.raises(RigError, match="NO_MOTION_BEFORE_HOMING"):
        Game(spec, 2, board=board)
    assert board.chip.motors.at == before


def test_a_marlin_that_is_known_to_be_high_rises_no_further():
    game = Game(machine("marlin"), 1)
    samples = game.record()
    game.do(game.controller.home)
    assert max(sample[2] for sample in samples) == pytest.approx(100)


def test_an_error_before_marlins_ok_is_a_failure():
    with pytest.raises(RigError, match="`M280 P3 S70` with `Error:Servo 3 out of range`"):
        Game(machine("marlin", {"servos": 1}, gripper={"open": ["M280 P3 S70"]}), 2)


def test_a_stop_while_marlin_homes_halts_it_until_it_is_restarted():
    game = Game(machine("marlin"), 2)
    chip = game.board.chip
    game.when(lambda: chip.received[-1] == "G28 Z", game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.do(game.controller.home)
    game.board.reset()
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED
