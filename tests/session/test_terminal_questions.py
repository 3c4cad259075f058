import io

import pytest

from hanoi_exhibit import Position, RigError
from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.control.start import Afresh
from hanoi_exhibit.protocol.faults import fault
from hanoi_exhibit.session.terminal_questions import ask
from tests.support.commands import a_person_types
from tests.support.hall import in_a_hall

MOVED = fault("moved")
CALL = Question(Topic.FAULT, str(MOVED), Position.parse("3,2//1"), MOVED)


def start_unconfirmed(name="gantry"):
    with in_a_hall(name, Position.parse("3/2,1/")) as hall, hall.session(start=Afresh()):
        pass


@pytest.mark.parametrize("answer", ["y", "Oui"])
def test_a_person_confirms_the_disks(answer):
    with a_person_types(answer) as screen:
        start_unconfirmed("arm")
    assert "A: 3; B: 2 1; C: empty; and the arm is in its park pose" in screen.getvalue()


@pytest.mark.parametrize("lines", [[""], ["non"], []])
def test_anything_else_is_a_no(lines):
    with a_person_types(*lines), pytest.raises(RigError, match="Nothing has moved"):
        start_unconfirmed()


def test_a_pipe_cannot_confirm(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y"))
    with pytest.raises(RigError, match="--yes"):
        start_unconfirmed()


@pytest.mark.parametrize(("typed", "stated"), [("y", "None"), ("3/2/1", "3/2/1"), ("b", "/3,2,1/")])
def test_a_call_is_asked_again_until_the_answer_can_be_used(typed, stated):
    with a_person_types("", "1,2,3//", "2,1//", "what", typed) as screen:
        assert str(ask(CALL)) == stated
    assert screen.getvalue().count("Hands clear?") == 5


@pytest.mark.parametrize("lines", [["q"], []])
def test_quitting_raises_the_fault(lines):
    with a_person_types(*lines), pytest.raises(RigError, match="by touch"):
        ask(CALL)
