"""Just enough PDF for line drawings at their true size. Lengths are in mm."""

from collections.abc import Sequence

Point = tuple[float, float]

POINTS_PER_MM = 72 / 25.4


def line(points: Sequence[Point], *, closed: bool = False, grey: float = 0) -> str:
    start, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
    return (
        f"{grey:g} G {start} m {' '.join(f'{point} l' for point in rest)} {'s' if closed else 'S'}"
    )


def text(words: str, at: Point, height: float = 3.5) -> str:
    """`words` must be ASCII, with any brackets in pairs."""
    return f"BT /F {height:g} Tf {at[0]:.2f} {at[1]:.2f} Td ({words}) Tj ET"


def window(drawing: Sequence[str], corner: Point, size: Point, shows: Point) -> str:
    """A rectangle of the page, with the point `shows` of `drawing` at its `corner`."""
    clip = f"{corner[0]:g} {corner[1]:g} {size[0]:g} {size[1]:g} re W n"
    shift = f"1 0 0 1 {corner[0] - shows[0]:.2f} {corner[1] - shows[1]:.2f} cm"
    return "\n".join(["q", clip, shift, *drawing, "Q"])


def document(pages: Sequence[Sequence[str]], size: Point) -> bytes:
    width, height = (f"{side * POINTS_PER_MM:.2f}" for side in size)
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "\n".join([f"{POINTS_PER_MM:.6f} 0 0 {POINTS_PER_MM:.6f} 0 0 cm 0.2 w", *page])
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body, index = "%PDF-1.6\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = (
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    )
    return (body + index + trailer).encode("ascii")
