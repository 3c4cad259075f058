from pathlib import Path

from .assembly import pictures
from .plates import plates
from .wiring import drawings

HARDWARE = Path(__file__).parents[1]

for name, drawing in drawings():
    (HARDWARE / name).write_text(drawing, encoding="utf-8", newline="\n")
for name, plate in plates():
    (HARDWARE / name).write_bytes(plate)
for name, picture in pictures():
    picture.save(HARDWARE / name, optimize=True)
