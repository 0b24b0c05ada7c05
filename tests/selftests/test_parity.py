# SPDX-License-Identifier: GPL-2.0
"""Beside real workloads, restrack's listings equal rdma's, but for the documented corrections."""

from types import SimpleNamespace

from lib import guest, module, oracle, system, tool, workloads
from lib.check import equal, eventually
from lib.cleanup import end_topic, shared
from lib.plan import on_both

DEFAULT_MARK = on_both


def start_workloads(port):
    return SimpleNamespace(nvme=workloads.NvmeOverFabrics(port),
                           processes=workloads.rping(port + 1) + workloads.srq_pingpong(port + 2))


@shared
def running():
    with module.absent():
        older = start_workloads(4420)
    return older, start_workloads(4430)


def check_kind(kind, *owners):
    running()
    listed = {row["comm"] for row in oracle.check_rows(kind)}
    equal(listed & set(owners), set(owners), f"owners of {kind} rows")
    equal({"adopted" in row for row in tool.rows(kind)}, {True, False}, "both ages are present")


def test_summary():
    running()
    oracle.check_summary()


def test_ctx():
    check_kind("ctx", "rping", "ibv_srq_pingpon")


def test_pd():
    check_kind("pd", "rping", "ibv_srq_pingpon", "nvme_rdma", "nvmet_rdma", "ib_core")


def test_cq():
    check_kind("cq", "rping", "ibv_srq_pingpon", "ib_core")


def test_srq():
    check_kind("srq", "ibv_srq_pingpon")


def test_qp():
    check_kind("qp", "rping", "ibv_srq_pingpon", "nvme_rdma", "nvmet_rdma", "ib_core")


def test_mr():
    check_kind("mr", "rping", "ibv_srq_pingpon", "nvme_rdma")


def test_cm_id():
    check_kind("cm_id", "rping", "nvme_rdma", "nvmet_rdma")


def test_kernel_qps_carry_their_consumers_name():
    running()
    equal(sum(row.get("comm") == "rdma_cm" for row in oracle.rows("qp")), 8, "rdma's [rdma_cm] QPs")
    for consumer in ("nvme_rdma", "nvmet_rdma"):
        qps = tool.rows(f"qp comm {consumer}")
        equal(sorted("adopted" in qp for qp in qps), [False, False, True, True], consumer)
        equal({qp["pdn"] for qp in qps},
              {pd["pdn"] for pd in oracle.rows("pd") if pd["comm"] == consumer}, "their PDs")
        equal(tool.text(f"res show qp comm {consumer}").count(f" comm [{consumer}]"), 4, "text")


def test_text_equals_rdmas():
    ping, _, pingpong, _ = running()[1].processes
    for arguments in ("", f"ctx pid {ping.pid}", f"pd pid {ping.pid}", f"cq pid {ping.pid}",
                      f"mr pid {pingpong.pid}", f"cm_id pid {ping.pid}"):
        theirs = system.run("rdma", "res", "show", *arguments.split())
        assert theirs, arguments
        for kind in oracle.UNTRACKED:
            theirs = theirs.replace(f"{kind} 0", "")
        equal([line.split() for line in tool.text(f"res show {arguments}").splitlines()],
              [line.split() for line in theirs.splitlines()], arguments)


def test_after_the_workloads_are_killed():
    for generation in running():
        generation.nvme.stop()
        for process in generation.processes:
            system.end(process)
    end_topic()
    # InfiniBand has a second QP for management.
    left = ["ib_core"] * (2 if guest.DEVICE == guest.ADAPTER else 1)
    eventually(lambda: equal([qp["comm"] for qp in tool.rows("qp")], left, "QPs left"))
    oracle.check_everything()
