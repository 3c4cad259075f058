"""LED panels under test, and what can be measured on their light."""

from contextlib import contextmanager

from hypothesis import strategies as st

from hanoi_exhibit import Position, solve
from hanoi_exhibit.protocol import panel
from hanoi_exhibit.session.operators import ProgramOperator
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.records import Records
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.session.session import Session
from hanoi_exhibit.sim.probe import BUTTON_BITS
from tests.support.client import Client, frame

CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]
BRIGHTNESS = {
    "luminance": lambda red, green, blue: 0.2126 * red + 0.7152 * green + 0.0722 * blue,
    "sum": lambda *parts: sum(parts),
    "strongest": max,
}

wirings = st.fixed_dictionaries(
    {
        "corner": st.sampled_from(CORNERS),
        "direction": st.sampled_from(["rows", "columns"]),
        "zigzag": st.booleans(),
        "tile_corner": st.sampled_from(CORNERS),
        "tile_direction": st.sampled_from(["rows", "columns"]),
        "tile_zigzag": st.booleans(),
        "tile_flip": st.booleans(),
    }
)


def described(name, chip="wasm", **changes):
    """A client of a panel that has been told its layout."""
    client = Client(name, chip, **changes)
    for command in panel.describe(client.spec):
        assert client.do(command.text) == "OK"
    return client


def position(client):
    return str(Position(client.world.verdict()["position"]))


def picture(client):
    return ["".join(".#"[max(light) > 5] for light in row) for row in client.world.grid()]


def positions_seen(client, seconds):
    seen = []
    for _ in range(round(seconds * 5)):
        client.hear_all(0.2)
        if (now := position(client)) not in ["//", *seen[-1:]]:
            seen.append(now)
    return seen


def stored(name, chip="wasm", disks=2, **changes):
    """A client of a panel that has just been switched on, with stored settings."""
    client = described(name, chip, **changes)
    client.sequence += 1
    client.board.write(frame(f"{client.sequence} STORE disks={disks} ms=600"))
    assert client.next_reply() == "OK"
    client.board.reset()
    client.sequence = 0
    return client


def press(client, buttons, down_s=0.05, up_s=0.05, bounces=0):
    """Press each of `buttons` in turn, at the chip's pins."""
    for button in buttons:
        bit = BUTTON_BITS[button]
        for level, seconds in ((bit, down_s), (0, up_s)):
            for client.probe.buttons in [level, bit - level] * bounces:
                client.hear_all(0.002)
            client.probe.buttons = level
            client.hear_all(seconds)


def film(world):
    """A list that gains (time, lights) whenever the light changes."""
    frames = []
    world.on_change = lambda now: frames.append((now, world.leds.lights(world.leds.state)))
    return frames


@contextmanager
def playing(*rigs, disks=3, ports=(), **options):
    options = Options(Position.tower(disks, "A"), **options)
    with Session(RigSet(rigs, ports), options, Records(), ProgramOperator()) as session:
        yield session


def finish(session, goal="C"):
    for move in solve(start=session.controller.status.position, goal=goal):
        session.move(move.source, move.target)


def most_flashes(frames):
    """The most that any pixel flashes in any second, by WCAG 2.3.1, however brightness is taken.

    A flash is a pair of opposing changes, each of a tenth of the brightest pixel or more.
    """
    times, worst = [time for time, _ in frames], 0
    histories = set(zip(*(lights for _, lights in frames), strict=True))
    for brightness in BRIGHTNESS.values():
        value_of = {light: brightness(*light) for light in set().union(*histories)}
        for history in histories:
            turns = _turns(
                times, [value_of[light] for light in history], max(value_of.values()) / 10
            )
            for n, began in enumerate(turns):
                worst = max(worst, sum(time <= began + 1 for time in turns[n : n + 100]) / 2)
    return worst


def _turns(times, values, threshold):
    """When each change in a new direction reaches the threshold."""
    turns, direction, low, high = [], 0, values[0], values[0]
    for time, value in zip(times, values, strict=True):
        if direction <= 0 and value - low >= threshold:
            turns.append(time)
            direction, high = 1, value
        elif direction >= 0 and high - value >= threshold:
            turns.append(time)
            direction, low = -1, value
        low, high = min(low, value), max(high, value)
    return turns


def glide_frame_rate(frames, began, seconds):
    """Distinct frames a second in the middle 44% of a slide, while the disk goes sideways."""
    glide = [time for time, _ in frames if 0.28 <= (time - began) / seconds < 0.72]
    return len(glide) / (0.44 * seconds)
