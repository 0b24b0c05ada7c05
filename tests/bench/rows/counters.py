# SPDX-License-Identifier: GPL-2.0
"""What counting costs a program, and how listing counters scales."""

import contextlib
import json
import statistics
import subprocess

from machine import Dialogue, expect, median_seconds, output
from row import at_most, row

CALLS = 2000
ROUNDS = 3
WRITE_BYTES = 64


def stat_qp(*words):
    return output("restrack", "-j", "stat", "qp", *words)


@row("counter-write", "added to a 64-byte RDMA write with counters bound", at_most(5, "%"),
     "counted")
def counted_write(machine):
    machine.release()
    with contextlib.closing(Dialogue("bench-cost", "write")) as program:
        def unloaded():
            machine.unload()
            return float(program.ask(CALLS))

        def counted():
            machine.load()
            stat_qp("set", "link", "rxe0", "auto", "pid", "on")
            instructions = float(program.ask(CALLS))
            counter, = json.loads(stat_qp("show"))
            expect("bytes counted", counter["rx_bytes"], CALLS * WRITE_BYTES)
            return instructions

        program.ask(CALLS)
        rounds = [(unloaded(), counted()) for _ in range(ROUNDS)]
    stat_qp("set", "link", "rxe0", "auto", "off")

    base = statistics.mean(without for without, _ in rounds)
    added = [bound - without for without, bound in rounds]
    return (100 * statistics.mean(added) / base,
            f"{statistics.mean(added):+,.0f} ({min(added):+,.0f} to {max(added):+,.0f})"
            f" on {base:,.0f} instructions")


def listing_seconds(machine, count):
    """Adds QPs until there are this many, each with a counter of its own."""
    machine.hold("qp", count)
    bound = {lqpn for counter in json.loads(stat_qp("show")) for lqpn in counter["lqpn"]}
    qps = json.loads(output("restrack", "-j", "res", "show", "qp", "type", "RC"))
    subprocess.run(["restrack", "-b", "-"], check=True, text=True,
                   input="".join(f"stat qp bind link rxe0/1 lqpn {qp['lqpn']}\n"
                                 for qp in qps if qp["lqpn"] not in bound))
    expect("counters", len(json.loads(stat_qp("show"))), count)
    return median_seconds("restrack", "stat", "qp", "show")


@row("counter-scale", "listing 10,000 counters, against 1,000", at_most(13, "x"))
def tenfold(machine):
    machine.release()
    count = machine.scaled(10_000)
    empty, small, large = [listing_seconds(machine, size) for size in (0, count // 10, count)]
    machine.release()
    net = (large - empty) / (small - empty)
    return large / small, f"{small:.3f} s, {large:.3f} s; {net:.1f}x less {empty:.3f} s of start-up"
