# SPDX-License-Identifier: GPL-2.0
"""What reading mlx5's rings costs. The model answers at once, where a card's firmware would add
its own time to both sides of each ratio."""

import json
import statistics
import time
from pathlib import Path

from machine import busy_ns, expect, output
from row import at_most, row
from rows.cost import SETTLING_SECONDS, alternate, calling

QPS = 10_000
IDLE_SECONDS = 10
CALLS = 4000
ROUNDS = 2


def hold_qps(machine):
    """Each has a CQ of its own, which makes the most rings to read."""
    count = machine.scaled(QPS)
    machine.hold("live_qp", count)
    time.sleep(SETTLING_SECONDS)
    return count


def instructions_in(action, seconds_after):
    start = busy_ns()
    action()
    time.sleep(seconds_after)
    return busy_ns() - start


@row("mlx5-worker", "of one CPU, to watch 10,000 healthy QPs", at_most(1, "%"), "adapter")
def worker(machine):
    def each_second():
        return instructions_in(lambda: None, IDLE_SECONDS) / IDLE_SECONDS

    machine.release()
    machine.unload()
    time.sleep(SETTLING_SECONDS)
    base = each_second()
    machine.load()
    count = hold_qps(machine)
    added = each_second() - base
    usage, = json.loads(output("restrack", "-j", "ps", "pid", machine.holder.process.pid))
    expect("QPs watched", usage["qp"], count)
    return 100 * added / 1e9, f"{added:,.0f} instructions a second, at one a nanosecond"


@row("mlx5-exit", "added to the exit of a process with 10,000 QPs", at_most(10, "%"), "adapter")
def exiting(machine):
    def kill():
        machine.holder.process.kill()
        machine.release()

    def instructions():
        hold_qps(machine)
        # Deferred frees count too.
        return instructions_in(kill, 1)

    loaded = instructions()
    machine.unload()
    base = instructions()
    return 100 * (loaded - base) / base, f"{loaded - base:+,} on {base:,} instructions"


def ensure_soft_roce():
    if not Path("/sys/class/infiniband/rxe0").exists():
        output("sh", "-ec", "ip link add eth0 type dummy; ip address add 192.0.2.1/32 dev eth0; "
                            "ip link set eth0 up; rdma link add rxe0 type rxe netdev eth0")


@row("mlx5-qp", "added to a QP's life, against Soft-RoCE", at_most(1, "x"), "adapter", what="qp")
@row("mlx5-cq", "added to a CQ's life, against Soft-RoCE", at_most(1, "x"), "adapter", what="cq")
@row("mlx5-mr", "added to an MR's life, against Soft-RoCE", at_most(1, "x"), "adapter", what="mr")
def verbs(machine, what):
    def measure(device):
        with calling(machine, what, device) as program:
            base, added = alternate(program, machine.unload, machine.load, CALLS, ROUNDS)
        return base, statistics.mean(added)

    ensure_soft_roce()
    (base, added), (_, on_soft_roce) = measure("mlx5_0"), measure("rxe0")
    return added / on_soft_roce, (f"{added:+,.0f} on {base:,.0f} instructions, "
                                  f"against {on_soft_roce:+,.0f}")
