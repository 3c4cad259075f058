"""The French catalogue is whole and up to date, and the right language is spoken."""

import gettext
import re
from io import BytesIO

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from hanoi_exhibit.system.language import Language, _, ngettext, speaking, system_language
from tests.support.commands import hanoi
from tests.support.tools import ROOT

PACKAGE = ROOT / "controller/hanoi_exhibit"
FRENCH = PACKAGE / "data/translations/fr/LC_MESSAGES"
# The sentences of any other module may stay in English.
TRANSLATED = [PACKAGE / "cli/check.py", *sorted(PACKAGE.glob("puzzle/movelist/*.py"))]


@pytest.fixture(scope="module")
def catalogue():
    with (FRENCH / "hanoi.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(sentence):
    """A sentence has one form, or a singular and a plural."""
    return [sentence] if isinstance(sentence, str) else list(sentence)


def placeholders(sentence):
    """Doubled braces count too, since they spell what the user is to type."""
    return set(re.findall(r"\{+[^{}]*\}+|[{}]", sentence))


def contents(compiled):
    """What gettext finds in a .mo file, less the dates and versions in its header."""
    translations = gettext.GNUTranslations(BytesIO(compiled))
    return translations._catalog | {"": translations.info()["plural-forms"]}


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    fresh = BytesIO()
    write_mo(fresh, catalogue)
    shipped = (FRENCH / "hanoi.mo").read_bytes()
    assert contents(shipped) == contents(fresh.getvalue()), "Run `pybabel compile`."


def test_every_sentence_about_a_list_has_its_french(catalogue):
    sentences = [found[1] for path in TRANSLATED for found in extract_from_file("python", path)]
    assert len(sentences) > 30
    for sentence in sentences:
        entry = catalogue.get(sentence)
        assert entry is not None, sentence
        assert forms(entry.id) == forms(sentence)
        assert all(forms(entry.string)), sentence
        assert not entry.fuzzy, sentence


def test_a_translation_keeps_its_placeholders(catalogue):
    for entry in catalogue:
        if not entry.id or entry.fuzzy or not any(forms(entry.string)):
            continue  # the header, or a sentence that stays in English
        for english, french in zip(forms(entry.id), forms(entry.string), strict=True):
            assert placeholders(french) == placeholders(english), french


def test_a_language_is_spoken_until_its_block_ends_however_it_ends():
    def fail_in_french():
        with speaking(Language.FR):
            with speaking(Language.EN):
                assert _("Disks: {disks}.") == "Disks: {disks}."
            raise ValueError(_("Disks: {disks}."))

    with pytest.raises(ValueError, match="Disques"):
        fail_in_french()
    assert _("Disks: {disks}.") == "Disks: {disks}."


def test_a_sentence_with_no_translation_stays_in_english():
    with speaking(Language.FR):
        assert _("Not in any catalogue.") == "Not in any catalogue."
        assert ngettext("One unknown.", "Some unknowns.", 2) == "Some unknowns."


@pytest.mark.parametrize(
    ("variables", "windows", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, None, "fr"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "en_GB"}, None, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "fr_FR"}, None, "fr"),
        ({"LANG": "de_DE"}, None, "en"),
        ({}, "French_France", "fr"),
        ({}, None, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, windows, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("locale.getlocale", lambda: (windows, None))
    assert system_language() == language


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("A C\n", "en", "Solved in 1 move,"),
        ("A C\n", "fr", "1 coup lu,"),
        ("A B\nA C\nB C\n", "en", "Solved in 3 moves,"),
        ("A B\nA C\nB C\n", "fr", "3 coups lus,"),
        ("Hello\n" * 6 + "A B\nA C\nB C\n", "fr", "1 autre ignorée."),
        ("Hello\n" * 7 + "A B\nA C\nB C\n", "fr", "2 autres ignorées."),
    ],
)
def test_plurals(tmp_path, text, language, words):
    file = tmp_path / "moves.txt"
    file.write_text(text)
    assert words in hanoi(f"check --lang {language}", file).out
