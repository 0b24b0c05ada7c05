# SPDX-License-Identifier: GPL-2.0
"""What happens to time and to the tool's memory when there are many more objects."""

import contextlib
import re
import tempfile

from machine import Holder, expect, kernel_count, median_seconds, output
from row import at_most, row, under

PDS = 1_000_000


def listing_seconds(machine, kind, count):
    machine.hold(kind, count)
    command = ["restrack", "res", "show", kind]
    expect("rows", output(*command).count("\n"), kernel_count(kind))
    return median_seconds(*command)


@row("scale-pd", "listing 1,000,000 PDs, against 100,000", at_most(13, "x"), kind="pd", count=PDS)
@row("scale-qp", "listing 100,000 QPs, against 10,000", at_most(13, "x"), kind="qp", count=100_000)
@row("scale-mr", "listing 100,000 MRs, against 10,000", at_most(13, "x"), kind="mr", count=100_000)
def tenfold(machine, kind, count):
    # Fresh objects, so that earlier rows leave no gaps among the ids.
    machine.release()
    count = machine.scaled(count)
    empty, small, large = [listing_seconds(machine, kind, size) for size in (0, count // 10, count)]
    net = (large - empty) / (small - empty)
    return large / small, f"{small:.3f} s, {large:.3f} s; {net:.1f}x less {empty:.3f} s of start-up"


def peak_mb(machine, count):
    """The larger of text and JSON. A child of Python would inherit Python's own peak."""
    machine.hold("pd", count)
    peaks = []
    for flag in ("", "-j"):
        with tempfile.NamedTemporaryFile("r") as report:
            output("sh", "-c",
                   f"/usr/bin/time -f %M -o {report.name} restrack {flag} res show pd >/dev/null")
            peaks.append(int(report.read()) * 1024 / 1e6)
    return max(peaks)


@row("tool-memory", "the tool's peak memory at 1,000,000 PDs", under(16, " MB"))
def tool_memory(machine):
    count = machine.scaled(PDS)
    return peak_mb(machine, count), f"{count:,} PDs"


@row("tool-growth", "that peak, against the one at 100,000 PDs", at_most(1.1, "x"))
def tool_growth(machine):
    large, small = [peak_mb(machine, machine.scaled(count)) for count in (PDS, PDS // 10)]
    return large / small, f"{small:.2f} MB, {large:.2f} MB"


@row("constant-owner", "one process's MR among 100,000, against 100", at_most(1.1, "x"), "counted")
def of_one_owner(machine):
    def instructions(count):
        machine.hold("mr", count)
        return float(output("bench-read-library", "owner", other.process.pid))

    with contextlib.closing(Holder("mr")) as other:
        other.resize(1)
        small, large = instructions(100), instructions(machine.scaled(100_000))
    return large / small, f"{small:,.0f} and {large:,.0f} instructions"


@row("constant-lookup", "a look-up by id among 100,000 MRs, against 100", at_most(1.1, "x"),
     "counted", request="lookup")
@row("constant-summary", "the summary of 100,000 MRs, against 100", at_most(1.1, "x"),
     "counted", request="summary")
def constant(machine, request):
    def instructions(count):
        machine.hold("mr", count)
        # The last row is the one that a scan would find last.
        last = output("sh", "-c", "restrack res show mr | tail -n 1")
        return float(output("bench-read-library", request, re.search(r"mrn (\d+)", last)[1]))

    small, large = instructions(100), instructions(machine.scaled(100_000))
    return large / small, f"{small:,.0f} and {large:,.0f} instructions"
