"""Every sentence that needs its French. `python -m tests.support.sentences` renews the catalogue.

Run that, translate what is empty or fuzzy in hanoi.po, and run it again.
"""

import typer
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from hanoi_exhibit.cli.help import sentences_in
from hanoi_exhibit.cli.main import app
from hanoi_exhibit.rig.comments import comments_in
from hanoi_exhibit.rig.files import PRESETS, rig_text
from tests.support.tools import ROOT

PACKAGE = ROOT / "controller/hanoi_exhibit"
FRENCH = PACKAGE / "data/translations/fr/LC_MESSAGES"


def every_sentence():
    """Each is a string, or a singular and a plural."""
    sources = [ROOT / "start.py", *sorted(PACKAGE.rglob("*.py"), key=lambda path: path.parts)]
    sentences = [found[1] for path in sources for found in extract_from_file("python", path)]
    sentences += sentences_in(typer.main.get_command(app))
    for preset in PRESETS:
        sentences += comments_in(rig_text(preset))
    return list(dict.fromkeys(sentences))


def read_catalogue():
    with (FRENCH / "hanoi.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(catalogue):
    with (FRENCH / "hanoi.po").open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
    with (FRENCH / "hanoi.mo").open("wb") as file:
        write_mo(file, catalogue)


def renewed_catalogue():
    wanted = Catalog()
    for sentence in every_sentence():
        wanted.add(sentence)
    catalogue = read_catalogue()
    catalogue.update(wanted, update_creation_date=False)
    return catalogue


if __name__ == "__main__":
    write_catalogue(renewed_catalogue())
