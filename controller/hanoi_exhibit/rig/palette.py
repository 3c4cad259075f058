"""The disks' colours, on screens and on LEDs."""

# Okabe and Ito's palette, which colour-blind viewers can tell apart, then white. Disk 1 is first.
DISK_COLOURS = (
    "#E69F00",
    "#56B4E9",
    "#009E73",
    "#F0E442",
    "#0072B2",
    "#D55E00",
    "#CC79A7",
    "#E0E0E0",
)
PEG_COLOUR = "#404040"  # under a tenth of the smallest disk's light, so hiding it is no flash

Rgb = tuple[int, ...]


def disk_colour(disk: int) -> str:
    """A robot may have more disks than there are colours."""
    return DISK_COLOURS[(disk - 1) % len(DISK_COLOURS)]


def light_of(colour: str) -> Rgb:
    """An sRGB colour as amounts of light from 0 to 255, which is what an LED is given."""
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    return tuple(
        round(255 * (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4))
        for part in parts
    )


def colour_of(light: Rgb, full: float = 255) -> str:
    """The reverse, with `full` as the brightest that the screen can show."""
    parts = [min(1, part / full) for part in light]
    encoded = (12.92 * p if p <= 0.0031308 else 1.055 * p ** (1 / 2.4) - 0.055 for p in parts)
    return "#" + bytes(round(255 * part) for part in encoded).hex().upper()
