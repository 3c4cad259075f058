"""What `start.py` does before it installs anything. `.ci/offline` tests the installing."""

import runpy
import subprocess
import sys

import pytest

from tests.support.tools import ROOT


def test_a_missing_script_is_named(tmp_path):
    command = [sys.executable, ROOT / "start.py", "mien.py", "--lang", "fr"]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path)
    assert (done.returncode, b"pas de fichier mien.py" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("newer", "advice"), [("python3.12", "python3.12 start.py show"), (None, "python.org")]
)
def test_an_old_python_is_told_where_a_newer_one_is(monkeypatch, newer, advice):
    monkeypatch.setattr("sys.version_info", (3, 9))
    monkeypatch.setattr("sys.argv", ["start.py", "show"])
    monkeypatch.setattr("subprocess.call", lambda command, **options: command[0] != newer)
    monkeypatch.chdir(ROOT)
    with pytest.raises(SystemExit, match=f"(?s)3.11 or newer.*plus récent.*{advice}"):
        runpy.run_path("start.py")
