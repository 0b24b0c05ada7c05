# SPDX-License-Identifier: GPL-2.0
"""Every field of every event, against what a random program asked for and got."""

import random

from lib import devices, guest, oracle
from lib.check import equal
from lib.events import Monitor
from lib.plan import long, on_both, only_on
from lib.random_program import ID_FIELDS, RandomProgram

DEFAULT_MARK = on_both


def follow(seed, verbs):
    maxima = devices.maxima()
    monitor = Monitor("kernel no")
    program = RandomProgram(random.Random(seed), maxima)
    program.run(verbs)
    program.check(monitor.wait_for(lambda seen: len(seen) >= len(program.expected)))

    # The numbers that only the events have told must be the kernel's.
    for kind in "pd", "cq", "srq", "mr":
        listed = oracle.rows(f"{kind} pid {program.shell.pid}")
        equal(sorted(thing.id.value for thing in program.things if thing.kind == kind),
              sorted(row[ID_FIELDS[kind]] for row in listed))


def test_two_thousand_verbs():
    follow(1, guest.scaled(2000))


@long
@only_on("6.12", "newest")
def test_five_thousand_other_verbs():
    follow(2, guest.scaled(5000))
