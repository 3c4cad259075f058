"""The .ino file, which is the part of a sketch that a student reads and changes."""

import textwrap

from hanoi_exhibit.rig.board_limits import MIN_ACT_MS
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.system.language import _

COLUMNS = 90
INDENT = "  "

# On an ESP32, pins 6 to 11 are the flash memory's, and pin 3 is the serial port's.
USUAL_PINS = {"disksButton": 2, "buttonA": 3, "buttonB": 4, "buttonC": 5}
ESP32_PINS = {"disksButton": 4, "buttonA": 13, "buttonB": 14, "buttonC": 21}
USUAL_LED_PINS = {
    "ws2812": {"dataPin": 6},
    "max7219": {"dataPin": 11, "loadPin": 10, "clockPin": 13},
}
ESP32_LED_PINS = {
    "ws2812": {"dataPin": 18},
    "max7219": {"dataPin": 18, "loadPin": 5, "clockPin": 17},
}

SOLVER = """\
void hanoi(int disks, char from, char to, char spare) {
  if (disks == 0) {
    return;
  }
  hanoi(disks - 1, from, spare, to);
  moveDisk(from, to);
  hanoi(disks - 1, spare, to, from);
}"""


def program(spec: PanelSpec, disks: int) -> str:
    settings = [_game(spec, disks), _size(spec), _wiring(spec), _tiles(spec), _light(spec)]
    lines = [*_introduction(spec), '#include "src/HanoiPanel.h"', ""]
    lines += ["void setup() {", f"{INDENT}PanelSettings panel = {{}};", ""]
    for group in (*settings, _colours(spec), _pins(spec)):
        if group:
            lines += [*group, ""]
    lines += [f"{INDENT}startPanel(panel);", "}", ""]
    lines += [*_solver(), ""]
    lines += ["void loop() {", f"{INDENT}runPanel(hanoi);", "}"]
    return "\n".join(lines) + "\n"


def _introduction(spec: PanelSpec) -> list[str]:
    purpose = _(
        "The Tower of Hanoi on an LED panel. It solves the puzzle on its own, until a visitor "
        "presses a button to play. If it stays dark, open the Serial Monitor at 115200 baud."
    )
    lines = _comment(purpose, "")
    if spec.colour:
        lines += _comment(_('It needs the library "Adafruit NeoPixel".'), "")
    return lines


def _game(spec: PanelSpec, disks: int) -> list[str]:
    pace = _("milliseconds, from {least}").format(least=MIN_ACT_MS)
    return [
        _setting("disks", disks),
        _setting("moveTime", round(spec.panel.move_time * 1000), pace),
    ]


def _size(spec: PanelSpec) -> list[str]:
    return [
        *_comment(_("The size, in LEDs.")),
        _setting("width", spec.panel.width),
        _setting("height", spec.panel.height),
    ]


def _wiring(spec: PanelSpec) -> list[str]:
    wiring = spec.wiring
    corners = "TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT"
    lines = [
        *_comment(_("Where the chain of LEDs starts, and how it runs.")),
        _setting("corner", _constant(wiring.corner), corners),
        _setting("direction", _constant(f"in-{wiring.direction}"), "IN_ROWS, IN_COLUMNS"),
        _setting("zigzag", wiring.zigzag, _("true if every second line runs backwards")),
    ]
    if wiring.colour_order:
        lines.append(_setting("colourOrder", f'"{wiring.colour_order.upper()}"'))
    return lines


def _tiles(spec: PanelSpec) -> list[str]:
    wiring = spec.wiring
    width, height = spec.panel.tile
    if spec.colour and width * height == spec.panel.pixels:
        return []
    return [
        *_comment(_("The panel is made of tiles, which form a chain too.")),
        _setting("tileWidth", width),
        _setting("tileHeight", height),
        _setting("tileCorner", _constant(wiring.tile_corner)),
        _setting("tileDirection", _constant(f"in-{wiring.tile_direction}")),
        _setting("tileZigzag", wiring.tile_zigzag),
        _setting("tileFlip", wiring.tile_flip, _("true if every second line is upside down")),
    ]


def _light(spec: PanelSpec) -> list[str]:
    limit = _("mA; above 450, the LEDs need their own supply")
    return [
        _setting("brightness", round(spec.panel.brightness), _("per cent")),
        _setting("currentLimit", spec.panel.current_limit, limit),
    ]


def _colours(spec: PanelSpec) -> list[str]:
    if not spec.colour:
        return []
    lines = _comment(_("The disks' colours, smallest first, as 0xRRGGBB: red, green and blue."))
    for place, colour in enumerate(spec.panel.disk_colours):
        lines.append(_setting(f"colours[{place}]", f"0x{colour[1:].upper()}"))
    return lines


def _pins(spec: PanelSpec) -> list[str]:
    usual = USUAL_PINS | USUAL_LED_PINS[spec.firmware]
    esp32 = ESP32_PINS | ESP32_LED_PINS[spec.firmware]
    return [
        *_comment(_("The pins. Each button joins its pin to GND. An ESP32 needs other pins.")),
        "#if !defined(ESP32) || defined(ARDUINO_NANO_ESP32)",
        *(_setting(name, pin) for name, pin in usual.items()),
        "#else",
        *(_setting(name, pin) for name, pin in esp32.items()),
        "#endif",
    ]


def _solver() -> list[str]:
    task = _(
        "This moves a tower from one peg to another. The pegs are 'A', 'B' and 'C', and moveDisk "
        "moves one disk on the panel. Change it, or write your own: if it breaks a rule, the "
        "panel starts again and the Serial Monitor says why."
    )
    title = _("YOUR FUNCTION")
    return [
        f"// {f' {title} ':=^{COLUMNS - 3}}",
        *_comment(task, ""),
        SOLVER,
        f"// {'=' * (COLUMNS - 3)}",
    ]


def _comment(text: str, indent: str = INDENT) -> list[str]:
    start = f"{indent}// "
    return textwrap.wrap(text, COLUMNS, initial_indent=start, subsequent_indent=start)


def _setting(name: str, value: int | str, remark: str = "") -> str:
    if isinstance(value, bool):
        value = str(value).lower()
    line = f"{INDENT}panel.{name} = {value};"
    return f"{line}  // {remark}" if remark else line


def _constant(word: str) -> str:
    return word.upper().replace("-", "_")
