"""What a camera makes of one picture."""

from dataclasses import dataclass, field
from enum import StrEnum

from hanoi_exhibit.puzzle.position import Position
from hanoi_exhibit.system.language import N_, _


class Trouble(StrEnum):
    """A trouble is why a picture gives no position."""

    IN_THE_WAY = "in-the-way"
    HIDDEN = "hidden"
    CARRIED = "carried"
    UNCLEAR = "unclear"
    MISSING = "missing-disk"
    EXTRA = "extra-disk"
    ILLEGAL = "illegal-stack"
    CAMERA_MOVED = "camera-moved"
    LIGHT = "light"
    NO_PICTURE = "no-picture"


OF_THE_DISKS = (Trouble.MISSING, Trouble.EXTRA, Trouble.ILLEGAL)  # a person must put these right
# Someone who stands close can look like any of these, so the robot waits.
OF_THE_VIEW = (Trouble.IN_THE_WAY, Trouble.CAMERA_MOVED, Trouble.LIGHT)

_SENTENCES = {
    Trouble.IN_THE_WAY: N_("A hand or something else is in the way."),
    Trouble.HIDDEN: N_("Disk {disk} is hidden."),
    Trouble.CARRIED: N_("Disk {disk} is not resting on a peg."),
    Trouble.UNCLEAR: N_("The picture fits no single position."),
    Trouble.MISSING: N_("Disk {disk} is missing, or lies under a larger one."),
    Trouble.EXTRA: N_("Disk {disk} is on a peg, and is not part of this game."),
    Trouble.ILLEGAL: N_("Disk {disk} lies on the smaller disk {smaller}."),
    Trouble.CAMERA_MOVED: N_("The camera has been moved or covered."),
    Trouble.LIGHT: N_("The light has changed too much."),
    Trouble.NO_PICTURE: N_("The camera is unplugged, frozen or slow."),
}


@dataclass(frozen=True)
class Reading:
    """A reading has either a position or a trouble. It holds no picture, so it may be published."""

    position: Position | None = None
    trouble: Trouble | None = None
    disks: tuple[int, ...] = ()  # that the trouble is with
    is_repeat: bool = field(default=False, compare=False)  # as from a camera that has just frozen

    def in_words(self) -> str:
        if self.trouble:
            names = dict(zip(("disk", "smaller"), self.disks, strict=False))
            return _(_SENTENCES[self.trouble]).format(**names)
        return _("The camera sees {position}.").format(position=self.position)
