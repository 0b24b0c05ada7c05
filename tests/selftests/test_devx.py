# SPDX-License-Identifier: GPL-2.0
"""What programs make through DEVX, their DC QPs, and what mlx5's firmware refuses."""

import os
import resource
import sys
from errno import EINVAL, ENOMEM, EREMOTEIO
from pathlib import Path
from subprocess import PIPE

from lib import adapter, devx, events, module, oracle, protocol, system, tool, workloads
from lib.adapter import Command, Status
from lib.check import PATIENCE, equal, eventually, fails_with, fields, wait_until
from lib.cleanup import defer
from lib.events import only, troubles
from lib.failing import WRONG, Job
from lib.plan import long, on_adapter
from lib.verbs import READ_WRITE, Mtu, Shell, State

DEFAULT_MARK = on_adapter

UMEM_BYTES = 0x4000
SYNDROME = 0xabcdef
CQE_REMOTE_ACCESS, CQE_RETRY_EXCEEDED = 0x13, 0x15


def own_log():
    """Returns a function that gives this process's events from now on."""
    start = events.next_seq()
    return lambda filters: events.log(f"seq {start}- pid {os.getpid()} {filters}")


def connected():
    one, other = devx.Endpoint(), devx.Endpoint()
    one.connect(other.qpn)
    other.connect(one.qpn)
    return one, other


def write(endpoint, rkey):
    endpoint.write(rkey, b"hello")
    wait_until(lambda: endpoint.syndrome() is not None, "the write completes")
    return endpoint.syndrome()


def vm_pin(pid):
    return int(system.proc_status(pid)["VmPin"].split()[0]) << 10


def test_objects_are_listed_counted_and_logged():
    log, pid, pinned = own_log(), os.getpid(), vm_pin(os.getpid())
    endpoint = devx.Endpoint()
    endpoint.connect(endpoint.qpn)
    pd, cq, qp, key, umem = (tool.row(f"{kind} pid {pid}")
                             for kind in ("pd", "cq", "qp", "mr", "umem"))
    fields(qp, devx=True, lqpn=endpoint.qpn, type="RC", state="RTS", port=1, rqpn=endpoint.qpn,
           dlid=1, timeout=8, pdn=pd["pdn"], send_cqn=cq["cqn"], recv_cqn=None, dci=None, dct=None,
           comm=pd["comm"])
    fields(cq, devx=True, cqe=64, ctxn=pd["ctxn"])
    fields(key, devx=True, rkey=f"{endpoint.rkey:x}", mrlen=4096, pdn=pd["pdn"],
           access=["local-write", "remote-write"])
    fields(umem, mrlen=UMEM_BYTES, pinned_bytes=vm_pin(pid) - pinned, ctxn=pd["ctxn"])
    fields(only(tool.parsed(f"ps pid {pid}")), qp=1, cq=1, mr=1, umem=1, objects=6,
           pinned_bytes=UMEM_BYTES)

    counted, = oracle.counts().values()
    fields(tool.row(""), umem=1, **{kind: counted[kind] + 1 for kind in ("qp", "cq", "mr")})
    oracle.check_summary()
    tree = tool.text(f"tree pid {pid}")
    assert f"pd {pd['pdn']}: used by 1 qp, 1 mr\n" in tree, tree
    order = [row["object"] for row in tool.parsed(f"tree order pid {pid}")]
    for user, used in ("qp", "cq"), ("qp", "pd"), ("mr", "pd"), ("cq", "umem"), ("mr", "umem"):
        assert order.index(user) < order.index(used), order

    endpoint.close()
    made = ["ctx", "umem", "pd", "mr", "cq", "qp"]
    equal([event["object"] for event in log("event create")], made, "created")
    equal([event["object"] for event in log("event destroy")], made[::-1], "destroyed")
    equal([event["to-state"] for event in log("event state")], ["INIT", "RTR", "RTS"], "states")
    fields(only(log("event destroy object qp")), state="RTS", unconfirmed=None, devx=True)
    equal(tool.parsed(f"ps pid {pid}"), [], "what is left")


def test_a_completion_error_is_explained_in_each_life():
    log = own_log()
    one, other = connected()
    equal(write(one, other.rkey), 0)
    other.modify(Command.TO_ERR_QP)
    equal(write(one, other.rkey), CQE_RETRY_EXCEEDED)
    fields(eventually(lambda: only(log("event error"))), lqpn=one.qpn, rqpn=other.qpn, devx=True,
           cause="retry-exceeded", vendor_err=f"{one.vendor_err():x}", found=True)
    fields(tool.row(f"qp lqpn {one.qpn}"), state="ERR", cause="retry-exceeded")

    one.modify(Command.TO_RST_QP)
    one.connect(other.qpn)
    one.close()
    fields(only(log("event error")), count=None)
    fields(only(log("event destroy object qp")), state="RTS", unconfirmed=None, cause=None)


def test_a_bad_rkey_is_explained_at_both_ends():
    log = own_log()
    one, other = connected()
    equal(write(one, other.rkey + WRONG), CQE_REMOTE_ACCESS)
    one.close()
    eventually(lambda: equal({error["lqpn"]: error["cause"] for error in log("event error")},
                             {one.qpn: "remote-access", other.qpn: "access-violation"}))


def test_an_overrun_is_explained():
    log = own_log()
    one, other = connected()
    for _ in range(64):
        equal(write(one, other.rkey), 0)
    one.write(other.rkey, b"one too many")
    eventually(lambda: equal([(error["object"], error["cause"]) for error in log("event error")],
                             [("cq", "cq-overrun"), ("qp", "qp-fatal")]))


def test_a_refused_call_has_the_firmware_s_reason():
    log = own_log()
    calls = {Command.CREATE_QP: "create_qp", Command.CREATE_CQ: "create_cq",
             Command.CREATE_MKEY: "reg_mr", Command.INIT2RTR_QP: "modify_qp"}
    for command in calls:
        with adapter.refusing(command, Status.NO_RESOURCES, SYNDROME), fails_with(EREMOTEIO):
            devx.Endpoint().connect(1)
    failures = log("event failed")
    for failure, (command, verb) in zip(failures, calls.items(), strict=True):
        fields(failure, verb=verb, errno="EREMOTEIO", opcode=f"{command:x}",
               status=Status.NO_RESOURCES, syndrome=f"{SYNDROME:x}")
    fields(failures[-1], from_state="INIT", to_state="RTR")
    fields(tool.row(f"qp pid {os.getpid()}"), lqpn=failures[-1]["lqpn"], state="INIT")


def test_a_refused_verb_has_the_firmware_s_reason():
    shell = Shell()
    qp = shell.new_qp()
    with adapter.refusing(Command.CREATE_QP, Status.LIMIT_EXCEEDED, SYNDROME), fails_with(ENOMEM):
        shell.new_qp()
    with adapter.refusing(Command.RST2INIT_QP, Status.BAD_PARAMETER, 7), fails_with(EINVAL):
        shell.to_init(qp)
    with fails_with(EINVAL):
        shell.to_rts(qp)
    created, modified, by_the_kernel = troubles(shell)
    fields(created, verb="create_qp", errno="ENOMEM", status=Status.LIMIT_EXCEEDED,
           syndrome=f"{SYNDROME:x}", opcode=None)
    fields(modified, verb="modify_qp", status=Status.BAD_PARAMETER, syndrome="7", lqpn=qp.lqpn)
    fields(by_the_kernel, verb="modify_qp", status=None, syndrome=None)


def test_the_memlock_limit_refuses_a_umem():
    log, limits = own_log(), resource.getrlimit(resource.RLIMIT_MEMLOCK)
    devx.Endpoint()
    defer(resource.setrlimit, resource.RLIMIT_MEMLOCK, limits)
    resource.setrlimit(resource.RLIMIT_MEMLOCK, (UMEM_BYTES + 4096, limits[1]))
    with system.unprivileged(), fails_with(ENOMEM):
        devx.Endpoint()
    fields(only(log("event failed")), verb="reg_umem", object="umem", errno="ENOMEM",
           limit="memlock", mrlen=UMEM_BYTES, asked=UMEM_BYTES, used=vm_pin(os.getpid()),
           allowed=UMEM_BYTES + 4096, status=None)


def test_status_admits_to_older_objects():
    with module.absent():
        Job().new_connection()
        older = devx.Endpoint()
    equal(protocol.status()["incomplete-contexts"], 1, "with an older context")
    fields(tool.row("ctx incomplete yes"), pid=os.getpid())
    devx.Endpoint()
    older.close()
    equal(protocol.status()["incomplete-contexts"], 0, "with a younger one")


def test_dcts_that_have_no_numbers_yet_are_told_apart():
    shell = Shell()
    srq = shell.srq(pd=shell.own_pd)
    dcts = [shell.dc(pd=shell.own_pd, cq=shell.own_cq, srq=srq) for _ in range(3)]
    shell.destroy(handle=dcts[0])
    equal([(row.get("dct"), row.get("dci")) for row in tool.rows(f"qp pid {shell.pid}")],
          [(True, None)] * 2)


def test_dc_qps_made_through_verbs():
    shell = Shell()
    srq, where = shell.srq(pd=shell.own_pd), {"pd": shell.own_pd, "cq": shell.own_cq}
    dci, dct = shell.dc(**where), shell.dc(**where, srq=srq)
    srqn = tool.row(f"srq pid {shell.pid}")["srqn"]
    fields(tool.row(f"qp pid {shell.pid} dci yes"), lqpn=dci.lqpn, state="RESET", devx=None)
    fields(tool.row(f"qp pid {shell.pid} dct yes"), lqpn=dct.lqpn, state="RESET", srqn=srqn)

    shell.modify(qp=dct, state=State.INIT, port=1, pkey_index=0, access=READ_WRITE)
    lqpn = shell.modify(qp=dct, state=State.RTR, mtu=Mtu.B1024, min_rnr_timer=12,
                        **shell.own_path).lqpn
    fields(tool.row(f"qp lqpn {lqpn}"), dct=True, state="RTR", pid=shell.pid, port=1)
    fields(only(tool.parsed(f"ps pid {shell.pid}")), qp=2)
    oracle.check_summary()
    tree = tool.text(f"tree srqn {srqn}")
    assert f"used by qp {lqpn}\n" in tree, tree

    shell.destroy(handle=dct)
    shell.kill()
    first, second = events.log(f"pid {shell.pid} object qp event destroy")
    fields(first, dct=True, lqpn=lqpn)
    fields(second, dci=True, lqpn=dci.lqpn)


def card_holds():
    def live(*commands):
        return sum(map(adapter.live_objects, commands))

    return {"qp": live(Command.CREATE_QP, Command.CREATE_DCT), "cq": live(Command.CREATE_CQ),
            "srq": live(Command.CREATE_RMP), "umem": live(Command.CREATE_UMEM)}


def test_a_lap_of_identical_entries_hides_no_error():
    log, endpoint = own_log(), devx.Endpoint()
    endpoint.connect(endpoint.qpn)
    for produced in (60, 72):
        endpoint.forge_ring(produced)
        # A refused reset makes restrack read the ring, and changes nothing.
        with adapter.refusing(Command.TO_RST_QP), fails_with(EREMOTEIO):
            endpoint.modify(Command.TO_RST_QP)
    endpoint.forge_ring(72 + 64 + 4, CQE_RETRY_EXCEEDED)
    endpoint.close()
    fields(only(log("event error")), lqpn=endpoint.qpn, cause="retry-exceeded")


def check_ucx(port, transport, **settings):
    """Kills the server. Returns its QPs as they were listed, and the client's error."""
    server, client = ends = workloads.ucx_perftest(port, transport, **settings)
    system.freeze(client)
    held, qps = card_holds(), tool.rows(f"qp pid {server.pid}")
    shown = tool.parsed(f"ps pid {server.pid},{client.pid}")
    oracle.check_summary()
    workloads.kill_peer(client, server)
    assert "Transport retry count exceeded" in client.communicate(timeout=PATIENCE)[0]

    equal({kind: sum(row[kind] for row in shown) for kind in held},
          {kind: held[kind] - left for kind, left in card_holds().items()}, "counts")
    for end in ends:
        equal(tool.parsed(f"ps pid {end.pid}"), [], "what is left")
    equal(events.log(f"pid {server.pid} event error"), [], "errors of the killed end")
    error = only(events.log(f"pid {client.pid} event error"))
    fields(error, cause="retry-exceeded", comm="ucx_perftest")
    return qps, error


def test_ucx_over_rc():
    qps, error = check_ucx(13340, "rc_mlx5")
    fields(error, devx=True, type="RC", dlid=1)
    peer = only([qp for qp in qps if qp["lqpn"] == error["rqpn"]])
    fields(peer, devx=True, state="RTS", rqpn=error["lqpn"])
    assert {"pdn", "send-cqn", "recv-cqn", "srqn"} <= set(peer), peer


def test_ucx_over_dc():
    qps, error = check_ucx(13341, "dc_mlx5")
    fields(error, devx=True, dci=True, rqpn=None)
    target = only([qp for qp in qps if "dct" in qp])
    fields(target, devx=True, state="RTR")
    assert {"pdn", "recv-cqn", "srqn"} <= set(target), target


def test_ucx_over_dc_without_devx():
    qps, error = check_ucx(13342, "dc_mlx5", UCX_IB_MLX5_DEVX="no")
    fields(error, devx=None, dci=True)
    fields(only([qp for qp in qps if "dct" in qp]), devx=None, state="RTR")


def devx_program():
    """Returns a filter for it. UCX wouldn't do: its event channel keeps mlx5_ib loaded."""
    code = ("import signal; from lib import devx; one = devx.Endpoint(); one.connect(one.qpn);"
            "print(flush=True); signal.pause()")
    process = system.start(sys.executable, "-B", "-c", code, cwd=Path(__file__).parent, stdout=PIPE)
    assert process.stdout.readline(), "the program ended"
    return f"pid {process.pid}"


def check_all_destroyed(pids):
    eventually(lambda: equal(tool.parsed(f"ps {pids}"), [], "what is left"))
    created, destroyed = (sorted(event["object"] for event in events.log(f"{pids} event {which}"))
                          for which in ("create", "destroy"))
    assert {"qp", "cq", "mr", "umem"} <= set(created), created
    equal(destroyed, created, "what was destroyed")


def test_restrack_unloads_and_loads_under_a_program():
    one, other = connected()
    module.reload()
    equal(write(one, other.rkey), 0)
    other.modify(Command.TO_ERR_QP)
    equal(write(one, other.rkey), CQE_RETRY_EXCEEDED)
    one.close()
    other.close()
    equal(events.log(f"pid {os.getpid()} object qp,cq,mr,umem"), [], "events of unseen objects")


@long
def test_unbinding_under_a_program():
    server, client = workloads.ucx_perftest(13343, "dc_mlx5")
    for end in server, client:
        system.freeze(end)
    with adapter.unbound():
        check_all_destroyed(f"pid {server.pid},{client.pid}")
    test_a_bad_rkey_is_explained_at_both_ends()


@long
def test_the_drivers_come_and_go_in_any_order():
    pids = devx_program()
    with adapter.drivers_unloaded("mlx5_ib"):
        check_all_destroyed(pids)
    pids = devx_program()
    with adapter.drivers_unloaded("mlx5_ib", "mlx5_core"):
        check_all_destroyed(pids)
        module.reload()
    test_a_bad_rkey_is_explained_at_both_ends()
    test_a_refused_verb_has_the_firmware_s_reason()
