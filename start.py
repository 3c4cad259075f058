"""Set hanoi-exhibit up in .venv, and run it.

python start.py            watch a simulated arm solve three disks
python start.py test       run the tests; further arguments go to pytest
python start.py mine.py    run a program of your own, which can import hanoi_exhibit
python start.py pack       fill wheels/, so that a copy of this folder needs no internet
python start.py ARGUMENTS  run `hanoi ARGUMENTS`
"""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
EXTRAS = {"test": "[test]", "pack": "[pack]"}
# This is said in both languages, since a Python that is too old cannot read the translations.
TOO_OLD = """\
hanoi-exhibit needs Python 3.11 or newer, and this is Python {version}.
hanoi-exhibit demande Python 3.11 ou plus récent, et ceci est Python {version}.
"""
RUN_A_NEWER = "A newer one is on this computer. Run / Cet ordinateur en a un. Tapez :\n  {command}"
GET_A_NEWER = "Get one from / Téléchargez-le sur :\n  https://www.python.org/downloads/"


def works(*command: str) -> bool:
    quiet = subprocess.DEVNULL
    try:
        return subprocess.call(command, stdin=quiet, stdout=quiet, stderr=quiet, cwd=ROOT) == 0
    except OSError:
        return False


def where_a_newer_python_is() -> str:
    is_new = "import sys; sys.exit(sys.version_info < (3, 11))"
    for command in ["py -3", "python3", *(f"python3.{minor}" for minor in range(20, 10, -1))]:
        if works(*command.split(), "-c", is_new):
            return RUN_A_NEWER.format(command=f"{command} {subprocess.list2cmdline(sys.argv)}")
    return GET_A_NEWER


if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
    sys.exit(TOO_OLD.format(version=sys.version.split()[0]) + where_a_newer_python_is())

import tomllib  # noqa: E402

sys.path.insert(0, str(ROOT / "controller"))
from hanoi_exhibit.system.language import _, language_of, speaking  # noqa: E402


def set_up(command: "list[str]", advice: str) -> None:
    # Standard output is kept for hanoi, whose --json may be piped.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT):
        sys.exit(advice)


def make_the_environment() -> None:
    """One that works is kept, with whatever else its owner has installed in it."""
    stamp = VENV / f"made-for-{sysconfig.get_platform()}"
    is_foreign = not stamp.exists() and any(VENV.glob("made-for-*"))
    if is_foreign or not works(PYTHON, "-m", "pip", "--version"):
        advice = _(
            "Could not make .venv. If this folder is on a USB stick, copy it to the computer "
            "first. On Debian or Ubuntu, run: sudo apt install python3-venv"
        )
        set_up([sys.executable, "-m", "venv", "--clear", str(VENV)], advice)
    stamp.touch()


def pip_install(*arguments: str) -> None:
    """It uses the internet only if .venv and wheels/ do not hold all that is needed."""
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments]
    if works(*pip, "--no-index", "--find-links", "wheels"):
        return
    advice = _(
        "Could not install: this needs the internet once. Connect, and try again. Or run "
        "`python start.py pack --for windows` (or macos, linux or pi) on a computer that has the "
        "internet, and copy this folder from there."
    )
    set_up(pip, advice)


def install(extra: str) -> None:
    """This does its work again when the dependencies change, or the folder has moved."""
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    wanted = os.fsencode(f"{project!a} {ROOT} {sysconfig.get_platform()}")
    digest = hashlib.sha256(wanted).hexdigest()[:16]
    stamp = VENV / f"installed{extra}-{digest}"
    if stamp.exists() and works(PYTHON, "-c", "import hanoi_exhibit"):
        return
    print(_("Installing into .venv; this happens once."), file=sys.stderr, flush=True)
    make_the_environment()
    # With the build tools in .venv, a folder that has only moved is mended with no download.
    pip_install(*tomllib.loads(project)["build-system"]["requires"])
    pip_install("--no-build-isolation", "--editable", f".{extra}")
    # Python 3.11 on Windows misreads an accent in this file, as in C:\Users\Hélène.
    for link in VENV.glob("**/site-packages/*hanoi_exhibit*.pth"):
        link.write_text(os.path.relpath(ROOT / "controller", link.parent), encoding="ascii")
    for earlier in VENV.glob("installed*"):
        if not earlier.name.endswith(digest):
            earlier.unlink()
    stamp.touch()
    (VENV / f"installed-{digest}").touch()  # an extra includes the rest


def command_for(arguments: "list[str]") -> "list[str]":
    first = arguments[0]
    if first == "test":
        os.chdir(ROOT)
        return [PYTHON, "-m", "pytest", "-n", "3", "--dist", "worksteal", *arguments[1:]]
    if not first.lower().endswith(".py"):
        return [PYTHON, "-m", "hanoi_exhibit", *arguments]
    if not Path(first).is_file():
        advice = _("There is no file {file} in {folder}. Check its name.")
        print(advice.format(file=first, folder=Path.cwd()), file=sys.stderr)
        sys.exit(2)
    return [PYTHON, *arguments]


def main() -> int:
    arguments = sys.argv[1:] or ["run"]
    with speaking(language_of(arguments)):
        command = command_for(arguments)
        is_help_for_pack = arguments[0] == "pack" and {"-h", "--help"} & set(arguments)
        install("" if is_help_for_pack else EXTRAS.get(arguments[0], ""))
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, and it needs time to park.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
