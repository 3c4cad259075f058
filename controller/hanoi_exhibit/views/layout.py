"""How much room a picture takes, and where its pegs' labels go."""

from typing import NamedTuple

from hanoi_exhibit.puzzle.position import PEGS
from hanoi_exhibit.views.arrangement import Moment, arrange
from hanoi_exhibit.views.camera import Area, Flat
from hanoi_exhibit.views.picture import BOARD_THICKNESS, Picture
from hanoi_exhibit.views.solids import circle_box, outer_places

MARGIN = 6
LABEL_SIZE = 13  # mm: the height of its letters
OVER_THE_TIPS = 14  # mm that a close-up shows over a carried disk, for the jaws


class Layout(NamedTuple):
    """A layout is in the camera's plane, in mm."""

    whole: Area  # the robot, in any pose
    close_up: Area  # the puzzle, and a disk that crosses it
    labels: list[Flat]  # the middle of each peg's


def peg_label(index: int) -> str:
    """A peg has a letter, and a number too."""
    return f"{PEGS[index]} · {index + 1}"


def lay_out(picture: Picture) -> Layout:
    camera = picture.camera
    puzzle = picture.puzzle
    top = puzzle.peg_height + picture.gripper.clearance + puzzle.pitch + OVER_THE_TIPS
    labels = []
    close_up = []
    for foot in picture.pegs:
        pad = circle_box(foot.raised(-BOARD_THICKNESS), picture.pad_radius, camera)
        x, _y = camera.flat(foot)
        pad_bottom = Area.around(pad).bottom
        labels.append((x, pad_bottom + 0.6 * LABEL_SIZE))
        close_up += [*pad, camera.flat(foot.raised(top))]

    whole = close_up + [(x, y + LABEL_SIZE) for x, y in labels]
    no_disks = ((),) * len(picture.pegs)
    for pose in picture.extremes:
        for solid in arrange(picture, Moment(pose, picture.gripper.open_gap, no_disks)):
            whole += outer_places(solid, camera)
    return Layout(Area.around(whole, MARGIN), Area.around(close_up), labels)
