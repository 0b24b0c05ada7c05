# SPDX-License-Identifier: GPL-2.0
"""What the guest's kernel can do, known by its functions: a vendor's version number says little."""

import os
from pathlib import Path

# Tests can also be listed outside a guest.
IS_RUNNING = "RESTRACK_MODULES" in os.environ
_symbols = Path("/proc/kallsyms").read_bytes() if IS_RUNNING else b""


def _has(function):
    return f" {function}\t".encode() in _symbols


# It waits for those who read an object before its driver destroys it, and not only afterwards.
WAITS_FOR_READERS = _has("rdma_restrack_commit_del")
DRIVERS_DESCRIBE_SRQS = _has("fill_res_srq_raw_entry")
# Before this came, it retried at once, and so spun for as long as a receive was missing.
RXE_WAITS_FOR_RECEIVERS = _has("__rxe_cleanup")
# Re-registration came with a rework of the states of QPs and of their errors.
RXE_IS_REWORKED = _has("rxe_rereg_user_mr")
RXE_FLUSHES_ON_LINK_DOWN = _has("rxe_flush_qps")
# guest.config leaves it out.
HAS_LAST_PID = Path("/proc/sys/kernel/ns_last_pid").exists()
