from contextlib import suppress

import pytest

from hanoi_exhibit import RigError
from hanoi_exhibit.session.ports.port_finder import PortFinder, PortMemory


class Hub:
    def __init__(self, **ports):
        self.ports, self.opened, self.is_open = ports, [], False

    def scan(self):
        return self.ports

    def open(self, name):
        assert not self.is_open
        if name not in self.ports:
            raise RigError("port", name)
        self.opened.append(name)
        self.is_open = True

    def close(self):
        self.is_open = False


def after_an_unplug(before, during):
    hub = Hub(**before)
    finder = PortFinder(hub, lambda: "usb0", PortMemory())
    assert not finder.open()
    hub.ports, hub.opened, hub.is_open = during, [], False
    with suppress(RigError):
        finder.open()
    return hub, finder


def test_a_name_that_never_worked_is_not_guessed_at():
    hub = Hub(usb1="ch340")
    with pytest.raises(RigError, match="usb0"):
        PortFinder(hub, lambda: "usb0", PortMemory()).open()
    assert hub.opened == []


def test_it_finds_a_new_name_and_resets_no_other_board():
    others = {"usb1": "ch340", "acm0": "uno"}
    hub, finder = after_an_unplug({"usb0": "ch340", **others}, others | {"acm1": "mega"})
    assert hub.opened == []
    hub.ports["usb2"] = "ch340"
    assert (finder.open(), hub.opened) == (True, ["usb2"])


def test_twins_that_swap_names_are_told_apart_by_their_greetings():
    twins = {"usb0": "ch340", "usb1": "ch340"}
    hub, finder = after_an_unplug(twins, twins)
    for _ in range(3):
        finder.open(stranger=True)
    assert (hub.opened[:2], set(hub.opened[2:])) == (["usb0", "usb1"], set(twins))
