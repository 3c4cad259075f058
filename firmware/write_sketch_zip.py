"""Write the archive from which `hanoi sketch` fills a sketch's src folder.

Its arguments are the archive, protocol.h, and the sources. In the archive, `common` is for every
sketch, and each kind of LED has a folder. The same sources always give the same bytes.
"""

import sys
import textwrap
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from hanoi_exhibit.rig.palette import light_of

LED_KINDS = ("ws2812", "max7219")
UNIX = 3


def place_of(source: Path) -> str:
    for kind in LED_KINDS:
        if kind in (source.stem, source.parent.name):
            return f"{kind}/{source.name}"
    return f"common/{source.name}"


def light_table() -> str:
    """A table costs an AVR less than the floating point that would replace it."""
    lights = ", ".join(str(light_of(f"#{value:02X}")[0]) for value in range(256))
    lines = ["#define LIGHT_TABLE", *textwrap.wrap(lights, 90)]
    comment = "/* The light for each value of a colour on a screen. Made from rig/palette.py. */"
    return f"{comment}\n#pragma once\n\n" + " \\\n    ".join(lines) + "\n"


def main() -> None:
    archive, protocol, *sources = map(Path, sys.argv[1:])
    texts = {place_of(source): source.read_text(encoding="utf-8") for source in sources}
    # Every file of the core includes protocol.h first, so the board's flags go in through it.
    texts["common/protocol.h"] = protocol.read_text(encoding="utf-8") + '#include "config.h"\n'
    texts["common/light_table.h"] = light_table()
    with ZipFile(archive, "w", ZIP_STORED) as packed:
        for place in sorted(texts):
            entry = ZipInfo(place)  # dated 1980
            entry.create_system = UNIX
            packed.writestr(entry, texts[place])


main()
