"""Finding things in an image of a rig, by their colour alone."""

from colorsys import rgb_to_hsv
from statistics import median

from PIL import Image, ImageChops, ImageColor

from hanoi_exhibit.rig.palette import disk_colour
from hanoi_exhibit.session.rigs import choose_rig

HUE_TOLERANCE = 3  # of 255


def picture_of(name, pegs=3):
    return choose_rig(name).picture(pegs)


def as_image(rows):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([ImageColor.getrgb(colour or "black") for row in rows for colour in row])
    return image


def places_of_disk(image, disk):
    """Shading changes how bright a disk is, but not its hue."""
    hue, saturation, value = rgb_to_hsv(*ImageColor.getrgb(disk_colour(disk)))
    hues, saturations, values = image.convert("RGB").convert("HSV").split()
    mask = hues.point(lambda each: 255 * (abs(each - 255 * hue) <= HUE_TOLERANCE))
    vivid = saturations.point(lambda each: 255 * (0.7 < each / 255 / saturation < 1.2))
    bright = values.point(lambda each: 255 * (each > 0.6 * value))
    found = ImageChops.darker(mask, ImageChops.darker(vivid, bright)).tobytes()
    return [(at % image.width, at // image.width) for at, byte in enumerate(found) if byte]


def middle_of_disk(image, disk):
    xs, ys = zip(*places_of_disk(image, disk), strict=True)
    return median(xs) + 0.5, median(ys) + 0.5
