"""An exhibit in this process, a Redis server, and a client of their pages."""

import json
import socket
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from time import sleep
from urllib.parse import urlsplit

from hanoi_exhibit import Position
from hanoi_exhibit.control.start import OfferLast
from hanoi_exhibit.exhibit.opening import Places, open_exhibit
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import RigSet
from tests.support.rigs import simulation_of
from tests.support.tools import need

LOOPBACK = "127.0.0.1:0"


def eventually(condition):
    """Its first true result."""
    for _ in range(3000):
        if result := condition():
            return result
        sleep(0.01)
    raise AssertionError("it never happened")


class Page:
    def __init__(self, url, token=None):
        self.url, self.token, self.address = url, token, urlsplit(url).netloc

    def request(self, method, path, body=None, **headers):
        with closing(HTTPConnection(self.address, timeout=20)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            data, kind = response.read(), response.getheader("content-type")
            return response.status, json.loads(data) if kind == "application/json" else data

    def visitor(self, action, **values):
        """The answer, or the code of the refusal."""
        return _outcome(self.request("POST", f"/api/visitor/{action}", json.dumps(values)))

    def operator(self, action, **values):
        path, bearer = f"/api/operator/{action}", f"Bearer {self.token}"
        return _outcome(self.request("POST", path, json.dumps(values), Authorization=bearer))

    @property
    def state(self):
        return self.request("GET", "/api/state")[1]

    def reaches(self, condition=bool, **values):
        def matching():
            state = self.state
            return "status" in state and state | values == state and condition(state) and state

        return eventually(matching)

    def listener(self):
        connection = HTTPConnection(self.address, timeout=20)
        connection.request("GET", "/api/events")
        return connection.getresponse()

    def turn(self, name=""):
        """Join, and wait to play. Returns the ticket."""
        me = self.visitor("join", name=name)
        self.reaches(lambda state: state["turn"] and state["turn"]["number"] == me["number"])
        return me["ticket"]


def _outcome(response):
    status, answer = response
    return answer if status == 200 else answer["error"]["code"]


def states(listener):
    return (json.loads(line[6:]) for line in listener if line.startswith(b"data: "))


@contextmanager
def exhibit(
    *rigs,
    disks=2,
    pegs=3,
    ports=(),
    redis=None,
    listen=LOOPBACK,
    speed=20,
    state_dir=None,
    rule="classic",
    program_file=None,
    camera=None,
):
    """One that runs by the wall clock, for clients that do."""
    options = Options(
        Position.tower(disks, "A", pegs),
        OfferLast(),
        speed=1 if ports else speed,
        rule=Rule(rule),
        camera=camera,
    )
    places = Places(state_dir, listen, redis)
    rig_set = RigSet(rigs or ["gantry"], ports)
    with open_exhibit(rig_set, options, places, program_file=program_file) as opened:
        thread = threading.Thread(target=opened.exhibit.run)
        thread.start()
        page = Page(opened.url, opened.token)
        page.exhibit = opened.exhibit
        page.world = lambda: simulation_of(opened.exhibit.session).world.verdict()
        try:
            page.reaches()
            yield page
            assert thread.is_alive()
        finally:
            opened.exhibit.close()
            thread.join()


class RedisServer:
    def __init__(self):
        need("redis-server")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self._accepts)

    def close(self):
        self.process.kill()
        self.process.wait()

    def _accepts(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
