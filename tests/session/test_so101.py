"""Whole runs on a simulated SO-101, as its owner would have them go wrong."""

from math import dist, radians
from unittest.mock import patch

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.control.entry import Game as Goal
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.motion.so101_chain import jaw_for
from hanoi_exhibit.sim.so101 import servo as registers
from hanoi_exhibit.sim.so101.servo import Servo
from tests.support.commands import hanoi
from tests.support.hall import in_a_hall
from tests.support.rigs import Game, flawless, rig, simulate_robot

SPEC = rig("so101")
ONE = Position.tower(1, "A")
MOVED = flawless(Position.tower(1, "C"))


def bus_for(disks=1, **simulation):
    return simulate_robot(rig("so101", simulation=simulation), Position.tower(disks, "A").stacks)


def place_of(world):
    sight = world.sight()
    return sight.x, sight.y, sight.z


def is_over_the_middle(world):
    return world.sight().carried and world.sight().x > 80


@pytest.mark.parametrize(
    ("gain", "voltage", "seed"), [(16, 5, 36), (16, 4.6, 42), (32, 7.4, 31)], ids=str
)
def test_it_solves_with_soft_or_stiff_servos_and_the_worst_seeds(gain, voltage, seed):
    spec = rig("so101", simulation={"gain": gain, "voltage": voltage})
    game = Game(spec, 2, seed=seed).solve()
    assert (game.world.verdict(), game.detected) == (flawless(Position.tower(2, "C")), {})


def test_the_encoders_correct_a_load_that_was_not_forecast():
    heights = []
    for extra in (0, 0.2):  # N m at the shoulder and the elbow: 15 mm of sag
        bus = bus_for()
        game = Game(SPEC, 1, board=bus)
        game.world.mechanics.pushes[1:3] = extra, extra
        at_grip = []
        game.when(
            lambda g=game: g.world.sight().carried,
            lambda g=game, z=at_grip: z.append(g.world.sight().z),
        )
        game.move("A", "C")
        heights += at_grip
    assert heights == pytest.approx([0, 0], abs=3.5)


def test_it_sets_goals_before_torque_and_leaves_the_servos_as_it_found_them():
    bus = bus_for()
    for servo in bus.servos:
        servo.write(registers.LOCK, b"\0")  # as LeRobot leaves it
    before = [(bytes(servo.eeprom), servo.read(0, 40), servo.read(46, 4)) for servo in bus.servos]
    written = set()
    leaps = []
    write = Servo.write

    def watched(servo, address, data):
        was_off = not servo[registers.TORQUE]
        write(servo, address, data)
        written.add(address)
        if was_off and servo[registers.TORQUE]:
            position = int.from_bytes(servo.read(registers.POSITION, 2), "little")
            leaps.append((abs(servo[registers.GOAL] - position), servo[registers.ACCELERATION]))

    with patch.object(Servo, "write", watched):
        Game(SPEC, 1, board=bus).solve()
    assert written == {40, 41, 42, 46, 48, 55}
    assert len(leaps) == 6
    assert all(counts <= 2 and acceleration for counts, acceleration in leaps)
    assert before == [(bytes(s.eeprom), s.read(0, 40), s.read(46, 4)) for s in bus.servos]


def test_it_folds_before_it_goes_limp_and_unfolds_for_the_next_move():
    game = Game(SPEC, 1).solve()
    assert not any(servo[registers.TORQUE] for servo in game.board.servos)
    folded = place_of(game.world)
    game.wait(3)
    assert dist(folded, place_of(game.world)) < 45
    game.move("C", "B")
    assert game.world.verdict() == flawless(Position.tower(1, "B"))


@pytest.mark.parametrize("threshold", [12, 25, 80])
def test_a_stop_holds_the_pose_and_the_grip_never_trips(threshold):
    bus = bus_for()
    bus.servos[5].write(registers.OVERLOAD, bytes([threshold]))
    game = Game(SPEC, 1, board=bus)
    stopped_at = []
    game.when(
        lambda: is_over_the_middle(game.world),
        lambda: (stopped_at.append(place_of(game.world)), game.stop()),
    )
    with pytest.raises(RigError, match="stopped"):
        game.move("A", "C")
    game.wait(4)
    assert dist(stopped_at[0], place_of(game.world)) < 15
    assert (bus.servos[5].status, game.world.sight().carried[0]) == (0, 1)
    game.do(game.controller.answer)
    assert game.world.verdict() == MOVED


@pytest.mark.parametrize("joint", ["shoulder_pan", "shoulder_lift", "wrist_flex"])
def test_a_hand_stops_the_arm_within_a_third_of_a_second(joint):
    number = list(SPEC.servos.model_dump()).index(joint)
    game = Game(SPEC, 1)
    pushes = game.world.mechanics.pushes
    times = []

    def push(newton_metres):
        pushes[number] = newton_metres
        times.append(game.port.now())

    game.when(lambda: is_over_the_middle(game.world), lambda: push(1.2))
    game.when(lambda: game.detected, lambda: push(0))
    with pytest.raises(RigError, match=f"holds the arm back at {joint}") as raised:
        game.move("A", "C")
    assert not raised.value.position_survived
    assert times[1] - times[0] < 0.33


def test_it_rests_folded_while_a_servo_is_hot():
    game = Game(SPEC, 1)
    elbow = game.board.servos[2]
    elbow.temperature = 61
    game.move("A", "B")  # it hears of the heat during this
    limp = []
    game.when(lambda: not elbow[registers.TORQUE], lambda: limp.append(game.port.now()))
    with patch.object(registers, "WARMING_S", 30):
        game.move("B", "C")
    assert limp
    assert elbow.temperature < 54
    assert (game.detected, game.world.verdict()) == ({"hot": 1}, MOVED)


def switch_off(bus):
    for servo in bus.servos:
        servo.supply = 0


def starve(bus):
    for servo in bus.servos:
        servo.supply = 4.2


def cut_after_the_elbow(bus):
    del bus.wired[3:]


def renumber(bus):
    bus.servos[3].write(registers.ID, b"\x2a")


def fit_a_new_servo(bus):
    bus.servos[4].write(registers.ID, b"\x01")


def make_a_wheel(bus):
    bus.servos[0].write(registers.MODE, b"\x01")


def calibrate_again(bus):
    bus.servos[1].write(registers.OFFSET, b"\x10\x01")


def sweep_too_little(bus):
    bus.servos[0].write(registers.LOWEST, (2000).to_bytes(2, "little"))


def lay_it_on_the_puzzle(bus):
    bus.world.mechanics.put_at([radians(a) for a in (0, 10, 40, -10, -87, 0)], held=True)


@pytest.mark.parametrize(
    ("spoil", "code", "advice"),
    [
        (switch_off, "no-power", "own power supply"),
        (starve, "low-voltage", "only 4.2 V"),
        (cut_after_the_elbow, "no-servo", "Servo 4, wrist_flex, does not answer"),
        (renumber, "wrong-id", "has id 42, and none has id 4"),
        (fit_a_new_servo, "no-servo", "Servo 5, wrist_roll.*still has id 1"),
        (make_a_wheel, "unsafe-settings", "in mode 1"),
        (calibrate_again, "unsafe-settings", "shoulder_lift has the homing offset 272"),
        (sweep_too_little, "unsafe-settings", "range of shoulder_pan"),
        (lay_it_on_the_puzzle, "limp", "fold it onto its base"),
    ],
)
def test_each_trouble_has_its_own_next_step_and_nothing_moves(spoil, code, advice):
    bus = bus_for()
    spoil(bus)
    with pytest.raises(RigError, match=advice) as raised:
        Game(SPEC, 1, board=bus)
    assert raised.value.code == code
    assert not any(servo[registers.TORQUE] for servo in bus.servos)


@pytest.mark.parametrize("resting", [True, False])
def test_an_arm_that_lost_its_power_is_not_whipped_back(resting):
    game = Game(SPEC, 1)
    game.move("A", "B")
    if resting:
        game.board.reset()
        game.wait(2)
    else:
        game.at(0.3, game.board.reset)
    with pytest.raises(RigError, match="cannot unfold"):
        game.move("B", "C")
    assert not any(servo[registers.TORQUE] for servo in game.board.servos)


@pytest.mark.parametrize(
    ("fault", "code"), [("missed-pick", "missed"), ("dropped-disk", "dropped")]
)
def test_the_jaw_tells_of_a_disk_that_it_has_not(fault, code):
    report = hanoi(
        f"run --rig so101 --disks 2 --speed max --json --seed 3 --fault {fault}=0.4"
    ).json
    assert 0 < report["detected"][code] <= report["faults"][fault]  # a touch tries twice
    assert (report["verified"], report["world"]["position"]) == (True, [[], [], [2, 1]])


def die_and_resume(after_s, **simulation):
    """The host dies that long after the arm was ready. Returns the hall, once another finished."""
    goal = Goal(Position.tower(1, "C"), ONE)

    def play(start, dies):
        with hall.session(game=goal, start=start) as session:
            ready_at = hall.board.now
            hall.crashes_now = lambda: dies and hall.board.now > ready_at + after_s
            session.play()

    with in_a_hall("so101", ONE, **simulation) as hall:
        assert not hall.survives(lambda: play(Afresh(confirmed=True), dies=True))
        hall.crashes_now = lambda: False
        hall.wait(3)
        play(Resume(), dies=False)
    return hall


@pytest.mark.parametrize("after_s", [1.7, 2.9, 4.1])
def test_a_dead_host_leaves_the_arm_safe_and_resume_carries_on(after_s):
    hall = die_and_resume(after_s)
    assert (hall.world.verdict(), hall.world.transfers, hall.calls) == (MOVED, 1, [])


@pytest.mark.slow
def test_the_host_may_die_at_any_moment_of_a_move():
    for tick in range(0, 190, 2):
        hall = die_and_resume(tick * 0.025)
        assert (hall.world.verdict(), hall.world.transfers, hall.calls) == (MOVED, 1, []), tick


def test_a_host_that_dies_as_the_jaws_start_to_shut_leaves_them_clear_of_the_hub():
    goal = Goal(Position.tower(1, "C"), ONE)
    with in_a_hall("so101", ONE) as hall:

        def play():
            with hall.session(game=goal, start=Afresh(confirmed=True)) as session:
                hall.crashes_now = lambda: hall.world.sight().z < 20 and hall.world.gap < 47
                session.play()

        assert not hall.survives(play)
        hall.crashes_now = lambda: False
        hall.wait(3)
    assert SPEC.puzzle.hub_diameter + 3 < hall.world.gap < SPEC.gripper.open_gap - 5


@pytest.mark.parametrize("gap", range(30, 48, 3))
def test_jaws_that_wait_for_a_stalled_host_are_not_taken_to_hold_a_hub(gap):
    game = Game(SPEC, 1)
    game.world.restack([[], [], []])

    def stall():
        until = game.board.now + 0.6
        while game.board.now < until:
            game.board.read(until)

    game.when(lambda: game.world.sight().z < 20 and game.world.gap < gap, stall)
    with pytest.raises(RigError, match="cannot find the disks"):
        game.move("A", "C")
    assert set(game.detected) == {"missed", "moved"}


def test_a_hub_that_was_only_being_felt_is_not_taken_for_the_disk_that_fell():
    start = Position.tower(2, "A")
    goal = Goal(Position.tower(2, "C"), start)

    def dies_while_it_feels_disk_2():
        carried = hall.world.sight().carried
        if carried and carried[0] == 1 and hall.world.sight().x > 50 and not hall.world.drops:
            hall.world.lose_disk()
        return bool(carried) and carried[0] == 2

    def play(how):
        with hall.session(game=goal, start=how) as session:
            session.play()

    with in_a_hall("so101", start) as hall:
        hall.crashes_now = dies_while_it_feels_disk_2
        assert not hall.survives(lambda: play(Afresh(confirmed=True)))
        hall.crashes_now = lambda: bool(hall.calls)
        assert not hall.survives(lambda: play(Resume()))
    assert (hall.calls, hall.world.transfers) == (["moved"], 0)


def test_jaws_that_were_left_a_hubs_width_apart_are_not_taken_to_hold_one():
    first = Game(SPEC, 1)
    gripper = first.board.servos[-1]
    goal = SPEC.servos.gripper.zero + jaw_for(SPEC.puzzle.hub_diameter - 3)
    gripper.write(registers.GOAL, goal.to_bytes(2, "little"))
    until = first.board.now + 2
    while first.board.now < until:
        first.board.read(until)
    assert Game(SPEC, 1, board=first.board).solve().world.verdict() == MOVED


def test_a_run_with_no_journal_does_not_drop_a_disk_that_it_finds_in_the_air():
    first = Game(SPEC, 1)
    first.when(lambda: is_over_the_middle(first.world), first.stop)
    with pytest.raises(RigError, match="stopped"):
        first.move("A", "C")
    with pytest.raises(RigError, match="Take it out by hand"):
        Game(SPEC, 1, board=first.board)
    assert first.world.drops == 0
