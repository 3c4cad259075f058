"""Find a rig by its preset's name or its file, and read it."""

import os
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.rig.mistakes import explain_kind, explain_syntax, explain_values
from hanoi_exhibit.rig.spec import FORMAT, RigSpec
from hanoi_exhibit.system.encoding import decode
from hanoi_exhibit.system.files import replace_file
from hanoi_exhibit.system.language import _
from hanoi_exhibit.system.library_messages import translated

Place = tuple[str | int, ...]  # of a value in a file
S = TypeVar("S", bound=RigSpec)
MAX_FILE_BYTES = 64 * 1024

_DATA = files("hanoi_exhibit") / "data"
PRESETS = sorted(item.name.removesuffix(".toml") for item in (_DATA / "rigs").iterdir())


def firmware_image(firmware: str, suffix: str) -> bytes:
    return (_DATA / "firmware" / f"{firmware}{suffix}").read_bytes()


def rig_text(rig: str | os.PathLike[str]) -> str:
    if rig in PRESETS:
        return (_DATA / "rigs" / f"{rig}.toml").read_text(encoding="utf-8")
    try:
        with Path(rig).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        advice = _(
            "Cannot read the rig file {file}: {cause}. Give a TOML file or a preset: {presets}."
        )
        presets = ", ".join(PRESETS)
        raise InputError(
            advice.format(file=rig, cause=translated(error.strerror), presets=presets)
        ) from None
    if len(data) > MAX_FILE_BYTES:
        advice = _("{file} is over {most} KB, so it is not a rig file.")
        raise InputError(advice.format(file=rig, most=MAX_FILE_BYTES // 1024))
    # French keyboards and web pages supply no-break spaces, which nobody can see.
    text = re.sub("[\u00a0\u202f]", " ", decode(data))
    return re.sub("\r\n?", "\n", text)


def read_spec(rig: str | os.PathLike[str], schemas: Mapping[str, type[RigSpec]]) -> RigSpec:
    """Read a preset or a file by the schema of the kind that it names."""
    text = rig_text(rig)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(explain_syntax(str(rig), text, error)) from None

    version = values.get("format")
    kind = values.get("kind")
    if isinstance(version, int) and version > FORMAT:
        advice = _(
            "{file} has format {version}, and this release reads up to {newest}. "
            "Upgrade hanoi-exhibit."
        )
        raise InputError(advice.format(file=rig, version=version, newest=FORMAT))
    if not isinstance(kind, str) or kind not in schemas:
        *others, last = (f'"{known}"' for known in schemas)
        choices = last
        for other in reversed(others):
            choices = _("{one} or {other}").format(one=other, other=choices)
        if kind is None:
            advice = _(
                "{file} needs kind = {choices} at the top. `hanoi init` writes a whole file."
            )
            raise InputError(advice.format(file=rig, choices=choices))
        raise InputError(explain_kind(str(rig), text, kind, choices))
    try:
        return schemas[kind].model_validate(values)
    except ValidationError as error:
        raise InputError(explain_values(str(rig), text, error, schemas[kind])) from None


def changes(before: Any, after: Any, place: Place = ()) -> dict[Place, object]:
    """Between two specs, as they dump."""
    if isinstance(after, dict | list):
        keys = after if isinstance(after, dict) else range(len(after))
        parts = (changes(before[key], after[key], (*place, key)) for key in keys)
        return {where: value for part in parts for where, value in part.items()}
    return {} if before == after else {place: after}


def changed(spec: S, values: Mapping[Place, object]) -> S:
    """A copy with those values."""
    dumped = spec.model_dump()
    _set(dumped, values)
    return type(spec).model_validate(dumped)


def rewrite(path: Path, values: dict[Place, object]) -> None:
    """It never leaves the file half written."""
    replace_file(path.resolve(), with_values(rig_text(path), values))


def with_values(text: str, values: dict[Place, object]) -> str:
    """It keeps the rest of a rig file, and all its comments."""
    import tomlkit

    document = tomlkit.parse(text)
    _set(document, values)
    return tomlkit.dumps(document)


def _set(document: Any, values: Mapping[Place, object]) -> None:
    for (*tables, key), value in values.items():
        table = document
        for name in tables:
            table = table[name]
        table[key] = value
