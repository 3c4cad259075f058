"""An animated GIF, written a frame at a time so that a long one needs no more memory."""

from collections.abc import Callable, Sequence

from PIL import GifImagePlugin, Image, ImageChops

REST_MS = 1000  # on the first frame and on the last


class GifRecorder:
    """A GIF recorder takes a frame every `step` seconds. Start it, then call it as time passes."""

    def __init__(
        self,
        write: Callable[[bytes], None],
        painters: Sequence[Callable[[], Image.Image]],
        frame_ms: int,
        step: float,
    ) -> None:
        self._write = write
        self._painters = painters
        self._frame_ms = frame_ms
        self.step = step
        self._steps: int | None = None
        self._written: Image.Image | None = None
        self._waiting: Image.Image | None = None  # until it is known how long it lasts
        self._waiting_ms = 0

    def start(self, now: float) -> None:
        self._steps = int(now / self.step) + 1
        self._add(REST_MS)

    def __call__(self, now: float) -> None:
        while self._steps and now >= self._steps * self.step:
            self._steps += 1
            self._add(self._frame_ms)

    def close(self) -> None:
        self._add(REST_MS)
        self._flush()
        self._write(b";")

    def _add(self, ms: int) -> None:
        parts = [paint() for paint in self._painters]
        image = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
        for n, part in enumerate(parts):
            image.paste(part, (0, sum(above.height for above in parts[:n])))
        if image != self._waiting or self._waiting_ms > 60_000:
            self._flush()
            self._waiting = image
        self._waiting_ms += ms

    def _flush(self) -> None:
        image = self._waiting
        if not image:
            return
        changed = (0, 0, *image.size)
        if self._written:
            changed = ImageChops.difference(image, self._written).getbbox() or changed
        else:
            header = GifImagePlugin.getheader(image.quantize(), info={"loop": 0})[0]
            self._write(b"".join(header))
        part = image.crop(changed).quantize(method=Image.Quantize.MAXCOVERAGE)
        options = {"duration": self._waiting_ms, "include_color_table": True, "disposal": 1}
        self._write(b"".join(GifImagePlugin.getdata(part, changed[:2], **options)))
        self._written = image
        self._waiting_ms = 0
