"""The page's drawings, in real Chromium, against the terminal's and the GIF's."""

import base64
import io

import pytest
from PIL import Image, ImageChops

from hanoi_exhibit.session.rigs import choose_rig
from hanoi_exhibit.views import gif_parts
from hanoi_exhibit.views.arrangement import Moment, arrange
from hanoi_exhibit.views.layout import lay_out
from hanoi_exhibit.views.robot_pixels import RobotPixels
from tests.support.browser import chromium
from tests.support.exhibit import exhibit
from tests.support.rigs import MACHINES, ROBOTS, SO101, mechanism_for, rig
from tests.views.looking import as_image, middle_of_disk, picture_of, places_of_disk

pytestmark = pytest.mark.needs_tool

AS_IOS_15 = """
delete CanvasRenderingContext2D.prototype.roundRect;
delete Array.prototype.at;
delete window.structuredClone;
"""

ARRANGE = """async ([picture, moment]) => {
  const { arrange } = await import("./arrangement.js");
  const { Camera } = await import("./camera.js");
  const solids = arrange(picture, new Camera(...picture.camera), moment);
  return solids.map(({ type, ...fields }) => Object.values(fields));
}"""

DRAW = """async ([rig, state, width, height]) => {
  const { makeDrawing } = await import("./drawings.js");
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const labels = [];
  const pen = canvas.getContext("2d");
  const fillText = pen.fillText.bind(pen);
  pen.fillText = (words, x, y) => {
    labels.push({ words, x, y });
    fillText(words, x, y);
  };
  const drawing = makeDrawing(canvas, rig, state);
  // A panel draws nothing until its firmware has arrived.
  for (let tries = 0; !labels.length && tries < 500; tries++) {
    drawing.update(state, 1000);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const tapped = labels.map(({ x }) => drawing.pegAt(x));
  return { labels, tapped, isRobot: drawing.isRobot, png: canvas.toDataURL().split(",")[1] };
}"""


@pytest.fixture(scope="module")
def page():
    """It has the exhibit's modules to import, but does not run the exhibit's page."""
    with chromium() as browser, exhibit(speed=1) as show:
        page = browser.new_page()
        page.add_init_script(AS_IOS_15)
        page.route(show.url, lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto(show.url)
        yield page


def draw(page, name, stacks, size, pose=(0, 0, 0), held=None):
    state = {
        "position": [list(stack) for stack in stacks],
        "pose": list(pose),
        "holding": held is not None,
        "move": held and [held, "A", "C"],
        "motion": None,
        "moves": 0,
        "rate": 1,
        "smooth": False,
    }
    drawn = page.evaluate(DRAW, [choose_rig(name).for_the_page(len(stacks)), state, *size])
    canvas = Image.open(io.BytesIO(base64.b64decode(drawn["png"])))
    image = Image.new("RGB", size, gif_parts.BACKGROUND)
    image.paste(canvas, mask=canvas)
    return drawn | {"image": image}


def crossing(name):
    """Disk 1 is in the air between B and C, disk 2 is on B, and disk 3 is on A."""
    mechanism = mechanism_for(rig(name), 3)
    pose = mechanism.pegs["B"].toward(mechanism.pegs["C"], 0.5)
    pose = pose._replace(z=mechanism.crossing_height)
    return Moment(pose, mechanism.puzzle.hub_diameter, ((3,), (2,), ()), held=1)


def flattened(value):
    if isinstance(value, list | tuple):
        return [item for each in value for item in flattened(each)]
    return [value]


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_the_page_arranges_the_same_solids_as_python(page, name):
    described = choose_rig(name).for_the_page(3)["picture"]
    pegs = mechanism_for(rig(name), 3).pegs
    for moment in (
        crossing(name),
        Moment(pegs["A"]._replace(z=20), 40, ((3, 2, 1), (), ())),
        Moment(pegs["C"]._replace(z=70), 25, ((3,), (), (2,)), held=1),
        Moment((0, 0, 0), 40, ((), (3, 2, 1), ())),  # before it has woken
    ):
        in_page = page.evaluate(ARRANGE, [described, moment._asdict() | {"pose": [*moment.pose]}])
        in_python = arrange(picture_of(name), moment)
        assert flattened(in_page) == pytest.approx(flattened(in_python), abs=0.3)


@pytest.mark.parametrize("name", ROBOTS | SO101 | MACHINES)
def test_the_page_the_gif_and_the_terminal_show_one_picture(page, name):
    picture = picture_of(name)
    moment = crossing(name)
    part = gif_parts.RobotPart(picture)
    in_gif = part.paint(moment)
    drawn = draw(page, name, ((3,), (2, 1), ()), in_gif.size, moment.pose, held=1)

    difference = ImageChops.difference(drawn["image"], in_gif).convert("L")
    for label in drawn["labels"]:  # their fonts differ
        x = round(label["x"])
        y = round(label["y"])
        difference.paste(0, (x - 70, y - 30, x + 70, y + 30))
    assert difference.reduce(8).getextrema()[1] < 30
    assert [label["words"] for label in drawn["labels"]] == ["A · 1", "B · 2", "C · 3"]
    assert (drawn["tapped"], drawn["isRobot"]) == ([0, 1, 2], True)

    pixels = RobotPixels(picture, 100, 60)
    gif_labels = [part.zoom.pixel(label)[0] for label in lay_out(picture).labels]
    expected = disks_between_labels(in_gif, gif_labels)
    page_labels = [label["x"] for label in drawn["labels"]]
    terminal_labels = [column + 0.5 for column in pixels.label_columns]
    in_terminal = as_image(pixels.rows(moment))
    assert disks_between_labels(drawn["image"], page_labels) == pytest.approx(expected, abs=0.02)
    assert disks_between_labels(in_terminal, terminal_labels) == pytest.approx(expected, abs=0.07)
    assert expected == pytest.approx([0.75, 0.5, 0], abs=0.1)


def disks_between_labels(image, labels):
    """How far across each disk is, from 0 at the first label to 1 at the last."""
    first, *_others, last = labels
    return [(middle_of_disk(image, disk)[0] - first) / (last - first) for disk in (1, 2, 3)]


@pytest.mark.parametrize("size", [(1200, 700), (340, 220)])
@pytest.mark.parametrize(
    ("name", "pegs"),
    [("ws2812-32x8", 3), ("ws2812-32x8", 8), ("ws2812-16x16", 4), ("ws2812-towers", 3)],
)
def test_each_peg_of_a_panel_has_its_label_under_it(page, name, pegs, size):
    stacks = [(3,), (2,), *[()] * (pegs - 3), (1,)]
    drawn = draw(page, name, stacks, size)
    labels = drawn["labels"]
    words = ["A · 1", "B · 2", "C · 3", "D · 4", "E · 5", "F · 6", "G · 7", "H · 8"]
    assert [label["words"] for label in labels] == words[:pegs]
    assert (drawn["tapped"], drawn["isRobot"]) == (list(range(pegs)), False)
    for disk, label in ((3, labels[0]), (2, labels[1]), (1, labels[-1])):
        xs, ys = zip(*places_of_disk(drawn["image"], disk), strict=True)
        assert label["x"] == pytest.approx((min(xs) + max(xs)) / 2, abs=3)
        assert max(ys) < label["y"] < size[1] - 5
