"""Refusing a rig whose file describes something that cannot play."""

from hanoi_exhibit.errors import InputError
from hanoi_exhibit.system.language import _


def unplayable(complaint: str) -> InputError:
    return InputError(_("This rig cannot play: {complaint}.").format(complaint=complaint))


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise unplayable(complaint)
