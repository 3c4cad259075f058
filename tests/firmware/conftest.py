import pytest


@pytest.fixture(params=["wasm", pytest.param("avr", marks=pytest.mark.needs_tool)])
def chip(request):
    """The same test runs on the simulator's image and on the shipped .hex."""
    return request.param
