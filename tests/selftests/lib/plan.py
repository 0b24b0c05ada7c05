# SPDX-License-Identifier: GPL-2.0
"""Which tests run. A test that doesn't apply to a guest is left out of the plan, never skipped."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from . import guest, kernel


def long(function):
    """Marks a test that runs only with --all, or by name."""
    function.is_long = True
    return function


def _by_name(condition):
    def mark(function):
        function.needs_naming = condition
        return function
    return mark


# These mark a test that runs only when it or its topic is named. A file's DEFAULT_NAMING is one.
by_name = _by_name(True)
# The debug kernel is ten times slower, so it skips what is about user space, or repeats others.
by_name_on_debug = _by_name(guest.KERNEL == "debug")
by_name_on_debug_adapter = _by_name(guest.KERNEL == "debug" and guest.DEVICE == guest.ADAPTER)


def lasts(seconds):
    """Marks a test that needs more time than a long one gets."""
    def mark(function):
        function.time_limit = seconds
        return function
    return mark


def final(function):
    """Marks a test that ends every run, whatever was selected."""
    function.is_final = True
    return function


def _on_kernels(fits):
    def mark(function):
        function.fits_kernel = fits
        return function
    return mark


def only_on(*kernels):
    assert set(kernels) <= guest.KERNELS, kernels
    return _on_kernels(guest.KERNEL in kernels)


def not_on(*kernels):
    assert set(kernels) <= guest.KERNELS, kernels
    return _on_kernels(guest.KERNEL not in kernels)


def needs(trait):
    """Takes a condition on the traits in kernel.py."""
    return _on_kernels(trait or not kernel.IS_RUNNING)


on_any_kernel = _on_kernels(True)


def _on_devices(*devices, setting=""):
    def mark(function):
        function.devices, function.setting = devices, setting
        return function
    return mark


# An unmarked test follows its file's DEFAULT_MARK, or else runs on Soft-RoCE alone.
on_soft_roce = _on_devices(guest.SOFT_ROCE)
on_adapter = _on_devices(guest.ADAPTER)
on_both = _on_devices(guest.SOFT_ROCE, guest.ADAPTER)
in_pair = _on_devices(guest.SOFT_ROCE, setting="pair")
with_services = _on_devices(guest.SOFT_ROCE, setting="services")


@dataclass
class Test:
    topic: str
    case: str
    function: Callable

    @property
    def name(self):
        return f"{self.topic}.{self.case}"

    def marked(self, mark):
        return getattr(self.function, mark, False)

    def applies(self):
        return (self.function.fits_kernel
                and guest.DEVICE in self.function.devices
                and guest.SETTING == self.function.setting)


def discover():
    for path in sorted(Path(__file__).parents[1].glob("test_*.py")):
        names = vars(importlib.import_module(path.stem))
        for name, function in names.items():
            if name.startswith("test_"):
                if not hasattr(function, "devices"):
                    names.get("DEFAULT_MARK", on_soft_roce)(function)
                if not hasattr(function, "fits_kernel"):
                    kernels = names.get("DEFAULT_KERNELS")
                    (only_on(*kernels) if kernels else on_any_kernel)(function)
                if not hasattr(function, "needs_naming"):
                    names.get("DEFAULT_NAMING", _by_name(False))(function)
                yield Test(path.stem.removeprefix("test_"), name.removeprefix("test_"), function)


def select(names, with_long, shard, shards):
    known = list(discover())
    for name in names:
        if not any(name in (test.topic, test.case, test.name) for test in known):
            raise LookupError(f"no topic or test is called '{name}': see --list")

    def wanted(test):
        if test.name in names or test.case in names:
            return True
        if test.marked("needs_naming") and test.topic not in names:
            return False
        return (not names or test.topic in names) and (with_long or not test.marked("is_long"))

    here = [test for test in known if test.applies()]
    chosen = [test for test in here if wanted(test) and not test.marked("is_final")]
    # A topic's tests may share their set-up, so they stay together.
    topics = list(dict.fromkeys(test.topic for test in chosen))[shard - 1::shards]
    return ([test for test in chosen if test.topic in topics]
            + [test for test in here if test.marked("is_final") and (chosen or wanted(test))])
