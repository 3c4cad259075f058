"""Seeded days of visitors, operator actions, faults and restarts, around a robot that lives on."""

from collections import Counter
from contextlib import ExitStack, suppress
from itertools import islice
from random import Random

import pytest

from hanoi_exhibit import HanoiError, Position, RigError, solve
from hanoi_exhibit.exhibit.questions import DOUBLE_CLICK_S
from hanoi_exhibit.exhibit.turn import IDLE_S
from hanoi_exhibit.exhibit.visitor_actions import VisitorActions
from tests.support.hall import in_a_hall
from tests.support.stepped_exhibit import SteppedClock, stepped_exhibit

FAULTS = ["missed-pick", "dropped-disk", "reset", "unplug", "limit-glitch"]
LONGEST_JOB_S = 300
EVENTS = {
    "wait": 4,
    "wait_for_the_robot": 7,
    "join": 3,
    "play_well": 8,
    "play_badly": 2,
    "ask_for_something": 2,
    "interrupt": 2,
    "resume": 5,
    "change_the_disks": 1,
    "move_the_disks": 1,
    "fault": 1,
    "restart": 1,
}


class Day:
    """A day keeps its own record of each visitor's place, moves and win, to check the exhibit's."""

    def __init__(self, seed, hall, folder):
        self.random = Random(seed)
        self.hall = hall
        self.folder = folder
        self.clock = SteppedClock()
        self.running = ExitStack()
        self.numbers = {}  # by ticket
        self.moves = Counter()  # by ticket, less any that were undone
        self.wins = {}  # the name and the moves, by ticket
        self.left = set()
        self.tally = Counter()
        self.launch()

    def launch(self):
        while True:
            try:
                self.page = self.running.enter_context(
                    stepped_exhibit(hall=self.hall, state_dir=self.folder, clock=self.clock)
                )
                self.page.reaches(lambda state: state["question"])
                break
            except RigError as error:  # the cable is out
                assert error.code in ("port", "port-lost")  # noqa: PT017
                self.running.close()
                self.hall.wait(5)
        self.operator = self.page.exhibit.operator.actions
        self.visitors = VisitorActions(self.operator)

    def do(self, action, *arguments):
        with suppress(HanoiError):
            return self.page.do(action, *arguments)

    @property
    def player(self):
        """The ticket of the visitor whom the state shows as playing."""
        turn = self.page.state["turn"]
        return next((t for t, n in self.numbers.items() if turn and n == turn["number"]), None)

    # Events

    def wait(self):
        self.page.run_for(self.random.choice([0.05, 0.3, 1]))

    def wait_for_the_robot(self):
        """Without this, most of a day would pass in homing and feeling the pegs."""
        deadline = self.clock.now() + LONGEST_JOB_S
        while self.robot_is_busy():
            assert self.clock.now() < deadline, "the robot is stuck"
            self.page.run_for(0.5)
            self.check()

    def robot_is_busy(self):
        state = self.page.state
        if state["phase"] == "visitor":
            return state["turn"]["phase"] == "won"
        return state["phase"] in ("starting", "recovering", "tidying", "finishing", "applause")

    def join(self):
        self.do(self.operator.allow, True)
        if len(self.page.state["queue"]) < 3:
            joined = self.do(self.visitors.join, "", self.random.choice(["Léa", "Tom"]))
            assert joined["number"] not in self.numbers.values()
            self.numbers[joined["ticket"]] = joined["number"]

    def play_well(self):
        state = self.page.state
        if state["turn"] and state["turn"]["phase"] == "playing":
            start = Position(tuple(map(tuple, state["turn"]["position"])))
            for move in islice(solve(start=start, goal=state["goal"]), self.random.randint(1, 4)):
                self.move(move.source, move.target)

    def play_badly(self):
        self.move(*self.random.sample("ABC", 2))

    def move(self, source, target):
        ticket = self.player
        if ticket and (standing := self.do(self.visitors.move, ticket, source, target)):
            self.moves[ticket] += 1
            if standing["result"]:
                self.wins[ticket] = (standing["result"]["name"], self.moves[ticket])

    def ask_for_something(self):
        if not self.numbers:
            return
        ticket = self.random.choice([self.player or "nobody", *list(self.numbers)[-2:]])
        action = self.random.choice(["hint", "undo", "undo", "finish", "leave"])
        if self.do(getattr(self.visitors, action), ticket):
            assert action == "leave" or ticket == self.player, "it played another's game"
            self.moves[ticket] -= action == "undo"
            if action == "leave":
                self.left.add(ticket)

    def interrupt(self):
        if not self.page.state["question"]:
            stop = self.operator.stop_and_pause.stop
            self.do(self.random.choice([self.operator.pause, self.operator.step, stop]))

    def resume(self):
        if not self.page.state["question"]:
            self.do(self.operator.start)

    def change_the_disks(self):
        self.do(self.operator.set_disks, self.random.choice([1, 2, 2, 3]))

    def move_the_disks(self):
        state = self.page.state
        if state["phase"] == "paused" and self.hall.world.sight().z > 100:  # clear of the pegs
            position = Position.tower(state["disks"], self.random.choice("ABC"))
            self.hall.world.restack(position.stacks)
            self.page.do(self.operator.set_position, str(position))
            self.page.until(lambda: not self.page.exhibit.session.controller.at_rest)

    def fault(self):
        self.hall.injector.inject(self.random.choice(FAULTS))

    def restart(self):
        if self.random.random() < 0.7:
            self.page.kill()
        self.running.close()
        self.hall.wait(self.random.choice([0, 5]))
        self.launch()

    # The operator's duty

    def answer(self):
        """An honest operator, who may yet say that the disks are restacked when they are not."""
        question = self.page.state["question"]
        if not question or self.operator.questions.shown.answered:
            return
        self.tally[question["code"]] += 1
        self.clock.sleep(DOUBLE_CLICK_S)
        forgets = question["code"] == "restack" and self.random.random() < 0.3
        heights = list(map(len, self.hall.world.verdict()["position"]))
        if forgets and heights != list(map(len, question["position"])):
            pass
        elif question["code"] != "stopped" and not question["unsure_move"]:
            self.hall.world.restack(question["position"])
        self.page.do(self.operator.clear, question["id"])

    # What must hold

    def check(self):
        state = self.page.state
        if state["setback"] == "port":  # with no port open, nothing else lets the robot's time pass
            self.hall.wait(1)
        at_rest = self.page.exhibit.session.controller.at_rest
        if at_rest and state["phase"] in ("paused", "visitor", "applause"):
            assert state["position"] == self.hall.world.verdict()["position"]
            self.tally["compared"] += 1
        for ticket, number in self.numbers.items():
            standing = self.visitors.standing(ticket)
            assert standing["number"] in (number, None)
            assert standing["number"] or standing["result"] or ticket in self.left, "a lost place"
            if standing["number"] and not standing["turn"]:
                self.moves[ticket] = 0  # waiting, perhaps again after a change of disks
            if standing["turn"]:
                assert standing["turn"]["moves"] == self.moves[ticket]
            if standing["result"]:
                assert standing["result"]["number"] == number
        scores = self.operator.schedule.turns.scores.scores
        assert [(score.name, score.moves) for score in scores] == list(self.wins.values())

    def let_the_queue_end(self):
        """With nobody playing and the operator at hand, each turn must time out."""
        state = self.page.state
        deadline = self.clock.now() + (len(state["queue"]) + 2) * (IDLE_S + 60)
        while state["turn"] or state["queue"]:
            assert self.clock.now() < deadline, "the queue is stuck"
            self.answer()
            self.resume()
            self.page.run_for(0.1)
            self.clock.sleep(0.9)
            self.check()
            state = self.page.state


def live_a_day(seed, folder, events):
    with in_a_hall("gantry", 2, seed=seed) as hall:
        day = Day(seed, hall, folder)
        with day.running:
            for event in day.random.choices(list(EVENTS), list(EVENTS.values()), k=events):
                day.answer()
                getattr(day, event)()
                day.page.run_for(0.05)
                day.check()
                day.tally[event] += 1
            day.let_the_queue_end()
        assert not hall.world.on_smaller
        return day.tally + Counter(wins=len(day.wins))


@pytest.mark.slow
def test_a_day(tmp_path):
    tally = live_a_day(0, tmp_path, events=100)
    assert min(tally[what] for what in ("wins", "restart", "restack", "compared")) > 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_more_days(tmp_path, seed):
    assert live_a_day(seed, tmp_path, events=300)["compared"]
