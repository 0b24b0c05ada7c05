# SPDX-License-Identifier: GPL-2.0
"""Listing 100,000 MRs, beside the kernel's own interface."""

import contextlib
import statistics

from machine import REPEATS, Holder, expect, kernel_count, median_seconds, output, seconds
from row import at_least, row

MRS = 100_000


def race(arguments, rows):
    # Counting the rows is also the warm-up. rdma runs once: its time dwarfs its start-up.
    expect("rows", output("restrack", *arguments).count("mrn"), rows)
    ours = median_seconds("restrack", *arguments)
    theirs = seconds("rdma", *arguments)
    return theirs / ours, f"rdma {theirs:.2f} s, restrack {ours:.3f} s"


@row("list-json", "-j res show mr, times faster than rdma", at_least(300, "x"), flags=["-j"])
@row("list-text", "res show mr, times faster than rdma", at_least(300, "x"), flags=[])
def whole_listing(machine, flags):
    machine.hold("mr", machine.scaled(MRS))
    return race([*flags, "res", "show", "mr"], kernel_count("mr"))


@row("list-filter", "res show mr pid P, one match, times faster than rdma", at_least(1000, "x"))
def filtered_listing(machine):
    machine.hold("mr", machine.scaled(MRS))
    with contextlib.closing(Holder("mr")) as other:
        other.resize(1)
        return race(["res", "show", "mr", "pid", other.process.pid], 1)


def read(command, repeats):
    runs = [[int(word) for word in output(*command).split()] for _ in range(repeats)]
    return runs[0][:2], statistics.median(nanoseconds for _, _, nanoseconds in runs) / 1e9


@row("list-library", "the library, times faster than a bare NLDEV reader", at_least(5, "x"))
def library(machine):
    machine.hold("mr", machine.scaled(MRS))
    device_index = output("rdma", "dev", "show").split(":")[0]
    our_totals, ours = read(["bench-read-library", "all", 0], REPEATS)
    their_totals, theirs = read(["bench-read-nldev", device_index], 3)
    expect("rows and bytes", our_totals, their_totals)
    return theirs / ours, f"NLDEV {theirs:.3f} s, library {ours:.3f} s"
