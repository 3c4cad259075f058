"""An animated GIF, written a frame at a time so that a long one needs no more memory."""

from collections.abc import Callable, Sequence
from math import inf

from PIL import GifImagePlugin, Image, ImageChops

REST_MS = 1000  # on the first frame and on the last
LONGEST_FRAME_MS = 60_000
UNCHANGED = 255  # the index of the transparent colour, through which the frame before shows
KEEP_FRAME = 1  # the disposal that leaves a frame under the next

Painter = Callable[[], Image.Image]


class GifRecorder:
    """A GIF recorder takes a frame every `step` seconds. Start it, then call it as time passes.

    A frame is the painters' images, one above the other.
    After `longest_ms`, it takes only the last.
    """

    def __init__(
        self,
        write: Callable[[bytes], None],
        painters: Sequence[Painter],
        frame_ms: int,
        step: float,
        longest_ms: float = inf,
    ) -> None:
        self.step = step
        self.was_cut_short = False
        self._ms_left = longest_ms
        self._write = write
        self._painters = painters
        self._frame_ms = frame_ms
        self._steps: int | None = None
        self._written: Image.Image | None = None
        self._waiting: list[Image.Image] = []  # a frame's parts, until its duration is known
        self._waiting_ms = 0

    def start(self, now: float) -> None:
        self._steps = int(now / self.step) + 1
        self._add(REST_MS)

    def __call__(self, now: float) -> None:
        while self._steps and now >= self._steps * self.step:
            self._steps += 1
            self._ms_left -= self._frame_ms
            if self._ms_left < 0:
                self.was_cut_short = True
            else:
                self._add(self._frame_ms)

    def close(self) -> None:
        self._add(REST_MS)
        self._flush()
        self._write(b";")

    def _add(self, ms: int) -> None:
        parts = [paint() for paint in self._painters]
        if parts != self._waiting or self._waiting_ms > LONGEST_FRAME_MS:
            self._flush()
            self._waiting = parts
        self._waiting_ms += ms

    def _flush(self) -> None:
        if not self._waiting:
            return
        image = _stacked(self._waiting)
        if self._written:
            patch, corner = _changes(self._written, image)
        else:
            patch = _with_fair_palette(image)
            corner = (0, 0)
            header, _palette = GifImagePlugin.getheader(patch.copy(), info={"loop": 0})
            self._write(b"".join(header))
        data = GifImagePlugin.getdata(
            patch,
            corner,
            duration=self._waiting_ms,
            include_color_table=True,
            disposal=KEEP_FRAME,
            transparency=UNCHANGED,
        )
        self._write(b"".join(data))
        self._written = image
        self._waiting_ms = 0


def _stacked(parts: Sequence[Image.Image]) -> Image.Image:
    image = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return image


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """A patch that is transparent wherever the two are alike, and its corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    red, green, blue = difference.crop(box).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    alike = largest.point([255] + [0] * 255)
    changed = after.crop(box)
    changed.paste((0, 0, 0), mask=alike)  # so that what has not changed uses up no colours
    patch = _with_palette(changed)
    patch.paste(UNCHANGED, mask=alike)
    return patch, box[:2]


def _with_fair_palette(image: Image.Image) -> Image.Image:
    """A palette favours large areas, which would leave a whole frame's disks with few shades.

    So it is chosen from the image and as many pixels again, with equal shares of its colours.
    """
    data = image.tobytes()
    colours = sorted({data[start : start + 3] for start in range(0, len(data), 3)})
    repeats = image.height * image.width // len(colours)
    samples = data + b"".join(colours) * repeats
    indexed = _with_palette(Image.frombytes("RGB", (len(samples) // 3, 1), samples))
    patch = Image.frombytes("P", image.size, indexed.tobytes()[: image.width * image.height])
    patch.putpalette(indexed.getpalette() or ())
    return patch


def _with_palette(image: Image.Image) -> Image.Image:
    indexed = image.quantize(UNCHANGED, Image.Quantize.MEDIANCUT)
    palette = bytes(indexed.getpalette() or ())
    indexed.putpalette(palette.ljust(3 * 256, b"\0"))
    return indexed
