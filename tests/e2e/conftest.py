import pytest


@pytest.fixture
def truth(tmp_path):
    return tmp_path / "truth.json"
