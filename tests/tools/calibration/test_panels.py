import io
import re
import sys
from itertools import permutations, product

import pytest

from hanoi_exhibit.rig.files import rig_text
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.sim.panel_world import PanelWorld
from hanoi_exhibit.tools.calibration import wiring as calibration
from hanoi_exhibit.tools.calibration.wiring import COLOURS, find_wiring
from tests.support.commands import hanoi
from tests.support.panels import CORNERS
from tests.support.rigs import rig

CHAINS = list(product(CORNERS, ["rows", "columns"], [False, True]))
ORDERS = ["".join(order) for letters in ("RGB", "RGBW") for order in permutations(letters)]
NAMES = {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 1, 1): "white"}


def what_is_lit(world):
    lit = {(x, y): light for y, row in enumerate(world.grid()) for x, light in enumerate(row)}
    return {spot: light for spot, light in lit.items() if any(light)}


def colour_name(lit):
    (light,) = lit.values()
    return NAMES[tuple(int(part > 0) for part in light)]


def calibrate(spec, truth):
    """With a person who sees only the light, and a board that lights exactly the card."""
    world, asked = PanelWorld(spec.model_copy(update={"simulation": truth}), 3), []

    def ask(card, sights):
        order = card.colour_order
        pixel = bytes(255 * (letter == card.channel) for letter in order)
        data = bytes(len(order) * card.first) + pixel * card.pixels
        world.latch(data.ljust(len(order) * spec.panel.pixels, b"\0"), 0)
        lit = what_is_lit(world)
        asked.append(len(sights))
        return sights.index(colour_name(lit) if sights[0] in COLOURS.values() else frozenset(lit))

    found = find_wiring(spec, ask)
    assert max(asked) <= 8
    assert len(asked) <= 11
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "size",
    [(32, 8, 32, 8), (3, 30, 3, 30), (32, 8, 8, 8), (16, 16, 8, 8), (12, 6, 4, 2), (3, 8, 1, 8)],
    ids=str,
)
def test_every_wiring_is_found(monkeypatch, size):
    keys = ["width", "height", "tile_width", "tile_height"]
    spec = rig("ws2812-32x8", panel=dict(zip(keys, size, strict=True)))
    every = {tuple(w.chain(spec.panel)): w for w in calibration._every_wiring("GRB")}
    assert len(list(calibration._every_wiring("GRB"))) == 2 * len(CHAINS) ** 2
    # Working out 512 chains for each of 512 wirings would take minutes.
    chains = {wiring: list(chain) for chain, wiring in every.items()}
    monkeypatch.setattr(calibration, "_every_wiring", lambda order: chains)
    monkeypatch.setattr("hanoi_exhibit.rig.panel_spec.Wiring.chain", lambda w, panel: chains[w])
    for truth in every.values():
        assert calibrate(spec, truth) == truth


@pytest.mark.parametrize("order", ORDERS)
def test_every_colour_order_is_found(order):
    spec = rig("ws2812-towers", panel={"height": 4})
    assert (
        calibrate(spec, spec.wiring.model_copy(update={"colour_order": order})).colour_order
        == order
    )


class Person(io.StringIO):
    """Answers from the printed choices and the panel's light."""

    def __init__(self, worlds):
        super().__init__()
        self._worlds, self._read = worlds, 0

    def readline(self):
        screen, lit = sys.stdout.getvalue()[self._read :], what_is_lit(self._worlds[-1])
        self._read += len(screen)
        if "[y/N]" in screen:
            return "oui\n" if self._worlds[-1].verdict()["position"][0] else "n\n"
        if "colour" in screen:
            return re.search(rf"(\d): {colour_name(lit)}", screen)[1] + "\n"
        lines = screen.splitlines()
        for top, line in enumerate(lines):
            for label in re.finditer(r"(\d):(?= |$)", line):
                rows = [row[label.start() :][:32] for row in lines[top + 1 : top + 9]]
                drawn = {
                    (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"
                }
                if drawn == set(lit):
                    return f"{label[1]}\n"
        return "0\n"


@pytest.fixture
def person(monkeypatch):
    worlds, make = [], PanelWorld.__init__

    def note(world, spec, pegs):
        make(world, spec, pegs)
        if spec.simulation and not worlds:
            worlds.append(world)

    monkeypatch.setattr(PanelWorld, "__init__", note)
    monkeypatch.setattr("sys.stdin", Person(worlds))
    return worlds


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        (
            "ws2812-32x8",
            'corner="bottom-right"\ndirection="rows"\nzigzag=true\ncolour_order="RGBW"',
        ),
        ("max7219-32x8", 'corner="bottom-left"\ndirection="columns"\nzigzag=false'),
        ("wled", 'corner="top-left"\ndirection="columns"\nzigzag=true'),
    ],
)
def test_a_miswired_panel_fails_is_calibrated_and_then_plays(tmp_path, person, name, truth):
    file = tmp_path / "my.toml"
    file.write_text(f"{rig_text(name)}\n# réglé\n[simulation]\n{truth}\n", encoding="utf-16")
    assert hanoi("run --speed max --json --rig", file).json["error"]["code"] == "world-disagrees"
    person.clear()
    outcome = hanoi("calibrate --rig", file)
    assert (outcome.status, outcome.err) == (0, "")
    spec = load_rig(file)
    assert spec.wiring == spec.simulation
    assert all(
        comment in rig_text(file) for comment in re.findall("#.*", rig_text(name) + "# réglé")
    )
    assert hanoi("run --speed max --json --rig", file).json["solved"]


@pytest.mark.parametrize("answers", ["", "0\n", "what\n9\n0\n", "1\n" * 6 + "n\n"])
def test_giving_up_changes_nothing(tmp_path, monkeypatch, answers):
    (file := tmp_path / "my.toml").write_text(rig_text("ws2812-towers"))
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    outcome = hanoi("calibrate --rig", file)
    assert (outcome.status, "othing was changed" in outcome.err) == (1, True)
    assert file.read_text() == rig_text("ws2812-towers")


class SlipsOnce(Person):
    """This person gives a wrong second answer, and then goes back to it."""

    def __init__(self, worlds):
        super().__init__(worlds)
        self._count = 0

    def readline(self):
        self._count += 1
        if self._count == 3:
            self._read = len(sys.stdout.getvalue())
            return "b\n"
        right = super().readline()
        wrong = "2\n" if right == "1\n" else "1\n"
        return wrong if self._count == 2 else right


def test_a_rehearsal_forgives_a_slip_finds_the_wiring_and_saves_nothing(
    tmp_path, person, monkeypatch
):
    monkeypatch.setattr("sys.stdin", SlipsOnce(person))
    file = tmp_path / "my.toml"
    file.write_text(rig_text("ws2812-32x8"))
    outcome = hanoi("calibrate --rig", file)
    assert (outcome.status, outcome.out.count("Question 2 of")) == (0, 2)
    assert re.search(r"(?s)^REHEARSAL.*saved:\nwiring.corner = bottom-right\nThat", outcome.out)
    assert file.read_text() == rig_text("ws2812-32x8")
