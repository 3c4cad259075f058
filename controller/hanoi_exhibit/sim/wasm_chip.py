"""The firmware's WebAssembly image, under wasmtime."""

import atexit
import mmap
from collections.abc import Callable
from ctypes import POINTER, addressof, byref, memmove, sizeof
from functools import cache, partial
from typing import TYPE_CHECKING

from hanoi_exhibit.errors import RigError
from hanoi_exhibit.sim.probe import Probe
from hanoi_exhibit.system.language import _

if TYPE_CHECKING:
    import wasmtime

MEMORY_BYTES = 2**22  # of address space for a chip, which uses just over a quarter of it
SPARE_BYTES = 24 * 2**20  # for the compiler, a chip, and the thread that prints the moves
GUARD_BYTES = 2**16  # of address space, on either side of the firmware's memory


class WasmChip:
    """A chip that runs the firmware's own code, and shares its probe with Python."""

    def __init__(self, image: bytes) -> None:
        store, instance = _start(image)
        import wasmtime  # Only now is it known to load.

        self._store = store  # It owns the memory in which the probe lies.
        exports = instance.exports(store)
        memory, address, size, run = (
            exports[name] for name in ("memory", "probe_address", "probe_size", "probe_run")
        )
        assert isinstance(memory, wasmtime.Memory)
        assert isinstance(address, wasmtime.Func)
        assert isinstance(size, wasmtime.Func)
        assert isinstance(run, wasmtime.Func)
        assert size(store) == sizeof(Probe), "probe.h and probe.py disagree"
        self._run = _quick_call(store, run)
        # The firmware has no heap, so its memory never grows or moves.
        self._memory = memory.get_buffer_ptr(store)
        self._power_on = bytes(self._memory)
        self.probe = Probe.from_buffer(self._memory, address(store))

    def reset(self) -> None:
        outside = bytes(self.probe)
        memmove(self._memory, self._power_on, len(self._power_on))
        memmove(addressof(self.probe), outside, len(outside))

    def run(self, ticks: int) -> int:
        self.probe.ticks = ticks
        self._run()
        return self.probe.ticks


def _start(image: bytes) -> "tuple[wasmtime.Store, wasmtime.Instance]":
    try:
        import wasmtime
    except (ImportError, RuntimeError):
        sentence = _(
            "The simulator needs wasmtime, which exists only for 64-bit systems. "
            "Use a 64-bit Python, or drive a real rig with --port."
        )
        raise RigError("no-simulator", sentence) from None
    # Python's own compiler can give a SystemError when it runs out of memory.
    except (OSError, MemoryError, SystemError) as error:
        raise _cannot_start(error) from None

    try:
        engine, module = _compiled(image)
        store = wasmtime.Store(engine)
        return store, wasmtime.Instance(store, module, [])
    except (wasmtime.WasmtimeError, OSError, MemoryError) as error:
        raise _cannot_start(error) from None


def _cannot_start(error: Exception) -> RigError:
    cause = " ".join(str(error).split()) or type(error).__name__  # wasmtime writes several lines
    sentence = _(
        "The simulator could not start wasmtime, most likely for lack of memory ({cause}). "
        "Raise any limit, such as `ulimit -v`, to 500 MB. If that does not help, install the "
        "newest wasmtime."
    )
    return RigError("no-simulator", sentence.format(cause=cause))


@cache
def _compiled(image: bytes) -> "tuple[wasmtime.Engine, wasmtime.Module]":
    import wasmtime

    # The compiler ends the process if it runs out of memory, so first see that there is room.
    mmap.mmap(-1, SPARE_BYTES).close()

    config = wasmtime.Config()
    # Unless told, it reserves over 4 GB of address space for a memory that might grow.
    config.memory_reservation = MEMORY_BYTES
    config.memory_may_move = False  # so that most accesses need no check as it runs
    config.memory_guard_size = GUARD_BYTES
    # Each thread would reserve more, and a thread that cannot start ends the process.
    config.parallel_compilation = False
    engine = wasmtime.Engine(config)
    # Left to the interpreter's last clean-up, their finalisers print tracebacks.
    atexit.register(engine.close)
    module = wasmtime.Module(engine, image)
    atexit.register(module.close)
    return engine, module


def _quick_call(store: "wasmtime.Store", function: "wasmtime.Func") -> Callable[[], None]:
    """A way to call a function that has no arguments and no results.

    wasmtime's own way looks up the function's type each time, which costs about as much as a
    typical run. This goes straight to its C interface, through names that are not public. If a
    later release changes them, the public way is used.
    """
    import wasmtime

    try:
        from wasmtime._ffi import wasm_trap_t, wasmtime_func_call

        context = store._context()
        reference = byref(function._func)
        take_error = wasmtime.WasmtimeError._from_ptr
        take_trap = wasmtime.Trap._from_ptr
    except (ImportError, AttributeError):
        return partial(function, store)
    trap_pointer = POINTER(wasm_trap_t)

    def call() -> None:
        trap = trap_pointer()
        error = wasmtime_func_call(context, reference, None, 0, None, 0, byref(trap))
        if error:
            raise take_error(error)
        if trap:
            raise take_trap(trap)

    return call
