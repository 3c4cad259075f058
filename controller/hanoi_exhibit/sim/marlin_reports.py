"""How a Marlin printer spells its answers to M114, M119, M211 and M503."""

from hanoi_exhibit.sim.machine import AXES
from hanoi_exhibit.sim.marlin_firmwares import MarlinFirmware
from hanoi_exhibit.sim.motors import Point

STEPS_PER_MM = (80, 80, 400)


def position(firmware: MarlinFirmware, planned: Point, reached: Point) -> str:
    if firmware.counts_in_mm:
        count = _by_axis(reached, ":{:.2f}").replace("X:", "X: ") + " E:0.00"
    else:
        steps = [mm * scale for mm, scale in zip(planned, STEPS_PER_MM, strict=True)]
        count = _by_axis(steps, ":{:z.0f}")
    return f"{_by_axis(planned, ':{:z.2f}')} E:0.00 Count {count}"


def switches(pressed: dict[str, bool]) -> list[str]:
    states = [f"{name}: {'TRIGGERED' if is_on else 'open'}" for name, is_on in pressed.items()]
    return ["Reporting endstop status", *states]


def travel(firmware: MarlinFirmware, least: Point, most: Point) -> list[str]:
    return [line.format(least=_by_axis(least), most=_by_axis(most)) for line in firmware.travel]


def limits(firmware: MarlinFirmware, speeds: Point, accelerations: Point) -> list[str]:
    values = {
        "speeds": _by_axis(speeds),
        "accelerations": _by_axis(accelerations),
        "whole_accelerations": _by_axis(accelerations, "{:.0f}"),
    }
    return [line.format_map(values) for line in firmware.limits]


def _by_axis(values: Point, form: str = "{:.2f}") -> str:
    return " ".join(axis + form.format(value) for axis, value in zip(AXES, values, strict=True))
