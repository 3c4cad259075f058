"""Text comes back as it was written, however it was saved."""

import pytest

from hanoi_exhibit.system.encoding import decode

MARKED = ["utf-8-sig", "utf-16"]
UNMARKED = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("encoding", MARKED + UNMARKED)
@pytest.mark.parametrize("text", ["", "A C\r\nA B\r\n", "Déplacer de A à C\n", "# Cœur : 5 €\n"])
def test_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_very_late(encoding):
    text = "Move disk 1 from A to C\n" * 50_000 + "Terminé\n"
    assert decode(text.encode(encoding)).endswith("C\nTerminé\n")


@pytest.mark.parametrize("encoding", [*MARKED, "utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["to", "à"])
def test_colour_codes_do_not_spoil_a_list(word, encoding):
    text = f"\x1b[32mA\x1b[0m {word} \x1b[31mC\x1b[0m\n" * 7
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [bytes(range(256)), bytes(1000), b"\x89PNG\r\n\x1a\n\x81", b"\xff\xfeA\0C"]
)
def test_what_is_not_text_raises_nothing(data):
    assert isinstance(decode(data), str)
