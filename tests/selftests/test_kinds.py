# SPDX-License-Identifier: GPL-2.0
"""What is particular to address handles, memory windows, XRC domains and device memory."""

from errno import EBUSY, EIO

from lib import devices, events, faults, guest, module, system, tool
from lib.check import equal, fails_with, fields
from lib.events import only
from lib.plan import on_adapter, on_both
from lib.unlisted import ID_FIELDS, ids, only_id
from lib.verbs import Shell

FAR_GID = "::ffff:192.0.2.7"


def check_stays(shell, kind, handle, number, verb, errno):
    """A refused destroy keeps the object's row, and its event names the object."""
    before = ids(kind, shell)
    with fails_with(errno):
        shell.destroy(handle=handle)
    equal(ids(kind, shell), before)
    fields(only(events.log(f"pid {shell.pid} object {kind} event failed,destroy")), event="failed",
           verb=verb, **{ID_FIELDS[kind]: number})


def test_an_ah_has_its_path_whatever_its_age():
    def make():
        shell.new_ah(dgid=FAR_GID, tclass=40, sl=3)

    with module.absent():
        shell = Shell()
        make()
    make()
    shell.new_ah()
    older, younger = tool.rows(f"ah dst-gid {FAR_GID}")
    for row in older, younger:
        fields(row, port=1, src_gid=guest.GID, sgid_index=1, dst_gid=FAR_GID, tclass=40, dlid=None)
    fields(younger, sl=3)
    fields(tool.rows("ah", detail=False)[0], dst_gid=None)
    shell.kill()
    equal([event["dst-gid"] for event in events.log("object ah event destroy")].count(FAR_GID), 2)


def test_leaked_ahs_are_why_a_pd_cannot_be_freed():
    shell, count = Shell(), min(guest.scaled(500), devices.maxima()["max_ah"] // 2)
    shell.new_ah(repeat=count)
    pdn = only_id("pd", shell)
    with fails_with(EBUSY):
        shell.destroy(handle=shell.own_pd)
    equal(len(tool.rows(f"ah pdn {pdn}")), count)
    text = tool.text(f"tree pdn {pdn}")
    assert f"pd {pdn} dev rxe0: used by {count} ah\n" in text, text
    heading, line = (line.split() for line in tool.text(f"ps pid {shell.pid}").splitlines())
    equal(line[heading.index("AH")], str(count))


def test_the_kernel_s_ahs_are_left_out():
    # The connection manager makes an AH for each packet that it sends.
    start, shell = events.next_seq(), Shell()
    listener = shell.new_listener()
    shell.cm_establish(shell.cm_resolve(listener.port), listener)
    shell.new_ah()
    fields(tool.row("ah"), pid=shell.pid)
    fields(tool.row("rxe0"), ah=1)
    fields(only(events.log(f"seq {start}- object ah")), event="create", pid=shell.pid)


def test_an_ah_or_mw_that_the_driver_will_not_destroy_stays():
    shell = Shell()
    ah, mw = shell.new_ah(), shell.mw(pd=shell.own_pd, type=1)
    fields(tool.row("mw type 1"), pid=shell.pid)
    with faults.FaultyDriver().failing_destroys():
        check_stays(shell, "ah", ah, only_id("ah", shell), "destroy_ah", EIO)
        check_stays(shell, "mw", mw, only_id("mw", shell), "dealloc_mw", EIO)
    for handle in ah, mw:
        shell.destroy(handle=handle)
    equal(tool.rows("ah") + tool.rows("mw"), [])


@on_adapter
def test_an_xrc_domain_is_kept_by_its_qps_and_srqs():
    shell = Shell()
    _, xrcd = (shell.xrcd(ctx=shell.own_ctx) for _ in range(2))
    _, xrcdn = ids("xrcd", shell)
    qp = shell.new_xrc_receiver(xrcd)
    shell.xrc_srq(xrcd=xrcd, pd=shell.own_pd, cq=shell.own_cq)
    shell.new_qp(srq=shell.srq(pd=shell.own_pd))

    fields(tool.row(f"qp xrcdn {xrcdn}"), lqpn=qp.lqpn, type="XRC_TGT")
    fields(tool.row(f"srq xrcdn {xrcdn}"), type="XRC", cqn=only_id("cq", shell))
    fields(tool.row(f"qp pid {shell.pid} type RC"), xrcdn=None)
    fields(tool.row(f"srq pid {shell.pid} type BASIC"), xrcdn=None)
    check_stays(shell, "xrcd", xrcd, xrcdn, "close_xrcd", EBUSY)


@on_adapter
def test_a_shared_xrc_domain_has_a_row_for_each_open():
    file = system.temporary_folder() / "domain"
    first, second = Shell(), Shell()
    first.xrcd(ctx=first.own_ctx, file=file)
    xrcd = second.xrcd(ctx=second.own_ctx, file=file)
    equal([(row["pid"], row["ctxn"]) for row in tool.rows("xrcd")],
          [(shell.pid, only_id("ctx", shell)) for shell in (first, second)])

    qp = second.new_xrc_receiver(xrcd)
    first.exit()
    fields(tool.row(f"qp lqpn {qp.lqpn}"), xrcdn=tool.row("xrcd")["xrcdn"])
    fields(tool.row("xrcd"), pid=second.pid)


@on_adapter
def test_device_memory_is_kept_by_its_mrs():
    shell = Shell()
    _, dm = (shell.dm(ctx=shell.own_ctx, length=length) for length in (64, 512))
    dmn = tool.row("dm dmlen 512")["dmn"]
    mr = shell.dm_mr(pd=shell.own_pd, dm=dm, length=128)
    plain = shell.new_mr()

    fields(tool.row(f"mr dmn {dmn}"), lkey=f"{mr.lkey:x}", pdn=only_id("pd", shell),
           mrlen=128, iova="0", access=["local-write", "zero-based"])
    fields(tool.row(f"mr lkey {plain.lkey}"), dmn=None)
    check_stays(shell, "dm", dm, dmn, "free_dm", EBUSY)


@on_adapter
def test_adopted_objects_name_their_xrc_domain_and_device_memory():
    with module.absent():
        shell = Shell()
        xrcd, dm = shell.xrcd(ctx=shell.own_ctx), shell.dm(ctx=shell.own_ctx)
        shell.xrc_srq(xrcd=xrcd, pd=shell.own_pd, cq=shell.own_cq)
        shell.dm_mr(pd=shell.own_pd, dm=dm)
    fields(tool.row(f"srq pid {shell.pid}"), xrcdn=only_id("xrcd", shell))
    fields(tool.row(f"mr pid {shell.pid}"), dmn=only_id("dm", shell))


@on_both
def test_loading_beside_a_churn_misses_none():
    shell, is_adapter = Shell(), guest.DEVICE == guest.ADAPTER
    kinds = ("mw", "xrcd", "dm") if is_adapter else ("ah", "mw")
    shell.churn(pd=shell.own_pd, **shell.own_path, xrcd=int(is_adapter), dm=int(is_adapter))
    module.reload()
    held = shell.settle()
    assert held.calls > 100, held
    equal({kind: len(ids(kind, shell)) for kind in kinds},
          {kind: getattr(held, kind) for kind in kinds})
