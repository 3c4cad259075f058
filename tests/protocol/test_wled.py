import socket
import struct
import threading
from contextlib import contextmanager, suppress
from itertools import pairwise

import pytest
import serial
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_exhibit import open_rig
from hanoi_exhibit.protocol.wled import Ddp, adalight
from hanoi_exhibit.sim.panel_world import PanelWorld
from tests.support.commands import hanoi
from tests.support.panels import described, playing
from tests.support.rigs import rig, saved, simulate_panel, simulation_of


def test_an_adalight_frame_byte_for_byte():
    assert adalight(b"\x05\x06\x07" * 256) == b"Ada\x00\xff\xaa" + b"\x05\x06\x07" * 256


def test_ddp_packets_byte_for_byte():
    ddp, pixels = Ddp(), bytes(range(256)) * 6
    assert list(ddp.packets(pixels)) == [
        bytes.fromhex("40 01 0b 01 00000000 05a0") + pixels[:1440],
        bytes.fromhex("41 02 0b 01 000005a0 0060") + pixels[1440:],
    ]
    assert [next(ddp.packets(b"abc"))[1] for _ in range(15)] == [*range(3, 16), 1, 2]


def test_no_size_of_panel_and_no_value_puts_a_command_in_a_frame():
    board = simulate_panel(rig("wled"))
    for pixels in [*range(1, 513), *range(513, 4096, 61), 4096]:
        sent = bytes((pixels + n) % 256 for n in range(3 * pixels))
        frame = adalight(sent)
        board.write(frame[1:])  # with its first byte lost, WLED takes all the rest as commands
        assert max(abs(a - b) for a, b in zip(sent, frame[6:], strict=False)) <= 9
    assert (board.commands_obeyed, any(board.world.leds.state)) == (0, False)
    board.write(b"\xb1")
    assert board.commands_obeyed == 1


@settings(max_examples=25)
@given(st.binary(min_size=24, max_size=24) | st.just(bytes(24)), st.sampled_from([8, 74, 256]))
def test_after_any_lost_byte_the_third_frame_is_right_and_nothing_was_obeyed(pattern, pixels):
    frame = adalight((pattern * 32)[: 3 * pixels])
    for lost in [*range(9), len(frame) - 1]:
        board = simulate_panel(rig("wled"))
        board.write(frame[:lost] + frame[lost + 1 :] + frame * 2)
        assert board.commands_obeyed == 0
        assert board.world.leds.state.startswith(frame[6:])


def test_a_still_picture_is_kept_alive_and_frames_never_outrun_the_line():
    with playing("arm", "wled") as session:
        board, times = simulation_of(session, 0), []
        write = board.write
        board.write = lambda data: (times.append(board.now), write(data))
        session.move("A", "C")
        session.move("A", "B")
        gaps = [b - a for a, b in pairwise(times)]
    assert min(gaps) >= 774 * 10 / 115200
    assert 0.2 < max(gaps) < 0.3
    assert (board.timeouts, board.commands_obeyed) == (0, 0)
    board.read(board.now + 2.6)
    assert board.timeouts == 1


@contextmanager
def ddp_listener():
    """Yields a port for a rig, and a list of the datagrams that reach it."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        packets = []

        def listen():
            with suppress(OSError):
                packets.extend(iter(lambda: server.recv(2000), b"end"))

        thread = threading.Thread(target=listen, daemon=True)
        thread.start()
        yield f"ddp://127.0.0.1:{server.getsockname()[1]}", packets
        server.sendto(b"end", server.getsockname())
        thread.join(10)


def test_over_udp_it_sends_the_very_picture_that_the_firmware_draws(tmp_path):
    size = {"height": 16, "current_limit": 2000, "move_time": 0.6}
    with (
        ddp_listener() as (port, packets),
        open_rig(saved(tmp_path, rig("wled", panel=size)), port=port) as wled,
    ):
        wled.move(1, 3)
    picture = bytearray(1536)
    for packet in packets:
        offset, length = struct.unpack(">IH", packet[4:10])
        assert (packet[0], length) == ((0x41, 96) if offset else (0x40, 1440))
        picture[offset : offset + length] = packet[10:]

    wiring = {"direction": "rows", "zigzag": False, "colour_order": "RGB"}
    client = described("ws2812-32x8", panel=size, wiring=wiring)
    client.do("SHOW pegs=113 count=1")
    assert picture == client.world.leds.state
    world = PanelWorld(rig("wled", panel=size), 3)
    world.latch(bytes(picture), 0)
    assert world.verdict()["position"] == [[3, 2], [], [1]]


LARGEST = {"width": 64, "height": 64, "current_limit": 8000, "move_time": 0.6}


def test_over_udp_a_matrix_of_64_by_64_gets_its_whole_picture(tmp_path):
    spec = rig("wled", panel=LARGEST)
    with ddp_listener() as (port, packets), open_rig(saved(tmp_path, spec), port=port) as wled:
        wled.move(1, 2)
    picture = bytearray(3 * 64 * 64)
    for packet in packets:
        offset, length = struct.unpack(">IH", packet[4:10])
        picture[offset : offset + length] = packet[10:]
    world = PanelWorld(spec, 3)
    world.latch(bytes(picture), 0)
    assert world.verdict()["position"] == [[3, 2], [1], []]


def test_usb_opens_at_the_files_baud_and_a_rate_too_slow_names_a_better_one(tmp_path, monkeypatch):
    refusal = hanoi("run --port loop:// --rig", saved(tmp_path, rig("wled", panel=LARGEST)))
    assert (refusal.status, "set baud = 921600" in refusal.err) == (2, True)

    opened = []
    open_port = serial.serial_for_url

    def note_and_open(*arguments, **settings):
        opened.append(open_port(*arguments, **settings))
        opened[-1].write = len
        return opened[-1]

    monkeypatch.setattr(serial, "serial_for_url", note_and_open)
    with open_rig(saved(tmp_path, rig("wled", panel=LARGEST, baud=921_600)), port="loop://"):
        assert [port.baudrate for port in opened] == [921_600]


def test_with_no_address_nothing_is_sent_anywhere(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    monkeypatch.delattr(socket, "getaddrinfo")
    assert hanoi("run --rig wled --speed max --json").json["solved"]


@pytest.mark.parametrize(
    "port",
    ["ddp://", "ddp:x", "ddp://127.0.0.1:99999", "ddp://127.0.0.1:0", "ddp://127.0.0.1/json"],
)
def test_a_bad_address_is_refused(port):
    outcome = hanoi(f"run --rig wled --port {port}")
    assert (outcome.status, "ddp://HOST" in outcome.err) == (2, True)
