# SPDX-License-Identifier: GPL-2.0
"""Runs tests one after another and reports them in KTAP."""

import signal
import time
import traceback
from pathlib import Path

from . import cleanup, guest, module, system

TIME_LIMIT = 300
LONG_TIME_LIMIT = 1800


class OutOfTime(BaseException):
    """Not an Exception, so that no test's retry loop catches it."""


def _out_of_time(*_):
    raise OutOfTime


def _say(line):
    print(line, flush=True)


def _attempt(step, limit=TIME_LIMIT):
    signal.alarm(limit)
    try:
        step()
        return True
    except (Exception, OutOfTime):
        for line in traceback.format_exc().splitlines():
            _say(f"# {line}")
        return False
    finally:
        signal.alarm(0)


def _run_one(test, ends_topic):
    limit = test.marked("time_limit") or (LONG_TIME_LIMIT if test.marked("is_long") else TIME_LIMIT)
    results = [_attempt(module.ensure_loaded) and _attempt(test.function, limit),
               _attempt(cleanup.end_test)]
    if ends_topic:
        results.append(_attempt(cleanup.end_topic))
    if not _attempt(module.check_after_test):
        # Start afresh, so that one fault fails one test.
        _attempt(cleanup.end_topic)
        _attempt(module.discard)
        return False
    return all(results)


def _hide_other_providers():
    """libibverbs loads every provider that it knows of, which is most of a program's start-up."""
    folder = Path("/etc/libibverbs.d")
    system.run("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", str(folder))
    for driver in ("mlx5",) * (guest.DEVICE == guest.ADAPTER) + ("rxe", "siw"):
        system.write(folder / f"{driver}.driver", f"driver {driver}")


def run(tests):
    _hide_other_providers()
    signal.signal(signal.SIGALRM, _out_of_time)
    _say("KTAP version 1")
    _say(f"1..{len(tests)}")
    failures = 0
    for number, test in enumerate(tests, 1):
        start = time.monotonic()
        passed = _run_one(test, number == len(tests) or tests[number].topic != test.topic)
        failures += not passed
        _say(f"# {test.name}: {time.monotonic() - start:.1f} s")
        _say(f"{'ok' if passed else 'not ok'} {number} {test.name}")
    return _attempt(module.discard) and not failures
