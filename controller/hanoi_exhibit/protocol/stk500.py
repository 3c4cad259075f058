"""The protocol of the Arduino bootloaders (Atmel's AVR061), and the images that they take."""

from collections.abc import Iterator
from typing import NamedTuple

PAGE = 128  # bytes
OLD_BAUD = 57_600  # that of a Nano's old bootloader
BAUDS = (115_200, OLD_BAUD)  # Optiboot's first
SIGNATURES = {b"\x1e\x95\x0f", b"\x1e\x95\x14", b"\x1e\x95\x16"}  # ATmega328P, 328 and 328PB
_IN_SYNC = b"\x14"
_OK = b"\x10"
_END = b" "
_STAND_STILL = b"\xff\xcf" * (PAGE // 2)  # a jump to itself


class Request(NamedTuple):
    """A request is one command to the bootloader, with the size of the answer to expect."""

    body: bytes
    answer_size: int = 0

    def encode(self) -> bytes:
        return self.body + _END

    def answer(self, heard: bytes) -> bytes | None:
        """None until it is whole."""
        whole = len(heard) == self.answer_size + 2 and heard[:1] + heard[-1:] == _IN_SYNC + _OK
        return heard[1:-1] if whole else None


SYNC = Request(b"0")
SIGNATURE = Request(b"u", 3)
LEAVE = Request(b"Q")
READ_PAGE = Request(b"t" + PAGE.to_bytes(2) + b"F", PAGE)


def seek(address: int) -> Request:
    return Request(b"U" + (address // 2).to_bytes(2, "little"))


def write_page(data: bytes) -> Request:
    return Request(b"d" + PAGE.to_bytes(2) + b"F" + data)


def pages(program: bytes) -> Iterator[tuple[int, bytes]]:
    """The first goes last, so that half a program never runs with motors attached."""
    yield 0, _STAND_STILL
    for address in (*range(PAGE, len(program), PAGE), 0):
        yield address, program[address : address + PAGE].ljust(PAGE, b"\xff")


def read_hex(image: bytes) -> bytes:
    """An Intel HEX file of up to 64 KB, as the flash should hold it."""
    program = bytearray()
    for line in image.decode().split():
        record = bytes.fromhex(line.removeprefix(":"))
        if sum(record) % 256:
            raise ValueError(f"the checksum of {line} is wrong")
        if record[3] == 0:
            address = int.from_bytes(record[1:3])
            data = record[4:-1]
            program = program.ljust(address, b"\xff")
            program[address : address + len(data)] = data
    return bytes(program)
