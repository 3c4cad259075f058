"""Whether a picture of a robot would flash: it is large, and bright against its background."""

MOST_FLASHES_A_SECOND = 3  # WCAG 2.3.1
PASSES_A_MOVE = 2  # of any one place: to fetch the disk, and to carry it


def robot_would_flash(move_seconds: float, speed: float) -> bool:
    """At its own speed, it is no worse than watching the robot itself."""
    return speed > 1 and PASSES_A_MOVE * speed > MOST_FLASHES_A_SECOND * move_seconds
