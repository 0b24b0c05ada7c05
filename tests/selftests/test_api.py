# SPDX-License-Identifier: GPL-2.0
"""The API for other modules, through tests/kmod/restrack_test_api.c."""

import errno

from lib import devices, module, oracle, system, tool
from lib.check import fails_with, fields
from lib.verbs import Shell

CONSUMER = "restrack_test_api"


def load_consumer(**parameters):
    folder = module.load_helper(CONSUMER, **parameters)
    return {path.name: system.read(path) for path in folder.iterdir()}


def test_least_loaded_device_is_picked():
    devices.add_second()
    first, second = Shell(), Shell("rxe1")
    first.new_qp(repeat=3)
    second.new_qp()
    fields(load_consumer(), picked="rxe1", fewest_qps="2")
    fields(tool.row(f"qp comm {CONSUMER}"), ifname="rxe1")
    module.remove(CONSUMER)

    second.new_qp(repeat=5)
    fields(load_consumer(), picked="rxe0", fewest_qps="4")


def test_visit():
    shell = Shell()
    for length in (100, 2000, 30000):
        shell.new_mr(length=length)
    fields(load_consumer(), mr_bytes="32100", stopped_with="42", stopped_after="1",
           absent_field=str(-errno.ENODATA))


def test_only_kernel_qps_can_be_named():
    shell = Shell()
    qp = shell.new_qp()
    fields(load_consumer(qp_name="heartbeat", user_lqpn=qp.lqpn), naming_user_qp=str(-errno.EINVAL))
    fields(tool.row(f"qp lqpn {qp.lqpn}"), comm="verbs-shell")

    pd = tool.row(f"pd comm {CONSUMER}")
    fields(tool.row("qp comm heartbeat"), pdn=pd["pdn"], pid=None)
    assert " comm [heartbeat]" in tool.text("res show qp")


def test_consumers_objects_equal_the_kernels():
    load_consumer()
    assert "unsafe_global_rkey" in oracle.check_rows("pd")[-1]
    fields(oracle.check_rows("cq")[-1], poll_ctx="DIRECT")
    fields(tool.row(f"pd comm {CONSUMER}", system.AS_NOBODY), unsafe_global_rkey=None)
    with fails_with(errno.EAGAIN):
        module.unload()
