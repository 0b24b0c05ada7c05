#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Runs the guest tests and prints KTAP. Start it through scripts/vm/run.

A test is a function test_NAME, with no arguments, in a file test_TOPIC.py, and is called
TOPIC.NAME. It starts with restrack.ko loaded. The helpers in lib/ undo what they did when it ends.
After that the module must agree with the kernel's counts, and show no miss and no repair.
"""

import argparse
import os
import re
import sys


def shard(text):
    match = re.fullmatch(r"([1-9]\d*)/([1-9]\d*)", text)
    if not match or int(match[1]) > int(match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--all", action="store_true", help="add the long tests")
    parser.add_argument("--shard", type=shard, default=(1, 1), metavar="I/N",
                        help="run the Ith of N parts, counting from 1")
    parser.add_argument("--list", action="store_true", help="name the tests and run none")
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="a topic, or one test (even a long one) as TOPIC.NAME or NAME")
    options = parser.parse_args()
    if not options.list and "RESTRACK_KERNEL" not in os.environ:
        parser.error("these tests load kernel modules, so they run only under scripts/vm/run")

    from lib import plan, runner
    try:
        tests = plan.select(options.names, options.all, *options.shard)
    except LookupError as error:
        parser.error(str(error))
    if options.list:
        sys.stdout.writelines(f"{test.name}\n" for test in tests)
        return 0
    return 0 if runner.run(tests) else 1


if __name__ == "__main__":
    sys.exit(main())
