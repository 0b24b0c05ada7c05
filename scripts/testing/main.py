# SPDX-License-Identifier: GPL-2.0
"""Chooses the lanes of scripts/test, builds what they need, and runs them."""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import lanes
from ktap import Tally
from lanes import Guest

# The slowest first, so that both cores finish together.
KERNELS = ["debug", "arm64-6.12", "arm64-6.1", "newest", "6.12", "6.1", "oldest", "ofed"]
USUAL_KERNELS = ["6.12", "6.1", "ofed"]
ONLY_ON_REQUEST = ["arm64-16k"]
# Without --all, everything is built for it and nothing is run.
CROSS_KERNEL = "arm64-6.12"
# The mock of OFED has a core and Soft-RoCE, but no consumers and no other driver.
TOPICS_ON_OFED = ["ofed", "module", "adoption", "changes", "kinds"]
# 6.1 differs from 6.12 on arm64 in how functions are hooked, and the other lanes have the rest.
TOPICS_ON_ARM64_6_1 = ["module", "adoption", "changes", "counting", "event_errors",
                       "event_failures", "faults", "kinds", "parity", "stress", "unlisted"]
LONG = ["debug", "6.12"]
# A guest sleeps for a third of its time. Other lanes fill that, or with --all a third guest.
GUESTS_AT_ONCE, GUESTS_AT_ONCE_WITH_ALL = 2, 3
DEBUG_SHARDS = 2
FUZZ_SECONDS = 10


def only_selftests(options: argparse.Namespace) -> bool:
    return bool(options.adapter or options.kernel or options.names)


def kernel_argument(text: str) -> str:
    if text not in KERNELS + ONLY_ON_REQUEST and "/" not in text:
        raise argparse.ArgumentTypeError(
            f"'{text}' is neither a path nor one of {', '.join(KERNELS + ONLY_ON_REQUEST)}")
    return text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/test", allow_abbrev=False)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--unit", action="store_true")
    parser.add_argument("--adapter", action="store_true")
    parser.add_argument("--kernel", action="append", type=kernel_argument, default=[])
    parser.add_argument("names", nargs="*", metavar="NAME")
    options = parser.parse_intermixed_args()
    if options.unit and only_selftests(options):
        parser.error("--unit runs no guest, so it takes no adapter, kernel or selftest's name")
    return options


def chosen_guests(options: argparse.Namespace) -> list[Guest]:
    """Leaves out a guest in which none of the named tests would run."""
    def kernels(without_all: list[str]) -> list[str]:
        return list(dict.fromkeys(options.kernel)) or (KERNELS if options.all else without_all)

    if options.unit:
        return []
    guests = [] if options.adapter else [Guest(kernel) for kernel in kernels(USUAL_KERNELS)]
    guests += [Guest(kernel, adapter=True) for kernel in kernels(["6.12"])
               if options.adapter or Guest(kernel).is_debian_on_x86]
    if not options.adapter and "6.12" in kernels(["6.12"]):
        guests += [Guest("6.12", setting=setting) for setting in ("services", "pair")]
    guests.sort(key=lambda guest: KERNELS.index(guest.kernel) if guest.kernel in KERNELS else 0)
    return [guest for guest in guests if guest.has_tests(arguments_for(guest, options))]


def arguments_for(guest: Guest, options: argparse.Namespace) -> list[str]:
    if guest.kernel == "ofed":
        return options.names or TOPICS_ON_OFED
    if guest.kernel == "arm64-6.1" and not options.kernel:
        return options.names or TOPICS_ON_ARM64_6_1
    with_long = options.all and (guest.kernel in LONG or bool(options.kernel))
    return [*["--all"] * with_long, *options.names]


def guest_lanes(guest: Guest, options: argparse.Namespace) -> list[lanes.Lane]:
    arguments = arguments_for(guest, options)
    if guest != Guest("debug") or options.names:
        return [lanes.selftests(guest.label, guest, arguments)]
    return [
        lanes.selftests(f"{guest.label}-{i}", guest,
                        [*arguments, "--shard", f"{i}/{DEBUG_SHARDS}"])
        for i in range(1, DEBUG_SHARDS + 1)
    ]


def host_lanes() -> list[lanes.Lane]:
    return [
        lanes.check("fuzz", "tests/fuzz/run", str(FUZZ_SECONDS)),
        lanes.unit_tests(),
        lanes.check("simulation", sys.executable, "-B", "tests/simulation/run.py"),
        lanes.check("saved", sys.executable, "-B", "tests/saved/run.py"),
        lanes.check("generated", "scripts/generate", "--check"),
        lanes.check("released", "scripts/check-released"),
        lanes.check("refusals", "tests/build/refuses-kernels"),
        lanes.check("finds-ofed", "tests/build/finds-ofed"),
        lanes.check("layers", "tests/build/keeps-layers"),
        lanes.check("ktap", sys.executable, "-B", "scripts/testing/test_ktap.py"),
    ]


def cross_build_lanes() -> list[lanes.Lane]:
    return [lanes.check("arm64-module", "scripts/vm/build-module", CROSS_KERNEL),
            lanes.check("arm64-programs", "scripts/build", "--arm64")]


def build(guests: list[Guest]) -> bool:
    kernels = [guest.kernel for guest in guests]
    if "ofed" in kernels:
        # A test loads that module on the wrong stack.
        kernels.append("6.12")

    steps = [["scripts/build"], ["scripts/fetch-prometheus"]]
    if any(guest.kernel.startswith("arm64") for guest in guests):
        steps.append(["scripts/build", "--arm64"])
    if any(guest.adapter for guest in guests):
        steps.append(["scripts/vm/adapter"])
    steps += [["scripts/vm/build-module", kernel] for kernel in dict.fromkeys(kernels)]
    for step in steps:
        print("test:", *step, file=sys.stderr)
        if subprocess.call(step, stdout=subprocess.DEVNULL) != 0:
            return False
    return True


def run_lane(lane: lanes.Lane) -> Tally:
    start = time.monotonic()
    try:
        tally = lane.run()
    except OSError as error:
        tally = Tally(failures=[str(error)])
    print(f"[{lane.label}] finished in {time.monotonic() - start:.0f} s", flush=True)
    return tally


def run_all(options: argparse.Namespace) -> Tally:
    try:
        guests = chosen_guests(options)
    except subprocess.CalledProcessError:
        return Tally(failures=["listing the selftests"])
    if not build(guests):
        return Tally(failures=["the build"])

    in_guests = [lane for guest in guests for lane in guest_lanes(guest, options)]
    on_host = [] if only_selftests(options) else host_lanes()
    if on_host and not options.unit and not options.all:
        on_host += cross_build_lanes()

    total = Tally()
    at_once = GUESTS_AT_ONCE_WITH_ALL if options.all else GUESTS_AT_ONCE
    # On Linux a thread has a priority of its own, which its children inherit.
    with (ThreadPoolExecutor(at_once) as first,
          ThreadPoolExecutor(1, initializer=os.nice, initargs=(12,)) as spare):
        tallies = chain(first.map(run_lane, in_guests), spare.map(run_lane, on_host))
        for lane, tally in zip(in_guests + on_host, tallies):
            total.passed += tally.passed
            total.failures += [f"[{lane.label}] {failure}" for failure in tally.failures]
    if not total.passed and not total.failures:
        total.failures.append("no test applies")
    return total


def main() -> int:
    total = run_all(parse_arguments())
    for failure in total.failures:
        print(f"FAILED {failure}")
    print(f"{total.passed} passed, {len(total.failures)} failed")
    return 1 if total.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
