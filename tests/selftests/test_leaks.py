# SPDX-License-Identifier: GPL-2.0
"""The run's last test, so that no verdict comes before the search for leaks."""

import time

from lib import module, system
from lib.check import equal
from lib.plan import final, on_both, only_on

KMEMLEAK = "/sys/kernel/debug/kmemleak"
MINIMUM_AGE = 5


@final
@on_both
@only_on("debug")
def test_kmemleak_finds_nothing():
    module.unload()
    # An object is reported once it is old enough, and unchanged since the previous scan.
    system.write(KMEMLEAK, "scan")
    time.sleep(MINIMUM_AGE)
    system.write(KMEMLEAK, "scan")
    equal(system.read(KMEMLEAK), "", "kmemleak's report")
