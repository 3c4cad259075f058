"""An exhibit with a crowd. Its gantry is a board in another process, running in real time."""

import re
import selectors
import socket
import time
from contextlib import ExitStack, closing
from multiprocessing import Process, Queue
from statistics import quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from hanoi_exhibit import Position
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.server import open_endpoint, serve
from tests.support.commands import started
from tests.support.exhibit import LOOPBACK, RedisServer
from tests.support.rigs import rig, simulate_robot

DISKS, MOVES = 5, 31
QUIET = f"--no-browser --listen {LOOPBACK}"


def _be_a_board(news):
    """Reports its port, and then when it says that each move is done."""
    board = simulate_robot(rig("gantry"), Position.tower(DISKS, "A").stacks)
    endpoint, done = open_endpoint(tcp=False), 0
    send = endpoint.send

    def send_and_note(data):
        nonlocal done
        if b"DONE" in data and board.world.transfers > done:
            done += 1
            news.put(time.monotonic())
        send(data)

    endpoint.send = send_and_note
    news.put(endpoint.name)
    for _ in serve(FaultInjector(board), endpoint, 1):
        pass


def _listen(urls, until):
    """For each URL, when each count of moves first arrived."""
    selector, arrivals = selectors.DefaultSelector(), [{} for _ in urls]
    with ExitStack() as stack:
        for url, times in zip(urls, arrivals, strict=True):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
            line.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            selector.register(line, selectors.EVENT_READ, times)
        while not all(MOVES in times for times in arrivals) and time.monotonic() < until:
            for key, _ in selector.select(1):
                for count in re.findall(rb'"moves":(\d+),"status"', key.fileobj.recv(1 << 20)):
                    key.data.setdefault(int(count), time.monotonic())
    return arrivals


def _solve(listeners=0, followers=0):
    """When each move was done, and when each page heard of it."""
    with ExitStack() as stack:
        flags, urls = f"--state-dir {stack.enter_context(TemporaryDirectory())} {QUIET}", []
        if followers:
            redis = f"--redis {stack.enter_context(closing(RedisServer())).url}"
            flags += f" {redis}"
            for _ in range(followers):
                child = stack.enter_context(started(f"follow {redis} {QUIET}"))
                urls.append(child.stdout.readline())
        (board := Process(target=_be_a_board, args=(news := Queue(),))).start()
        stack.callback(board.kill)
        show = f"show --rig gantry --disks {DISKS} --yes --port {news.get()} {flags}"
        urls += [stack.enter_context(started(show)).stdout.readline()] * listeners
        heard = _listen([url.strip() for url in urls], time.monotonic() + 200)
        return [news.get(timeout=60) for _ in range(MOVES)], heard


def _delays(done, heard):
    """In ms. A move that never arrived is infinitely late."""
    return [
        1000 * (times.get(count, float("inf")) - at)
        for times in heard
        for count, at in enumerate(done, start=1)
    ]


def crowd():
    alone = _solve()[0]
    done, heard = _solve(listeners=200)
    delays = _delays(done, heard)
    p95 = quantiles(delays, n=20)[-1]
    yield p95 <= 100, f"200 listeners: {p95:.0f} ms at p95 (target 100), {max(delays):.0f} at most"
    seconds, baseline = done[-1] - done[0], alone[-1] - alone[0]
    yield (
        seconds <= 1.01 * baseline,
        f"{seconds:.2f} s with them, {baseline:.2f} s with none: "
        f"{100 * (seconds / baseline - 1):+.2f}% (target 1)",
    )
    done, heard = _solve(followers=20)
    behind = max(
        count - max((n for n, then in times.items() if then <= at), default=0)
        for times in heard
        for count, at in enumerate(done, start=1)
    )
    latest = max(_delays(done, heard))
    yield behind <= 1, f"20 followers: {behind} move behind at most (target 1), for {latest:.0f} ms"
