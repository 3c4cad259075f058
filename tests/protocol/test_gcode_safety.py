"""A G-code machine is held when it strays, keeps its disk, and says if it cannot be stopped."""

from itertools import count
from random import Random

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.protocol.gcode.envelope import RADIUS_MM, Envelope
from hanoi_exhibit.session.operators import ProgramOperator
from tests.support.commands import hanoi
from tests.support.hall import in_a_hall
from tests.support.machines import (
    FIRMWARES,
    SOLVED,
    change_one_command,
    change_replies,
    in_the_air,
    machine,
)
from tests.support.rigs import Game, saved

UNSTOPPABLE = ("prusa-mk3", "prusa-buddy")


def comes_to_rest(game):
    game.wait(0.5)
    place = list(game.board.chip.motors.at)
    game.wait(5)
    return game.board.chip.motors.at == place


@pytest.mark.parametrize("name", ["grbl-1.1", "grbl-0.9", "grblhal", "fluidnc"])
def test_a_line_that_sends_grbl_far_away_is_held_within_centimetres(name):
    game = Game(machine(name), 2)
    samples = game.record()
    change_one_command(game.board, "Z-13 ", "Z868000 ", lambda: game.world.sight().carried)
    with pytest.raises(RigError, match="off its way") as raised:
        game.move("A", "B")
    assert (raised.value.code, comes_to_rest(game)) == ("off-course", True)
    assert max(z for _x, _y, z, _gap in samples) < 93 + 25
    assert game.world.sight().carried, "it let go of the disk"

    game.world.restack([[2, 1], [], []])
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED
    assert max(z for _x, _y, z, _gap in samples) < 93 + 25, "it resumed the wrong line"


@pytest.mark.parametrize("lost", ["the computer", "the cable"])
def test_a_machine_that_strayed_unwatched_is_held_once_it_is_found(tmp_path, lost):
    rig = saved(tmp_path, machine("grblhal"))  # which opening its port does not reset
    with in_a_hall(rig, Position.tower(2, "A")) as hall:

        def run():
            with hall.session(ProgramOperator(), start=Resume(otherwise=Afresh(True))) as session:
                session.move("A", "B")

        spoiled = change_one_command(hall.board, "Z-96 ", "Z868000 ")

        def strikes_now():
            if not spoiled:
                return False
            spoiled[:] = []
            hall.board.noise.spoil = lambda data: data
            if lost == "the cable":
                hall.injector._strike("unplug")
            return lost == "the computer"

        hall.crashes_now = strikes_now
        with pytest.raises(RigError, match=r"off its way|moving away"):  # noqa: PT012
            assert not hall.survives(run)
            hall.wait(3)
            run()
        hall.wait(1)
        place = list(hall.board.chip.motors.at)
        hall.wait(5)
        assert hall.board.chip.motors.at == place


def test_a_detour_is_noticed_though_a_later_line_would_bring_it_back():
    game = Game(machine("grbl"), 2)
    change_one_command(game.board, "Y-50 Z-11 ", "Y-10 Z-11 ")
    with pytest.raises(RigError, match="off its way"):
        game.move("A", "C")


def test_a_hold_that_is_lost_on_the_line_is_sent_again():
    game = Game(machine("grbl"), 2)
    lost = change_one_command(game.board, "!", "")
    game.when(lambda: in_the_air(game), game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "B")
    assert (len(lost), comes_to_rest(game), game.world.transfers) == (1, True, 0)
    assert in_the_air(game)


@pytest.mark.parametrize(("name", "feed"), [("grbl", "F9000"), ("marlin", "F3600")])
def test_a_machine_that_crawls_is_not_waited_for(name, feed):
    game = Game(machine(name), 2)
    change_one_command(game.board, feed, "F9", lambda: game.world.sight().carried)
    began = game.port.now()
    with pytest.raises(RigError, match="still moving after"):
        game.move("A", "B")
    assert (game.port.now() - began < 30, comes_to_rest(game)) == (True, True)


def test_a_wrong_line_that_passes_marlins_checksum_is_stopped_as_it_begins():
    game = Game(machine("marlin"), 2)
    change_one_command(game.board, "X20 Y185 Z93", "X200 Y185 Z93")
    with pytest.raises(RigError, match="X200 Y185 Z93, off its way to X20 Y185 Z93"):
        game.move("A", "B")
    assert comes_to_rest(game)
    assert (game.world.collisions, game.world.drops) == (0, 0)


def test_one_spoiled_report_does_not_stop_it():
    game = Game(machine("grbl"), 2)
    reports = []

    def spoil_every_other(line):
        reports.extend([line] if line.startswith(b"<Run") else [])
        return line.replace(b"MPos:-", b"MPos:") if line in reports and len(reports) % 2 else line

    game.board.noise.spoil_reply = spoil_every_other
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {})
    assert len(reports) > 50


def test_an_envelope_holds_the_points_near_its_lines_and_no_others():
    random = Random(0)
    for _case in range(200):
        corners = [(random.uniform(-99, 99), 0, random.uniform(-99, 99)) for _corner in range(4)]
        leg = random.randrange(3)
        share = random.random()
        ends = zip(corners[leg], corners[leg + 1], strict=True)
        x, _y, z = (start + (end - start) * share for start, end in ends)
        assert Envelope(corners).contains((x, 0.99 * RADIUS_MM, z))
        assert not Envelope(corners).contains((x, 1.01 * RADIUS_MM, z))
    assert not Envelope([(0, 0, 0), (0, 0, 10)]).contains((0, 0, 12))


@pytest.mark.parametrize("name", ["grbl", "marlin", "ender-3"])
def test_a_line_that_breaks_as_a_carrying_path_is_sent_is_not_reopened_unasked(name):
    game = Game(machine(name), 2)
    game.when(lambda: game.world.sight().carried and game.board.chip.motors.blocks, game.unplug)
    with pytest.raises(RigError) as raised:
        game.move("A", "B")
    game.wait(20)
    assert (raised.value.code, game.world.drops) == ("aloft", 0)


@pytest.mark.parametrize("name", ["grbl", "marlin"])
def test_a_line_that_breaks_once_the_whole_path_is_sent_needs_nobody(name):
    game = Game(machine(name, gripper={"switch": True}), 2)
    game.when(lambda: in_the_air(game), game.unplug)
    game.move("A", "B")
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {"port-lost": 1})


@pytest.mark.parametrize("name", FIRMWARES)
def test_each_firmware_stops_with_its_disk_or_says_first_that_it_cannot(name):
    game = Game(machine(name), 2)
    says_so = any("cannot be stopped" in line for line in game.news)
    game.when(lambda: in_the_air(game), game.stop)
    with pytest.raises(RigError, match="was stopped"):
        game.move("A", "B")
    assert comes_to_rest(game)
    assert says_so == (name in UNSTOPPABLE) == (not game.controller.can_stop)
    assert says_so == any("still be moving" in line for line in game.news)
    assert says_so or (in_the_air(game) and game.world.sight().z < 70)
    game.do(game.controller.answer)
    assert game.solve().world.verdict() == SOLVED


@pytest.mark.parametrize(("soft_limits", "warns"), [(0, True), (1, False)])
def test_soft_limits_that_are_off_are_warned_of(tmp_path, soft_limits, warns):
    file = saved(tmp_path, machine("grbl", {"20": soft_limits}))
    outcome = hanoi("run --speed max --disks 1 --rig", file)
    assert (outcome.status, "$20=1" in outcome.err) == (0, warns)


@pytest.mark.parametrize("line", [1, 3, 6])
def test_a_line_that_was_only_held_up_does_not_put_every_reply_one_late(line):
    game = Game(machine("grbl"), 2)
    write = game.board.write
    held = []
    motions = count(1)

    def release():
        game.board.write = write
        write(b"".join(held))

    def hold_up(data):
        if held or (b"G1" in data and next(motions) == line):
            if not held:
                game.at(2.2, release)
            held.append(data)
        else:
            write(data)

    game.board.write = hold_up
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {})
    assert b"".join(held).count(b"G1") == 2


@pytest.mark.parametrize("greeting", [b"start", b"echo:start", b"\xfe\x00start"])
def test_a_printers_restart_is_noticed_by_its_greeting(greeting):
    game = Game(machine("marlin"), 2)
    game.at(0.5, lambda: greeting + b"\n")
    game.move("A", "B")
    assert game.detected == {"reset": 1}


@pytest.mark.parametrize("is_carrying", [True, False])
def test_jaws_that_a_spoiled_space_has_worked_are_noticed(is_carrying):
    game = Game(machine("grbl"), 2)
    game.move("A", "B")
    change_one_command(
        game.board, "G1 ", "G1\xa0", lambda: bool(game.world.sight().carried) == is_carrying
    )
    with pytest.raises(RigError, match="output changed on the way"):
        game.move("A", "C")


def test_a_soft_limits_alarm_that_is_never_heard_is_still_reset():
    game = Game(machine("grblhal", {"20": 1}), 2)
    change_one_command(game.board, "Z-96 ", "Z96 ")
    change_replies(game.board, rb"ALARM.*", b"")
    assert (game.solve().world.verdict(), game.detected) == (SOLVED, {"reset": 1})


def test_two_reports_that_lose_their_pins_do_not_make_empty_jaws_hold_a_disk():
    game = Game(machine("fluidnc", gripper={"switch": True}), 2)
    game.world.restack([[], [1], [2]])
    numbers = count()

    def spoil(reply):
        if b"|Pn:P" in reply and next(numbers) < 2:
            return reply.replace(b"|Pn:P", b"|n:P")
        return reply

    game.board.noise.spoil_reply = spoil
    with pytest.raises(RigError):
        game.move("A", "C")
    assert set(game.detected) == {"missed", "moved"}
