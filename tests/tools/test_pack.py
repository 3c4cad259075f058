"""`pack`, against a folder of made-up packages."""

import shutil
from importlib.util import find_spec
from zipfile import ZipFile

import pytest

from hanoi_exhibit import InputError
from hanoi_exhibit.tools.pack import DownloadError, Packer
from tests.support.tools import missing

PROJECT = """
[build-system]
requires = ["builder"]
[project]
dependencies = ["pure", "compiled"]
"""
WHEELS = {
    "builder-1-py3-none-any": "",
    "pure-1-py3-none-any": "Requires-Dist: colours; sys_platform == 'win32'\n",
    "colours-1-py3-none-any": "",
    "compiled-1-cp312-cp312-win_amd64": "",
    "compiled-1-cp312-cp312-win_arm64": "",
    "compiled-1-cp312-cp312-manylinux_2_24_aarch64": "",
    "compiled-1-cp313-cp313-win_amd64": "",
}


@pytest.fixture
def packer(tmp_path, monkeypatch):
    if not find_spec("uv"):
        missing("the pack extra")
    index = tmp_path / "index"
    index.mkdir()
    for wheel, needs in WHEELS.items():
        name, _version, tag = wheel.split("-", 2)
        with ZipFile(index / f"{wheel}.whl", "w") as file:
            metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}"
            file.writestr(f"{name}-1.dist-info/METADATA", metadata)
            file.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    for tool, offline in (("PIP", "NO_INDEX"), ("UV", "OFFLINE")):
        monkeypatch.setenv(f"{tool}_FIND_LINKS", str(index))
        monkeypatch.setenv(f"{tool}_{offline}", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    project = tmp_path / "Élèves 2e"
    project.mkdir()
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "start.py").touch()
    return Packer(project)


def packed(packer):
    return {wheel.stem for wheel in packer.folder.iterdir()}


@pytest.mark.needs_tool
def test_each_system_gets_what_it_needs_and_no_more(packer):
    everywhere = {"builder-1-py3-none-any", "pure-1-py3-none-any"}
    packer.add("pi", "3.12")
    assert packed(packer) == everywhere | {"compiled-1-cp312-cp312-manylinux_2_24_aarch64"}
    shutil.rmtree(packer.folder)
    packer.add("windows", "3.12")
    compiled = {f"compiled-1-cp312-cp312-win_{each}64" for each in ("amd", "arm")}
    assert packed(packer) == everywhere | compiled | {"colours-1-py3-none-any"}


@pytest.mark.needs_tool
def test_a_package_that_cannot_be_had_is_an_error(packer):
    with pytest.raises(DownloadError, match="Could not download every package"):
        packer.add("macos", "3.12")


def test_an_installed_package_has_no_folder_to_pack(tmp_path):
    with pytest.raises(InputError, match="Only the project's folder"):
        Packer(tmp_path)
