"""What a cheap camera and a hall's light do to a perfect picture."""

from math import sin, tau

import cv2
import numpy as np

from hanoi_exhibit.camera.simulated.renderer import SIZE, Array

BLUR = (0.6, 1.1)  # pixels
NOISE = (2, 5)  # out of 255
DRIFT = 0.18  # of the brightness, either way
TINT = 0.05  # of red against blue
DRIFT_S = (200, 600)
PASSING_SHADOW = 0.22  # the most light that a passer-by takes
JPEG_QUALITY = 80


class Flaws:
    """Flaws are one camera's blur, noise and JPEG, and one hall's drifting light and shadows."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(abs(seed))
        self._blur = self._random.uniform(*BLUR)
        self._periods = self._random.uniform(*DRIFT_S, 3)
        self._phases = self._random.uniform(0, tau, 3)
        spread = self._random.uniform(*NOISE)
        self._noise = spread * self._random.standard_normal((2 * SIZE[1], SIZE[0], 3), np.float32)

    def added_to(self, perfect: Array, seconds: float) -> Array:
        turns = tau * seconds / self._periods + self._phases
        brightness, tint, shadow = (sin(turn) for turn in turns)
        colour = (1 + DRIFT * brightness) * np.array([1 - TINT * tint, 1, 1 + TINT * tint]) * 0.9
        columns = np.linspace(-1, 1, SIZE[0])
        shade = 1 - PASSING_SHADOW * np.exp(-(((columns - 2 * shadow) / 0.35) ** 2))
        light = np.outer(shade, colour).astype(np.float32)
        first_row = self._random.integers(SIZE[1])
        lit = cv2.GaussianBlur(perfect, (5, 5), self._blur) * light
        noisy = cv2.add(lit, self._noise[first_row : first_row + SIZE[1]], dtype=cv2.CV_8U)
        _done, jpeg = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
