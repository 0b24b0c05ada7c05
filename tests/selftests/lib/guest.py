# SPDX-License-Identifier: GPL-2.0
"""The guest that scripts/vm/run provides."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
ARM64 = ("arm64-6.1", "arm64-6.12", "arm64-16k")
# A built tree has a name of its own, which begins with "tree-".
KERNELS = {"6.1", "6.12", "oldest", "newest", "debug", "ofed", *ARM64}
KERNEL = os.environ.get("RESTRACK_KERNEL", "6.12")
IS_TREE = KERNEL.startswith("tree-")
# A guest has one RDMA device: Soft-RoCE, or with --adapter the model of an mlx5 adapter.
SOFT_ROCE, ADAPTER = "rxe0", "mlx5_0"
DEVICE = os.environ.get("RESTRACK_DEVICE", SOFT_ROCE)
# "pair" under scripts/vm/pair, and "services" under scripts/vm/run --services.
SETTING = os.environ.get("RESTRACK_SETTING", "")
ADDRESS = "192.0.2.1"
GID = f"::ffff:{ADDRESS}"
NOBODY = 65534

# The newest kernel's Soft-RoCE takes a device away from its programs, instead of waiting for them.
EVICTING = "newest"


def scaled(load):
    """The debug kernel is many times slower, and finds its faults with far fewer objects."""
    return max(load // 10, 1) if KERNEL == "debug" else load
