"""An exhibit that runs only while a test waits for something, by a clock that never waits."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from hanoi_exhibit import Position
from hanoi_exhibit.control.start import OfferLast
from hanoi_exhibit.exhibit.opening import Places, open_exhibit
from hanoi_exhibit.exhibit.questions import DOUBLE_CLICK_S
from hanoi_exhibit.puzzle.rules import Rule
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.options import Options
from hanoi_exhibit.session.rigs import RigSet
from hanoi_exhibit.system.clock import Clock
from tests.support.exhibit import LOOPBACK, Page
from tests.support.hall import Crash
from tests.support.rigs import simulation_of

EFFECT_S = 0.001  # that each effect is taken to last
GIVE_UP_S = 30  # on the real clock; only a test that fails comes near it


class SteppedClock(Clock):
    """Sleeping moves this clock on, and takes no time."""

    def __init__(self):
        self._now = 0.0
        self._began = time.time()

    def now(self):
        return self._now

    def date_and_time(self):
        return self._began + self._now

    def sleep(self, seconds):
        self._now += seconds


class SteppedPage(Page):
    """This client holds the exhibit's thread where it takes its pages' requests.

    Requests go through the real server, and are carried out while the exhibit is held.
    """

    def __init__(self, opened, clock, requests):
        super().__init__(opened.url, opened.token)
        self.exhibit = opened.exhibit
        self.clock = clock
        self._requests = requests
        self._announcer = self.exhibit.operator.announcer
        inbox = self.exhibit.operator.inbox
        self._work = inbox.work
        inbox.work = self._hold_then_work
        self._released = threading.Semaphore(0)
        self._held = threading.Semaphore(0)
        self._holds = lambda: True
        self._failure = None
        self._killed = False
        self._work_done = 0
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self._wait_until_held()

    @property
    def state(self):
        return _as_json(self._announcer.state_of(self.exhibit.session))

    def world(self):
        return simulation_of(self.exhibit.session).world.verdict()

    def request(self, *arguments, **headers):
        answer = self._requests.submit(super().request, *arguments, **headers)
        while not wait([answer], timeout=0.001).done:
            self._work_done += self._work()
        return answer.result()

    def until(self, condition):
        """Run the exhibit until `condition` is true, and return what it gave."""
        results = []
        deadline = time.monotonic() + GIVE_UP_S

        def holds():
            results.append(condition())
            return results[-1] or time.monotonic() > deadline

        self._holds = holds
        self._released.release()
        self._wait_until_held()
        assert results[-1], f"it never happened; the state is {self.state}"
        return results[-1]

    def next_state(self):
        """The next that is announced."""
        before = self._announcer.latest
        self.until(lambda: self._announcer.latest is not before)
        return _as_json(self._announcer.latest)

    def reaches(self, condition=bool, **values):
        deadline = time.monotonic() + GIVE_UP_S
        while True:
            state = self.next_state()
            if state | values == state and condition(state):
                return state
            assert time.monotonic() < deadline, f"it never happened; the state is {state}"

    def run_for(self, seconds):
        end = self.clock.now() + seconds
        self.until(lambda: self.clock.now() >= end)

    def do(self, action, *arguments, **values):
        """Call an action directly, which is quicker than a request."""
        self._work_done += 1
        return action(*arguments, **values)

    def kill(self):
        """As kill -9 does: nothing more is saved, and the robot is not parked."""
        self.until(lambda: True)  # a request that has been answered has been saved
        self.exhibit.operator.keeper.save = lambda: None
        self._killed = True
        self.close()

    def close(self):
        self.exhibit.close()
        self._holds = lambda: False
        self._released.release()
        self._thread.join()

    def _run(self):
        try:
            self.exhibit.run()
            self._failure = AssertionError("the exhibit has ended")
        except BaseException as error:
            self._failure = error
        self._held.release()

    def _wait_until_held(self):
        self._held.acquire()
        if self._failure:
            raise self._failure

    def _hold_then_work(self):
        self.clock.sleep(EFFECT_S)
        self._work_done = 0
        if self._holds():
            self._held.release()
            self._released.acquire()
        if self._killed:
            raise Crash
        return self._work_done + self._work()


def _as_json(state):
    return json.loads(json.dumps(state))


@contextmanager
def stepped_exhibit(
    *rigs,
    disks=2,
    pegs=3,
    rule="classic",
    speed=10,
    hall=None,
    state_dir=None,
    redis=None,
    clock=None,
    program_file=None,
    tell=lambda news: None,
    camera=None,
    start=None,
):
    """Given a `hall`, it takes that hall's robot for a real one."""
    clock = clock or SteppedClock()
    computer = Computer(stay_awake=lambda: nullcontext(True))
    rig_set = RigSet(rigs or ["gantry"])
    if hall:
        computer = hall.computer_with(clock)
        rig_set = RigSet([hall.rig], [hall.port_name])
        speed = 1
    computer = replace(computer, clock=clock, keep_screen_on=lambda: nullcontext(True))
    options = Options(
        Position.tower(disks, "A", pegs),
        start or OfferLast(),
        rule=Rule(rule),
        speed=speed,
        camera=camera,
    )
    places = Places(state_dir, LOOPBACK, redis)
    with (
        open_exhibit(rig_set, options, places, tell, computer, program_file) as opened,
        ThreadPoolExecutor(1) as requests,
    ):
        page = SteppedPage(opened, clock, requests)
        try:
            yield page
        finally:
            page.close()


def clean(*stacks):
    return {"position": list(stacks), "collisions": 0, "drops": 0}


def at_rest(page):
    page.operator("pause")
    return page.reaches(status="paused")


def asks(page, code):
    """Wait for that question, and for as long as it takes to read it."""
    page.reaches(lambda state: state["question"] and state["question"]["code"] == code)
    page.clock.sleep(DOUBLE_CLICK_S)
    return page.state["question"]
