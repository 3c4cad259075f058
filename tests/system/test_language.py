"""The French catalogue is whole and up to date, and the right language is spoken."""

import gettext
import os
import re
import subprocess
from io import BytesIO

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo

from hanoi_exhibit.cli.main import app
from hanoi_exhibit.rig.files import PRESETS, rig_text
from hanoi_exhibit.session.kinds import load_rig
from hanoi_exhibit.system.language import (
    Language,
    _,
    language_of,
    ngettext,
    speaking,
    system_language,
)
from tests.support.commands import HANOI, hanoi
from tests.support.sentences import FRENCH, PACKAGE, every_sentence, read_catalogue

RENEW = "Run `python -m tests.support.sentences`."
ENGLISH = re.compile(
    r"(?<![-.\w])(the|is|and|not|of|with|for|to|should|[Uu]sage|default)\b(?![-}])"
)


@pytest.fixture(scope="module")
def catalogue():
    return read_catalogue()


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
    assert contents(shipped) == contents(fresh.getvalue()), RENEW


def test_every_sentence_has_its_french_and_none_is_stale(catalogue):
    entries = [entry for entry in catalogue if entry.id]
    assert {entry.id for entry in entries} == set(every_sentence()), RENEW
    assert [entry.id for entry in entries if entry.fuzzy or not all(forms(entry.string))] == []


def test_a_translation_keeps_its_placeholders_and_its_options(catalogue):
    for entry in filter(lambda entry: entry.id, catalogue):
        for english, french in zip(forms(entry.id), forms(entry.string), strict=True):
            assert placeholders(french) == placeholders(english), french
            assert set(re.findall("--[a-z-]+", english)) <= set(re.findall("--[a-z-]+", french))


def test_the_french_fits_a_windows_pipe_and_the_font_of_a_gif(catalogue):
    for entry in catalogue:
        for french in forms(entry.string):
            assert french.encode("cp1252", "replace").decode("cp1252") == french
    drawn = [found[1] for found in extract_from_file("python", PACKAGE / "views/recording.py")]
    assert "Tower of Hanoi" in drawn
    captions = [sentence for sentence in drawn if not sentence.endswith(".")]
    assert all(catalogue[caption].string.isascii() for caption in captions)


def test_a_run_reaches_a_windows_pipe_in_french():
    command = [*HANOI, "run", "--rig", "gantry", "--disks", "1", "--speed", "max"]
    env = os.environ | {"HANOI_LANG": "fr", "PYTHONIOENCODING": "cp1252"}
    said = subprocess.run(command, capture_output=True, env=env, check=True).stdout.decode("cp1252")
    assert said.startswith("1/1 : disque 1 de A vers C")
    assert "Résolu en 1 coup" in said


@pytest.mark.parametrize("name", ["", *(c.callback.__name__ for c in app.registered_commands)])
def test_the_help_is_in_french(name):
    french = hanoi(f"{name} --lang fr --help").out
    assert ("Utilisation :" in french, ENGLISH.findall(french)) == (True, [])
    assert ENGLISH.search(hanoi(f"--lang=en {name} --help").out)


@pytest.mark.parametrize(
    "line",
    [
        "rn",
        "run --disk 3",
        "run --zzz",
        "run --disks",
        "run --disks many",
        "run --disks 12",
        "run --rule any",
        "run --json=3",
        "run --from 1,2//",
        "run --rig no-such.toml",
        "store --pace slow",
        "solve 1 2 3",
        "check",
        "calibrate",
    ],
)
def test_a_mistake_is_explained_in_french(line):
    outcome = hanoi(f"--lang fr {line}")
    assert outcome.status == 2
    assert outcome.err != hanoi(line).err
    assert not re.search("Invalid|No such|Missing|Option|Got|Input|'s ", outcome.err)
    assert ENGLISH.findall(outcome.err) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("speed = 250", "speed = fast"),
        ("speed = 250", "speed = 2,5"),
        ("speed = 250", "speed 250"),
        ("speed = 250", "speed = 250\nspeed = 3"),
        ("speed = 250", "speed = -1"),
        ("speed = 250", 'speed = "3"'),
        ("speed = 250", "speed = nan"),
        ("reversed = false", "reversed = 3"),
        ("pegs = [0, 90, 180]", "pegs = [0]"),
        ("pegs = [0, 90, 180]", "pegs = 3"),
        ("[puzzle]", "[puzzle"),
        ('kind = "gantry"', 'kind = "gantry'),
    ],
)
def test_a_mistake_in_a_rig_file_is_explained_in_french(tmp_path, right, wrong):
    file = tmp_path / "moi.toml"
    file.write_text(rig_text("gantry").replace(right, wrong))
    said = hanoi("run --lang fr --rig", file).err.partition("moi.toml")[2]
    assert said.startswith(", ligne")
    assert not re.search("Invalid|Expected|Cannot|Illegal|It |List", said)


@pytest.mark.parametrize("preset", PRESETS)
def test_init_writes_its_comments_in_french_and_the_same_values(tmp_path, preset):
    french, english = tmp_path / "fr.toml", tmp_path / "en.toml"
    hanoi(f"init --lang fr --rig {preset}", french)
    hanoi(f"init --rig {preset}", english)
    assert load_rig(french) == load_rig(preset)
    assert rig_text(english) == rig_text(preset)
    assert ENGLISH.findall(rig_text(french)) == []


@pytest.mark.parametrize("line", ["solve 2", "solve 2 --move 2", "solve 2 --format school"])
def test_a_move_format_is_never_translated(line):
    assert hanoi(f"{line} --lang fr").out == hanoi(line).out


def test_codes_and_keys_are_never_translated():
    french, english = (hanoi(f"run --disks 99 --json --lang {each}").json for each in ("fr", "en"))
    assert french["error"].pop("message") != english["error"].pop("message")
    assert french == english


@pytest.mark.parametrize(
    ("line", "variable", "system", "language"),
    [
        ("run --lang en", "fr", "fr_FR", "en"),
        ("--lang=fr run", "en", "en_GB", "fr"),
        ("run", "fr", "en_GB", "fr"),
        ("run", "en", "fr_FR", "en"),
        ("run", "", "fr_FR", "fr"),
        ("run", "de", "fr_FR", "fr"),
    ],
)
def test_the_option_comes_first_then_the_variable_then_the_system(
    monkeypatch, line, variable, system, language
):
    monkeypatch.setenv("HANOI_LANG", variable)
    monkeypatch.setenv("LC_ALL", system)
    assert language_of(line.split()) == language


@pytest.mark.parametrize("line", ["solve --lang de", "solve --lang"])
def test_another_language_is_refused(line):
    assert hanoi(line)[::2] == (2, "hanoi: --lang takes fr or en.\n")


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
