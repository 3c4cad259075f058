"""Reading the position from a camera's pictures. Only this package needs OpenCV."""

import os

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _

MOST_PIXELS = 50_000_000

# OpenCV takes these settings only as it is imported. Its own messages would spoil the terminal.
os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(MOST_PIXELS))
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

try:
    import cv2
except ImportError:
    raise InputError(
        _(
            "A camera needs OpenCV. Install the `camera` extra, with pip "
            'install ".[camera]" in the project\'s folder.'
        )
    ) from None

cv2.setNumThreads(1)  # the other cores are for the robot and the page
