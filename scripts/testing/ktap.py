# SPDX-License-Identifier: GPL-2.0
"""Judges a guest's KTAP output. Whatever is not a plain pass is a failure."""

import re
from dataclasses import dataclass, field
from typing import Iterable

PLAN = re.compile(r"1\.\.(\d+)\s*(#.*)?")
RESULT = re.compile(r"(ok|not ok) (\d+)(?: -)? *([^#]*?) *(?:# *(.*))?")
EXCUSE = re.compile(r"SKIP|TODO|XFAIL|TIMEOUT|ERROR", re.IGNORECASE)


@dataclass
class Tally:
    passed: int = 0
    failures: list[str] = field(default_factory=list)

    def record(self, name: str, passed: bool) -> None:
        if passed:
            self.passed += 1
        else:
            self.failures.append(name)


def judge(lines: Iterable[str], status: int) -> Tally:
    """Counts the top-level results of a run that ended with this exit status."""
    tally = Tally()
    plans = []
    numbers = []

    for line in lines:
        if plan := PLAN.fullmatch(line):
            plans.append(int(plan[1]))
        elif result := RESULT.fullmatch(line):
            verdict, number, name, directive = result.groups("")
            numbers.append(int(number))
            excused = EXCUSE.match(directive)
            tally.record(f"{name} ({directive})" if excused else name,
                         verdict == "ok" and not excused)

    tests_failed = bool(tally.failures)
    if len(plans) != 1:
        tally.failures.append(f"{len(plans)} plans instead of one")
    elif numbers != list(range(1, plans[0] + 1)):
        tally.failures.append(f"{len(numbers)} results do not match the plan of {plans[0]}")

    if status == 125:
        tally.failures.append("the kernel complained, or the guest was lost")
    elif status != 0 and not tests_failed:
        tally.failures.append(f"exit status {status}")
    return tally
