# SPDX-License-Identifier: GPL-2.0
"""Chooses the lanes of scripts/test, builds what they need, and runs them two at a time."""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import lanes
from ktap import Tally
from lanes import Guest

# The slowest first, so that both cores finish together.
KERNELS = ["debug", "newest", "6.12", "6.1", "oldest"]
CURRENT_KERNELS = ["6.12", "6.1"]
LONG_ON_ADAPTER = ["debug", "6.12"]
LANES_AT_ONCE = 2
FUZZ_SECONDS = 10


def only_selftests(options: argparse.Namespace) -> bool:
    return bool(options.adapter or options.kernel or options.names)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/test", allow_abbrev=False)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--unit", action="store_true")
    parser.add_argument("--adapter", action="store_true")
    parser.add_argument("--kernel", action="append", choices=KERNELS, default=[])
    parser.add_argument("names", nargs="*", metavar="NAME")
    options = parser.parse_intermixed_args()
    if options.unit and only_selftests(options):
        parser.error("--unit runs no guest, so it takes no adapter, kernel or selftest's name")
    return options


def chosen_guests(options: argparse.Namespace) -> list[Guest]:
    """Leaves out a guest in which none of the named tests would run."""
    def kernels(without_all: list[str]) -> list[str]:
        wanted = options.kernel or (KERNELS if options.all else without_all)
        return [kernel for kernel in KERNELS if kernel in wanted]

    if options.unit:
        return []
    guests = [] if options.adapter else [Guest(kernel) for kernel in kernels(CURRENT_KERNELS)]
    guests += [Guest(kernel, adapter=True) for kernel in kernels(["6.12"])]
    if not options.adapter and "6.12" in kernels(["6.12"]):
        guests += [Guest("6.12", setting=setting) for setting in ("services", "pair")]
    guests.sort(key=lambda guest: KERNELS.index(guest.kernel))
    return [guest for guest in guests if guest.has_tests(arguments_for(guest, options))]


def arguments_for(guest: Guest, options: argparse.Namespace) -> list[str]:
    with_long = options.all and (not guest.adapter or guest.kernel in LONG_ON_ADAPTER)
    return [*["--all"] * with_long, *options.names]


def guest_lanes(guest: Guest, options: argparse.Namespace) -> list[lanes.Lane]:
    arguments = arguments_for(guest, options)
    if guest != Guest("debug") or options.names:
        return [lanes.selftests(guest.label, guest, arguments)]
    return [
        lanes.selftests(f"{guest.label}-{i}", guest,
                        [*arguments, "--shard", f"{i}/{LANES_AT_ONCE}"])
        for i in range(1, LANES_AT_ONCE + 1)
    ]


def host_lanes() -> list[lanes.Lane]:
    return [
        lanes.check("fuzz", "tests/fuzz/run", str(FUZZ_SECONDS)),
        lanes.unit_tests(),
        lanes.check("simulation", sys.executable, "-B", "tests/simulation/run.py"),
        lanes.check("saved", sys.executable, "-B", "tests/saved/run.py"),
        lanes.check("generated", "scripts/generate", "--check"),
        lanes.check("released", "scripts/check-released"),
        lanes.check("preempt-rt", "tests/build/refuses-preempt-rt"),
        lanes.check("layers", "tests/build/keeps-layers"),
        lanes.check("ktap", sys.executable, "-B", "scripts/testing/test_ktap.py"),
    ]


def build(guests: list[Guest]) -> bool:
    if subprocess.call(["scripts/build"]) != 0 or subprocess.call(["scripts/fetch-prometheus"]):
        return False
    if any(guest.adapter for guest in guests) and subprocess.call(["scripts/vm/adapter"],
                                                                  stdout=subprocess.DEVNULL):
        return False
    for kernel in dict.fromkeys(guest.kernel for guest in guests):
        print(f"test: building the modules for {kernel}", file=sys.stderr)
        if subprocess.call(["scripts/vm/build-module", kernel]) != 0:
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

    chosen = [lane for guest in guests for lane in guest_lanes(guest, options)]
    if not only_selftests(options):
        chosen += host_lanes()

    total = Tally()
    with ThreadPoolExecutor(LANES_AT_ONCE) as pool:
        for lane, tally in zip(chosen, pool.map(run_lane, chosen)):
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
