# SPDX-License-Identifier: GPL-2.0
"""Instructions that the loaded module adds to a program's own calls."""

import contextlib
import json
import statistics
import time

from machine import Dialogue, expect, output
from row import at_most, row

CALLS = 10_000
ROUNDS = 5
# Ids are cyclic, and the kernel's xarrays that they index gain a level at 4,096.
WARM_UP_CALLS = 4096
# Loading and unloading leave work behind: the second scan, grace periods and frees.
SETTLING_SECONDS = 3
WRITE_BYTES = 64


@contextlib.contextmanager
def calling(machine, what, device="rxe0"):
    """One process throughout, as the layout of a new one moves the cost by several percent."""
    machine.release()
    with contextlib.closing(Dialogue("env", f"RESTRACK_DEVICE={device}", "bench-cost",
                                     what)) as program:
        program.ask(WARM_UP_CALLS)
        yield program


def alternate(program, switch_off, switch_on, calls=CALLS, repeats=ROUNDS):
    """Returns the mean of a call's instructions while off, and what each round added to that."""
    def instructions(switch):
        switch()
        time.sleep(SETTLING_SECONDS)
        return float(program.ask(calls))

    rounds = [(instructions(switch_off), instructions(switch_on)) for _ in range(repeats)]
    return statistics.mean(off for off, _ in rounds), [on - off for off, on in rounds]


def added_instructions(program, switch_off, switch_on):
    base, added = alternate(program, switch_off, switch_on)
    return (100 * statistics.mean(added) / base,
            f"{statistics.mean(added):+,.0f} ({min(added):+,.0f} to {max(added):+,.0f})"
            f" on {base:,.0f} instructions")


@row("cost-write", "added to a 64-byte RDMA write", at_most(1, "%"), "counted", what="write")
@row("cost-ah", "added to creating and destroying an AH", at_most(10, "%"), "counted", what="ah")
@row("cost-qp", "added to creating and destroying a QP", at_most(5, "%"), "counted", what="qp")
@row("cost-cq", "added to creating and destroying a CQ", at_most(7, "%"), "counted", what="cq")
@row("cost-mr", "added to creating and destroying an MR", at_most(10, "%"), "counted", what="mr")
def loaded(machine, what):
    with calling(machine, what) as program:
        return added_instructions(program, machine.unload, machine.load)


@row("counter-write", "added to a 64-byte RDMA write with counters bound", at_most(3, "%"),
     "counted")
def counted(machine):
    def load_and_bind():
        machine.load()
        output("restrack", "stat", "qp", "set", "link", "rxe0", "auto", "pid", "on")

    with calling(machine, "write") as program:
        figure = added_instructions(program, machine.unload, load_and_bind)
        counter, = json.loads(output("restrack", "-j", "stat", "qp", "show"))
    machine.unload()
    # instructions_per_call() first warms up with a tenth of the calls, and one more.
    expect("bytes counted", counter["rx_bytes"], (CALLS + CALLS // 10 + 1) * WRITE_BYTES)
    return figure
