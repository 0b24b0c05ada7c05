# SPDX-License-Identifier: GPL-2.0
"""The views read totals, so their cost shouldn't follow the number of objects."""

import json
import re

from machine import expect, kernel_count, median_instructions, output
from row import at_most, row


def mrs_in_ps(text):
    return sum(owner["mr"] for owner in json.loads(text))


def mrs_in_scrape(text):
    return sum(map(int, re.findall(r'^restrack_cgroup_objects{.*type="mr"} (\d+)$', text, re.M)))


@row("views-scrape", "a scrape with 100,000 MRs, against 1,000", at_most(2, "x"), "counted",
     command=["restrack-exporter", "--once", "--max-processes", "100"], count_mrs=mrs_in_scrape)
@row("views-ps", "ps with 100,000 MRs, against 1,000", at_most(2, "x"), "counted",
     command=["restrack", "-j", "ps"], count_mrs=mrs_in_ps)
def hundredfold(machine, command, count_mrs):
    def millions_of_instructions(count):
        machine.hold("mr", count)
        expect("MRs", count_mrs(output(*command)), kernel_count("mr"))
        return median_instructions(*command) / 1e6

    small, large = [millions_of_instructions(machine.scaled(count)) for count in (1000, 100_000)]
    return large / small, f"{small:.1f} and {large:.1f} million instructions"
