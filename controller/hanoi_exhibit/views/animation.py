"""A program's moves as an animated SVG picture, which a notebook plays with no script."""

from collections.abc import Sequence
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from hanoi_exhibit.puzzle.drawing import INK, WIDTH, Drawing, Point, picture, text
from hanoi_exhibit.puzzle.position import Position

MOVE_S = 0.9
SHORTEST_MOVE_S = 0.15
USUAL_LONGEST_S = 60  # a longer game is hurried, as far as the shortest move allows
FIRST_REST_S = 1
LAST_REST_S = 5
LIFTED, ACROSS, DOWN = 0.25, 0.6, 0.85  # parts of a move's time

HEADING_Y = 28
HOVER_Y = 68  # of the underside of a disk that is carried
PEGS_TOP = 92
LINE_HEIGHT = 18
LINE_LETTERS = 68
MOST_LINES = 5
RED = "#FF9C94"


class Step(NamedTuple):
    """A step is a position that was reached, and the words that are shown on the way to it."""

    position: Position
    heading: str
    remark: str = ""
    refused: tuple[int, int] | None = None  # the pegs of a move that was not made, from 0
    is_wrong: bool = False


class _Cue(NamedTuple):
    """A cue is a stretch of the animation: what is written, and where each disk ends up."""

    seconds: float
    caption: str
    places: dict[int, Point]


def animate(steps: Sequence[Step], speed: float = 1) -> str:
    """Go from the first step to the last, again and again. A single step makes a still picture.

    A viewer that cannot animate shows the last step.
    """
    last = steps[-1]
    drawing = Drawing(last.position.disks, last.position.pegs, PEGS_TOP)
    move_s = max(SHORTEST_MOVE_S, min(MOVE_S, USUAL_LONGEST_S / len(steps)) / speed)
    cues = _cues(steps, drawing, move_s)
    parts = [drawing.stand(), _captions(cues)]
    for disk in range(last.position.disks, 0, -1):
        parts.append(_moving(drawing.disk(disk), _track(disk, cues), cues, "linear"))
    lines = max(len(_lines(step.remark)) for step in steps)
    height = drawing.bottom + (lines * LINE_HEIGHT + 10 if lines else 0)
    return picture(height, f"{last.heading} {last.position.in_words()}", parts)


def _cues(steps: Sequence[Step], drawing: Drawing, move_s: float) -> list[_Cue]:
    first, *others = steps
    cues = [_Cue(FIRST_REST_S, _caption(first, drawing), _places(first.position, drawing))]
    for number, step in enumerate(others, start=1):
        caption = _caption(step, drawing)
        places = _places(step.position, drawing)
        if not step.refused:
            cues.append(_Cue(move_s, caption, places))
            continue
        tried, cross = _attempt(step.position, *step.refused, drawing)
        cues.append(_Cue(move_s, cues[-1].caption, places | tried))
        cues.append(_Cue(2 * move_s, caption + cross, places | tried))
        if number < len(others):  # the program went on, so the disk goes back
            cues.append(_Cue(move_s, caption, places))
    if others:
        cues.append(cues[-1]._replace(seconds=LAST_REST_S))
    return cues


def _places(position: Position, drawing: Drawing) -> dict[int, Point]:
    return {
        disk: drawing.place(peg, level)
        for peg, stack in enumerate(position.stacks)
        for level, disk in enumerate(stack)
    }


def _attempt(
    position: Position, source: int, target: int, drawing: Drawing
) -> tuple[dict[int, Point], str]:
    """The refused disk above its target, and a cross that bars its way. An empty peg has none."""
    taken = position.stacks[source][-1:]
    x, _floor = drawing.place(target if taken else source, 0)
    cross = (
        f'<path d="M{x - 7:.0f} {HOVER_Y + 5}l14 14m0-14l-14 14" '
        f'stroke="{RED}" stroke-width="4" stroke-linecap="round"/>'
    )
    return dict.fromkeys(taken, (x, HOVER_Y)), cross


def _caption(step: Step, drawing: Drawing) -> str:
    colour = RED if step.is_wrong else INK
    parts = [text((WIDTH / 2, HEADING_Y), step.heading, 16, colour)]
    for number, line in enumerate(_lines(step.remark), start=1):
        y = drawing.bottom + number * LINE_HEIGHT - 4
        parts.append(text((WIDTH / 2, y), line, colour=colour))
    return "".join(parts)


def _lines(remark: str) -> list[str]:
    # An exception may say anything, and XML allows no control characters.
    printable = "".join(each if each.isprintable() or each == "\xa0" else " " for each in remark)
    return wrap(printable, LINE_LETTERS, max_lines=MOST_LINES, placeholder="…")


def _captions(cues: Sequence[_Cue]) -> str:
    """They stand side by side in a strip, which jumps so that one is in the picture at a time."""
    strip = []
    track = []
    for index, (cue, began) in enumerate(zip(cues, _beginnings(cues), strict=True)):
        strip.append(f'<g transform="translate({index * WIDTH})">{cue.caption}</g>')
        track.append((began, (-index * WIDTH, 0.0)))
    return _moving("".join(strip), track, cues, "discrete")


def _track(disk: int, cues: Sequence[_Cue]) -> list[tuple[float, Point]]:
    """The corners of a disk's path, each with its time."""
    here = cues[0].places[disk]
    track = [(0.0, here)]
    for cue, began in zip(cues, _beginnings(cues), strict=True):
        there = cue.places[disk]
        if there != here:
            track.append((began, here))
            track.append((began + LIFTED * cue.seconds, (here[0], HOVER_Y)))
            track.append((began + ACROSS * cue.seconds, (there[0], HOVER_Y)))
            track.append((began + DOWN * cue.seconds, there))
        here = there
    return [*track, (_length(cues), here)]


def _moving(
    shape: str, track: Sequence[tuple[float, Point]], cues: Sequence[_Cue], mode: str
) -> str:
    places = [f"{x:.0f} {y:.0f}" for _time, (x, y) in track]
    motion = ""
    if len(set(places)) > 1:
        length = _length(cues)
        times = [f"{time / length:.5f}" for time, _place in track]
        motion = (
            f'<animateTransform attributeName="transform" type="translate" calcMode="{mode}" '
            f'dur="{length:.2f}s" repeatCount="indefinite" '
            f'keyTimes="{";".join(times)}" values="{";".join(places)}"/>'
        )
    return f'<g transform="translate({places[-1]})">{shape}{motion}</g>'


def _beginnings(cues: Sequence[_Cue]) -> list[float]:
    return list(accumulate((cue.seconds for cue in cues[:-1]), initial=0.0))


def _length(cues: Sequence[_Cue]) -> float:
    return sum(cue.seconds for cue in cues)
