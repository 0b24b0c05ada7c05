# SPDX-License-Identifier: GPL-2.0
"""Chooses the lanes of scripts/test, builds what they need, and runs them two at a time."""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import lanes
from ktap import Tally

# The slowest first, so that both cores finish together.
KERNELS = ["debug", "newest", "6.12", "6.1", "oldest"]
CURRENT_KERNELS = ["6.12", "6.1"]
LANES_AT_ONCE = 2
FUZZ_SECONDS = 10


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/test", allow_abbrev=False)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--unit", action="store_true")
    parser.add_argument("--kernel", action="append", choices=KERNELS, default=[])
    parser.add_argument("names", nargs="*", metavar="NAME")
    options = parser.parse_intermixed_args()
    if options.unit and (options.kernel or options.names):
        parser.error("--unit runs no guest, so it takes no kernel and no selftest's name")
    return options


def chosen_kernels(options: argparse.Namespace) -> list[str]:
    if options.unit:
        return []
    wanted = options.kernel or (KERNELS if options.all else CURRENT_KERNELS)
    return [kernel for kernel in KERNELS if kernel in wanted]


def guest_lanes(kernel: str, options: argparse.Namespace) -> list[lanes.Lane]:
    arguments = ["--all"] * options.all + options.names
    if kernel != "debug" or options.names:
        return [lanes.selftests(kernel, kernel, arguments)]
    return [
        lanes.selftests(f"{kernel}-{i}", kernel, [*arguments, "--shard", f"{i}/{LANES_AT_ONCE}"])
        for i in range(1, LANES_AT_ONCE + 1)
    ]


def host_lanes() -> list[lanes.Lane]:
    return [
        lanes.check("fuzz", "tests/fuzz/run", str(FUZZ_SECONDS)),
        lanes.unit_tests(),
        lanes.check("generated", "scripts/generate", "--check"),
        lanes.check("released", "scripts/check-released"),
        lanes.check("ktap", sys.executable, "-B", "scripts/testing/test_ktap.py"),
    ]


def build(kernels: list[str]) -> bool:
    if subprocess.call(["scripts/build"]) != 0 or subprocess.call(["scripts/fetch-prometheus"]):
        return False
    for kernel in kernels:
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
    kernels = chosen_kernels(options)
    if not build(kernels):
        return Tally(failures=["the build"])

    chosen = [lane for kernel in kernels for lane in guest_lanes(kernel, options)]
    if not options.kernel and not options.names:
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
