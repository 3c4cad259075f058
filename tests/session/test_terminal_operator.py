import io

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.control.run_state import Call
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.session.terminal_operator import ask_for_help, confirm
from tests.support.commands import a_person_types

CALL = Call(fault("moved"), Position.parse("3,2//1"))


@pytest.mark.parametrize("answer", ["y", "Oui"])
def test_a_person_confirms_the_disks(answer):
    with a_person_types(answer) as screen:
        confirm(Position.parse("3/2,1/"), "the arm is parked")
    assert "A: 3; B: 2 1; C: empty; and the arm is parked" in screen.getvalue()


@pytest.mark.parametrize("lines", [[""], ["non"], []])
def test_anything_else_is_a_no(lines):
    with a_person_types(*lines), pytest.raises(RigError, match="Nothing has moved"):
        confirm(Position.parse("1//"), "")


def test_a_pipe_cannot_confirm(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y"))
    with pytest.raises(RigError, match="--yes"):
        confirm(Position.parse("1//"), "")


@pytest.mark.parametrize(("typed", "stated"), [("y", "None"), ("3/2/1", "3/2/1"), ("b", "/3,2,1/")])
def test_a_call_is_asked_again_until_the_answer_can_be_used(typed, stated):
    with a_person_types("", "1,2,3//", "2,1//", "what", typed) as screen:
        assert str(ask_for_help(CALL)) == stated
    assert screen.getvalue().count("Hands clear?") == 5


@pytest.mark.parametrize("lines", [["q"], []])
def test_quitting_raises_the_fault(lines):
    with a_person_types(*lines), pytest.raises(RigError, match="by touch"):
        ask_for_help(CALL)
