# SPDX-License-Identifier: GPL-2.0
"""A mock of MLNX_OFED in place of the kernel's RDMA core: see scripts/vm/kernels/ofed."""

import errno
import mmap

from lib import devices, guest, module, oracle, tool
from lib.check import equal, fails_with, fields
from lib.verbs import Shell

DEFAULT_KERNELS = ("ofed",)
PEER_LENGTH = 77777
FOR_THE_KERNEL_S_OWN = guest.CHECKOUT / "build/kmod/6.12/restrack.ko"


def test_hooks_follow_its_modules():
    with devices.modules_unloaded("rdma_ucm", "rdma_rxe", "ib_uverbs", "rdma_cm"):
        module.reload()
    Shell().one_of_each()
    states = {hook["name"]: hook["state"] for hook in tool.status()["hooks"]}
    assert set(states.values()) <= {"armed", "unused"}, states
    equal([states["ib_uverbs_ioctl"], states["cma_cm_event_handler"]], ["armed"] * 2)
    oracle.check_everything()


def test_gpu_memory_is_not_pinned_host_memory():
    def register():
        for length in (PEER_LENGTH, mmap.PAGESIZE):
            shell.new_mr(address=shell.map(length=length).address, length=length)

    with module.absent():
        shell = Shell()
        register()
    register()
    equal([(row.get("peer-memory"), row.get("pinned-bytes"))
           for row in tool.rows(f"mr pid {shell.pid}")], [(True, None), (None, mmap.PAGESIZE)] * 2)
    fields(tool.parsed(f"ps pid {shell.pid}")[0], pinned_bytes=2 * mmap.PAGESIZE)


def test_a_module_for_the_other_stack_is_refused_and_the_tool_says_why():
    module.unload()
    tool.refuses("res", "must be built for the MLNX_OFED or DOCA")
    with fails_with(errno.ENOEXEC):
        module.insert_file(FOR_THE_KERNEL_S_OWN, flags=module.IGNORE_SYMBOL_VERSIONS)
    tool.refuses("res", "for another RDMA stack than the one that runs here (MLNX_OFED or DOCA)")
    with fails_with(errno.EINVAL):
        module.insert_file(FOR_THE_KERNEL_S_OWN)
