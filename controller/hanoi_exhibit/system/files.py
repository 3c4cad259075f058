"""Writing a file so that a reader, or a power cut, finds either the old one or the new."""

import os
from pathlib import Path


def replace_file(path: Path, text: str, newline: str | None = None, sync: bool = True) -> None:
    """Without `sync`, that holds for a reader and a killed program, but not for a power cut."""
    draft = path.parent / f"{path.name}.part"
    try:
        with draft.open("w", encoding="utf-8", newline=newline) as file:
            file.write(text)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
