# SPDX-License-Identifier: GPL-2.0
"""How listing counters scales."""

import json
import subprocess

from machine import expect, median_seconds, output
from row import at_most, row


def stat_qp(*words):
    return output("restrack", "-j", "stat", "qp", *words)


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
