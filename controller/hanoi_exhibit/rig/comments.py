"""The comments of a preset, in the language that is being spoken."""

import re
from textwrap import fill

from hanoi_exhibit.system.language import _

WIDTH = 100
# A line like `# port = "COM3"` is a setting that is switched off, and no sentence.
_PARAGRAPH = re.compile(r"(?:^# (?!\w+ = ).*\n)+", re.MULTILINE)
_AFTER_A_SETTING = re.compile(r"(?<=  # ).*")


def comments_in(text: str) -> list[str]:
    """The sentences that need a translation."""
    return [*map(_sentences_of, _PARAGRAPH.findall(text)), *_AFTER_A_SETTING.findall(text)]


def with_translated_comments(text: str) -> str:
    text = _AFTER_A_SETTING.sub(lambda comment: _(comment[0]) if comment[0] else "", text)
    return _PARAGRAPH.sub(lambda paragraph: _translated(paragraph[0]), text)


def _translated(paragraph: str) -> str:
    english = _sentences_of(paragraph)
    if not english or _(english) == english:
        return paragraph
    return fill(_(english), WIDTH, initial_indent="# ", subsequent_indent="# ") + "\n"


def _sentences_of(paragraph: str) -> str:
    return " ".join(line.removeprefix("# ") for line in paragraph.splitlines())
