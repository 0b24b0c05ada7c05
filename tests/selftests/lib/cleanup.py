# SPDX-License-Identifier: GPL-2.0
"""Undoing what a test did, in reverse order, whether it passed or not."""

import functools
from contextlib import ExitStack

_test = ExitStack()
_topic = ExitStack()
_current = _test


def defer(function, *arguments):
    _current.callback(function, *arguments)


def shared(set_up):
    """Marks set-up that runs once for a topic's tests, which must leave it as they found it."""
    @functools.cache
    def once():
        global _current
        outer, _current = _current, _topic
        try:
            defer(once.cache_clear)
            return set_up()
        finally:
            _current = outer
    return once


def end_test():
    _test.close()


def end_topic():
    _topic.close()
