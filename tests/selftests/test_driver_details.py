# SPDX-License-Identifier: GPL-2.0
"""What drivers add to their objects. restrack_test_details is the driver."""

import json

from lib import devices, kernel, module, system, tool
from lib.check import equal, fields
from lib.cleanup import shared
from lib.counters import add_device_with
from lib.plan import by_name_on_debug
from lib.verbs import QpType, Shell

DEFAULT_NAMING = by_name_on_debug
EXPLICIT_LENGTH, IMPLICIT_LENGTH = 1001, 1002
# Soft-RoCE's SRQs can't be asked about while they may be being destroyed.
HAS_SRQ_OPS = kernel.DRIVERS_DESCRIBE_SRQS and kernel.WAITS_FOR_READERS
RAW_KINDS = {"qp": "lqpn", "cq": "cqn", "mr": "mrn"} | ({"srq": "srqn"} if HAS_SRQ_OPS else {})


@shared
def device():
    add_device_with("restrack_test_details")


def owner():
    device()
    shell = Shell("rxe1")
    shell.srq(pd=shell.own_pd)
    shell.new_qp()
    shell.new_mr()
    shell.new_listener(devices.SECOND_ADDRESS)
    return shell


def selection(kind, shell):
    return f"res show {kind} {'link' if kind in ('qp', 'cm_id') else 'dev'} rxe1 pid {shell.pid}"


def rdma(arguments):
    return system.run("rdma", *arguments.split())


def driver_text(text):
    return text[text.index("drv_"):]


def test_fields_are_relayed_for_each_type():
    shell = owner()
    for kind in (*RAW_KINDS, "cm_id"):
        command = selection(kind, shell)
        row, = tool.parsed(f"-dd {command}")
        fields(row, drv_kind=kind, drv_flags=0xbeef, drv_bytes=1 << 30, drv_cookie=0x123456789abc,
               drv_offset=-5, data=None)
        theirs = rdma(f"-dd {command}")
        equal(driver_text(tool.text(f"-dd {command}")), driver_text(theirs), kind)
        assert "drv_" not in tool.text(f"-d {command}")
    equal(list(tool.parsed(f"-dd {selection('pd', shell)}")[0]),
          list(tool.parsed(f"-d {selection('pd', shell)}")[0]), "a type with no such fields")
    equal(tool.text("-dd -r res"), tool.text("-d res"), "the summary")


def test_an_mr_s_fields_need_privilege_as_they_may_hold_its_key():
    shell = owner()
    for kind, expected in ("cq", "cq"), ("mr", None):
        row, = tool.parsed(f"-dd {selection(kind, shell)}", system.AS_NOBODY)
        fields(row, drv_kind=expected)


def test_subtype_is_relayed_beside_the_drivers_table():
    qp = owner().new_qp(QpType.UC)
    row, = tool.parsed(f"-dd res show qp link rxe1 lqpn {qp.lqpn}")
    fields(row, type="UC", subtype="TEST", drv_id=qp.lqpn)


def test_raw_contexts_are_relayed_to_the_privileged():
    shell = owner()
    for kind, number in RAW_KINDS.items():
        command = f"-r {selection(kind, shell)}"
        row, = tool.parsed(command)
        data = bytes((row[number] + i) % 256 for i in range(1023))
        fields(row, data=list(data), drv_id=None)
        assert tool.text(command).endswith(f" data {data.hex()} \n")
        tool.refuses(command, "CAP_NET_ADMIN", prefix=system.AS_NOBODY)
    equal([row["data"] for row in tool.parsed("-r res show mr dev rxe1")],
          [row["data"] for row in json.loads(rdma("-j -r res show mr dev rxe1"))])
    fields(tool.parsed("-r res show qp link rxe0")[0], lqpn=1, data=None)


def test_long_listing_keeps_each_row_with_its_own_data():
    owner().new_mr(repeat=99)
    rows = tool.parsed("-r res show mr dev rxe1")
    equal([row["data"][0] for row in rows], [row["mrn"] % 256 for row in rows])
    equal(len(rows), 100)


def test_drivers_paging_figures_are_relayed():
    device()
    # The module asks the driver only about MRs whose access flags it didn't see to be pinned.
    with module.absent():
        shell = Shell("rxe1")
        for length in (EXPLICIT_LENGTH, IMPLICIT_LENGTH, 4096):
            shell.new_mr(length=length)
    explicit, implicit, pinned = json.loads(rdma("-j stat mr"))
    equal(tool.parsed("stat mr"), [explicit | {"odp": "explicit"}, implicit | {"odp": "implicit"}])
    fields(implicit, page_prefetch=3 * ((1 << 40) + implicit["mrn"]))
    equal([row.get("odp") for row in tool.rows("mr")], ["explicit", "implicit", None])
    equal(tool.parsed(f"stat mr mrn {pinned['mrn']}"), [])
    for options in ("", "-p"):
        equal(tool.text(f"{options} stat mr odp implicit").replace("odp implicit ", ""),
              rdma(f"{options} stat mr mrn {implicit['mrn']}"))
    fields(tool.parsed("-d stat mr dev rxe1")[0], pid=shell.pid, mrlen=EXPLICIT_LENGTH)
