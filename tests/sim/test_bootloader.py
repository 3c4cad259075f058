from math import inf

from hanoi_exhibit.protocol import stk500
from hanoi_exhibit.rig.files import firmware_image
from hanoi_exhibit.sim.bootloader import Bootloader, BootloaderPort
from hanoi_exhibit.system.clock import Clock
from hanoi_exhibit.tools.flash import Flasher


def test_an_upload_fills_its_flash():
    program = stk500.read_hex(firmware_image("stepper", ".hex"))
    bootloader = Bootloader()
    flasher = Flasher(BootloaderPort(bootloader, inf, Clock()), "simulated")
    assert len(list(flasher.write(list(stk500.pages(program))))) > 80
    assert bootloader.flash.startswith(program)


def test_it_leaves_at_a_command_with_no_end_until_it_is_reset():
    bootloader = Bootloader()
    bootloader.write(b"0x0 ")
    assert bootloader.read(1) == b""
    bootloader.reset()
    bootloader.write(b"0 ")
    assert bootloader.read(2) == b"\x14\x10"
