import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.puzzle.position import read_ends
from hanoi_exhibit.system.language import _

MOST_WS2812_ON_AN_UNO = 150  # its library's buffer then leaves just enough for the stack


def sketch(
    out: Annotated[Path, Option(metavar="DIR", help="The sketch's folder, such as MyHanoi.")],
    rigs: options.PanelRigs = None,
    disks: options.Disks = None,
    force: Annotated[
        bool, Option("--force", help="Overwrite the sketch even if it has been edited.")
    ] = False,
) -> None:
    """Write an Arduino sketch for an LED panel, for any board."""
    from hanoi_exhibit.motion.panel_colours import colour_warnings
    from hanoi_exhibit.session.rigs import ChosenPanel, choose_rig
    from hanoi_exhibit.tools.sketch.folder import write_sketch

    rig = choose_rig(options.one_rig(rigs))
    if not isinstance(rig, ChosenPanel) or not rig.kind.runs_our_firmware:
        advice = _(
            "Only a ws2812 or max7219 panel can have a sketch. Name one in --rig, such as "
            "ws2812-32x8 or max7219-32x8."
        )
        raise InputError(advice)
    start = read_ends(disks, "A", "A")[0]
    if not start.disks:
        raise InputError(_("A panel needs at least 1 disk to play on its own."))
    rig.check(start)
    for warning in colour_warnings(rig.spec, start.disks):
        print(warning, file=sys.stderr)
    file = write_sketch(rig.spec, start.disks, out, force)
    done = _("Wrote {file}. Open it in the Arduino IDE, choose your board, and press Upload.")
    print(done.format(file=file))
    if rig.spec.colour:
        print(_('It needs the library "Adafruit NeoPixel", from the IDE\'s Library Manager.'))
    if rig.spec.colour and rig.spec.panel.pixels > MOST_WS2812_ON_AN_UNO:
        note = _(
            "An Uno R3 or a classic Nano has too little memory for this sketch. On those, use "
            "`hanoi flash`."
        )
        print(note)
