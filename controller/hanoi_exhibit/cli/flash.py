from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.cli.rehearsal import rehearsal
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    from hanoi_exhibit.tools.flash import UploadPort


def flash(
    rigs: options.Rigs = None,
    port: options.Port = None,
    save: Annotated[
        Path | None, Option(metavar="FILE.hex", help="Only write the image to this file.")
    ] = None,
) -> None:
    """Put a rig's firmware on an Uno or a Nano.

    With no port, it is a rehearsal on a simulated board.
    """
    from hanoi_exhibit.rig.files import firmware_image
    from hanoi_exhibit.session.kinds import KINDS, load_rig

    rig = options.one_rig(rigs)
    spec = load_rig(rig)
    if not KINDS[spec.kind].runs_our_firmware:
        advice = _("The board of {rig} keeps its own firmware. Give `hanoi run` its --port.")
        raise InputError(advice.format(rig=rig))
    image = firmware_image(spec.firmware, ".hex")
    if save and port:
        raise InputError(_("--save only writes a file. Leave out either it or --port."))
    firmware = f"hanoi-{spec.firmware}"
    port = port or spec.port
    if save:
        _save(image, save)
        print(_("Wrote {firmware} to {file}.").format(firmware=firmware, file=save))
    elif port:
        name = _upload_to_a_board(image, port)
        done = _("{firmware} is on {port}, and has been verified.")
        print(done.format(firmware=firmware, port=name))
    else:
        with rehearsal():
            _upload_to_a_simulation(image)
            print(_("The simulated board now holds {firmware}.").format(firmware=firmware))


def _save(image: bytes, path: Path) -> None:
    from hanoi_exhibit.system.output_file import unwritable

    if path.suffix.lower() != ".hex" and path.is_file():
        advice = _("{file} exists and is not a .hex file. Choose another name.")
        raise InputError(advice.format(file=path))
    try:
        path.write_bytes(image)
    except OSError as error:
        raise unwritable(path, error) from None


def _upload_to_a_board(image: bytes, name: str) -> str:
    from hanoi_exhibit.protocol.stk500 import OLD_BAUD
    from hanoi_exhibit.session.ports.auto_port import AUTO, find_board
    from hanoi_exhibit.session.ports.serial_port import SerialPort, usb_ids
    from hanoi_exhibit.tools.flash import refuse_another_board

    if name == AUTO:
        name = find_board(None)
    if ids := usb_ids(name):
        refuse_another_board(name, *ids)
    with closing(SerialPort()) as port:
        _upload(image, port, name)
    if port.baud == OLD_BAUD:  # that clone answers at this rate, with an ATmega328P's signature
        note = _(
            "If the chip is marked LGT8F328P, it only passes for an ATmega328P, and this firmware "
            "may not run on it. For an LED panel, use `hanoi sketch` instead."
        )
        print(note)
    return name


def _upload_to_a_simulation(image: bytes) -> None:
    from hanoi_exhibit.sim.bootloader import Bootloader, BootloaderPort
    from hanoi_exhibit.system.clock import Clock

    _upload(image, BootloaderPort(Bootloader(), 1, Clock()), "simulated")


def _upload(image: bytes, port: "UploadPort", name: str) -> None:
    from rich.console import Console
    from rich.progress import track

    from hanoi_exhibit.protocol import stk500
    from hanoi_exhibit.tools.flash import Flasher

    pages = list(stk500.pages(stk500.read_hex(image)))
    writing = Flasher(port, name).write(pages)
    title = _("Writing and verifying")
    for _page in track(writing, title, len(pages), console=Console(stderr=True)):
        pass
