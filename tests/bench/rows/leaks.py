# SPDX-License-Identifier: GPL-2.0
"""What the tracepoints cost while nobody watches, and whether `leaks` keeps up."""

import contextlib
import json
import re
import statistics
import subprocess

from machine import Dialogue, expect, median_seconds, output
from row import at_most, row, under

CALLS = 5000


@row("leaks-idle", "added to an MR's life once a watch has ended", at_most(0.5, "%"), "counted")
def idle(machine):
    """Before the first watch, each tracepoint is a no-op instruction."""
    def instructions():
        return statistics.median(float(program.ask(CALLS)) for _ in range(5))

    machine.release()
    with contextlib.closing(Dialogue("bench-cost", "mr")) as program:
        before = instructions()
        output("restrack", "leaks", "--", "true")
        after = instructions()
    return 100 * (after - before) / before, f"{after:,.0f} instructions against {before:,.0f}"


@row("leaks-lost", "samples lost from a program that only registers", at_most(0, ""))
def lost(machine):
    count = machine.scaled(50_000)
    machine.release()
    done = subprocess.run(["restrack", "-j", "leaks", "object", "mr", "--", "verbs-leaky", "flood",
                           str(count)], capture_output=True, text=True, check=True)
    told = re.search(r"(\d+) samples were lost", done.stderr)
    if not told:
        expect("the leaks", [leak["count"] for leak in json.loads(done.stdout)], [count // 100])
    return int(told[1]) if told else 0, f"of {2 * count:,}"


@row("check-time", "check among a million objects", under(1, " s"))
def check(machine):
    machine.hold("pd", machine.scaled(1_000_000))
    # So many are near the device's maximum, which is a warning.
    return (median_seconds("sh", "-c", "restrack check; test $? -lt 2"),
            f"{machine.scaled(1_000_000):,} PDs")
