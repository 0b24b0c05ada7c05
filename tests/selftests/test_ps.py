# SPDX-License-Identifier: GPL-2.0
"""ps and tree, against sums over the objects and against the kernel's own figures."""

from collections import Counter, defaultdict

from lib import devices, events, guest, jobs, oracle, system, tool
from lib.check import equal, eventually, fields
from lib.jobs import KIB, MIB
from lib.plan import by_name_on_debug, not_on
from lib.verbs import Shell
from lib.workloads import NvmeOverFabrics

DEFAULT_NAMING = by_name_on_debug
KEYS = {"process": ("pid", "comm"), "cgroup": ("cgroup",), "uid": ("uid",)}
AMOUNTS = (*oracle.KINDS, "mr-bytes", "pinned-bytes")


def key_of(row, grouping):
    return tuple(row.get(name) for name in KEYS[grouping])


def check_sums(prefix=()):
    """Returns the rows of ps by process."""
    objects = tool.listings(oracle.KINDS, prefix)
    for grouping in ("uid", "cgroup", "process"):
        sums = defaultdict(Counter)
        for kind, rows in objects.items():
            for row in rows:
                sums[key_of(row, grouping)].update({kind: 1, "mr-bytes": row.get("mrlen", 0),
                                                    "pinned-bytes": row.get("pinned-bytes", 0)})
        shown = tool.parsed(f"ps by {grouping}", prefix)
        equal(len(shown), len(sums), f"number of rows by {grouping} in {shown}")
        for row in shown:
            fields(row, **{name: sums[key_of(row, grouping)][name] for name in AMOUNTS})
    return shown


def vm_pin(pid):
    return int(system.proc_status(pid)["VmPin"].split()[0]) * KIB


def table(arguments):
    headings, *lines = (line.split() for line in tool.text(arguments).splitlines())
    return [dict(zip(headings, line)) for line in lines]


def test_totals_equal_sums_over_the_objects():
    devices.add_second()
    system.cgroup("/one")
    system.cgroup("/two")
    NvmeOverFabrics(4420)
    shells = [jobs.start("/one"), jobs.start("/one", uid=1000), jobs.start("/two", uid=1000)]
    for count, shell in enumerate(shells, 1):
        shell.one_of_each()
        shell.new_mr(length=3 * KIB, repeat=count)
        shell.new_mr(address=shell.map(length=MIB).address + 4000, length=count * 5000)
        shell.destroy(handle=shell.new_mr(length=MIB))
    shells[0].open_own("rxe1")
    shells[0].new_mr(length=64 * KIB)

    rows = eventually(check_sums)
    assert {"nvme_rdma", "nvmet_rdma"} <= {row["comm"] for row in rows if row.get("kernel")}, rows
    by_pid = {row.get("pid"): row for row in rows}
    for shell in shells:
        row = by_pid[shell.pid]
        fields(row, pinned_bytes=vm_pin(shell.pid), destroyed=1, created=row["objects"] + 1)
        assert row["pinned-bytes"] > row["mr-bytes"], f"pages are pinned whole: {row}"
    fields(by_pid[shells[0].pid], devices=["rxe0", "rxe1"])
    fields(tool.parsed("ps by cgroup cgroup /one")[0], owners=2, pid=None)
    fields(tool.parsed(f"ps dev rxe1 pid {shells[0].pid}")[0], mr=1, mr_bytes=64 * KIB)
    equal([row["pid"] for row in tool.parsed("ps sort pinned kernel no dev rxe0")],
          [shell.pid for shell in reversed(shells)])


def test_callers_sum_only_what_they_may_see():
    jobs.start().new_mr()
    contained = Shell(prefix=system.IN_PID_NAMESPACE)
    contained.one_of_each()
    inside = ("nsenter", "--pid", "--target", str(contained.pid))
    equal([row["pid"] for row in check_sums(inside)], [contained.inner_pid])
    equal([owner["pid"] for owner in tool.parsed("tree", inside)], [contained.inner_pid])
    equal(tool.parsed("ps", system.IN_PID_NAMESPACE), [])
    equal(check_sums(system.AS_NOBODY), tool.parsed("ps"))


def test_process_at_its_memlock_limit():
    shell = jobs.at_memlock_limit()
    equal(vm_pin(shell.pid), 8 * MIB)
    fields(tool.parsed(f"ps pid {shell.pid}")[0], mr=8, mr_bytes=8 * MIB, pinned_bytes=8 * MIB,
           memlock_limit=8 * MIB, memlock_exempt=None, failed=1)
    fields(table(f"ps pid {shell.pid}")[0], COMM="loader", MR="8", MR_BYTES="8.0M", PINNED="8.0M",
           MEMLOCK="8.0M", FAILED="1")
    fields(table(f"ps pid {jobs.start().pid}")[0], MEMLOCK="exempt")


def test_traffic_shows_where_it_is_counted():
    shell = jobs.start()
    assert "TX" not in table(f"ps pid {shell.pid}")[0]
    jobs.count_traffic()
    jobs.write_to_peer(shell, 64 * KIB)
    fields(tool.parsed(f"ps pid {shell.pid}")[0], tx_bytes=64 * KIB, rx_bytes=64 * KIB)
    fields(table(f"ps pid {shell.pid}")[0], TX="64K", RX="64K")


@not_on(guest.EVICTING)
def test_holder_of_a_removed_device_is_found():
    devices.add_second()
    jobs.start()
    holder = jobs.start(device="rxe1")
    start = events.next_seq()
    deleting = devices.start_deleting("rxe1")

    fields(tool.row("ctx removing yes"), pid=holder.pid, ifname="rxe1")
    [row] = tool.parsed("ps removing yes")
    fields(row, pid=holder.pid, ctx=1, removing=True, removing_devices=["rxe1"])
    [line] = [line for line in tool.text("ps kernel no").splitlines() if "removing" in line]
    assert line.split()[0] == str(holder.pid) and line.endswith("holds rxe1 (removing)"), line
    owner, context, *_ = tool.text("tree removing yes kernel no").splitlines()
    assert f"pid {holder.pid} " in owner and context.endswith("dev rxe1 (removing)"), context
    assert deleting.poll() is None, "the context should hold up the removal"
    equal(events.log(f"seq {start}- object dev event destroy"), [])

    system.kill(row["pid"])
    equal(deleting.wait(), 0)
    equal([event["object"] for event in events.log(f"seq {start}- event destroy object ctx,dev")],
          ["ctx", "dev"])
    eventually(lambda: equal(tool.parsed("ps removing yes"), []))


def descendants(node):
    for child in node["children"]:
        yield child
        yield from descendants(child)


def only(node, kind):
    [found] = [other for other in descendants(node) if other["object"] == kind]
    return found


def test_tree_holds_every_object_once():
    NvmeOverFabrics(4420)
    shell = Shell()
    listener = shell.one_of_each().cm_id
    client = shell.cm_resolve(listener.port)
    shell.cm_establish(client, listener)
    shell.new_mr(repeat=guest.scaled(500))

    for arguments in ("tree", "tree unfold"):
        nodes = list(descendants({"children": [child for owner in tool.parsed(arguments)
                                               for child in owner["children"]]}))
        counts = {kind: sum(node["count"] for node in nodes if node["object"] == kind)
                  for kind in oracle.KINDS}
        equal(counts, oracle.counts()["rxe0"], arguments)
    equal({node["count"] for node in nodes}, {1})
    [qp] = [node for node in nodes if (node["object"], node["ids"]) == ("qp", [client.lqpn])]
    fields(only(qp, "cm_id"), state="CONNECT")
    assert len(tool.text(f"tree pid {shell.pid}").splitlines()) < 25


def test_tree_shows_what_keeps_a_pd_or_cq_in_use():
    shell = Shell()
    creator = shell.pid
    shell.ah(pd=shell.own_pd, dgid=guest.GID)
    shell.new_mr(length=MIB, repeat=8)
    shell.fork_and_exit()
    qp = shell.new_qp()
    pdn, cqn = tool.row(f"pd pid {creator}")["pdn"], tool.row(f"cq pid {creator}")["cqn"]

    [owner] = tool.parsed(f"tree pid {creator}")
    fields(owner, pid=creator, exited=True)
    fields(only(owner, "pd"), other_users=0,
           used_by={"qp": [qp.lqpn], "mr": only(owner, "mr")["ids"], "ah": [tool.row("ah")["ahn"]]})
    fields(only(owner, "cq"), used_by={"qp": [qp.lqpn]}, other_users=0)
    fields(only(owner, "mr"), count=8, mr_bytes=8 * MIB)
    fields(only(owner, "qp"), pid=shell.pid, cqs=[cqn])

    text = tool.text(f"tree pdn {pdn}")
    assert f"pd {pdn} dev rxe0: used by 1 qp, 8 mr, 1 ah\n" in text, text
    assert f"qp {qp.lqpn} RC RESET on cq {cqn} of verbs-shell pid {shell.pid}\n" in text, text
    assert f"cq {cqn} dev rxe0: used by qp {qp.lqpn}\n" in tool.text(f"tree cqn {cqn}")


def test_names_stay_text_and_a_wrong_device_is_named():
    system.cgroup(jobs.HOSTILE_CGROUP)
    shell = jobs.start(jobs.HOSTILE_CGROUP, jobs.HOSTILE_NAME)
    for view in ("ps", "ps by cgroup", "tree", "top interval 0.1 count 1"):
        text = tool.text(f"{view} pid {shell.pid}")
        assert text.replace("\n", "").isprintable() and r"\x1b[2J\xff{}" in text, repr(text)
        assert tool.parsed(f"{view} pid {shell.pid}")[0]["cgroup"].startswith('/b "\\')
        tool.refuses(f"{view} dev nowhere0", "nowhere0")


def test_a_process_s_totals_outlast_its_objects():
    shell = Shell()
    for handle in shell.own_cq, shell.own_pd, shell.own_ctx:
        shell.destroy(handle=handle)
    equal(tool.parsed(f"ps pid {shell.pid}"), [])
    shell.open(device=guest.DEVICE)
    fields(tool.parsed(f"ps pid {shell.pid}")[0], created=4, destroyed=3)
