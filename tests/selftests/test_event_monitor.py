# SPDX-License-Identifier: GPL-2.0
"""Following events: none is missed without a word, and the reader is never in the way."""

import fcntl
import json
import os
import select
import signal
from collections import Counter
from pathlib import Path
from subprocess import DEVNULL, PIPE

from lib import events, guest, module, protocol, system, tool
from lib.check import equal, fields, wait_until
from lib.events import Monitor
from lib.plan import by_name_on_debug, long
from lib.verbs import Shell
from lib.workloads import Churn


def start_monitor(*words, **options):
    """Returns once the tool has chosen where to start, which it does before it listens."""
    process = system.start("restrack", *words, stderr=PIPE, text=True, **options)

    def is_listening():
        return any("eventpoll" in os.path.realpath(path)
                   for path in Path(f"/proc/{process.pid}/fd").iterdir())
    wait_until(is_listening, "the monitor listens")
    return process


def check_whole(seen, start, end):
    """Every seq from start up to end is either seen, once and in order, or reported lost."""
    expected = start
    for event in seen:
        equal(event["seq"], expected, f"seq of {event}")
        expected += event["count"] if event["event"] == "lost" else 1
    equal(expected, end, "the seq after the last")


def unload():
    """A read in progress holds the module, so this may take several tries."""
    def try_once():
        try:
            module.remove("restrack")
        except BlockingIOError:
            return False
        return True
    module.check_no_misses()
    wait_until(try_once, "the module can be unloaded")


def check_told_of_unloading(process):
    equal((process.wait(), process.stderr.read()),
          (1, "restrack: the restrack module was unloaded\n"), "the monitor's end")


def test_a_tight_loop_is_seen_whole():
    regions, shell = guest.scaled(5000), Shell()
    monitor = Monitor("object mr")
    shell.cycle_mr(pd=shell.own_pd, repeat=regions)
    monitor.wait_for(lambda seen: len(seen) >= 2 * regions)
    seen = monitor.stop()
    equal(Counter(event["event"] for event in seen), {"create": regions, "destroy": regions})
    equal([event["mrn"] for event in seen[::2]], [event["mrn"] for event in seen[1::2]])


def test_a_stopped_reader_is_told_what_it_lost():
    module.reload(log_events=256)
    shell = Shell()
    start = events.next_seq()
    monitor, filtered = Monitor(), Monitor("object qp")
    shell.new_qp()
    for reader in monitor, filtered:
        reader.wait_for(len)
        system.freeze(reader.process)
    shell.cycle_mr(pd=shell.own_pd, repeat=500)
    shell.refused_mr(pd=shell.own_pd, length=64)
    shell.cycle_mr(pd=shell.own_pd, repeat=500)
    shell.new_qp()
    made = 2003
    equal(events.next_seq(), start + made, "the next seq")

    for reader in monitor, filtered:
        reader.process.send_signal(signal.SIGCONT)
        reader.wait_for(lambda seen: seen[-1]["seq"] == start + made - 1)
    seen = monitor.stop()
    check_whole(seen, start, start + made)
    lost = [event for event in seen if event["event"] == "lost"]
    assert lost and any(event["event"] == "failed" for event in seen), seen[:5]
    equal([event["count"] for event in filtered.stop() if event["event"] == "lost"],
          [event["count"] for event in lost], "losses under a filter")
    equal(protocol.status()["lost-events"], 2 * sum(event["count"] for event in lost))


def test_a_listing_and_the_events_after_it_give_the_present():
    churn = Churn(threads=1)
    churn.advance(2)
    monitor = Monitor(f"object qp pid {churn.process.pid} event create,state,destroy")
    churn.advance()
    listed = [row for row in protocol.rows("qp", protocol.detail())
              if row.get("pid") == churn.process.pid]
    churn.advance(2)
    system.freeze(churn.process)
    present = {row["lqpn"]: row["state"] for row in tool.rows(f"qp pid {churn.process.pid}")}

    states = [entry.name for entry in protocol.SPEC.enums["qp-state"].entries]
    known = {row["lqpn"]: states[row["qp-state"]] for row in listed}
    reflected = {row["lqpn"]: row["last-seq"] for row in listed}
    for event in monitor.stop():
        if event["seq"] <= reflected.get(event["lqpn"], 0):
            continue
        if event["event"] == "destroy":
            known.pop(event["lqpn"], None)
        else:
            assert event["event"] != "create" or event["lqpn"] not in known, event
            known[event["lqpn"]] = event["state"]
    equal(known, present)


def test_the_monitor_goes_on_from_the_log():
    start = events.next_seq()
    events.mark()
    log = events.log(f"seq {start}-")
    events.mark()
    monitor = Monitor(from_seq=log[-1]["seq"] + 1)
    end = events.next_seq()
    check_whole(log + monitor.wait_for(lambda seen: seen and seen[-1]["seq"] == end - 1),
                start, end)
    tool.refuses(f"monitor from-seq {end + 1000}", "future")


def test_a_cursor_goes_on_from_its_event():
    log = events.log(f"pid {events.mark()}")
    monitor = Monitor(command=f"monitor after {log[1]['cursor']}")
    equal(monitor.wait_for(lambda seen: len(seen) >= len(log) - 2)[:len(log) - 2], log[2:])
    for bad in "7", log[0]["cursor"] + "x", log[0]["cursor"][1:]:
        tool.refuses(f"monitor after {bad}", "cursor")
    tool.refuses(f"monitor after {log[0]['cursor']}000000", "future")


def test_a_cursor_of_another_load_is_told_of_the_gap():
    cursor = events.log(f"pid {events.mark()}")[-1]["cursor"]
    module.reload()
    shell = Shell()
    sender, _ = events.exceed_retries(shell)
    shell.cycle_mr(pd=shell.own_pd, repeat=100)
    monitor = Monitor("event error", command=f"monitor after {cursor}")
    lost, error = monitor.wait_for(lambda seen: len(seen) >= 2)
    fields(lost, event="lost", count=None)
    fields(error, cause="retry-exceeded", lqpn=sender.lqpn)


def test_the_log_can_be_followed():
    shell = Shell()
    shell.new_mr(length=1)
    monitors = [Monitor(f"pid {shell.pid} object mr", command=command)
                for command in ("log -f", "monitor since 1h")]
    for monitor in monitors:
        monitor.wait_for(len)
    shell.new_mr(length=2)
    for monitor in monitors:
        equal([event["mrlen"] for event in monitor.wait_for(lambda seen: len(seen) > 1)], [1, 2])


def test_lines_come_at_once_and_signals_end_it_cleanly():
    events.mark()
    for how in signal.SIGINT, signal.SIGTERM:
        process = start_monitor("-j", "monitor", "object", "ctx", stdout=PIPE)
        shell = Shell()
        fields(json.loads(process.stdout.readline()), event="create", pid=shell.pid)
        shell.kill()
        process.send_signal(how)
        rest, errors = process.stdout.read(), process.stderr.read()
        equal((process.wait(), errors), (0, ""), f"the end after {how.name}")
        fields(json.loads(rest), event="destroy", pid=shell.pid)


def test_a_monitor_that_nobody_reads_holds_nothing_up():
    process = start_monitor("monitor", stdout=PIPE)
    fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 4096)
    shell = Shell()
    shell.cycle_mr(pd=shell.own_pd, repeat=300)
    select.select([process.stdout], [], [])
    unload()
    process.terminate()
    equal(process.wait(), 0, "exit status")
    assert process.stdout.read().endswith("\n")


def test_it_ends_when_its_reader_leaves():
    process = start_monitor("monitor", stdout=PIPE)
    process.stdout.close()
    equal((process.wait(), process.stderr.read()), (1, ""))


def test_it_says_when_the_module_is_unloaded():
    waiting, stopped = start_monitor("monitor"), start_monitor("monitor")
    wait_until(lambda: "poll" in system.read(f"/proc/{stopped.pid}/wchan"), "the monitor waits")
    system.freeze(stopped)
    unload()
    check_told_of_unloading(waiting)
    tool.refuses("monitor", "not loaded")
    tool.refuses("log", "not loaded")
    module.load()
    stopped.send_signal(signal.SIGCONT)
    check_told_of_unloading(stopped)


def unload_among_readers_and_storms(times):
    churn, storm, failing = Churn(), Shell(), Shell()
    for _ in range(times):
        module.discard()
        module.load(log_events=256, log_errors=64)
        monitors = start_monitor("monitor"), start_monitor("-j", "monitor", "object", "qp")
        storm.begin("cycle_mr", pd=storm.own_pd, repeat=guest.scaled(2000))
        failing.begin("refused_mr", pd=failing.own_pd, length=64, repeat=guest.scaled(2000))
        churn.advance()
        seqs = [event["seq"] for event in events.log()]
        equal(seqs, sorted(set(seqs)), "seqs of the log")
        reader = system.start("restrack", "log", stderr=DEVNULL)
        unload()
        for monitor in monitors:
            check_told_of_unloading(monitor)
        assert reader.wait() in (0, 1), reader.returncode
        storm.finish()
        failing.finish()


def test_the_module_is_unloaded_among_readers_and_storms():
    unload_among_readers_and_storms(1)


@long
@by_name_on_debug
def test_the_module_is_unloaded_five_times_among_readers_and_storms():
    unload_among_readers_and_storms(5)
