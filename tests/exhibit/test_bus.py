"""On the embedded server and on a real one."""

import json
import signal
import sys
from contextlib import closing, contextmanager

import fakeredis
import pytest

from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.mirror import open_mirror
from tests.support.commands import started, virtual_board
from tests.support.exhibit import LOOPBACK, Page, RedisServer, eventually, exhibit


class Embedded:
    url = "redis://embedded"

    def __init__(self, monkeypatch):
        self._server, connect = fakeredis.FakeServer(), bus.connect
        monkeypatch.setattr(
            bus,
            "connect",
            lambda url: fakeredis.FakeRedis(server=self._server) if url else connect(url),
        )

    def start(self):
        self._server.connected = True

    def close(self):
        self._server.connected = False


@pytest.fixture(params=["embedded", "real"])
def server(request, monkeypatch):
    with closing(RedisServer() if request.param == "real" else Embedded(monkeypatch)) as server:
        yield server


@contextmanager
def following(server):
    with open_mirror(server.url, [], LOOPBACK) as (mirror, url):
        yield mirror, Page(url)


def test_states_arrive_in_order_and_a_late_subscriber_starts_with_the_last(server):
    heard = []
    with closing(bus.Publisher(client := bus.connect(server.url))) as publisher:
        publisher.publish({"n": 0, "queue": [7, 8]})
        eventually(lambda: client.lrange(bus.QUEUE_KEY, 0, -1) == [b"7", b"8"])
        with closing(bus.Subscriber(bus.connect(server.url), heard.append)):
            eventually(lambda: heard and client.pubsub_channels())
            for n in range(1, 20):
                publisher.publish({"n": n, "queue": []})
            eventually(lambda: len(heard) == 20)
    assert [json.loads(data)["n"] for data in heard] == list(range(20))


def test_a_follower_catches_up_and_can_command_nothing(server):
    with exhibit(redis=server.url) as page:
        page.reaches(moves=1)
        page.operator("pause")
        position = page.reaches(status="paused")["position"]
        with following(server) as (_, copy):
            copy.reaches(position=position, status="paused", mirror=True)
            copy.token = page.token
            assert (copy.operator("start"), copy.visitor("join")) == ("mirror", "mirror")


def test_nothing_written_to_redis_reaches_the_show_or_ends_a_follower(server):
    with exhibit(redis=server.url) as page, following(server) as (mirror, copy):
        page.operator("pause")
        state, client = copy.reaches(status="paused"), bus.connect(server.url)
        changes = [{"position": [[1, 2]]}, {"move": [1, "B", "B"]}, {"format": 2}, {"rate": 0}]
        for text in ["", "[" * 9999, "null", *(json.dumps(state | each) for each in changes)]:
            client.publish(f"{bus.STATE_KEY}:0", text)
            client.rpush(bus.QUEUE_KEY, text)
        copy.reaches(lambda now: now["clock"] > state["clock"] + 15, status="paused", queue=[])
        assert mirror.trouble() == []


def test_the_show_plays_on_without_redis_and_followers_rejoin(server):
    with exhibit(redis=server.url) as page, following(server) as (mirror, copy):
        copy.reaches(status="playing")
        server.close()
        moves = page.reaches(redis_down=True)["day"]["moves"] + 4
        page.reaches(lambda state: state["day"]["moves"] > moves)
        assert page.turn("Léa") and eventually(mirror.trouble)  # noqa: PT018
        server.start()
        copy.reaches(status="visitor", redis_down=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_redis_that_hangs_delays_nothing():
    with closing(RedisServer()) as server, exhibit(redis=server.url) as page:
        server.process.send_signal(signal.SIGSTOP)
        assert page.reaches(redis_down=True)["day"]["moves"] > 3


def test_the_follow_command_lights_another_machines_panel(tmp_path):
    truth = tmp_path / "truth.json"
    with (
        closing(RedisServer()) as server,
        exhibit(redis=server.url, speed=4) as page,
        virtual_board("--rig max7219-32x8 --truth", truth) as port,
        started(
            f"follow --redis {server.url} --rig max7219-32x8 --port {port} --no-browser "
            f"--listen {LOOPBACK}"
        ),
    ):
        page.operator("pause")
        for _ in range(2):
            before = page.reaches(status="paused")["position"]
            eventually(lambda: json.loads(truth.read_text())["position"] == before)  # noqa: B023
            page.operator("step")
            page.reaches(lambda state: state["position"] != before)  # noqa: B023
