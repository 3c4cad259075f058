"""A source of pictures and a reader, joined so that a session never has to wait for them."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from math import inf
from typing import NamedTuple, Protocol, TypeVar

import cv2
import numpy as np

from hanoi_exhibit.camera.pictures import Pixels, at_size, encode
from hanoi_exhibit.camera.reader import Reader, View
from hanoi_exhibit.control.reading import Reading, Trouble

T = TypeVar("T")

RECENT_S = 0.5
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)


class Source(Protocol):
    """A source is where pictures come from."""

    delay_s: float  # on the rig's clock, that a simulated picture and its reading stand for

    def picture(self) -> Pixels | None:
        """One that is taken now. None if there is none."""

    def begin(self, work: Callable[[], T]) -> Future[T]:
        """Do work that takes a picture, on whichever thread may."""

    def invite_a_visitor(self) -> None:
        """The disks may now be mixed up by hand."""


class _Seen(NamedTuple):
    """This is a picture, and what was made of it."""

    picture: Pixels | None
    view: View


class Camera:
    """A camera gives readings when they are ready. It keeps only its latest picture, in memory."""

    def __init__(self, source: Source, reader: Reader, now: Callable[[], float]) -> None:
        self.source = source
        self._reader = reader
        self._now = now
        self._asked_at = -inf
        self._pending: Future[_Seen] | None = None
        self._latest: _Seen | None = None

    def reading_since(self, time: float) -> Reading | None:
        """Of a picture that was taken after that time. None means that it must be asked again."""
        if not self._pending or self._asked_at < time:
            if self._pending:
                self._pending.cancel()
            self._asked_at = self._now()
            self._pending = self.source.begin(self._see)
        if not self._pending.done() or self._now() < self._asked_at + self.source.delay_s:
            return None
        return self._pending.result().view.reading

    def drawing(self) -> tuple[bytes | None, Reading | None]:
        """The latest picture as a JPEG, with each disk outlined and numbered; and its reading."""
        self.reading_since(self._now() - RECENT_S)  # so that the next drawing is a new one
        seen = self._latest
        if not seen or seen.picture is None:
            return None, seen.view.reading if seen else None
        picture = at_size(seen.picture, self._reader.lesson.size)
        picture = seen.picture.copy() if picture is None else picture
        for disk, outline in seen.view.outlines.items():
            cv2.polylines(picture, [outline], True, WHITE, 1, cv2.LINE_AA)
            x, y = outline[outline[:, 0].argmax()].tolist()
            for colour, thickness in ((BLACK, 4), (WHITE, 1)):
                place = (x + 4, y + 5)
                cv2.putText(picture, str(disk), place, 0, 0.5, colour, thickness, cv2.LINE_AA)
        return encode(picture, ".jpg"), seen.view.reading

    def _see(self) -> _Seen:
        picture = self.source.picture()
        if picture is None:
            self._latest = _Seen(None, View(Reading(trouble=Trouble.NO_PICTURE), {}))
            return self._latest
        before = self._latest.picture if self._latest else None
        reading, outlines = self._reader.read(picture)
        is_repeat = before is not None and np.array_equal(picture, before)
        self._latest = _Seen(picture, View(replace(reading, is_repeat=is_repeat), outlines))
        return self._latest
