"""The virtual bus, as the makers' own SDK finds it."""

import sys
import time
from math import degrees

import pytest
import scservo_sdk as sdk

from tests.support.commands import virtual_board
from tests.support.rigs import rig, simulate_robot

TORQUE, OFFSET, LOCK, LOAD, TORQUE_LIMIT = 40, 31, 55, 60, 48


class Line(sdk.PortHandler):
    """This is the SDK's port, on the bus's own clock."""

    def __init__(self, bus):
        super().__init__("simulated")
        self.bus = bus
        self._heard = b""

    def clearPort(self):  # noqa: N802 - the SDK's names
        self._heard = b""

    def writePort(self, packet):  # noqa: N802
        self.bus.write(bytes(packet))
        return len(packet)

    def readPort(self, length):  # noqa: N802
        self._heard = self._heard or self.bus.read(self.bus.now + 0.005)
        data, self._heard = self._heard[:length], self._heard[length:]
        return data

    def getCurrentTime(self):  # noqa: N802
        return self.bus.now * 1000

    def wait(self, seconds):
        until = self.bus.now + seconds
        while self.bus.now < until - 1e-6:
            self.bus.read(until)


def client(**simulation):
    line = Line(simulate_robot(rig("so101", simulation=simulation), [[], [], []]))
    return sdk.sms_sts(line), line


def stretched_out(servos, line):
    """The arm holds the makers' zero pose."""
    for number in (2, 3, 4):
        servos.WritePosEx(number, 2047, 1000, 50)
    line.wait(3)


@pytest.mark.skipif(sys.platform != "linux", reason="the SDK opens only a device")
def test_the_sdk_moves_a_servo_through_the_boards_port():
    with virtual_board("--rig so101") as name:
        port = sdk.PortHandler(name)
        assert port.openPort()
        servos = sdk.sms_sts(port)
        give_up = time.monotonic() + 20
        while abs(servos.ReadPos(1)[0] - 2300) > 10:  # a busy computer makes the SDK time out
            assert time.monotonic() < give_up
            servos.WritePosEx(1, 2300, 1000, 50)
        port.closePort()


def test_six_sts3215_answer_and_no_other():
    servos, _line = client()
    assert [servos.ping(number)[0] for number in range(1, 8)] == [777] * 6 + [0]


def test_sync_and_deferred_writes_and_a_sync_read():
    servos, line = client()
    servos.SyncWritePosEx(1, 2200, 1000, 50)
    servos.SyncWritePosEx(6, 2400, 1000, 50)
    servos.groupSyncWrite.txPacket()
    servos.RegWritePosEx(5, 1500, 1000, 50)
    line.wait(1.5)
    assert servos.ReadPos(5)[0] == 2047
    servos.RegAction()
    line.wait(1.5)
    group = sdk.GroupSyncRead(servos, 56, 2)
    for number in (1, 5, 6):
        group.addParam(number)
    assert group.txRxPacket() == sdk.COMM_SUCCESS
    found = [group.getData(number, 56, 2) for number in (1, 5, 6)]
    assert found == pytest.approx([2200, 1500, 2400], abs=7)


@pytest.mark.parametrize(
    ("speed", "acceleration", "counts"), [(400, 254, 360), (3000, 5, 205), (0, 0, 1000)]
)
def test_a_servo_keeps_to_its_speed_and_its_acceleration(speed, acceleration, counts):
    servos, line = client()
    servos.WritePosEx(5, 3047, speed, acceleration)
    line.wait(1)
    assert servos.ReadPos(5)[0] - 2047 == pytest.approx(counts, abs=15)


def test_torque_before_a_goal_whips_the_arm_to_its_stop():
    servos, line = client()
    servos.write1ByteTxRx(1, TORQUE, 1)
    line.wait(0.8)
    assert degrees(line.bus.world.mechanics.shafts[0]) < -100


def test_the_arm_sags_by_less_with_more_gain_and_falls_with_no_torque():
    sags = {}
    for gain in (16, 32):
        servos, line = client(gain=gain)
        stretched_out(servos, line)
        sags[gain] = servos.ReadPos(3)[0] - 2047
    assert sags[16] > 1.7 * sags[32] > 25
    servos.write1ByteTxRx(3, TORQUE, 0)
    line.wait(1)
    assert servos.ReadPos(3)[0] > 2047 + 200


def test_a_link_stays_put_while_its_shaft_crosses_the_backlash():
    servos, line = client(backlash=2)
    places = []
    for approach in (1900, 2200):
        for goal in (approach, 2047):
            servos.WritePosEx(1, goal, 200, 50)
            line.wait(1.5)
        places.append(degrees(line.bus.world.mechanics.plays[0]))
    assert places == pytest.approx([-1, 1], abs=0.1)


@pytest.mark.parametrize(("limit", "error", "load"), [(500, 32, 200), (240, 0, 240)])
def test_a_squeeze_over_the_threshold_goes_slack_after_two_seconds(limit, error, load):
    servos, line = client()
    line.bus.world.mechanics.pushes[5] = 5  # it is held wide open
    servos.write2ByteTxRx(6, TORQUE_LIMIT, limit)
    servos.WritePosEx(6, 2047, 0, 0)
    line.wait(2.5)
    duty, _result, status = servos.read2ByteTxRx(6, LOAD)
    assert (status, duty & 1023) == (error, load)


def test_a_servo_that_bears_weight_warms_and_goes_limp_at_its_limit():
    servos, line = client()
    stretched_out(servos, line)
    line.bus.servos[1].temperature = 69.999
    line.bus.servos[1]._room = 65
    line.wait(3)
    assert servos.read1ByteTxRx(2, TORQUE)[0] == 0


@pytest.mark.parametrize(("lock", "kept"), [(1, 0), (0, 100)])
def test_a_write_outlasts_the_power_only_when_unlocked(lock, kept):
    servos, line = client()
    servos.write1ByteTxRx(1, LOCK, lock)
    servos.write2ByteTxRx(1, OFFSET, 100)
    assert servos.ReadPos(1)[0] == 1947
    line.bus.reset()
    line.wait(1)
    assert servos.read2ByteTxRx(1, OFFSET)[0] == kept


def test_128_as_the_torque_moves_the_centre_for_good():
    servos, line = client()
    servos.write1ByteTxRx(3, TORQUE, 128)
    line.bus.reset()
    line.wait(1)
    assert servos.ReadPos(3)[0] == 2048
