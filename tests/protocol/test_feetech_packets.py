"""The host's packets, against the examples in Feetech's description of their protocol."""

from random import Random

import pytest

from hanoi_exhibit.protocol.feetech import packets
from hanoi_exhibit.protocol.feetech.packets import Register, Reply

FIRST = bytes.fromhex("FF FF 01 0A 00 00 08 00 00 00 00 79 1E 55")
SECOND = bytes.fromhex("FF FF 02 0A 00 FF 07 00 00 00 00 77 23 53")


def test_a_sync_read_is_the_makers_example():
    eight_bytes = packets.Block(0x38, packets.struct.Struct("8x"))
    assert packets.read(eight_bytes, [1, 2]) == bytes.fromhex("FF FF FE 06 82 38 08 01 02 36")


def test_the_makers_example_replies_are_read():
    assert list(packets.replies_in(FIRST + SECOND)) == [
        Reply(1, 0, FIRST[5:-1]),
        Reply(2, 0, SECOND[5:-1]),
    ]


def test_no_register_that_can_be_written_is_in_the_eeprom():
    assert min(Register) == 40


def test_the_echo_of_a_half_duplex_adapter_is_no_reply():
    echo = packets.write(Register.GOAL, {1: 2047}) + packets.read(packets.STATE, [1, 2])
    assert [reply.servo for reply in packets.replies_in(echo + FIRST)] == [1]


@pytest.mark.parametrize("seed", range(3))
def test_one_spoiled_byte_loses_only_its_own_reply(seed):
    random = Random(seed)
    for _ in range(500):
        spoiled = bytearray(FIRST)
        place = random.randrange(len(FIRST))
        if random.random() < 0.5:
            spoiled[place] ^= 1 << random.randrange(8)
        else:
            del spoiled[place]
        babble = random.randbytes(random.randrange(6)).replace(b"\xff", b"")
        replies = packets.replies_in(babble + spoiled + SECOND)
        # A spoiled length can keep the checksum right, so the host also checks the size.
        assert [reply for reply in replies if len(reply.data) == 8] == [Reply(2, 0, SECOND[5:-1])]
