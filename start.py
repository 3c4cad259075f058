"""Set hanoi-exhibit up in .venv, and run it.

python start.py            watch a simulated arm solve three disks
python start.py test       run the tests; further arguments go to pytest
python start.py ARGUMENTS  run `hanoi ARGUMENTS`
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def works(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def set_up(command: "list[str]", advice: str) -> None:
    # Standard output is kept for hanoi, whose --json may be piped.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(advice)


def install(extra: str) -> None:
    """Needs the network only the first time, and when the dependencies change."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = VENV / f"installed{extra}-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and works(PYTHON, "-c", "import hanoi_exhibit"):
        return
    print("Installing into .venv; this happens once.", file=sys.stderr, flush=True)
    if not works(PYTHON, "-m", "pip", "--version"):
        set_up(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv",
        )
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    set_up(
        [*pip, "--editable", f"{ROOT}{extra}"],
        "Could not install. The first run needs the internet: connect, and try again.",
    )
    # Python 3.11 on Windows misreads an accent in this file, as in C:\Users\Hélène.
    for link in VENV.glob("**/site-packages/*hanoi_exhibit*.pth"):
        link.write_text(os.path.relpath(ROOT / "controller", link.parent), encoding="ascii")
    stamp.touch()
    stamp.with_name(stamp.name.replace(extra, "")).touch()  # an extra includes the rest


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
        sys.exit(f"hanoi-exhibit needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    arguments = sys.argv[1:] or ["run"]
    testing = arguments[0] == "test"
    install("[test]" if testing else "")
    if testing:
        command = [PYTHON, "-m", "pytest", "-n", "3", "--dist", "worksteal", *arguments[1:]]
        os.chdir(ROOT)
    else:
        command = [PYTHON, "-m", "hanoi_exhibit", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, and it needs time to park.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
