# SPDX-License-Identifier: GPL-2.0
"""rdma-core's own tests can't tell that the module is there."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

from lib import module, oracle, system
from lib.check import equal
from lib.plan import by_name_on_debug, long

DEFAULT_NAMING = by_name_on_debug
SUITE = Path("/usr/share/doc/rdma-core/tests")
TOPICS = ("addr", "atomic", "cq_events", "cqex", "device", "fork", "mr", "pd", "qp",
          "relaxed_ordering")


def unpack_suite():
    """Debian compresses the larger files. The suite runs every topic that it finds."""
    assert SUITE.is_dir(), f"{SUITE} is missing: it is in the python3-pyverbs package"
    folder = system.temporary_folder()
    (folder / "tests").mkdir()
    for path in SUITE.glob("*.py*"):
        name = path.name.removesuffix(".gz")
        if not name.startswith("test_") or name[len("test_"):-len(".py")] in TOPICS:
            data = path.read_bytes()
            (folder / "tests" / name).write_bytes(data if name == path.name
                                                  else gzip.decompress(data))
    return folder


def results(folder):
    done = subprocess.run([sys.executable, "tests/run_tests.py", "-v", "--dev=rxe0", "--gid=1"],
                          cwd=folder, capture_output=True, text=True)
    return dict(re.findall(r"^test_\w+ \(([\w.]+)\).*? \.\.\. (ok|skipped|FAIL|ERROR)", done.stderr,
                           re.M | re.S)), done.stderr


@long
def test_results_are_the_same_with_the_module_loaded():
    folder = unpack_suite()
    with module.absent():
        without, log = results(folder)
    assert list(without.values()).count("ok") >= 50, log
    with_module, log = results(folder)
    equal(with_module.items() ^ without.items(), set(), f"differences in {log}")
    oracle.check_everything()
