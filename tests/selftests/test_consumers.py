# SPDX-License-Identifier: GPL-2.0
"""The completions that fail for kernel consumers."""

from pathlib import Path

from lib import events, guest, kernel, module, system, tool
from lib.check import equal, eventually, fields
from lib.events import only
from lib.plan import needs, on_adapter
from lib.workloads import NvmeOverFabrics

POLL_HOOK = "the failed completions of kernel consumers"


def polls_are_hooked():
    return POLL_HOOK in [hook["feature"] for hook in tool.status()["hooks"]]


@needs(kernel.RXE_IS_REWORKED)
def test_an_nvme_target_s_write_is_refused():
    module.reload(kernel_completions=1)
    equal(polls_are_hooked(), False, "a hook that Soft-RoCE has no need of")
    raise_event = events.raiser()
    disk = NvmeOverFabrics(4432)
    admin = tool.rows("qp comm nvme_rdma")[0]
    raise_event("no_access", admin["lqpn"])
    system.write(only(list(Path("/sys/class/nvme").iterdir())) / "rescan_controller", 1)
    error = eventually(lambda: only(events.log("event error object qp comm nvmet_rdma")))
    disk.stop()
    # Soft-RoCE's responder calls a write that the QP doesn't allow an invalid request.
    fields(error, cause="remote-invalid-request")
    fields(error, lqpn=admin["rqpn"], rqpn=admin["lqpn"], dst_gid=guest.GID, vendor_err="0",
           state="ERR", pid=None)


@on_adapter
def test_polls_are_watched_only_on_request():
    equal(polls_are_hooked(), False)
    module.reload(kernel_completions=1)
    equal(polls_are_hooked(), True)
    parameters = module.load_helper("restrack_test_consumer")
    seen = {path.name: int(system.read(path)) for path in parameters.iterdir()}
    equal(seen["status"], events.RETRY_EXCEEDED)
    fields(only(events.log("event error")), cause="retry-exceeded", lqpn=seen["lqpn"],
           vendor_err=f"{seen['vendor_err']:x}", rqpn=0x7654, state="ERR", found=None, pid=None)
