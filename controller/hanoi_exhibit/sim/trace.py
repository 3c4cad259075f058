"""The tool's true pose, as CSV."""

from collections.abc import Callable
from itertools import count

from hanoi_exhibit.sim.mechanics import SAMPLE_S, Tool


def csv_tracer(write: Callable[[str], object]) -> Callable[[Tool, float], None]:
    write("t_s,x_mm,y_mm,z_mm,jaw_mm\n")
    samples = count(1)

    def trace(tool: Tool, gap: float) -> None:
        time = next(samples) * SAMPLE_S
        write(f"{time:.3f},{tool.x:z.3f},{tool.y:z.3f},{tool.z:z.3f},{gap:.2f}\n")

    return trace
