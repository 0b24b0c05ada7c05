# SPDX-License-Identifier: GPL-2.0
"""The parts of a test run. Each prints its output under its own label, and keeps a log."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable
from xml.etree import ElementTree

from ktap import Tally, judge

LOGS = Path("build/test-logs")
UNIT_TESTS = "build/bin/restrack-unit-tests"
# Listing the tests on the host leaves their bytecode, which a guest would be slow to make.
SELFTESTS = ["/usr/bin/python3", "tests/selftests/run.py"]


@dataclass
class Lane:
    label: str
    run: Callable[[], Tally]


@dataclass(frozen=True)
class Guest:
    kernel: str
    adapter: bool = False
    setting: str = ""

    @property
    def kernel_label(self) -> str:
        return f"tree-{Path(self.kernel).resolve().name}" if "/" in self.kernel else self.kernel

    @property
    def is_debian_on_x86(self) -> bool:
        return not self.kernel_label.startswith(("tree-", "arm64-", "ofed"))

    @property
    def label(self) -> str:
        return "-".join(filter(None, (self.kernel_label, "mlx5" * self.adapter, self.setting)))

    @property
    def launcher(self) -> list[str]:
        """Real services, and the kernel that is most like those in the field, keep defaults."""
        is_fast = not self.setting and self.kernel != "oldest"
        return ["scripts/vm/pair" if self.setting == "pair" else "scripts/vm/run",
                "--kernel", self.kernel, *["--adapter"] * self.adapter,
                *["--services"] * (self.setting == "services"), *["--fast"] * is_fast]

    def has_tests(self, arguments: list[str]) -> bool:
        settings = {"RESTRACK_KERNEL": self.kernel_label, "RESTRACK_SETTING": self.setting,
                    "RESTRACK_DEVICE": "mlx5_0" if self.adapter else "rxe0"}
        return bool(subprocess.check_output([*SELFTESTS, "--list", *arguments],
                                            env=os.environ | settings))


def stream(label: str, command: list[str]) -> tuple[list[str], int]:
    """Runs a command, and returns its lines and exit status."""
    lines = []
    LOGS.mkdir(parents=True, exist_ok=True)
    with open(LOGS / f"{label}.log", "w", buffering=1, encoding="utf-8") as log, subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        encoding="utf-8", errors="backslashreplace",
    ) as process:
        assert process.stdout
        for line in process.stdout:
            lines.append(line.rstrip("\n"))
            log.write(line)
            sys.stdout.write(f"[{label}] {lines[-1]}\n")
            sys.stdout.flush()
    return lines, process.returncode


def check(label: str, *command: str) -> Lane:
    """A command that counts as one test."""
    def run() -> Tally:
        tally = Tally()
        _, status = stream(label, list(command))
        tally.record(" ".join(command), status == 0)
        return tally

    return Lane(label, run)


def unit_tests() -> Lane:
    def run() -> Tally:
        tally = Tally()
        report = LOGS / "unit.xml"
        report.unlink(missing_ok=True)
        _, status = stream("unit", [UNIT_TESTS, "--reporter", "xml", "--out", str(report)])
        try:
            for case in ElementTree.parse(report).iter("TestCase"):
                result = case.findall("OverallResult")[0].attrib
                passed = result["success"] == "true" and result.get("skips", "0") == "0"
                tally.record(case.attrib["name"], passed)
        except (OSError, ElementTree.ParseError) as error:
            tally.failures.append(f"no complete report: {error}")
        if not tally.failures and (status != 0 or not tally.passed):
            tally.failures.append(f"exit status {status} after {tally.passed} tests")
        if tally.failures:
            # Catch2 2 runs one reporter at a time, and people read the console's.
            stream("unit", [UNIT_TESTS])
        return tally

    return Lane("unit", run)


def selftests(label: str, guest: Guest, arguments: list[str]) -> Lane:
    def run() -> Tally:
        command = [*guest.launcher, "--timeout", "5400", "--", *SELFTESTS, *arguments]
        return judge(*stream(label, command))

    return Lane(label, run)
