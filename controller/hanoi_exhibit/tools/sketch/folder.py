"""A sketch's folder: what goes in it, and how it is written without losing a student's work."""

import hashlib
import io
import re
from pathlib import Path
from zipfile import ZipFile

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.rig.panel_spec import PanelSpec
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.output_file import unwritable
from hanoi_exhibit.tools.sketch.messages import messages_header
from hanoi_exhibit.tools.sketch.program import program

# This lists each file as it was written, so that an edited one can be told from an old one.
CHECKSUMS = "src/checksums.txt"

_SKETCH_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,62}(?<!\.)")
_RESERVED_ON_WINDOWS = re.compile(r"CON|PRN|AUX|NUL|COM\d|LPT\d", re.IGNORECASE)
_CHECKSUM_LINE = re.compile(r"^(\w{64})  ((?:src/)?\w[\w.-]*)$", re.MULTILINE)


def write_sketch(spec: PanelSpec, disks: int, folder: Path, force: bool) -> Path:
    """Returns the .ino file. With `force`, edited files are overwritten."""
    ino = f"{_name_of(folder)}.ino"
    files = {ino: program(spec, disks).encode(), **_sources(spec)}
    try:
        written = _read_checksums(folder)
        if not force:
            _refuse_edited(folder, files, written)
        _refuse_other_programs(folder, ino)
        _replace(folder, files, written)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder / ino


def _name_of(folder: Path) -> str:
    name = folder.name
    if name in ("", ".."):
        name = folder.resolve().name
    if not _SKETCH_NAME.fullmatch(name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        advice = _(
            'The Arduino IDE does not take "{name}" as the name of a sketch. Use up to 63 letters, '
            "digits, - and _, with no spaces or accents, such as MyHanoi."
        )
        raise InputError(advice.format(name=name))
    return name


def _sources(spec: PanelSpec) -> dict[str, bytes]:
    files = {"src/messages.h": messages_header(spec).encode()}
    with ZipFile(io.BytesIO(firmware_image("sketch", ".zip"))) as archive:
        for place in archive.namelist():
            part, name = place.split("/")
            if part in ("common", spec.firmware):
                files[f"src/{name}"] = archive.read(place)
    return files


def _checksum(content: bytes) -> str:
    """An editor that only changes the line endings has edited nothing."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _read_checksums(folder: Path) -> dict[str, str]:
    if not (folder / CHECKSUMS).is_file():
        return {}
    text = (folder / CHECKSUMS).read_text(encoding="ascii", errors="replace")
    return {name: checksum for checksum, name in _CHECKSUM_LINE.findall(text)}


def _refuse_edited(folder: Path, files: dict[str, bytes], written: dict[str, str]) -> None:
    for name in files | written:
        path = folder / name
        if not path.is_file():
            continue
        unedited = (written.get(name), _checksum(files.get(name, b"")))
        if _checksum(path.read_bytes()) not in unedited:
            advice = _(
                "{file} has changes that would be lost. Choose another folder, or give --force "
                "to overwrite it."
            )
            raise InputError(advice.format(file=path))


def _refuse_other_programs(folder: Path, ino: str) -> None:
    """The IDE joins all of a folder's .ino files. Beside ours, they are the student's own tabs."""
    others = sorted(folder.glob("*.ino"))
    if others and not (folder / ino).exists():
        advice = _("{folder} holds another sketch, {file}. Choose another folder.")
        raise InputError(advice.format(folder=folder, file=others[0].name))


def _replace(folder: Path, files: dict[str, bytes], written: dict[str, str]) -> None:
    (folder / "src").mkdir(parents=True, exist_ok=True)
    # The IDE would compile what is left from another kind of LED, or from an older release.
    for name in written.keys() - files.keys():
        if name.startswith("src/"):
            (folder / name).unlink(missing_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    lines = [f"{_checksum(content)}  {name}\n" for name, content in files.items()]
    (folder / CHECKSUMS).write_bytes("".join(lines).encode())
