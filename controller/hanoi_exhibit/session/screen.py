"""What a session shows on the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, TextIO

from hanoi_exhibit.control.requests import Question, Topic
from hanoi_exhibit.system.language import _
from hanoi_exhibit.views.live_view import LiveView
from hanoi_exhibit.views.panel_colours import PanelColours
from hanoi_exhibit.views.terminal import Scene

if TYPE_CHECKING:
    from hanoi_exhibit.session.session import Session


class Screen:
    """The screen takes a session's news and moves. With no stream, nobody is watching."""

    def __init__(self, stream: TextIO | None, remark: str) -> None:
        """The `remark` is on how the run begins. It is shown once, before anything moves."""
        self._stream = stream
        self._remark = remark
        self._view: LiveView | None = None

    @contextmanager
    def showing(self, session: "Session") -> Iterator[None]:
        if not self._stream:
            yield
            return
        with LiveView(_scene_of(session), self._stream) as self._view:
            for remark in filter(None, [self._remark, *session.open_rigs.remarks()]):
                self._view.tell(remark)
            yield

    @contextmanager
    def making_way_for(self, question: Question) -> Iterator[None]:
        if question.topic is Topic.START and self._remark:
            print(self._remark, file=sys.stderr)
            self._remark = ""
        with self._view.aside() if self._view else nullcontext():
            yield

    def tell(self, news: str) -> None:
        if self._view:
            self._view.tell(news)
        elif self._stream:  # the view is not open yet
            print(news, file=sys.stderr)

    def moved(self, line: str) -> None:
        if self._view:
            self._view.moved(line)


def _scene_of(session: "Session") -> Scene:
    rigs = session.rigs
    open_rigs = session.open_rigs
    position = session.controller.status.position
    robot_picture = None
    if rigs.robot:
        robot_picture = rigs.robot.picture(len(position.stacks))
    return Scene(
        title=_("Tower of Hanoi: {rigs}").format(rigs=rigs),
        status=lambda: session.controller.status,
        now=open_rigs.port.now,
        move_seconds=rigs.lead.move_seconds(position) / open_rigs.speed,
        paused=lambda: session.stop_and_pause.paused and not session.is_ending,
        robot_picture=robot_picture,
        panels=[PanelColours(world.grid) for world in open_rigs.panel_worlds],
        smooth=rigs.pictures_play_smoothly(position, open_rigs.speed),
        trouble=open_rigs.missing_panels,
    )
