# SPDX-License-Identifier: GPL-2.0
"""A run that went wrong in any way must not look like a pass."""

import unittest

from ktap import judge

CASES = {
    "clean": ("KTAP version 1|1..2|ok 1 a|# a note|ok 2 b # 3.1 s", 0, 2, 0),
    "nothing planned": ("1..0", 0, 0, 0),
    "subtests are their parent's": ("1..1|  1..2|  ok 1 x|  ok 2 y|ok 1 a", 0, 1, 0),
    "failure": ("1..2|ok 1 a|not ok 2 b", 1, 1, 1),
    "failure with status 0": ("1..1|not ok 1 a", 0, 0, 1),
    "skip": ("1..1|ok 1 a # SKIP no device", 0, 0, 1),
    "skip in lower case": ("1..1|ok 1 a # skipped", 0, 0, 1),
    "no output": ("", 0, 0, 1),
    "no plan": ("ok 1 a", 0, 1, 1),
    "missing result": ("1..2|ok 1 a", 0, 1, 1),
    "repeated result": ("1..2|ok 1 a|ok 1 a", 0, 2, 1),
    "crash after the last test": ("1..1|ok 1 a", 139, 1, 1),
    "kernel warning": ("1..1|ok 1 a", 125, 1, 1),
    "kernel warning beside a failure": ("1..1|not ok 1 a", 125, 0, 2),
}


class Judge(unittest.TestCase):
    def test_verdicts(self) -> None:
        for name, (output, status, passed, failed) in CASES.items():
            with self.subTest(name):
                tally = judge(output.split("|"), status)
                self.assertEqual((tally.passed, len(tally.failures)), (passed, failed))


if __name__ == "__main__":
    unittest.main()
