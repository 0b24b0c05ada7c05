# SPDX-License-Identifier: GPL-2.0
"""Large listings, and listings of tables that are changing."""

import json
import os
import re
from collections import Counter
from subprocess import PIPE

from lib import devices, faults, guest, module, protocol, system, tool
from lib.check import equal
from lib.cleanup import defer
from lib.plan import by_name_on_debug, long, not_on, on_both, only_on
from lib.verbs import Shell


def test_stable_rows_appear_once_while_older_ones_are_freed():
    # 5.15's Soft-RoCE allows 4,096 MRs.
    scale = min(guest.scaled(5000), devices.maxima()["max_mr"] // 80 * 10)
    doomed_count, stable_count, steps = 3 * scale, 4 * scale, 10
    shell = Shell()
    doomed = shell.new_mr(length=1, repeat=doomed_count)
    shell.new_mr(length=2, repeat=stable_count)

    # The pipe holds the listing back, so that the frees fall both behind and ahead of it.
    listing = system.start("restrack", "res", "show", "mr", stdout=PIPE, pipesize=4096)
    output = b""
    for step in range(steps):
        output += listing.stdout.read(stable_count * 4)
        assert listing.poll() is None, "the listing ended before the frees"
        shell.destroy(handle=doomed.handle + step * doomed_count // steps,
                      count=doomed_count // steps)
    output += listing.stdout.read()
    equal(listing.wait(), 0)

    mrns = re.findall(rb" mrn (\d+) ", output)
    equal(len(set(mrns)), len(mrns), "distinct rows")
    equal(output.count(b" mrlen 2 "), stable_count, "stable rows")


def check_one_row_is_sent(count):
    crowd, loner = Shell(), Shell()
    crowd.new_mr(repeat=count // 2)
    mr = loner.new_mr(length=77)
    crowd.new_mr(repeat=count // 2)

    row, = protocol.rows("mr", protocol.where("pid", protocol.between(loner.pid, loner.pid)))
    equal(row["lkey"], mr.lkey)
    for field in ("mrn", "mrlen", "lkey"):
        equal(protocol.rows("mr", protocol.where(field, protocol.between(row[field], row[field]))),
              [row], field)
    equal(tool.text("res show mr").count("\n"), count + 1, "rows in all")


@on_both
def test_a_query_about_a_few_owners_gives_their_rows_of_the_whole_listing():
    system.cgroup("/few")
    crowd, one, other = Shell(), Shell(), Shell(prefix=system.AS_NOBODY)
    one.set_name(b"one")
    for shell in one, other:
        system.move_to_cgroup(shell.pid, "/few")
    # Their ids interleave, and there are more than a batch of them.
    for _ in range(5):
        crowd.new_mr(repeat=100)
        one.new_mr(repeat=10)
        other.new_mr(repeat=5)
    tid = one.new_mr(thread="exits").tid
    one.destroy(handle=one.new_mr().handle)

    whole = protocol.rows("mr", protocol.detail())
    for words, wanted in {
        f"pid {one.pid}": lambda row: row["pid"] == one.pid,
        f"pid {tid}": lambda row: row["tid"] == tid,
        f"pid {tid},{other.pid}": lambda row: row["tid"] in (tid, other.pid),
        f"not pid {crowd.pid}": lambda row: row["pid"] != crowd.pid,
        f"cgroup /few not pid {tid}": lambda row: row["cgroup"] == "/few" and row["tid"] != tid,
        f"uid {guest.NOBODY}": lambda row: row["pid"] == other.pid,
        "comm one": lambda row: row["pid"] == one.pid,
    }.items():
        expected = [row["mrn"] for row in whole if "pid" in row and wanted(row)]
        assert expected, words
        equal([row["mrn"] for row in tool.rows(f"mr {words}") if "pid" in row], expected, words)


def test_filter_sends_only_its_match():
    check_one_row_is_sent(guest.scaled(2000))


@long
@by_name_on_debug
def test_filter_sends_one_row_of_a_hundred_thousand():
    check_one_row_is_sent(guest.scaled(100000))


def test_srq_list_continues_across_messages():
    # At 8 bytes a member, these overflow the parts that a slow reader gets.
    count = 600 * protocol.SMALLEST_PART // 4096
    shell = Shell()
    first = shell.new_qp(srq=shell.srq(pd=shell.own_pd), depth=1, repeat=count)
    shell.srq(pd=shell.own_pd)
    *parts, other = protocol.Client(buffer_size=protocol.SMALLEST_PART).rows("srq")

    equal([part.get("more") for part in parts], [True] * (len(parts) - 1) + [None], "more")
    assert len(parts) > 1 and len({part["srqn"] for part in parts}) == 1, parts
    equal([lqpn for part in parts for lqpn in part["member-lqpn"]],
          list(range(first.lqpn, first.lqpn + count)))
    assert "member-lqpn" not in other, other


@long
@not_on("debug")  # It needs the full number, and takes minutes there.
def test_tool_joins_a_continued_list():
    shell = Shell()
    first = shell.new_qp(srq=shell.srq(pd=shell.own_pd), depth=1, repeat=9000)
    equal(tool.row(f"srq lqpn {first.lqpn + 8999}")["lqpn"], [f"{first.lqpn}-{first.lqpn + 8999}"])


def test_stalled_reader_holds_up_nothing():
    count = 500
    devices.add_second()
    shell = Shell("rxe1")
    first = shell.new_mr(repeat=count)
    shell.new_qp(depth=1, repeat=100)
    stalled = [protocol.stalled_listing(kind, protocol.detail()) for kind in ("mr", "qp")]

    equal(len(protocol.rows("mr")), count, "another reader's rows")
    shell.destroy(handle=first, count=count)
    shell.kill()
    devices.delete("rxe1")
    module.check_counts()

    for (reader, rows), key in zip(stalled, ("mrn", "lqpn")):
        rows += map(protocol.decode, reader.read_rest())
        seen = Counter((row["dev-name"], row[key]) for row in rows)
        assert max(seen.values()) == 1 and len(rows) < count, seen


def test_open_dumps_are_charged_to_the_reader():
    def kernel_memory():
        # Older kernels have no sum of the kernel's memory.
        text = system.read(group / "memory.stat")
        return int((re.search(r"^kernel (\d+)", text, re.M)
                    or re.search(r"^slab (\d+)", text, re.M))[1])

    def cost(*attributes):
        before = kernel_memory()
        with system.unprivileged():
            for _ in range(readers):
                protocol.stalled_listing("mr", *attributes)
        return (kernel_memory() - before) // readers

    readers, values = 100, protocol.LIMITS["max-filter-values"]
    Shell().new_mr(repeat=300)
    system.write("/sys/fs/cgroup/cgroup.subtree_control", "+memory")
    group = system.cgroup("/reader")
    defer(system.move_to_cgroup, os.getpid(), "/")
    system.move_to_cgroup(os.getpid(), "/reader")

    plain = cost()
    largest = cost(protocol.where("mrlen", *(protocol.between(2 * n, 2 * n)
                                             for n in range(2048, 2048 + values))))
    assert largest - plain >= values * 8, f"{plain} bytes a dump, and {largest} with the filter"


@only_on("debug")
def test_listing_that_fails_part_way_looks_broken():
    Shell().new_mr(repeat=3000)
    listing = system.start("restrack", "-j", "res", "show", "mr", stdout=PIPE, stderr=PIPE,
                           pipesize=4096)
    output = listing.stdout.read(1)
    faults.deny_socket_buffers(listing.pid)
    output += listing.stdout.read()

    assert listing.wait() > 0 and listing.stderr.read(), "the failure went unreported"
    try:
        json.loads(output)
    except json.JSONDecodeError:
        return
    raise AssertionError("part of a listing is valid JSON")
