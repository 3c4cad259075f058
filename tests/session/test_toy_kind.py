"""A new kind of rig takes its own classes and one row in the table, and nothing else.

This one differs from all the built-in robots. It speaks binary packets, and opening its port resets
nothing. Its joints report where they are, and the host streams their path by the clock. Its gripper
feels a disk by where its jaws stop, with no switch. A camera can watch it.
"""

import struct
from dataclasses import dataclass
from math import dist
from pkgutil import resolve_name
from typing import Literal

import pytest
import tomlkit

from hanoi_exhibit import InputError, Position, RigError, open_rig
from hanoi_exhibit.control.entry import Game
from hanoi_exhibit.control.start import Afresh, Resume
from hanoi_exhibit.motion.mechanism import Mechanism
from hanoi_exhibit.motion.path import Axis, Pose, Waypoint
from hanoi_exhibit.protocol.channel import Command
from hanoi_exhibit.protocol.dialect import BoardState, Dialect, PoseSource
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.protocol.script import ReadClock, Wait
from hanoi_exhibit.rig.spec import Gripper, RobotSpec
from hanoi_exhibit.session.kinds import KINDS, RobotKind, load_rig
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.sim.device import Device
from hanoi_exhibit.sim.mechanics import SAMPLE_S, Mechanics, Tool
from hanoi_exhibit.sim.probe import JAWS
from hanoi_exhibit.sim.world import World
from hanoi_exhibit.tools.calibration.robot import RobotCalibration
from hanoi_exhibit.views.robots.gantry import mast_picture
from tests.support.commands import hanoi
from tests.support.hall import in_a_hall
from tests.support.rigs import flawless
from tests.support.stepped_exhibit import stepped_exhibit

PER_MM = 100
MM_A_SECOND = 200
STREAM_S = 0.02
ORDER = struct.Struct("<Bhhh")  # whether to move; then x, z and the jaws' pulse
REPORT = struct.Struct("<hhh")  # x, z and the gap between the jaws


class ToyGripper(Gripper):
    switch: Literal[False] = False

    @property
    def senses_disks(self):
        return True


class ToySpec(RobotSpec):
    firmware = "toy"

    kind: Literal["toy"]
    pegs: list[float]
    gripper: ToyGripper


class ToyMechanism(Mechanism):
    def __init__(self, spec, disks):
        super().__init__(spec, disks, [Pose(peg, 0, 0) for peg in spec.pegs], ramp=0)
        self.home = Pose(spec.pegs[0], 0, self.crossing_height)
        self.axes = tuple(Axis(number, -(2**15), 2**15, 0, 0, 0, 0) for number in range(2))

    def pose_at(self, axes):
        return Pose(axes[0] / PER_MM, 0, axes[1] / PER_MM)

    def straight(self, start, end):
        return self._through(start, end)

    def _empty_path(self, start, end, position):
        return self._loaded_path(start, end)

    def _loaded_path(self, start, end):
        height = self.crossing_height
        return self._through(start, start._replace(z=height), end._replace(z=height), end)

    def _through(self, start, *corners):
        waypoints = []
        here = start
        for corner in corners:
            ms = 1 + round(1000 * dist(here, corner) / MM_A_SECOND)
            waypoints.append(Waypoint(corner, axes_at(corner), ms))
            here = corner
        return self._path(start, waypoints)


def axes_at(pose):
    return round(pose.across * PER_MM), round(pose.z * PER_MM)


@dataclass(frozen=True)
class Packet(Command):
    data: bytes = ORDER.pack(False, 0, 0, 0)


class ToyChannel:
    retries = 0
    boot = None
    accepted_at = None
    wire = ("", "")
    deadline = 1e9

    def __init__(self):
        self._unsent = b""

    def forget_board(self):
        pass

    def begin(self, command):
        self._unsent = command.data

    def cancel(self):
        self._unsent = b""

    def transmit(self, now):
        data = self._unsent
        self._unsent = b""
        return data

    def receive(self, data, now):
        return REPORT.unpack(data) if data and not self._unsent else None

    def watch(self, data, now):
        return b""


class ToyDialect(Dialect):
    pose_source = PoseSource.JOINTS
    opening_resets = False
    is_text = False

    def __init__(self, mechanism, rig_name):
        super().__init__(mechanism, rig_name, ToyChannel())
        self._gripper = mechanism.gripper
        self._pulse = 0  # which leaves the jaws as they are

    def greet(self):
        yield Packet("read")
        return []

    def recall(self):
        x, z, gap = yield Packet("read")
        return BoardState((x, z), stopped=False, holding=self._on_a_hub(gap))

    def stop(self):
        yield Packet("read", urgent=True)  # the stream has ended, so it is still already

    def clear(self, carrying):
        yield from ()

    def describe(self):
        yield from ()

    def wake(self, axes):
        yield from self._order(axes)

    def open_jaws(self):
        yield from self._jaws(self._gripper.open_us, self._gripper.open_time)

    def travel(self, path):
        here = path.start
        for waypoint in path.waypoints:
            began = yield ReadClock()
            part = 0
            while part < 1:
                now = yield ReadClock()
                part = min(1, 1000 * (now - began) / waypoint.ms)
                yield from self._order(axes_at(here.toward(waypoint.pose, part)))
                yield Wait(STREAM_S)
            here = waypoint.pose

    def pick(self, path):
        yield from self.travel(path)
        gap = yield from self._jaws(self._gripper.shut_us, self._gripper.shut_time)
        if not self._on_a_hub(gap):
            raise fault("missed")

    def place(self, path):
        yield from self.travel(path)
        yield from self.open_jaws()

    def _order(self, axes):
        yield Packet("go", data=ORDER.pack(True, *axes, self._pulse))

    def _jaws(self, pulse, seconds):
        self._pulse = pulse
        x, z, _ = yield Packet("read")
        yield from self._order((x, z))
        yield Wait(seconds)
        _, _, gap = yield Packet("read")
        return gap

    def _on_a_hub(self, gap):
        return abs(gap / PER_MM - self.mechanism.puzzle.hub_diameter) < 0.5


class ToyMechanics(Mechanics):
    def __init__(self, spec):
        self.pegs = [(peg, 0.0) for peg in spec.pegs]
        self.finger_length = spec.gripper.finger_width / 2

    def follow(self, outputs):
        return Tool(outputs[0] / PER_MM, 0, outputs[1] / PER_MM, 1, 0, False)


class ToyDevice(Device):
    resets_on_opening = False

    def __init__(self, spec, stacks, conditions):
        super().__init__(World(spec, ToyMechanics(spec), stacks), conditions.noise())
        self.resets = 0
        self._samples = 0
        self._reply = b""
        self._outputs = [0] * (JAWS + 1)
        self._outputs[:2] = axes_at(Pose(41, 0, 97))  # nowhere that the host could guess

    @property
    def now(self):
        return self._samples * SAMPLE_S

    def reset(self):
        self.resets += 1

    def write(self, data):
        moves, x, z, pulse = ORDER.unpack(data)
        if moves:
            self._outputs[:2] = x, z
            self._outputs[JAWS] = pulse or self._outputs[JAWS]
        self._reply = REPORT.pack(*self._outputs[:2], round(self.world.gap * PER_MM))

    def read(self, until):
        reply = self._reply
        self._reply = b""
        while not reply and self.now < until:
            self._samples += 1
            self.world.observe(self._outputs)
        return reply


class Camera:
    is_working = True

    def __init__(self, world):
        self.world = world
        self.is_covered = False

    def identify(self, candidates, disks=None):
        yield Wait(0.1)  # for a frame
        seen = self.world.verdict()["position"]
        fitting = [each for each in candidates if list(map(list, each.stacks)) == seen]
        return fitting[0] if fitting and not self.is_covered else None

    def news(self, position):
        return f"The camera sees {position}"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The row, and a rig file."""
    row = RobotKind(
        spec=ToySpec,
        mechanism=ToyMechanism,
        dialect=ToyDialect,
        simulation=ToyDevice,
        picture=mast_picture,
    )
    monkeypatch.setitem(KINDS, "toy", row)
    values = load_rig("gantry").model_dump(include={*ToySpec.model_fields}, exclude_none=True)
    values["kind"] = "toy"
    del values["gripper"]["switch"]
    file = tmp_path / "toy.toml"
    file.write_text(tomlkit.dumps(values))
    return file


START = Position.tower(2, "A")
GOAL = Position.tower(2, "C")
GAME = Game(GOAL, START)


def test_the_command_solves_on_it_and_logs_its_packets(toy, tmp_path):
    log = tmp_path / "serial.log"
    report = hanoi("run --speed max --json --log-serial", log, "--rig", toy).json
    assert (report["solved"], report["world"]) == (True, flawless(Position.tower(3, "C")))
    assert f"< {REPORT.pack(4100, 9700, 3400).hex(' ')}\n" in log.read_text()


def test_it_plays_beside_a_panel_from_python_and_in_the_exhibit(toy):
    assert hanoi("run --disks 2 --speed max --rig ws2812-32x8 --rig", toy).status == 0
    with open_rig(toy, disks=1) as rig:
        rig.move("A", "B")
    assert str(rig.position) == "/1/"
    with stepped_exhibit(toy) as page:
        assert page.reaches(position=[[], [], [2, 1]])["rigs"][0]["kind"] == "toy"
        assert page.world() == flawless(GOAL)


def test_a_missed_pick_is_felt_without_a_switch(toy):
    report = hanoi("run --speed max --json --seed 1 --fault missed-pick=0.5 --rig", toy).json
    assert report["world"] == flawless(Position.tower(3, "C"))
    assert report["detected"] == {"missed": report["faults"]["missed-pick"]}


def test_a_disk_that_a_stopped_host_left_in_the_air_is_put_down_by_the_next(toy):
    with in_a_hall(toy, START) as hall:
        with hall.session(ProgramOperator(), start=Afresh(confirmed=True)) as session:
            hall.crashes_now = lambda: hall.world.sight().x > 60 and session.stop_and_pause.stop()
            with pytest.raises(RigError, match="in the jaws"):
                session.move("A", "B")
        hall.crashes_now = lambda: False
        with hall.session(game=GAME, start=Resume()) as session:
            session.play()
        assert (hall.world.verdict(), hall.world.transfers) == (flawless(GOAL), 3)
        assert (hall.calls, hall.opens, hall.board.resets) == ([], 2, 0)


@pytest.mark.parametrize(("covered", "news"), [(False, "The camera sees"), (True, "By touch")])
def test_after_a_crash_the_camera_finds_the_position_or_else_touch_does(toy, covered, news):
    def play(**options):
        with hall.session(game=GAME, **options) as session:
            session.play()

    with in_a_hall(toy, START) as hall:
        hall.crashes_now = lambda: hall.world.transfers == 1
        assert not hall.survives(lambda: play(start=Afresh(confirmed=True)))
        hall.crashes_now = lambda: False
        hall.wait(1)
        camera = Camera(hall.world)
        camera.is_covered = covered
        play(start=Resume(), sensors=[camera])
        assert (hall.world.verdict(), hall.world.transfers) == (flawless(GOAL), 3)
        assert news in (hall.disk.folder / "hanoi.log").read_text()


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("flash --port x", "keeps its own firmware"),
        ("calibrate --port x", "no guided calibration"),
        ("parts --out x", "No parts have been drawn"),
        ("run --gcode x", "is for a grbl or a Marlin rig"),
        ("store --port x", "Only a ws2812 or max7219 panel"),
    ],
)
def test_what_its_row_does_not_offer_is_refused(toy, command, advice):
    outcome = hanoi(f"{command} --rig", toy)
    assert (outcome.status, advice in outcome.err) == (2, True)


def test_without_its_row_it_is_an_error_and_not_a_gantry(toy, monkeypatch):
    monkeypatch.delitem(KINDS, "toy")
    with pytest.raises(InputError, match="kind is 'toy'"):
        open_rig(toy)


def test_every_tool_that_the_table_names_exists():
    robots = [kind for kind in KINDS.values() if isinstance(kind, RobotKind)]
    assert all(issubclass(resolve_name(kind.calibration), RobotCalibration) for kind in robots)
