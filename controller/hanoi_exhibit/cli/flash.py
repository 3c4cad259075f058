from pathlib import Path
from typing import Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import InputError


def flash(
    save: Annotated[Path, Option(metavar="FILE.hex", help="Where to write the image.")],
    rigs: options.Rigs = None,
) -> None:
    """Write out a rig's firmware, to upload to an Uno or a Nano."""
    from hanoi_exhibit.adapters.output_file import unwritable
    from hanoi_exhibit.rig.files import firmware_image, load_rig

    spec = load_rig(options.one_rig(rigs))
    if spec.kind == "wled":
        raise InputError("A WLED board keeps its own firmware. Give `hanoi run` its --port.")
    if save.suffix.lower() != ".hex" and save.is_file():
        raise InputError(f"{save} exists and is not a .hex file. Choose another name.")
    try:
        save.write_bytes(firmware_image(spec, ".hex"))
    except OSError as error:
        raise unwritable(save, error) from None
    print(f"Wrote hanoi-{spec.firmware} to {save}. Upload it with:")
    print(f'  avrdude -p m328p -c arduino -P PORT -b 115200 -U "flash:w:{save}:i"')
    print("A Nano with the old bootloader needs -b 57600.")
