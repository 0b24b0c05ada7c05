# SPDX-License-Identifier: GPL-2.0
"""The tool's filters that go beyond a list of values."""

from lib import events, guest, jobs, system, tool
from lib.check import equal
from lib.plan import by_name_on_debug

DEFAULT_NAMING = by_name_on_debug


def test_not_prefixes_and_subtrees():
    for path in "/job", "/job/step", "/jobs":
        system.cgroup(path)
    shells = [jobs.start(path, name) for path, name in
              (("/job", b"a,b"), ("/job/step", b"a-name-that-is-"), ("/jobs", b"b"))]
    pids = [shell.pid for shell in shells]
    for shell in shells[:2]:
        shell.connected_pair()
    shells[2].new_qp()

    def owners(filters):
        return sorted({row["pid"] for row in tool.rows(f"qp pid {pids[0]}- {filters}")})

    for filters, expected in {
            "cgroup /job": pids[:1], "cgroup /job/": pids[:2], "cgroup /jobs,/job/step/": pids[1:],
            "not cgroup /job/": pids[2:], f"not pid {pids[1]}": pids[::2], "not dev rxe0": [],
            "not state RTS": pids[2:], f"dst-gid {guest.ADDRESS}": pids[:2],
            "dst-gid 192.0.2.0/31": pids[:2], "dst-gid 192.0.2.2/31": [],
            "dst-gid ::ffff:0:0/96": pids[:2], "not dst-gid 192.0.0.0/8": pids[2:],
            "comm a\\,b": pids[:1], "comm a,b": pids[2:], "not lqpn 0": pids,
            "comm a-name-that-is-too-long": pids[1:2]}.items():
        equal(owners(filters), expected, filters)
    equal([row["pid"] for row in tool.parsed("ps cgroup /job/ not comm a\\,b")], pids[1:2])
    equal({event["pid"] for event in events.log(f"pid {pids[0]}- not cgroup /job/")}, {pids[2]})
