# SPDX-License-Identifier: GPL-2.0
"""Assertions that say what they saw."""

import errno
import time
from contextlib import contextmanager

PATIENCE = 60


def equal(actual, expected, what="value"):
    assert actual == expected, f"{what}:\n     got {actual!r:.2000}\nexpected {expected!r:.2000}"


def fields(row, **expected):
    """Checks some of a row's fields. An underscore stands for a dash too, and None for absence."""
    actual = {name: row.get(name, row.get(name.replace("_", "-"))) for name in expected}
    equal(actual, expected, f"fields of {row}")


def eventually(check):
    """Repeats a check until it stops raising AssertionError, and returns its result."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.02
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(pause)
        pause = min(pause * 2, 0.5)


def wait_until(condition, what):
    def check():
        assert condition(), f"gave up waiting until {what}"
    eventually(check)


@contextmanager
def fails_with(number):
    try:
        yield
    except OSError as error:
        equal(errno.errorcode.get(error.errno), errno.errorcode[number], str(error))
    else:
        raise AssertionError(f"succeeded, but should fail with {errno.errorcode[number]}")
