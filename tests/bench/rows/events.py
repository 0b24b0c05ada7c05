# SPDX-License-Identifier: GPL-2.0
"""Whether the tool reads events faster than a program can make them."""

import contextlib

from machine import Dialogue, expect, median_instructions, output
from row import at_most, row

REGIONS = 5000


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
