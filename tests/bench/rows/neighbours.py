# SPDX-License-Identifier: GPL-2.0
"""Whether a listing holds up a program that registers memory."""

import os
import signal
import statistics
import subprocess

from machine import REPEATS, expect, output
from row import at_most, row

MRS = 100_000
WINDOW_MS = 2000


def worst_ms_beside(command):
    loop = f"while {command} >/dev/null; do :; done"
    with subprocess.Popen(["sh", "-c", loop], start_new_session=True) as neighbour:
        try:
            worst = int(output("bench-latency", WINDOW_MS)) / 1e6
            expect(f"the exit status of '{loop}'", neighbour.poll(), None)
            return worst
        finally:
            if neighbour.poll() is None:
                os.killpg(neighbour.pid, signal.SIGKILL)


@row("latency", "worst MR call beside a listing, against beside a busy loop", at_most(1, "x"))
def latency(machine):
    machine.hold("mr", machine.scaled(MRS))
    listing, busy = zip(*[(worst_ms_beside("restrack res show mr"), worst_ms_beside("true"))
                          for _ in range(REPEATS)])

    # Worst cases scatter widely, so "no worse" means typically within the control's range.
    def describe(worsts):
        return f"{statistics.median(worsts):.1f} ms ({min(worsts):.1f} to {max(worsts):.1f})"

    return (statistics.median(listing) / max(busy),
            f"listing {describe(listing)}, busy loop {describe(busy)}")
