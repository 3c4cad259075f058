import pytest

from tests.support.wine import Windows, piped, windows_path, windows_python


@pytest.fixture(scope="session")
def running_wine():
    """An idle program keeps Wine up. Starting is slow, and unplugs every COM port."""
    python = windows_python()
    with piped(python, "-u", "-c", "print('up'); input()", seconds=None) as idle:
        assert idle.stdout.readline() == "up\n", idle.stderr.read()
        yield python


@pytest.fixture
def windows(running_wine, state_home, tmp_path, monkeypatch):
    """Both the user's folder and the current one have accents and a space."""
    user = tmp_path / "Hélène Noël"
    folder = user / "Élèves 2e"
    folder.mkdir(parents=True)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", windows_path(user))
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")  # it cannot reach the desktop from Wine
    return Windows(running_wine, folder)
