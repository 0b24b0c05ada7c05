# SPDX-License-Identifier: GPL-2.0
"""restrack-selftest passes where restrack is right, and fails where it isn't."""

import subprocess
from collections import Counter

from lib import events, faults, guest, module, system, tool
from lib.check import equal
from lib.plan import by_name_on_debug, long, on_both, only_on
from lib.verbs import Shell

DEFAULT_NAMING = by_name_on_debug
FAULTS = ("retries", "rnr-retries", "bad-lkey", "bad-rkey", "length", "moved-to-err")
ENDINGS = 5


def selftest(*arguments, prefix=()):
    return subprocess.run([*prefix, "restrack-selftest", *arguments], capture_output=True,
                          text=True)


def table(done):
    """Returns the words of each row: fault, polled, completion, vendor, and a cell an ending."""
    rows = [line.split() for line in done.stdout.splitlines()]
    return [row for row in rows if row and row[0] in FAULTS]


@on_both
def test_it_passes_and_touches_nothing_else():
    bystander = Shell()
    bystander.connected_pair()
    before = tool.rows(f"qp pid {bystander.pid}", detail=False)
    start = events.next_seq()
    done = selftest(guest.DEVICE)
    equal((done.returncode, done.stderr), (0, ""), done.stdout)

    assert f"device    {guest.DEVICE}/1" in done.stdout and "\nPASS: " in done.stdout, done.stdout
    equal([row[0] for row in table(done)], [fault for fault in FAULTS for _ in ("yes", "no")])
    equal({tuple(row[4:]) for row in table(done)}, {("ok",) * ENDINGS})
    causes = Counter(event["cause"] for event in events.log(f"seq {start}- event error"))
    for cause in "retry-exceeded", "rnr-retry-exceeded", "remote-access":
        equal(causes[cause], 2 * ENDINGS, f"number of errors with the cause {cause}")
    if guest.DEVICE == guest.ADAPTER:
        assert all("vendor-err" in event for event in events.log(
            f"seq {start}- event error cause retry-exceeded")), "vendor-err went unchecked"

    equal(tool.parsed("ps comm restrack-selfte"), [], "what it left behind")
    equal(tool.rows(f"qp pid {bystander.pid}", detail=False), before)
    equal(events.log(f"seq {start}- pid {bystander.pid}"), [])


@long
def test_it_fails_when_restrack_is_blind():
    module.expect_misses()
    system.override(faults.KPROBES_SWITCH, 0)
    done = selftest("rxe0/1")
    equal((done.returncode, done.stderr), (1, ""), done.stdout)
    polled, unpolled, *_ = table(done)
    # The scan that repairs the tables may find a QP before it fails, or soon after.
    equal({*polled[4:], *unpolled[4:]} - {"ok", "unknown"}, {"missing"}, "cells for retries")
    for words in "no hook   rdma_restrack_add", "its completion said retry-exceeded", "\nFAIL: ":
        assert words in done.stdout, done.stdout


@long
@only_on("6.12")
def test_it_needs_no_privilege():
    done = selftest(guest.DEVICE, prefix=system.AS_NOBODY)
    equal((done.returncode, done.stderr), (0, ""), done.stdout)


def test_it_says_why_it_cannot_run():
    def check(cause, *arguments, prefix=()):
        done = selftest(*arguments, prefix=prefix)
        equal((done.returncode, done.stdout), (2, ""), done.stderr)
        assert cause in done.stderr, done.stderr

    check("no device 'nowhere0'", "nowhere0")
    check("no active port '2'", "rxe0/2")
    check("unknown option '--all'", "--all")
    check("unexpected argument 'rxe1'", "rxe0", "rxe1")
    check("pid namespace", prefix=system.IN_PID_NAMESPACE)
    with module.absent():
        check("not loaded")
