# SPDX-License-Identifier: GPL-2.0
"""`why` over a large job's files, beside jq. They need no module, so these run on the host."""

import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from machine import expect, output, seconds
from row import at_least, at_most, row, under

ROOT = Path(__file__).resolve().parents[3]

HOSTS, EVENTS = 1024, 2_000_000
REPEATS = 3


@functools.cache
def job(divisor):
    """Returns the folder, the command that reads it, and how many events it has."""
    folder = tempfile.TemporaryDirectory()
    # In a process of its own, whose memory then doesn't count as the tool's.
    origin, events, errors = json.loads(output(
        sys.executable, "-B", ROOT / "tests/simulation/cluster.py", folder.name, HOSTS // divisor,
        EVENTS // divisor))
    command = (ROOT / "build/bin/restrack", "why", "from", folder.name)
    verdicts = output("sh", "-c", '"$@" -j | jq -c "map([.verdict, .origin.cursor, '
                      '(.affected | length)])"', "sh", *command)
    expect("the incidents", json.loads(verdicts), [["peer-killed", origin["cursor"], errors]])
    return folder, command, events


@functools.cache
def time_of(divisor):
    return statistics.median(seconds(*job(divisor)[1]) for _ in range(REPEATS))


@row("why-speed", "why over 2 million events, against jq", at_least(10, "x"), "host")
def speed(machine):
    folder, _, events = job(machine.divisor)
    own = time_of(machine.divisor)
    peer = seconds("jq", "-c", 'select(.event == "error")', *sorted(Path(folder.name).iterdir()))
    return peer / own, f"{own:.2f} s against {peer:.1f} s, for {events:,} events"


@row("why-memory", "the memory that it takes for them", under(1000, " MB"), "host")
def memory(machine):
    _, command, events = job(machine.divisor)
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
    return peak / 1e6, f"{peak / events:.0f} bytes for an event"


@row("why-scale", "its time for ten times the events", at_most(12, "x"), "host")
def scale(machine):
    large, small = machine.divisor, machine.divisor * 10
    growth = job(large)[2] / job(small)[2]
    return (time_of(large) / time_of(small) * 10 / growth,
            f"{time_of(large):.2f} s against {time_of(small):.2f} s, for {growth:.1f}x the events")
