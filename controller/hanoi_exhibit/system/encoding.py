"""Text as any editor or shell saves it."""

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decode(data: bytes) -> str:
    """The text in `data`. It never fails: what is not text is left for the reader to refuse."""
    import chardet  # not at the top, as it would slow down commands that read no file

    # The whole file is examined, since its only accent may be in the last line.
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    # chardet names no encoding for what looks binary, as a list with colour codes does.
    return data.decode(found["encoding"] or "cp1252", errors="replace")
