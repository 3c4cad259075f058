import asyncio
import errno
import socket
from contextlib import ExitStack, closing
from itertools import islice
from types import SimpleNamespace as Card

import pytest

from hanoi_exhibit.exhibit.web import guard
from hanoi_exhibit.exhibit.web.server import Address
from tests.support.commands import hanoi
from tests.support.exhibit import Page, eventually, exhibit, states


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with exhibit("ws2812-32x8", speed=4, state_dir=tmp_path_factory.mktemp("show")) as page:
        yield page


def test_every_operator_action_needs_the_token(page):
    for action in [*page.exhibit.operator.actions.routes, "stop", "sign-in"]:
        for token in ("", "x", page.token[:-1], "é"):
            assert Page(page.url, token).operator(action) == "no-token"
        assert page.visitor(action) == "not-found"
    assert page.state["status"] in ("starting", "playing")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "evil.example@127.0.0.1"},
        {"Host": "["},
        {"Host": ""},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_other_sites_are_refused_even_with_the_token(page, headers):
    headers |= {"Authorization": f"Bearer {page.token}"}
    for line in ("GET /", "GET /api/events", "POST /api/operator/pause"):
        assert page.request(*line.split(), **headers)[0] == 403


def test_its_own_names_are_accepted(page):
    for name in ("localhost:80", page.address, f"{socket.gethostname().split('.')[0]}.local"):
        assert page.request("GET", "/", Host=name, Origin=f"http://{name}")[0] == 200


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "//etc/passwd", "/stepper.hex"])
def test_only_the_pages_own_files_are_served(page, path):
    assert page.request("GET", path)[0] == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"x" * 3000, 413),
        (iter([b" " * 1500] * 2), 413),
        (b"[" * 2000, 400),
        (b"[]", 400),
        (b"\xff", 400),
        (b'{"name": 1}', 400),
        (b'{"name": null}', 400),
        (b'{"self": 1}', 400),
        (b'{"\\ud800": 1}', 400),
        (b'{"name": "123456789012345678901"}', 409),
    ],
)
def test_a_bad_body_is_refused(page, body, status):
    assert page.request("POST", "/api/visitor/join", body)[0] == status
    assert page.state["queue"] == []


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("set-speed", {"speed": float("nan")}),
        ("set-speed", {"speed": 0}),
        ("set-speed", {"speed": 10**400}),
        ("set-disks", {"disks": 9}),
        ("set-disks", {"disks": True}),
        ("set-position", {"position": "1,2//"}),
        ("set-position", {"position": "3,2,1//"}),
        ("inject", {"fault": "dropped-disk"}),
    ],
)
def test_a_bad_order_is_refused(page, action, values):
    assert page.operator(action, **values) == "bad-input"


def test_nothing_secret_is_published(page):
    ticket = page.visitor("join")["ticket"]
    text = str(page.reaches(lambda state: state["queue"] or state["turn"]))
    assert (ticket in text, page.token in text, "/tmp" in text) == (False, False, False)
    page.visitor("leave", ticket=ticket)
    page.reaches(queue=[], turn=None)


def test_a_flood_is_refused_and_stop_is_not(monkeypatch):
    monkeypatch.setattr(guard, "WRITES", (0, 20))
    with exhibit() as page:
        answers = [page.visitor("hint", ticket="x") for _ in range(21)]
        assert answers == ["not-your-turn"] * 20 + ["too-many"]
        assert [page.operator("stop") for _ in range(50)] == [{}] * 50
        page.reaches(status="stopped")


def test_200_may_listen_from_one_address_but_not_any_number(page):
    with ExitStack() as stack:
        listeners = [stack.enter_context(page.listener()) for _ in range(251)]
        assert [each.status for each in listeners] == [200] * 250 + [503]
        assert next(states(listeners[199]))["simulated"]
    eventually(lambda: closing(each := page.listener()) and each.status == 200)


@pytest.mark.slow
def test_clients_that_stall_hold_up_nobody(monkeypatch):
    with exhibit() as page, socket.socket() as deaf, socket.socket() as mute:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        announcer = page.exhibit.operator.announcer
        state_of = announcer.state_of
        announcer.state_of = lambda session: state_of(session) | {"padding": "x" * 50_000}
        for client, line in ((deaf, "GET /api/events"), (mute, "POST /api/visitor/join")):
            client.connect(("127.0.0.1", int(page.address.split(":")[1])))
            length = "Content-Length: 9\r\n" * (client is mute)
            client.sendall(f"{line} HTTP/1.1\r\nHost: localhost\r\n{length}\r\n".encode())
        with page.listener() as listener:
            clocks = [state["clock"] for state in islice(states(listener), 120)]
        assert clocks == sorted(clocks) != [clocks[0]] * 120


def test_it_is_on_loopback_unless_asked():
    with closing(Address(None)) as first, closing(Address(None)) as second:
        assert (first.socket.getsockname()[0], first.url_for_phones()) == ("127.0.0.1", None)
        assert first.own_url != second.own_url


def test_the_address_for_phones_is_that_of_a_real_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.4.0.9"}
    cards = [Card(nice_name=name, ips=[Card(ip=ip, is_IPv4=True)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: cards)
    with closing(Address("127.0.0.1:0")) as address:
        address._bound = type(address._bound)("0.0.0.0")
        assert address.url_for_phones().startswith("http://10.4.0.9:")
        del cards[1:]
        assert address.url_for_phones() is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show --listen 8000", "no address"),
        ("show --listen localhost:99999", "no address"),
        ("show --redis localhost", "not a Redis URL"),
        ("show --redis redis://:secret@127.0.0.1/?wat=1", "not a Redis URL"),
        ("show --disks 0", "at least one"),
        ("show --disks 6", "at most 5"),
        ("show --port loop:// --speed 2 --listen 127.0.0.1:0", "from 0.25 to 1"),
        ("follow --redis redis://127.0.0.1 --rig gantry", "cannot move a robot"),
        ("follow", "--redis"),
    ],
)
def test_bad_arguments(arguments, cause):
    outcome = hanoi(f"{arguments} --no-browser")
    assert (outcome.status, cause in outcome.err, "secret" in outcome.err) == (2, True, False)


def test_a_locked_screens_token_can_only_stop():
    with exhibit() as page:
        locked = Page(page.url, page.operator("sign-in")["stop_token"])
        for action in [*page.exhibit.operator.actions.routes, "sign-in", "phone"]:
            assert locked.operator(action) == "no-token"
        assert locked.operator("stop") == {}
        page.reaches(status="stopped")


def test_an_error_in_accepting_one_client_does_not_shut_out_the_next(monkeypatch):
    """As on Windows, when a client gives up in mid-accept."""
    accept = asyncio.SelectorEventLoop.sock_accept
    errors = [OSError(errno.ECONNABORTED, "aborted"), OSError(errno.EMFILE, "too many files")]

    async def fail_at_first(loop, listener):
        if errors:
            raise errors.pop()
        return await accept(loop, listener)

    monkeypatch.setattr(asyncio, "new_event_loop", asyncio.SelectorEventLoop)
    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_accept", fail_at_first)
    with exhibit() as page:
        assert (page.operator("stop"), errors) == ({}, [])
