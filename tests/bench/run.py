# SPDX-License-Identifier: GPL-2.0
"""Runs the chosen rows, each in the kind of guest that it asks for. See scripts/bench."""

import argparse
import subprocess
import sys
import traceback

import rows
from machine import Machine, Scale
from row import ROWS

# Only the first two need a quiet machine.
GUESTS = {"timed": ["--cpus", "2", "--parallel"], "host": None, "wide": ["--possible-cpus", "32"],
          "counted": ["--icount"], "adapter": ["--icount", "--adapter"]}
QUICK_DIVISOR = 10


def parse_arguments():
    parser = argparse.ArgumentParser("scripts/bench", allow_abbrev=False)
    parser.add_argument("--kernel", default="6.12")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--in-guest", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="ROW")
    options = parser.parse_intermixed_args()
    for name in options.names:
        if not any(row.answers_to(name) for row in ROWS):
            parser.error(f"no row is called {name}: see --list")
    return options


def measure(chosen, quick):
    """Prints one line for each row."""
    machine = (Scale if chosen[0].guest == "host" else Machine)(QUICK_DIVISOR if quick else 1)
    for row in chosen:
        try:
            machine.load()
            print(row.report(row.measure(machine)), flush=True)
        except Exception:
            traceback.print_exc()
            print(f"{'FAILED':<7}{row.name}", flush=True)


def run_guest(options, guest, names):
    """On the host: returns how many rows met their target, and whether the guest ended well."""
    command = [sys.executable, "-B", "tests/bench/run.py", "--in-guest",
               *["--quick"] * options.quick, *names]
    if GUESTS[guest]:
        command = ["scripts/vm/run", "--kernel", options.kernel, "--memory", "4G", "--timeout",
                   "3600", *GUESTS[guest], "--", *command]
    met = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            met += line.startswith("met ")
    return met, process.returncode == 0


def main():
    rows.load_all()
    options = parse_arguments()
    chosen = [row for row in ROWS if not options.names or any(map(row.answers_to, options.names))]
    if options.list:
        for row in chosen:
            print(f"{row.name:<18}{str(row.target):<22}{row.title}")
        return 0
    if options.in_guest:
        measure(chosen, options.quick)
        return 0

    subprocess.run(["scripts/build"], check=True)
    subprocess.run(["scripts/vm/build-module", options.kernel], check=True)
    if options.quick:
        print(f"Sizes are divided by {QUICK_DIVISOR}. The targets are meant for the full sizes.")
    outcomes = [run_guest(options, guest, names) for guest in GUESTS
                if (names := [row.name for row in chosen if row.guest == guest])]
    met = sum(count for count, _ in outcomes)
    print(f"{met} met, {len(chosen) - met} missed")
    return 0 if met == len(chosen) and all(ended_well for _, ended_well in outcomes) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
