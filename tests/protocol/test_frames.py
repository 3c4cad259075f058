from hypothesis import given
from hypothesis import strategies as st

from hanoi_exhibit.protocol.frames import Frame, FrameReader
from tests.support.client import corruptions

texts = st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=60)
frames = st.builds(Frame, st.integers(0, 999), texts)


def test_the_form_of_a_line():
    assert Frame(3, "RAMP ms=100").encode() == b"3 RAMP ms=100*13:8C9A\n"


@given(st.lists(frames, max_size=4), st.integers(1, 30), st.binary(max_size=200))
def test_frames_survive_being_cut_up_and_following_rubbish(sent, size, rubbish):
    stream = rubbish + b"\n" + b"".join(frame.encode() for frame in sent)
    reader = FrameReader()
    pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert [frame for piece in pieces for frame in reader.feed(piece) if frame] == sent


@given(frames)
def test_no_flipped_bit_or_dropped_byte_passes(frame):
    for spoiled in corruptions(frame.encode()):
        assert not any(FrameReader().feed(spoiled))


def test_a_line_without_end_is_not_kept():
    reader = FrameReader()
    for _ in range(100):
        assert not list(reader.feed(b"x" * 1000))
    assert len(reader._partial) < 100
    assert list(reader.feed(Frame(1, "OK").encode() * 2)) == [None, Frame(1, "OK")]
