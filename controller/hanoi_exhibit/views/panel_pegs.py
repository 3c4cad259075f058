"""Where the pegs are on a panel, for their labels."""


def peg_columns(width: int, pegs: int) -> list[int]:
    """The column of LEDs that each peg stands in, as firmware/core/panel/scene.c lays them out."""
    slot = width // pegs
    widest_disk = (slot - 1) | 1
    pitch = (width - slot) // (pegs - 1)
    left = (width - widest_disk - (pegs - 1) * pitch) // 2
    return [left + peg * pitch + widest_disk // 2 for peg in range(pegs)]
