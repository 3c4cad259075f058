"""A second client of the protocol, written from docs/protocol.md alone."""

from binascii import crc_hqx

from hanoi_exhibit.rig.panel_spec import PanelSpec
from tests.support.avr import AvrChip
from tests.support.rigs import rig, simulate_panel, simulate_robot

JAWS = "JAWS open=1300 shut=1700 open_ms=100 shut_ms=150"
GANTRY_SETUP = [
    "AXIS axis=0 min=-480 max=7400 speed=36000",
    "AXIS axis=1 min=0 max=4200 speed=36000",
    "RAMP ms=100",
    JAWS,
]
GANTRY_HOMING = ["OPEN", "HOME axis=1 at=4320 speed=6000", "HOME axis=0 at=-600 speed=6000"]
ARM_SETUP = [
    *(f"AXIS axis={axis} min=1000 max=2000 speed=1800" for axis in range(3)),
    "RAMP ms=120",
    JAWS,
]
ARM_HOMING = ["OPEN", "WAKE axis=0 at=1500", "WAKE axis=1 at=1600", "WAKE axis=2 at=1350"]
MOTIONS = ("OPEN", "HOME", "WAKE", "MOVE", "PICK", "PLACE", "SHOW", "SLIDE", "CHEER", "CARD")


def frame(body):
    return f"{body}*{len(body):02d}:{crc_hqx(body.encode(), 0xFFFF):04X}\n".encode()


class Client:
    def __init__(self, name, chip="wasm", stacks=((), (), ()), **changes):
        self.name, spec = name, rig(name, **changes)
        self.spec, chip = spec, AvrChip(spec) if chip == "avr" else None
        if isinstance(spec, PanelSpec):
            self.board = simulate_panel(spec, chip=chip)
        else:
            self.board = simulate_robot(spec, stacks, chip=chip)
        self.chip, self.probe, self.world = self.board.chip, self.board.chip.probe, self.board.world
        self.sequence = 0
        self._lines = []
        self.greeting = self.hear(2)

    @property
    def outputs(self):
        return self.probe.now[:]

    def hear(self, seconds=0.05):
        """The body of the next line, or None."""
        until = self.board.now + seconds
        while not self._lines and (data := self.board.read(until)):
            self._lines += [line for line in data.splitlines(keepends=True) if line != b"\n"]
        if not self._lines:
            return None
        body = self._lines[0].decode().partition("*")[0]
        assert self._lines.pop(0) == frame(body)
        return body

    def hear_all(self, seconds):
        until = self.board.now + seconds
        return list(iter(lambda: self.hear(until - self.board.now), None))

    def say(self, body):
        self.board.write(frame(body))
        return self.hear()

    def begin(self, text):
        """Send the next numbered command, and return its first reply."""
        self.sequence = self.sequence % 999 + 1
        self.board.write(frame(f"{self.sequence} {text}"))
        return self.next_reply()

    def next_reply(self):
        """Wait for it, with a heartbeat."""
        for _ in range(200):
            body = self.hear(1)
            if body is None:
                self.board.write(frame("0 PING"))
            elif body.startswith(f"{self.sequence} "):
                return body.partition(" ")[2]
        raise AssertionError("the board does not reply")

    def do(self, text):
        """Send the next numbered command, and return its last reply."""
        reply = self.begin(text)
        return self.next_reply() if reply == "OK" and text.startswith(MOTIONS) else reply

    def set_up(self):
        for text in GANTRY_SETUP if self.name == "gantry" else ARM_SETUP:
            assert self.do(text) == "OK"
        return self

    def home(self):
        self.set_up()
        for text in GANTRY_HOMING if self.name == "gantry" else ARM_HOMING:
            assert self.do(text).startswith("DONE")
        return self


def corruptions(line):
    """Every one-bit flip, then every dropped byte."""
    for at, byte in enumerate(line):
        for bit in range(8):
            yield line[:at] + bytes([byte ^ 1 << bit]) + line[at + 1 :]
    for at in range(len(line)):
        yield line[:at] + line[at + 1 :]
