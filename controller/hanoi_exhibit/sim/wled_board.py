"""A model of how WLED reads its serial port. It is not WLED's own firmware."""

from collections.abc import Generator
from math import inf

from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.sim.device import Device
from hanoi_exhibit.sim.noise import LineNoise
from hanoi_exhibit.sim.panel_world import PanelWorld

REALTIME_TIMEOUT_S = 2.5
OWN_EFFECT = bytes([128, 80, 0])  # a new WLED's amber
# Improv, the version, baud rates, reading the LEDs, JSON, and a TPM2 frame.
COMMANDS = {*b"Iv", *range(0xB0, 0xB8), *b"lLoO{", 0xC9}


class WledBoard(Device[PanelWorld]):
    """This device takes Adalight frames, and goes back to its own effect when they stop."""

    sends_replies = False

    def __init__(self, spec: PanelSpec, world: PanelWorld, noise: LineNoise) -> None:
        super().__init__(world, noise)
        self.commands_obeyed = 0
        self.timeouts = 0
        self._now = 0.0
        self._pixels = spec.panel.pixels
        self._restart()

    @property
    def now(self) -> float:
        return self._now

    def reset(self) -> None:
        self._restart()
        self.write(self.noise.at_boot()[1])

    def _restart(self) -> None:
        self._reader, self._times_out_at = self._read_serial(), inf
        next(self._reader)

    def write(self, data: bytes) -> None:
        for byte in self.noise.spoil(data):
            self._reader.send(byte)

    def read(self, until: float) -> bytes:
        if until >= self._times_out_at:
            self.world.latch(OWN_EFFECT * self._pixels, self._times_out_at)
            self.timeouts, self._times_out_at = self.timeouts + 1, inf
        self._now = max(self.now, until)
        return b""

    def _read_serial(self) -> Generator[None, int, None]:
        while True:
            byte = yield
            self.commands_obeyed += byte in COMMANDS
            if byte != ord("A") or (yield) != ord("d") or (yield) != ord("a"):
                continue
            high, low = (yield), (yield)
            if (yield) != high ^ low ^ 0x55:
                continue
            data = bytearray()
            for _ in range(3 * (256 * high + low + 1)):
                data.append((yield))
            self._times_out_at = self.now + REALTIME_TIMEOUT_S
            self.world.latch(bytes(data), self.now)
