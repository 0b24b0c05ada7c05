# SPDX-License-Identifier: GPL-2.0
"""Loading and unloading restrack.ko and the test-only modules."""

import ctypes
import os
from contextlib import contextmanager
from pathlib import Path

from . import oracle, protocol
from .check import equal, eventually, fields
from .cleanup import defer

_FINIT_MODULE, _DELETE_MODULE = {"x86_64": (313, 176), "aarch64": (273, 106)}[os.uname().machine]
IGNORE_SYMBOL_VERSIONS = 1
_libc = ctypes.CDLL(None, use_errno=True)

_misses_expected = False
_has_parameters = False


def _system_call(*arguments):
    if _libc.syscall(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def insert_file(path, text="", flags=0):
    with open(path, "rb") as file:
        _system_call(_FINIT_MODULE, file.fileno(), text.encode(), flags)


def _insert(name, parameters):
    insert_file(f"{os.environ['RESTRACK_MODULES']}/{name}.ko",
                " ".join(f"{key}={value}" for key, value in parameters.items()))


def remove(name):
    _system_call(_DELETE_MODULE, name.encode(), os.O_NONBLOCK)


def is_loaded(name="restrack"):
    return Path(f"/sys/module/{name}/initstate").exists()


def load(**parameters):
    global _misses_expected, _has_parameters
    _insert("restrack", parameters)
    _misses_expected, _has_parameters = False, bool(parameters)


def unload():
    """Checks for misses first, since their count goes with the module."""
    check_no_misses()
    remove("restrack")


def reload(**parameters):
    unload()
    load(**parameters)


@contextmanager
def absent():
    """Whatever the block creates is older than the module."""
    unload()
    yield
    load()


def load_helper(name, **parameters):
    """Loads a test-only module until the test ends, and returns the folder of its parameters."""
    _insert(name, parameters)
    defer(discard, name)
    return Path(f"/sys/module/{name}/parameters")


def expect_misses():
    """Allows misses and repairs until the module is next loaded."""
    global _misses_expected
    _misses_expected = True


def check_no_misses():
    if not _misses_expected:
        fields(protocol.status(), misses=0, repairs=0)


def counts():
    """Returns the summary in the form of oracle.counts()."""
    return {row["dev-name"]: {kind: row[f"{kind.replace('_', '-')}-count"] for kind in oracle.KINDS}
            for row in protocol.rows("summary")}


def check_counts():
    eventually(lambda: equal(counts(), oracle.counts(), "counts of restrack and the kernel"))


def ensure_loaded():
    if not is_loaded():
        load()


def discard(name="restrack"):
    if is_loaded(name):
        remove(name)


def check_after_test():
    if is_loaded():
        check_counts()
        check_no_misses()
        if _misses_expected or _has_parameters:
            discard()
