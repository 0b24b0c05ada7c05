# SPDX-License-Identifier: GPL-2.0
"""Making the kernel and the driver fail."""

from contextlib import contextmanager
from pathlib import Path

from . import module, system
from .check import wait_until

KPROBES_SWITCH = "/sys/kernel/debug/kprobes/enabled"
_FAILSLAB = Path("/sys/kernel/debug/failslab")


def _set_failslab(**settings):
    for name, value in {"verbose": 0, "times": -1, **settings}.items():
        system.override(_FAILSLAB / name.replace("_", "-"), value)


def deny_socket_buffers(pid):
    """One process gets none from now on. Failing all its allocations would wreck the 9p root."""
    system.override("/sys/kernel/slab/skbuff_head_cache/failslab", 1)
    _set_failslab(task_filter="Y", cache_filter="Y", ignore_gfp_wait="N", probability=100)
    system.write(f"/proc/{pid}/make-it-fail", 1)


@contextmanager
def failing_caches(caches, percent=100):
    """Atomic allocations from the named slab caches fail inside the block."""
    for cache in caches:
        system.write(f"/sys/kernel/slab/{cache}/failslab", 1)
    _set_failslab(cache_filter="Y", ignore_gfp_wait="Y", probability=percent)
    yield
    system.write(_FAILSLAB / "probability", 0)


class FaultyDriver:
    """rxe0's driver under tests/kmod/restrack_test_faults.c. Make it after the test's programs."""

    def __init__(self):
        self._parameters = module.load_helper("restrack_test_faults")

    @contextmanager
    def failing_destroys(self):
        system.override(self._parameters / "fail_destroy", "Y")
        yield
        system.write(self._parameters / "fail_destroy", "N")

    @contextmanager
    def holding_modifies(self, qp):
        system.write(self._parameters / "hold_lqpn", qp.lqpn)
        try:
            yield
        finally:
            system.write(self._parameters / "hold_lqpn", 0)

    @contextmanager
    def holding_a_modify(self, shell, qp, **attributes):
        """The shell is asleep in the driver's modify for the length of the block."""
        system.write(self._parameters / "hold_lqpn", qp.lqpn)
        try:
            shell.begin("modify", qp=qp, **attributes)
            wait_until(lambda: system.read(self._parameters / "holding") == "Y", "it is held")
            yield
        finally:
            system.write(self._parameters / "hold_lqpn", 0)
            shell.finish()
