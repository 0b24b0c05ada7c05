# SPDX-License-Identifier: GPL-2.0
"""Whether the tool reads events faster than a program can make them."""

import contextlib
import json
import subprocess
import tempfile
import time
from pathlib import Path

from machine import Dialogue, busy_ns, expect, median_instructions, output
from row import at_most, row, under

REGIONS = 5000
ROUNDS = 5


def next_seq():
    return json.loads(output("restrack", "-j", "status"))["next-seq"]


@row("log-read", "printing an event as JSON, against making one", at_most(1, "x"), "counted")
def reading(machine):
    machine.release()
    machine.unload()
    machine.load()
    command = ("restrack", "-j", "log", "object", "mr")
    start_up = median_instructions(*command)
    with contextlib.closing(Dialogue("bench-cost", "mr")) as program:
        making = float(program.ask(REGIONS)) / 2

    events = output(*command).count('"mrn"')
    expect("at least a create and a destroy for each MR", events >= 2 * REGIONS, True)
    printing = (median_instructions(*command) - start_up) / events
    return printing / making, f"{printing:,.0f} instructions against {making:,.0f}"


@row("record-cost", "recording an event, against the verb that made it", under(1, "x"), "counted")
def recording(machine):
    """What a running recorder adds to all that the guest does. It has to thin its files, too."""
    def instructions(program):
        start = busy_ns()
        for _ in range(ROUNDS):
            verb = float(program.ask(REGIONS // ROUNDS)) / 2
            time.sleep(1)
        return busy_ns() - start, verb

    machine.release()
    machine.unload()
    machine.load()
    with (contextlib.closing(Dialogue("bench-cost", "mr")) as program,
          tempfile.TemporaryDirectory() as folder):
        program.ask(REGIONS)
        alone, making = instructions(program)
        with subprocess.Popen(["restrack", "record", "dir", folder, "max-size", "4M"]) as recorder:
            time.sleep(3)
            first = next_seq()
            together, _ = instructions(program)
            events = next_seq() - first
            recorder.terminate()
        newest = max(Path(folder).iterdir()).read_text()
    expect("the last event is saved", f'-{first + events - 1}"}}' in newest, True)
    saving = (together - alone) / events
    return saving / making, f"{saving:,.0f} instructions against {making:,.0f}"
