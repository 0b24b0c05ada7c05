# SPDX-License-Identifier: GPL-2.0
"""What a user without privilege gets of the log."""

import signal

from lib import devices, events, guest, jobs, module, system
from lib.check import equal, fields
from lib.events import Monitor, only
from lib.verbs import Shell

AS_OWNER = system.AS_NOBODY


def test_users_read_their_own_events_and_those_of_devices():
    module.reload()
    devices.add_second()
    own, other = jobs.at_memlock_limit(), jobs.start(uid=1000)
    events.exceed_retries(other)
    for prefix in AS_OWNER, (*AS_OWNER, *system.IN_USER_NAMESPACE):
        equal({event.get("pid") or event["object"] for event in events.log("", prefix)} - {"gid"},
              {own.pid, "dev"})
        equal(events.read_log(f"pid {other.pid}", prefix), ([], None))
    fields(only(events.log("event failed", AS_OWNER)), used=8 * jobs.MIB, held=None)
    equal(events.log("event failed held 0-", AS_OWNER), [])
    equal(events.log("kernel yes", AS_OWNER), [])


def test_users_follow_their_own_events_and_hear_only_of_their_own_losses():
    module.reload(log_events=256)
    own, other = jobs.start(uid=guest.NOBODY), Shell()
    monitor = Monitor("object mr", prefix=AS_OWNER)
    other.cycle_mr(pd=other.own_pd, repeat=500)
    own.new_mr(length=1)
    fields(only(monitor.wait_for(len)), mrlen=1)
    equal(events.read_log("", AS_OWNER)[1], None, "since when the user's log is whole")

    system.freeze(monitor.process)
    own.cycle_mr(pd=own.own_pd, repeat=500)
    own.new_mr(length=2)
    monitor.process.send_signal(signal.SIGCONT)
    seen = monitor.wait_for(lambda seen: seen[-1].get("mrlen") == 2)
    fields(seen[1], event="lost", count=None)
    equal({event.get("pid") for event in seen}, {own.pid, None})
    assert events.read_log("", AS_OWNER)[1]
