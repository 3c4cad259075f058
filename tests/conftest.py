import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ["HANOI_LANG"] = "en"  # before the package is imported, which is when it looks
# A shell starts a background job deaf to Ctrl-C, and every child would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def state_home(tmp_path_factory, monkeypatch):
    """No test touches the user's journals or desktop, in this process or in one that it starts."""
    folder = tmp_path_factory.mktemp("state")
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    return folder / "hanoi-exhibit"
