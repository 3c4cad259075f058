from functools import cache
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.support.commands import hanoi
from tests.support.rigs import ROBOTS, rig
from tests.support.tools import missing


@pytest.fixture(scope="session")
def cad():
    """The modules that need the extra, and each preset's machine."""
    if not (find_spec("manifold3d") and find_spec("fpdf")):
        missing("the parts extra")
    from hanoi_exhibit.tools.parts import clearance, kit, model, puzzle, solid

    preset = cache(lambda name: kit.machine_for(rig(name), ROBOTS[name]))
    return SimpleNamespace(
        clearance=clearance, kit=kit, model=model, puzzle=puzzle, solid=solid, preset=preset
    )


@pytest.fixture(scope="session")
def made(cad, tmp_path_factory):
    """The folder that `hanoi parts` writes for a preset."""

    @cache
    def make(name):
        folder = tmp_path_factory.mktemp(name) / "new" / "folder"
        assert hanoi(f"parts --rig {name} --out", folder).status == 0
        return folder

    return make
