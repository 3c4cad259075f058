import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.client import Client, frame
from tests.support.experiments import count_wrong_motions


@pytest.mark.parametrize(("name", "firmware"), [("gantry", "stepper"), ("arm", "servo")])
def test_the_greeting_names_firmware_level_and_boot(chip, name, firmware):
    client = Client(name, chip)
    assert client.greeting == f"0 HELLO hanoi-{firmware} level=1 boot=0 last=0"
    client.do("RAMP ms=100")
    assert client.say("0 HELLO") == f"0 HELLO hanoi-{firmware} level=1 boot=0 last=1"
    client.board.reset()
    assert client.hear(2) == f"0 HELLO hanoi-{firmware} level=1 boot=1 last=0"


def test_a_repeat_gets_the_reply_again_and_never_the_motion(chip):
    client = Client("gantry", chip).home()
    home = "HOME axis=0 at=-600 speed=6000"  # would visibly move again
    assert client.begin(home) == "OK"
    repeat = f"{client.sequence} {home}"
    assert client.say(repeat) == f"{client.sequence} OK"
    assert (done := client.next_reply()).startswith("DONE")
    at_rest = client.outputs
    for _ in range(3):
        assert client.say(repeat) == f"{client.sequence} {done}"
        assert (client.hear(0.03), client.outputs) == (None, at_rest)


def test_only_the_next_number_is_taken(chip):
    client = Client("gantry", chip)
    assert client.say("2 RAMP ms=100") == "2 ERR sequence"
    assert client.say("1 RAMP ms=100") == "1 OK"
    assert client.say("1 RAMP ms=200") == "1 ERR sequence"
    assert client.say("2 RAMP ms=0") == "2 ERR range"
    assert client.say("2 RAMP ms=0") == "2 ERR range"
    assert client.say("3 RAMP ms=200") == "3 OK"


def test_a_command_in_mid_motion_is_refused_without_using_its_number(chip):
    client = Client("gantry", chip).home()
    client.begin("MOVE n=1 to=3000,4200 ms=300")
    assert client.say(f"{client.sequence + 1} OPEN") == f"{client.sequence + 1} ERR busy"
    assert (client.next_reply(), client.do("OPEN")) == ("DONE", "DONE")


def test_what_is_wrong_with_a_command_is_named(chip):
    client = Client("gantry", chip)
    for text, reason in {
        "DANCE": "unknown",
        "RAMPS ms=1": "unknown",
        "WAKE axis=0 at=1500": "unknown",
        "RAMP": "syntax",
        "RAMP ms=": "syntax",
        "RAMP ms=1.5": "syntax",
        "RAMP ms=1 ms=1": "syntax",
        "RAMP ms=4294967396": "syntax",
        "RAMP ms=999999999": "range",
        "VIA n=1 to=1,2,3 ms=1": "syntax",
        "RAMP ms=65636": "range",
        "AXIS axis=2 min=0 max=1 speed=1": "range",
        "AXIS axis=-1 min=0 max=1 speed=1": "range",
        "AXIS axis=0 min=2 max=1 speed=1": "range",
        "AXIS axis=0 min=0 max=1 speed=36001": "range",
        "JAWS open=499 shut=1700 open_ms=1 shut_ms=1": "range",
        "HOME axis=0 at=-600 speed=100": "setup",
        "OPEN": "setup",
    }.items():
        assert client.do(text) == f"ERR {reason}", text
    assert client.say("0 OPEN") == "0 ERR unknown"
    assert client.outputs == [0] * 6


def test_line_endings_and_overlong_lines(chip):
    client = Client("gantry", chip)
    client.board.write(b"\r\n\n" + frame("1 RAMP ms=100").replace(b"\n", b"\r\n"))
    client.board.write(b"x" * 3000 + frame("2 RAMP ms=100") + frame("2 RAMP ms=200"))
    assert client.hear_all(0.6) == ["1 OK", "0 ERR damaged", "2 OK"]


@pytest.mark.parametrize(
    "text", ["VIA n=1 to=3600,4020 ms=670", "PICK n=1 to=0,800 ms=360", "PLACE n=1 to=10,90 ms=500"]
)
@pytest.mark.slow
def test_no_flipped_bit_or_dropped_byte_does_anything(chip, text):
    wrong, tried = count_wrong_motions(chip, text)
    assert wrong == 0
    assert tried > 9 * len(text)


number = st.sampled_from([-9999999, -1, 0, 1, 2, 25, 900, 4200, 7400, 60000, 9999999]).map(str)
commands = st.one_of(
    st.tuples(st.sampled_from(["VIA", "MOVE", "PICK", "PLACE"]), *[number] * 4).map(
        lambda parts: "{} n={} to={},{} ms={}".format(*parts)
    ),
    st.tuples(number, number).map(lambda parts: "MOVE n=1 to={},{} ms=400".format(*parts)),
    number.map("RAMP ms={}".format),
    st.sampled_from(["OPEN", "CLEAR", "RESUME"]),
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.binary(max_size=90), commands), max_size=12))
def test_whatever_is_sent_the_axes_stay_in_travel_and_are_where_the_board_says(conversation):
    client = Client("gantry").home()
    offset = [steps - at for steps, at in zip(client.outputs, (-480, 4200), strict=False)]
    for rubbish, text in conversation:
        client.board.write(rubbish + b"\n")
        client.hear_all(0.1)
        client.do(text)
        x, z = (steps - zero for steps, zero in zip(client.outputs, offset, strict=False))
        assert client.say("0 PING") == f"0 STATE ready at={x},{z}"
        assert -480 <= x <= 7400
        assert 0 <= z <= 4200
    assert client.world.collisions == 0
