"""What is on a port, found without asking it to do anything."""

import re
from typing import NamedTuple

from hanoi_exhibit.protocol.frames import Frame, FrameReader
from hanoi_exhibit.protocol.words import Reply, Verb
from hanoi_exhibit.session.kinds import KINDS
from hanoi_exhibit.session.ports.port import Port

LISTEN_S = 3  # for a board that greets after the reset that opening causes
ASK_S = 0.25
ASKS = 4
PINGS = 200
PING_S = 0.1


class Identity(NamedTuple):
    """An identity says which firmware has answered on a port."""

    firmware: str  # as a rig's `firmware` names it
    level: str = ""  # only hanoi's own have one


class Quality(NamedTuple):
    """This is the quality of the line to a board, as pings have measured it."""

    lost: int  # of PINGS
    round_trip_s: float
    restarts: int
    state: str


def identify(port: Port) -> Identity | None:
    heard = b""
    greeting = b"\n" + Frame(0, Verb.HELLO).encode()
    # WLED names itself for "v", and would take letters of our greeting for commands.
    questions = [b"", b"v\n"] + [greeting] * ASKS
    for question in questions:
        port.write(question)
        until = port.now() + (ASK_S if question else LISTEN_S)
        while port.now() < until:
            heard = (heard + port.read(until))[-4096:]
            for frame in filter(None, FrameReader().feed(heard)):
                if frame.verb == Reply.HELLO and "level" in frame.fields:
                    return Identity(frame.word.removeprefix("hanoi-"), frame.fields["level"])
            for kind in KINDS.values():
                if kind.banner and re.search(kind.banner, heard, re.MULTILINE):
                    return Identity(kind.spec.firmware)
    return None


def measure(port: Port) -> Quality:
    """Of the line to a board with hanoi's own firmware."""
    reader = FrameReader()
    restarts = 0
    state = ""
    times: list[float] = []
    for _ in range(PINGS):
        began = port.now()
        answered = False
        port.write(b"\n" + Frame(0, Verb.PING).encode())
        while not answered and port.now() < began + PING_S:
            for frame in filter(None, reader.feed(port.read(began + PING_S))):
                if frame.verb == Reply.HELLO and times:
                    restarts += 1
                if frame.verb == Reply.STATE:
                    answered = True
                    state = frame.word
        if answered:
            times.append(port.now() - began)
    median_s = sorted(times)[len(times) // 2] if times else 0
    return Quality(PINGS - len(times), median_s, restarts, state)
