# SPDX-License-Identifier: GPL-2.0
"""What the log keeps when it is full, and what it says of the rest."""

import random
from errno import EINVAL

from lib import events, guest, jobs, module, system, tool
from lib.check import equal, fails_with, fields
from lib.events import Monitor, only
from lib.plan import by_name_on_debug, long, only_on
from lib.verbs import Shell

SMALL = {"log_events": 256, "log_errors": 64, "log_endings": 64}


def check_a_rank_s_story_outlasts_a_storm(regions):
    victim, storm = Shell(), Shell()
    victim.connected_pair()
    victim.refused_mr(pd=victim.own_pd, length=64)
    victim.kill()
    story = events.read_log(f"pid {victim.pid}")
    equal((len(story[0]), story[1]), (18, None), "events of the rank, and none gone")

    storm.refused_mr(pd=storm.own_pd, length=64, repeat=regions)
    storm.cycle_mr(pd=storm.own_pd, repeat=regions)
    equal(events.read_log(f"pid {victim.pid}"), story)
    kept, whole_since = events.read_log(f"pid {storm.pid} object mr event create,destroy")
    assert whole_since and whole_since <= kept[0]["time"], (whole_since, kept[0])
    failures, whole_since = events.read_log(f"pid {storm.pid} event failed")
    equal((only(failures)["count"], whole_since), (regions, None))


def test_a_rank_s_story_outlasts_a_storm():
    module.reload(**SMALL)
    check_a_rank_s_story_outlasts_a_storm(1000)
    assert len(events.log("event create,destroy object mr")) <= SMALL["log_events"]


@long
@by_name_on_debug
def test_a_rank_s_story_outlasts_a_storm_of_the_default_size():
    module.reload()
    check_a_rank_s_story_outlasts_a_storm(guest.scaled(100_000))


def test_the_end_of_a_connection_outlasts_its_own_job_s_routine():
    module.reload(**SMALL)
    shell = Shell()
    qp, _ = shell.connected_pair()
    shell.destroy(handle=qp)
    shell.cycle_mr(pd=shell.own_pd, repeat=500)
    fields(only(events.log(f"pid {shell.pid} object qp")), event="destroy", lqpn=qp.lqpn)


def test_failures_that_differ_are_never_folded():
    module.reload(**SMALL)
    victim, storm = Shell(), Shell()
    victim.refused_mr(pd=victim.own_pd, length=64)
    for length in range(1, 101):
        storm.set_name(b"name %d" % length)
        storm.refused_mr(pd=storm.own_pd, length=length)
    kept, whole_since = events.read_log(f"pid {storm.pid} event failed")
    assert whole_since
    equal([(event["mrlen"], event["comm"], event.get("count")) for event in kept],
          [(length, f"name {length}", None) for length in range(38, 101)])
    fields(only(events.troubles(victim)), mrlen=64)


def flood_from_many_processes(shell, cgroups):
    for cgroup in cgroups:
        shell.fork_and_exit()
        system.move_to_cgroup(shell.pid, cgroup)
        shell.open_own(guest.DEVICE)
        events.doom(shell, 2)


def test_a_job_s_many_processes_overwrite_only_their_own_errors():
    module.reload(**SMALL)
    tasks = [f"/flood/task{number}" for number in range(40)]
    for path in "/quiet", "/flood", *tasks:
        system.cgroup(path)
    victim = jobs.start("/quiet")
    events.doom(victim, 1)
    flood_from_many_processes(jobs.start(), tasks)
    flood_from_many_processes(jobs.start(uid=guest.NOBODY), ["/quiet"] * 40)
    errors, whole_since = events.read_log(f"pid {victim.pid} event error")
    equal((len(errors), whole_since), (1, None))


def check_failing_at_once(count):
    module.reload()
    shell = Shell()
    monitor = Monitor("event error")
    events.doom(shell, count, rqpn=1000)
    seen = monitor.wait_for(lambda seen: sum(event["event"] == "error" for event in seen) >= count)
    for errors in [event for event in seen if event["event"] == "error"], events.log("event error"):
        equal(sorted(error["rqpn"] for error in errors), list(range(1000, 1000 + count)))
        equal(len({error["lqpn"] for error in errors}), count, "QPs")


def test_qps_that_fail_at_once_each_have_their_error():
    check_failing_at_once(guest.scaled(1000))


@long
@only_on("6.12", "newest")
def test_ten_thousand_qps_fail_at_once():
    check_failing_at_once(guest.scaled(10_000))


def test_sizes_out_of_range_are_refused():
    with module.absent():
        for setting in {"log_events": 0}, {"log_errors": 1 << 30}, {"log_endings": 15}:
            with fails_with(EINVAL):
                module.load(**setting)


class Owner:
    """A program, and the plain list of what it has made: the reference for the log."""

    def __init__(self, cgroup, uid):
        self.shell = jobs.start(cgroup, uid=uid)
        self.made = {"create,destroy object mr": [], "failed": [], "error": []}

    def cycle(self, count):
        self.shell.cycle_mr(pd=self.shell.own_pd, repeat=count)
        self.made["create,destroy object mr"] += ["create", "destroy"] * count

    def be_refused(self, count):
        for _ in range(min(count, 12)):
            self.made["failed"].append(len(self.made["failed"]) + 1)
            self.shell.refused_mr(pd=self.shell.own_pd, length=self.made["failed"][-1])

    def fail(self, count):
        for _ in range(min(count, 12)):
            self.made["error"].append(len(self.made["error"]) + 1)
            events.doom(self.shell, 1, rqpn=self.made["error"][-1])

    def check(self):
        """What is kept of each sort is its newest part, and the log owns up to the rest."""
        for (sort, made), key in zip(self.made.items(), ("event", "mrlen", "rqpn")):
            kept, whole_since = events.read_log(f"pid {self.shell.pid} event {sort}")
            equal([event[key] for event in kept], made[len(made) - len(kept):], sort)
            assert whole_since or len(kept) == len(made), f"{sort}: lost in silence"


def check_random_owners(seed):
    chance = random.Random(seed)
    module.reload(log_events=chance.choice([128, 1024, 2048]), log_errors=chance.choice([64, 128]),
                  log_endings=64)
    start = events.next_seq()
    cgroups = ["/", "/a", "/a/b", "/c"]
    quiet, *others = (Owner(chance.choice(cgroups), chance.choice([0, 1000, 1001]))
                      for _ in range(5))
    quiet.fail(2)
    rates = [chance.choice([1, 10, 150]) for _ in others]
    for _ in range(30):
        owner, rate = chance.choice(list(zip(others, rates)))
        chance.choice([owner.cycle, owner.be_refused, owner.fail])(chance.randint(1, rate))

    end, kept = events.next_seq(), events.log(f"seq {start}-")
    seqs = [event["seq"] for event in kept]
    equal(seqs, sorted(set(seqs)), "the order of the log")
    seen = Monitor(from_seq=start).wait_for(lambda seen: seen and seen[-1]["seq"] == end - 1)
    equal([event for event in seen if event["event"] != "lost"], kept, "a follower's events")
    equal(len(kept) + sum(event["count"] for event in seen if event["event"] == "lost"),
          end - start, "kept and gone together")
    equal(len(events.log(f"pid {quiet.shell.pid} event error")), 2, "the quiet owner's errors")
    for owner in quiet, *others:
        owner.check()
        owner.shell.kill()
    return len(kept) < end - start


def check_seeds(seeds):
    for path in "/a", "/a/b", "/c":
        system.cgroup(path)
    overflows = 0
    for seed in seeds:
        print(f"# seed {seed}")
        overflows += check_random_owners(seed)
        jobs.unload_between_listings()
        module.load()
    assert overflows, "no seed filled the log"


def test_random_owners_against_a_plain_reference():
    check_seeds([1])


@long
@only_on("6.12", "debug")
def test_more_random_owners():
    check_seeds(range(2, 2 + guest.scaled(6) + 1))


def test_last_says_nothing_of_older_losses():
    module.reload(**SMALL)
    shell = Shell()
    shell.cycle_mr(pd=shell.own_pd, repeat=500)
    equal(len(tool.parsed("log last 10")), 10)
    assert events.read_log("last 1000")[1]
