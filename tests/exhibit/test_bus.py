"""On the embedded server and on a real one."""

import json
import signal
import sys
from contextlib import closing, contextmanager

import fakeredis
import pytest

from hanoi_exhibit.exhibit import bus
from hanoi_exhibit.exhibit.mirror import open_mirror
from tests.support.exhibit import LOOPBACK, Page, RedisServer, eventually
from tests.support.stepped_exhibit import stepped_exhibit


@pytest.fixture(autouse=True)
def retry_at_once(monkeypatch):
    monkeypatch.setattr(bus, "RETRY_S", 0.004)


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


@pytest.fixture(params=["embedded", pytest.param("real", marks=pytest.mark.needs_tool)])
def server(request, monkeypatch):
    with closing(RedisServer() if request.param == "real" else Embedded(monkeypatch)) as server:
        yield server


@contextmanager
def following(server):
    with open_mirror(server.url, [], LOOPBACK) as (mirror, url):
        yield mirror, Page(url)


def mirrored(page, copy, condition=bool, **values):
    """Run the exhibit until the mirror's page has such a state."""

    def matching():
        state = copy.state
        return "status" in state and state | values == state and condition(state) and state

    return page.until(matching)


def test_states_arrive_in_order_and_a_late_subscriber_starts_with_the_last(server):
    heard = []
    with closing(bus.Publisher(client := bus.connect(server.url))) as publisher:
        publisher.publish({"n": 0})
        eventually(lambda: client.exists(bus.STATE_KEY))
        with closing(bus.Subscriber(bus.connect(server.url), heard.append)):
            eventually(lambda: heard and client.pubsub_channels())
            for n in range(1, 20):
                publisher.publish({"n": n})
            eventually(lambda: len(heard) == 20)
        assert client.keys() == [bus.STATE_KEY.encode()]
    assert [json.loads(data)["n"] for data in heard] == list(range(20))


def test_a_follower_catches_up_and_can_command_nothing(server):
    with stepped_exhibit(redis=server.url) as page:
        page.reaches(moves=1)
        page.operator("pause")
        position = page.reaches(status="paused")["position"]
        with following(server) as (_, copy):
            mirrored(page, copy, position=position, status="paused", mirror=True)
            copy.token = page.token
            assert (copy.operator("start"), copy.visitor("join")) == ("mirror", "mirror")


def test_nothing_written_to_redis_reaches_the_show_or_ends_a_follower(server):
    with stepped_exhibit(redis=server.url) as page, following(server) as (mirror, copy):
        page.operator("pause")
        state, client = mirrored(page, copy, status="paused"), bus.connect(server.url)
        changes = [{"position": [[1, 2]]}, {"move": [1, "B", "B"]}, {"format": 2}, {"rate": 0}]
        for text in ["", "[" * 9999, "null", *(json.dumps(state | each) for each in changes)]:
            client.publish(f"{bus.STATE_KEY}:0", text)
            client.rpush("hanoi:queue", text)
        mirrored(
            page, copy, lambda now: now["clock"] > state["clock"] + 1, status="paused", queue=[]
        )
        assert mirror.trouble() == []


def test_the_show_plays_on_without_redis_and_followers_rejoin(server):
    with stepped_exhibit(redis=server.url) as page, following(server) as (mirror, copy):
        mirrored(page, copy, status="playing")
        server.close()
        moves = page.reaches(redis_down=True)["day"]["moves"] + 4
        page.reaches(lambda state: state["day"]["moves"] > moves)
        assert page.turn("Léa") and page.until(mirror.trouble)  # noqa: PT018
        server.start()
        mirrored(page, copy, status="visitor", redis_down=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.needs_tool
def test_a_redis_that_hangs_delays_nothing(monkeypatch):
    monkeypatch.setattr(bus, "TIMEOUT_S", 0.1)
    with closing(RedisServer()) as server, stepped_exhibit(redis=server.url) as page:
        server.process.send_signal(signal.SIGSTOP)
        page.reaches(lambda state: state["day"]["moves"] > 3, redis_down=True)
