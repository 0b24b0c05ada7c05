# SPDX-License-Identifier: GPL-2.0
"""Instructions that the loaded module adds to a program's own calls."""

import contextlib
import statistics

from machine import Dialogue
from row import at_most, row

CALLS = 3000
ROUNDS = 4
# Ids are cyclic, and the xarrays that they index gain a level at 4,096.
WARM_UP_CALLS = 4096


@row("cost-write", "added to a 64-byte RDMA write", at_most(2, "%"), "counted", what="write")
@row("cost-qp", "added to creating and destroying a QP", at_most(10, "%"), "counted", what="qp")
@row("cost-cq", "added to creating and destroying a CQ", at_most(10, "%"), "counted", what="cq")
@row("cost-mr", "added to creating and destroying an MR", at_most(10, "%"), "counted", what="mr")
def added_instructions(machine, what):
    machine.release()
    # One process throughout, as the layout of a new one moves the cost by several percent.
    with contextlib.closing(Dialogue("bench-cost", what)) as program:
        def instructions(switch):
            switch()
            return float(program.ask(CALLS))

        program.ask(WARM_UP_CALLS)
        rounds = [(instructions(machine.unload), instructions(machine.load))
                  for _ in range(ROUNDS)]

    base = statistics.mean(unloaded for unloaded, _ in rounds)
    added = [loaded - unloaded for unloaded, loaded in rounds]
    return (100 * statistics.mean(added) / base,
            f"{statistics.mean(added):+,.0f} ({min(added):+,.0f} to {max(added):+,.0f})"
            f" on {base:,.0f} instructions")
