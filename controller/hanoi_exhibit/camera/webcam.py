"""A real camera: a device, or a stream on the network."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from typing import TypeVar

import cv2
import numpy as np

from hanoi_exhibit.camera.pictures import Pixels, reduced
from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

T = TypeVar("T")

SCHEMES = ("http://", "https://", "rtsp://")
MOST_DEVICES = 100
SIZE = (640, 480)
SLOW_S = 0.5  # between two frames
FROZEN_S = 3  # for which frames may be the very same
STARTING_S = 10  # a device may take so long to open
STALLED_MS = 3000  # after which a stream is opened again
REOPEN_S = 1


class Webcam:
    """A webcam takes in frames on a thread of its own, so that the newest is always at hand.

    It opens its camera again whenever that fails. No caller is kept waiting for long.
    """

    delay_s = 0.0

    def __init__(self, name: str) -> None:
        self._name = _device_or_url(name)
        self._closed = threading.Event()
        self._arrival = threading.Condition()
        self._frame: Pixels | None = None
        self._arrived_at = -inf
        self._changed_at = -inf
        self._worker = ThreadPoolExecutor(1, "camera-reader")
        self._thread = threading.Thread(target=self._take_frames, name="camera", daemon=True)
        self._thread.start()

    def wait_until_started(self) -> bool:
        with self._arrival:
            return self._arrival.wait_for(lambda: self._frame is not None, STARTING_S)

    def picture(self) -> Pixels | None:
        """The next frame to arrive. None if the camera is unplugged, frozen or slow."""
        with self._arrival:
            patience = self._arrived_at + SLOW_S - time.monotonic()
            if patience <= 0 or not self._arrival.wait(patience):
                return None
            if self._frame is None or self._arrived_at > self._changed_at + FROZEN_S:
                return None
            frame = self._frame
        return reduced(frame)

    def begin(self, work: Callable[[], T]) -> Future[T]:
        return self._worker.submit(work)

    def invite_a_visitor(self) -> None:
        pass

    def close(self) -> None:
        self._closed.set()
        self._worker.shutdown(cancel_futures=True)
        # OpenCV may crash if the program ends while it is reading.
        self._thread.join(STALLED_MS / 1000 + 1)

    def _take_frames(self) -> None:
        while not self._closed.is_set():
            capture = self._open()
            while not self._closed.is_set():
                has_come, frame = capture.read()
                if not has_come:
                    break
                self._keep(frame)
            capture.release()
            self._closed.wait(REOPEN_S)

    def _open(self) -> cv2.VideoCapture:
        if isinstance(self._name, str):
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STALLED_MS]
            limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, STALLED_MS]
            return cv2.VideoCapture(self._name, cv2.CAP_FFMPEG, limits)
        capture = cv2.VideoCapture(self._name)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        return capture

    def _keep(self, frame: Pixels) -> None:
        now = time.monotonic()
        with self._arrival:
            if self._frame is None or not np.array_equal(frame, self._frame):
                self._changed_at = now
            self._frame = frame
            self._arrived_at = now
            self._arrival.notify_all()


def _device_or_url(name: str) -> int | str:
    if name.isascii() and name.isdigit() and len(name) < 9 and int(name) < MOST_DEVICES:
        return int(name)
    if name.lower().startswith(SCHEMES):
        return name
    advice = _("--camera takes a device number such as 0, an http:// or rtsp:// address, or sim.")
    raise InputError(advice)
