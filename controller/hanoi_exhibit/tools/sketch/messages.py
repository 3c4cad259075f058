"""messages.h, which holds what a sketch says in the Serial Monitor."""

import json

from hanoi_exhibit.rig import board_limits as limits
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.system.language import _

# The board puts the wrong move in the place of these marks, which no sentence has otherwise.
MARKS = {"number": "#", "source": "<", "target": ">"}

TEMPLATE = """\
/* Made by `hanoi sketch`. */
#pragma once

#define NUMBER_MARK '{number}'
#define FROM_MARK '{source}'
#define TO_MARK '{target}'

static const char *sentence_for(sketch_problem problem)
{{
    switch (problem) {{
{cases}
    default:
        return NULL;
    }}
}}
"""


def messages_header(spec: PanelSpec) -> str:
    cases = []
    for problem, sentence in (_about_settings(spec) | _about_moves()).items():
        literal = json.dumps(f"{sentence}\n", ensure_ascii=False)
        cases.append(f"    case {problem}:\n        return PSTR({literal});")
    return TEMPLATE.format(cases="\n".join(cases), **MARKS)


def _about_settings(spec: PanelSpec) -> dict[str, str]:
    """The keys are the values of sketch_problem, in the firmware's arduino_board.h."""
    if spec.colour:
        size = _("Check width and height: at least 3 across, whole tiles, and {most} LEDs at most.")
        disks = _("Check disks: from 1 to {most}, and no more than height.")
    else:
        size = _("Check width and height: whole tiles of 8 by 8, and {most} LEDs at most.")
        disks = _("Check disks: from 1 to {most}, and no more than a sixth of width.")
    pace = _("Check moveTime: from {least} to {most} milliseconds.")
    return {
        "BAD_PINS": _("Check the pins: each button and each wire to the panel needs its own."),
        "BAD_SIZE": size.format(most=limits.MAX_PIXELS),
        "BAD_WIRING": _('Check colourOrder: the letters of RGB or RGBW, such as "GRB".'),
        "BAD_LIGHT": _(
            "Check brightness (1 to 100) and currentLimit (more than the dark LEDs draw, and "
            "60000 at most)."
        ),
        "BAD_COLOUR": _("Check colours: one is too dark to see, or is not written as 0xRRGGBB."),
        "BAD_DISKS": disks.format(most=limits.MAX_PANEL_DISKS),
        "BAD_PACE": pace.format(least=limits.MIN_ACT_MS, most=limits.MAX_DURATION_MS),
        "NO_MEMORY": _(
            "This board has too little memory for so many LEDs. Use a Mega, or `hanoi flash` on "
            "an Uno."
        ),
    }


def _about_moves() -> dict[str, str]:
    sentences = {
        "NO_SUCH_PEG": _("Move {number}: moveDisk was given a peg that is not 'A', 'B' or 'C'."),
        "EMPTY_PEG": _("Move {number}, from {source} to {target}: there is no disk on {source}."),
        "SAME_PEG": _("Move {number}, from {source} to {target}: the two pegs must differ."),
        "LARGER_ON_SMALLER": _(
            "Move {number}, from {source} to {target}: a disk cannot go on a smaller one."
        ),
        "UNFINISHED": _("Your function ended before the whole tower had reached its goal."),
    }
    return {problem: sentence.format(**MARKS) for problem, sentence in sentences.items()}
