# SPDX-License-Identifier: GPL-2.0
"""The paging of on-demand MRs. Only the newest kernel's Soft-RoCE has any."""

from concurrent.futures import ThreadPoolExecutor

from lib import tool
from lib.check import equal, fields
from lib.plan import only_on
from lib.verbs import READ_WRITE, Shell

PAGE = 4096
ON_DEMAND = 1 << 6


class Region:
    """An on-demand MR over memory that nothing has touched."""

    def __init__(self, shell, pages):
        self.shell = shell
        self.qp, _ = shell.connected_pair(timeout=0)
        self.local = shell.new_mr(length=pages * PAGE)
        self.mr = shell.new_mr(address=shell.map(length=pages * PAGE).address, length=pages * PAGE,
                               access=READ_WRITE | ON_DEMAND)

    def touch(self, first, pages, verb="write"):
        self.shell.call(verb, qp=self.qp, mr=self.local, length=pages * PAGE,
                        address=self.mr.address + first * PAGE, rkey=self.mr.rkey)
        equal(self.shell.completion().status, 0, "completion status")

    def discard(self, first, pages):
        self.shell.discard(address=self.mr.address + first * PAGE, length=pages * PAGE)

    def check(self, faults, invalidations):
        row, = tool.parsed(f"stat mr rkey {self.mr.rkey}")
        fields(row, odp="explicit", page_faults=faults, page_invalidations=invalidations,
               page_prefetch=None)


def test_pinned_mrs_have_no_paging():
    Shell().new_mr()
    equal(tool.parsed("stat mr"), [])
    fields(tool.row("mr"), odp=None, page_faults=None)


@only_on("newest")
def test_faults_and_invalidations_are_counted_in_pages():
    shell = Shell()
    region, neighbour = Region(shell, 64), Region(shell, 8)
    region.check(0, 0)
    region.touch(0, 10)
    region.check(10, 0)
    region.touch(5, 10)
    region.touch(30, 2, "read")
    region.check(17, 0)
    region.discard(0, 10)
    region.check(17, 10)
    region.discard(0, 64)
    region.check(17, 17)
    region.touch(0, 3)
    region.check(20, 17)
    neighbour.check(0, 0)

    mr = tool.row("mr page_faults 1-")
    fields(mr, odp="explicit", page_faults=20, mrlen=64 * PAGE)
    equal(tool.text(f"stat show mr mrn {mr['mrn']}"),
          f"dev rxe0 mrn {mr['mrn']} odp explicit page_faults 20 page_invalidations 17 \n")


@only_on("newest")
def test_counts_survive_reregistration_and_end_with_the_mr():
    shell = Shell()
    region = Region(shell, 8)
    region.touch(0, 4)
    shell.rereg(mr=region.mr, pd=shell.own_pd)
    region.touch(4, 2)
    region.discard(0, 1)
    region.check(6, 1)
    shell.destroy(handle=region.mr)
    equal(tool.parsed("stat mr"), [])
    Region(shell, 8).check(0, 0)


@only_on("newest")
def test_mrs_come_and_go_during_listings():
    def churn():
        for _ in range(30):
            region = Region(shell, 8)
            region.touch(0, 8)
            region.discard(0, 4)
            shell.destroy(handle=region.mr)

    shell = Shell()
    with ThreadPoolExecutor() as pool:
        churning = pool.submit(churn)
        while not churning.done():
            for row in tool.parsed("stat mr"):
                assert row.get("page_faults", 0) <= 8 >= row.get("page_invalidations", 0), row
        churning.result()
    equal(tool.parsed("stat mr"), [])
