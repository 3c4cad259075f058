"""These helpers find a release's files, and compare them with what today's code reads."""

from pathlib import Path

RELEASE = Path(__file__).with_name("9be1c59")


def rig_file(name):
    return RELEASE / "rigs" / f"{name}.toml"


def assert_all_found(written, read, place="the top"):
    """Every value that was written must have been read. A later release may add keys of its own."""
    if isinstance(written, dict):
        for key, value in written.items():
            assert key in read, f"{key} is missing from {place}"
            assert_all_found(value, read[key], key)
    elif isinstance(written, list):
        assert len(read) == len(written), f"{place} has another length"
        for written_item, read_item in zip(written, read, strict=True):
            assert_all_found(written_item, read_item, place)
    else:
        assert read == written, f"{place} was written as {written!r}, and read as {read!r}"
