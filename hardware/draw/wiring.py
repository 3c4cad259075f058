"""What is wired to what in each rig, and the order of a panel's pixels."""

from collections.abc import Iterator

from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.session.kinds import load_rig

from .diagram import GROUND, SIGNAL, Device, Diagram, draw
from .svg import INK, block, document, dot, text, wire

LED_POWER = [("5V", "5 V"), ("GND", GROUND)]
CAPACITOR = Device("1000 µF capacitor, 10 V or more", power=[("+", "5 V"), ("-", GROUND)])
STOP = "Stop switch, NC contact"


def _switch(name: str, signal: str, header: str = "") -> Device:
    return Device(name, [(signal, header, "NO")], [("COM", GROUND)])


def _servo(name: str, signal: str, header: str = "") -> Device:
    return Device(name, [(signal, header, "orange")], [("red", "5 V"), ("brown", GROUND)])


def _driver(axis: str) -> Device:
    signals = [(f"{axis}_STEP", "STEP"), (f"{axis}_DIRECTION", "DIR"), ("STEPPERS_OFF", "EN")]
    through_shield = [(signal, "on the shield", terminal) for signal, terminal in signals]
    return Device(f"Driver in socket {axis}, to motor {axis}", through_shield)


BUTTONS = [
    *(_switch(f"Button under peg {peg}", f"PEG_{peg}") for peg in "ABC"),
    _switch("Button for the number of disks", "BUTTON"),
]
STRIP = Device("WS2812B panel or first strip", [("WS2812_DATA", "through 330 Ω", "DIN")], LED_POWER)
SPI = [(f"MAX7219_{pin}", "", pin) for pin in ("DIN", "CS", "CLK")]

DIAGRAMS = {
    "gantry/wiring.svg": Diagram(
        "The gantry's wiring",
        ["Uno and CNC Shield V3", "USB, and its own 9 V supply"],
        [
            _driver("X"),
            _driver("Z"),
            _switch("X home switch", "X_SWITCH", "X limit"),
            _switch("Z home switch", "Z_SWITCH", "Z limit"),
            _switch("Grip switch", "GRIP_SWITCH", "Y limit"),
            _switch("Stop switch, NO contact", "STOP", "Abort"),
            _servo("Gripper servo", "JAWS", "SpnEn"),
            Device(
                "5 V converter", power=[("OUT +", "5 V"), ("IN +", "12 V"), ("IN -, OUT -", GROUND)]
            ),
            Device("The shield's screw terminal", power=[("+", "12 V"), ("-", GROUND)]),
        ],
        ["12 V, 5 A supply", "4 A fuse", STOP],
        ["12 V", "5 V"],
    ),
    "arm/wiring.svg": Diagram(
        "An arm's wiring",
        ["Uno", "USB, and its own 9 V supply"],
        [
            _servo("Base servo", "BASE"),
            _servo("Shoulder servo", "SHOULDER"),
            _servo("Elbow servo", "ELBOW"),
            _servo("Gripper servo", "JAWS"),
            _switch("Grip switch", "GRIP_SWITCH"),
            _switch("Stop switch, NO contact", "STOP"),
            CAPACITOR,
        ],
        ["5 V supply (mearm: 6 V)", "7.5 A fuse (mearm: 5 A)", STOP],
    ),
    "ws2812/wiring.svg": Diagram("WS2812B on USB power", ["Uno or Nano", "USB"], [STRIP, *BUTTONS]),
    "ws2812/wiring-supply.svg": Diagram(
        "WS2812B with its own supply",
        ["Uno or Nano", "USB"],
        [STRIP, *BUTTONS, CAPACITOR],
        ["5 V, 4 A supply", "3 A fuse"],
    ),
    "max7219/wiring.svg": Diagram(
        "A MAX7219 module's wiring",
        ["Uno or Nano", "USB"],
        [Device("MAX7219 module, IN end", SPI, [("VCC", "5 V"), ("GND", GROUND)]), *BUTTONS],
    ),
    "wled/wiring.svg": Diagram(
        "A WLED board's wiring",
        ["ESP32 running WLED", "USB"],
        [
            Device(
                "74AHCT125 level shifter",
                [("GPIO 16", "", "1A")],
                [("VCC", "5 V"), ("GND, 1OE", GROUND), ("1Y, through 330 Ω", "data")],
            ),
            Device("WS2812B panel", power=[("DIN", "data"), *LED_POWER]),
            CAPACITOR,
        ],
        ["5 V, 4 A supply", "3 A fuse"],
        ["5 V", "data"],
    ),
}


def drawings() -> Iterator[tuple[str, str]]:
    yield from ((name, draw(diagram)) for name, diagram in DIAGRAMS.items())
    for preset in ("ws2812-32x8", "ws2812-16x16", "ws2812-towers"):
        yield f"ws2812/{preset}.svg", _chain(preset)
    yield "max7219/max7219-32x8.svg", _blocks()
    yield "tactile-switch.svg", _tactile_switch()


def _panel(preset: str) -> PanelSpec:
    spec = load_rig(preset)
    assert isinstance(spec, PanelSpec)
    return spec


def _chain(preset: str) -> str:
    """For a preset that runs in zigzag columns, from the left."""
    spec = _panel(preset)
    width, height, wiring = spec.panel.width, spec.panel.height, spec.wiring
    assert (wiring.direction, wiring.zigzag, wiring.corner[-4:]) == ("columns", True, "left")
    across, down = (70, 10) if width == 3 else (18, 18)
    points = []
    for column in range(width):
        upward = (column % 2 == 1) != wiring.corner.startswith("bottom")
        rows = range(height)[:: -1 if upward else 1]
        points += [(70 + across * column, 50 + down * row) for row in rows]
    (x, y), (end_x, end_y) = points[0], points[-1]
    out = [
        text(10, 18, f"{preset}, from the front", bold=True),
        wire([(x - 25, y), *points], SIGNAL),
    ]
    out += [dot(*point, "#E69F00", 3.5) for point in points]
    out += [text(x - 30, y, "DIN", "end"), text(end_x + 12, end_y, "last pixel")]
    return document(f"The order of {preset}'s pixels", end_x + 90, 55 + down * height, out)


def _blocks() -> str:
    spec = _panel("max7219-32x8")
    assert spec.wiring.tile_corner == "top-right"
    count = spec.panel.width // 8
    out = [text(10, 18, "max7219-32x8, from the front", bold=True)]
    for index in range(count):
        left = 10 + 116 * (count - 1 - index)
        out += [
            block(left, 36, 112, 112, "#343A40"),
            text(left + 56, 164, f"block {index + 1}", "middle"),
        ]
        out += [dot(left + 10 + 13 * (i % 8), 46 + 13 * (i // 8), "#FF8787") for i in range(64)]
    edge = 6 + 116 * count
    out += [wire([(edge, 92), (edge + 25, 92)], SIGNAL), text(edge + 30, 92, "the end marked DIN")]
    return document("The order of a MAX7219 module's blocks", edge + 170, 180, out)


def _tactile_switch() -> str:
    left, right = 170, 230
    top, bottom = 56, 184
    out = [
        text(10, 18, "A four-legged switch, from above", bold=True),
        block(150, 70, 100, 100, "#F1F3F5"),
        dot(200, 120, "#ADB5BD", 20),
    ]
    for x in (left, right):
        out.append(wire([(x, top), (x, bottom)], "#868E96"))
        out += [dot(x, top, "#868E96"), dot(x, bottom, "#868E96")]
    out += [
        wire([(left, top), (100, top)], SIGNAL),
        text(94, top, "to the pin", "end"),
        wire([(right, bottom), (300, bottom)], INK),
        text(306, bottom, "to GND"),
        text(10, 216, "Each grey line is always joined, inside the switch."),
        text(10, 234, "A press joins one line to the other."),
    ]
    return document("Which legs of a tactile switch to use", 400, 250, out)
