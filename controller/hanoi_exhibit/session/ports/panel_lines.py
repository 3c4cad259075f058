"""How a follower's commands reach each kind of panel."""

from collections.abc import Callable
from functools import partial
from math import inf

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.rig.panel_spec import PanelSpec, WledSpec
from hanoi_exhibit.session.computer import Computer
from hanoi_exhibit.session.ports.port import Openable, Port, UsbPort
from hanoi_exhibit.session.ports.wled import DdpOutlet, WledBridge, ddp_address, send_adalight
from hanoi_exhibit.sim import devices
from hanoi_exhibit.sim.device import Conditions
from hanoi_exhibit.sim.faults import FaultInjector
from hanoi_exhibit.sim.port import SimulatedPort
from hanoi_exhibit.sim.usb import SimulatedUsb
from hanoi_exhibit.system.language import _

Destination = str | FaultInjector
"""A real port's name, or a simulated panel."""


class PanelLine:
    """A panel line has a `port` on which our firmware answers, and an `outlet` to open."""

    port: Port
    outlet: Openable

    def explain(self, error: RigError) -> RigError:
        """A failure to open the outlet, with any advice that this kind of panel can add."""
        return error

    def close(self) -> None:
        self.outlet.close()


OpenLine = Callable[[PanelSpec, Destination, float, Computer], PanelLine]


class FirmwareLine(PanelLine):
    """This line goes straight to a board that runs our firmware."""

    def __init__(
        self, spec: PanelSpec, destination: Destination, speed: float, computer: Computer
    ) -> None:
        usb: UsbPort
        if isinstance(destination, str):
            usb = computer.serial_port(spec.line_bauds)
        else:
            usb = SimulatedUsb(destination, speed, computer.clock)
        self.port = usb
        self.outlet = usb


class WledLine(PanelLine):
    """On this line our firmware runs on the host, and the frames that it draws go on to WLED."""

    port: WledBridge

    def __init__(
        self, spec: PanelSpec, destination: Destination, speed: float, computer: Computer
    ) -> None:
        assert isinstance(spec, WledSpec)
        self._destination = destination
        # The firmware maps the pixels; this board's LEDs only hold its bytes for sending on.
        drawing = devices.panel(spec, (), Conditions())
        drawing_port = SimulatedPort(drawing, speed, computer.clock)
        bridge = partial(WledBridge, drawing_port, lambda: drawing.world.leds.state)
        if not isinstance(destination, str):
            usb = SimulatedUsb(destination, inf, computer.clock)
            self.outlet = usb
            send = partial(send_adalight, usb.write, max(spec.baud, spec.least_baud))
            self.port = bridge(usb, send, lambda seconds: usb.read(usb.now() + seconds))
        elif ddp_address(destination):
            ddp = DdpOutlet()
            self.outlet = ddp
            self.port = bridge(ddp, ddp.send)
        else:
            serial = computer.serial_port(spec.line_bauds)
            self.outlet = serial
            self.port = bridge(serial, partial(send_adalight, serial.write, spec.baud))

    def explain(self, error: RigError) -> RigError:
        if isinstance(self.outlet, DdpOutlet):
            return error
        advice = _("For a network address, write ddp://HOST.")
        return RigError(error.code, f"{error} {advice}")

    def close(self) -> None:
        if not isinstance(self._destination, str):
            # With no acknowledgement, nothing could mend the last frame.
            self._destination.board.noise.rates.clear()
        self.port.flush()
        super().close()
