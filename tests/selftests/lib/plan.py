# SPDX-License-Identifier: GPL-2.0
"""Which tests run. A test that doesn't apply to a guest is left out of the plan, never skipped."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from . import guest, kernel

# The debug kernel is ten times slower, so these run there only by name. Most are about user
# space or repeat other tests at length. The hooks of other_drivers go without its checkers.
NOT_ON_DEBUG = {
    "check", "command_line", "driver_details", "exporter", "filter_words", "filters", "order",
    "other_drivers", "ps", "pyverbs", "record", "selftest", "sizes", "top", "why",
    "a_rank_s_story_outlasts_a_storm_of_the_default_size",
    "bindings_race_with_traffic_and_destroys_for_long", "changes_need_privilege",
    "counter_too_long_for_the_kernel_is_an_error", "filter_sends_one_row_of_a_hundred_thousand",
    "hardware_is_refused_in_the_modules_words", "many_owners_are_killed_during_listings",
    "much_seeded_damage", "refusals_name_their_rule_and_change_nothing", "ten_thousand_qps",
    "the_module_is_unloaded_five_times_among_readers_and_storms",
}
# Their program forks, which on an adapter draws a lockdep report of Linux's own.
NOT_ON_DEBUG_ADAPTER = {"leak_stacks"}


def long(function):
    """Marks a test that runs only with --all, or by name."""
    function.is_long = True
    return function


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
                yield Test(path.stem.removeprefix("test_"), name.removeprefix("test_"), function)


def select(names, with_long, shard, shards):
    known = list(discover())
    for name in (*names, *NOT_ON_DEBUG):
        if not any(name in (test.topic, test.case, test.name) for test in known):
            raise LookupError(f"no topic or test is called '{name}': see --list")

    not_on_debug = NOT_ON_DEBUG | (NOT_ON_DEBUG_ADAPTER if guest.DEVICE == guest.ADAPTER else set())

    def wanted(test):
        if test.name in names or test.case in names:
            return True
        if guest.KERNEL == "debug" and {test.topic, test.case} & not_on_debug - set(names):
            return False
        return (not names or test.topic in names) and (with_long or not test.marked("is_long"))

    here = [test for test in known if test.applies()]
    chosen = [test for test in here if wanted(test) and not test.marked("is_final")]
    # A topic's tests may share their set-up, so they stay together.
    topics = list(dict.fromkeys(test.topic for test in chosen))[shard - 1::shards]
    return ([test for test in chosen if test.topic in topics]
            + [test for test in here if test.marked("is_final") and (chosen or wanted(test))])
