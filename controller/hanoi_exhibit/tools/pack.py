"""Downloads all that `start.py` installs, for computers that have no internet."""

import platform
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from hanoi_exhibit.errors import HanoiError, InputError
from hanoi_exhibit.system.language import _

PROJECT = Path(__file__).resolve().parents[3]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
_NEWEST_GLIBC = 28  # 2.28 is Debian 10's
_OLDEST_MACOS = "13_0"  # what uv assumes


class Platform(NamedTuple):
    """A platform is a system and a processor, as uv names it and as pip does."""

    for_uv: str
    for_pip: tuple[str, ...]


def _linux(processor: str) -> Platform:
    # pip takes older versions of macOS for granted, but not of glibc.
    glibcs = [f"manylinux_2_{minor}" for minor in range(_NEWEST_GLIBC, 16, -1)]
    tags = tuple(f"{glibc}_{processor}" for glibc in (*glibcs, "manylinux2014"))
    return Platform(f"{processor}-manylinux_2_{_NEWEST_GLIBC}", tags)


SYSTEMS = {
    "windows": [
        Platform("x86_64-pc-windows-msvc", ("win_amd64",)),
        Platform("aarch64-pc-windows-msvc", ("win_arm64",)),
    ],
    "macos": [
        Platform("aarch64-apple-darwin", (f"macosx_{_OLDEST_MACOS}_arm64",)),
        Platform("x86_64-apple-darwin", (f"macosx_{_OLDEST_MACOS}_x86_64",)),
    ],
    "linux": [_linux("x86_64")],
    "pi": [_linux("aarch64")],
}


class DownloadError(HanoiError):
    """This error means that some packages could not be downloaded. The others are kept."""

    code = "download"


def this_system() -> str:
    if platform.system() == "Windows":
        return "windows"
    if platform.system() == "Darwin":
        return "macos"
    return "linux" if platform.machine() == "x86_64" else "pi"


class Packer:
    """A packer fills the `wheels` folder of a project."""

    def __init__(self, project: Path) -> None:
        self.folder = project / "wheels"
        if not (project / "start.py").is_file():
            advice = _("Only the project's folder can be packed. Run `python start.py pack` there.")
            raise InputError(advice)
        description = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
        self._requirements = [
            *description["build-system"]["requires"],
            *description["project"]["dependencies"],
        ]

    @property
    def megabytes(self) -> float:
        return sum(wheel.stat().st_size for wheel in self.folder.glob("*.whl")) / 1e6

    def add(self, system: str, python: str) -> None:
        for target in SYSTEMS[system]:
            wheels_only = ["--only-binary", ":all:", "--python-version", python]
            # pip would leave out what only the other system needs, such as colorama on Windows.
            resolve = ["uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate"]
            resolve += ["--python", sys.executable, "--python-platform", target.for_uv]
            versions = _run([*resolve, *wheels_only], "\n".join(self._requirements))
            download = ["pip", "download", "--quiet", "--no-deps", "--dest", str(self.folder)]
            download += [f"--platform={tag}" for tag in target.for_pip]
            _run([*download, *wheels_only, *versions.split()])


def _run(module_and_arguments: list[str], text: str = "") -> str:
    command = [sys.executable, "-m", *module_and_arguments]
    done = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        advice = _(
            "Could not download every package. Check the internet connection, and run "
            "`python start.py pack` again: what has been downloaded is kept. {tool} said: {cause}"
        )
        last_lines = " ".join(done.stderr.splitlines()[-3:])
        cause = " ".join(last_lines.split())
        raise DownloadError(advice.format(tool=module_and_arguments[0], cause=cause))
    return done.stdout
