# SPDX-License-Identifier: GPL-2.0
"""The recorder: what it saves, and what it survives."""

import signal
import stat
import time

from lib import events, guest, incidents, jobs, module, system, tool
from lib.check import equal, fields, wait_until
from lib.cleanup import defer
from lib.events import only
from lib.plan import by_name_on_debug, on_any_kernel, on_both
from lib.recorder import Recorder, check_each_seq_once
from lib.verbs import Shell

DEFAULT_NAMING = by_name_on_debug
DEFAULT_KERNELS = ("6.12",)
MB = 1_000_000


def churn(shell, regions):
    shell.cycle_mr(pd=shell.own_pd, repeat=regions)


@on_both
@on_any_kernel
def test_it_saves_the_log_and_what_follows_as_log_prints_them():
    module.reload()
    shell = Shell(prefix=("env", "RANK=3"))
    events.exceed_retries(shell)
    recorder = Recorder()
    recorder.catch_up()
    shell.set_name(jobs.HOSTILE_NAME)
    jobs.write_with_wrong_key(shell)
    wait_until(lambda: len(events.log("event error")) == 3, "the errors are logged")
    recorder.catch_up()

    equal(recorder.events(), events.log())
    equal(tool.parsed(f"log from {recorder.folder}"), events.log())
    equal(tool.text(f"log comm verbs-shell from {recorder.folder}"),
          tool.text("log comm verbs-shell"))
    equal([line.split()[:3] for line in recorder.said().splitlines()],
          [line.split()[:3] for line in tool.text("--brief log event error").splitlines()])
    fields(recorder.lines()[0], event="recording", format=1)
    shell.kill()
    recorder.stop()
    fields(only([line for line in recorder.events() if line["event"] == "exit"]), rank=3)


def test_filters_choose_the_same_of_saved_events():
    module.reload()
    system.cgroup("/a")
    shell = jobs.start("/a")
    events.exceed_retries(shell)
    shell.refused_mr(pd=shell.own_pd, length=64)
    shell.new_listener()
    shell.kill()
    recorder = Recorder()
    recorder.catch_up()
    for filters in ("event error,failed", "not object qp", "dst-gid 192.0.2.0/24", "cgroup /a/",
                    "state LISTEN", "type RC link rxe0/1", "exited no", "comm VERBS-SHELL last 3",
                    "access local-write", "from RTS", "since 1h src-addr 192.0.2.1"):
        assert events.log(filters), filters
        equal(tool.parsed(f"log {filters} from {recorder.folder}"), events.log(filters), filters)


def test_it_knows_a_job_that_is_older_than_the_module():
    with module.absent():
        one, other = Shell(), Shell(prefix=("env", "RANK=7"))
        qp, peer = one.new_qp(), other.new_qp()
        one.connect(qp, peer.lqpn, timeout=14, retry_cnt=2)
        other.connect(peer, qp.lqpn)
    recorder = Recorder()
    wait_until(lambda: any(line.get("lqpn") == peer.lqpn for line in recorder.lines()),
               "the QPs are listed")
    other.kill()
    one.send(qp=qp, mr=one.new_mr(), length=8)
    equal(one.completion().status, events.RETRY_EXCEEDED)
    recorder.stop()
    incidents.check("peer-killed", 1, f"from {recorder.folder}", rank=7)


def test_after_each_kill_and_a_cut_line_it_neither_repeats_nor_skips():
    module.reload()
    shell, folder = Shell(), system.temporary_folder()
    for turn in range(8):
        recorder = Recorder(folder)
        churn(shell, 100)
        time.sleep(turn * 0.03)
        if turn == 1:
            recorder.catch_up()
        system.end(recorder.process)
        for newest in recorder.files()[-1:]:
            with newest.open("r+") as file:
                file.truncate(max(newest.stat().st_size - turn * 37, 0))
    recorder = Recorder(folder)
    recorder.catch_up()
    equal(recorder.events(), events.log())


def test_it_waits_through_reloads_and_marks_each_gap():
    with module.absent():
        recorder = Recorder()
        wait_until(lambda: "not loaded" in recorder.said(), "the recorder waits")
    events.mark()
    recorder.catch_up()
    before = events.log()
    jobs.unload_between_listings()
    recorder.process.send_signal(signal.SIGSTOP)
    module.load(log_events=64)
    churn(Shell(), 200)
    recorder.process.send_signal(signal.SIGCONT)
    recorder.catch_up()

    saved = recorder.events()
    equal(saved[:len(before)], before)
    reload, *later = saved[len(before):]
    fields(reload, event="lost", count=None)
    check_each_seq_once(later, events.next_seq())
    equal({line["kept"] for line in later if line["event"] == "lost"}, {"failures"})
    recorder.stop()
    module.reload()


def test_it_keeps_within_its_size_and_drops_routine_first():
    module.reload()
    recorder, shell = Recorder(arguments="max-size 1M"), Shell()
    for _ in range(4):
        events.exceed_retries(shell)
        churn(shell, 1000)
        recorder.catch_up()
        assert sum(path.stat().st_blocks * 512 for path in recorder.files()) <= MB
    recorder.stop()

    lines = recorder.lines()
    check_each_seq_once(lines, events.next_seq())
    equal([line for line in lines if line["event"] == "error"], events.log("event error"))
    equal(recorder.events()[-1], events.log("last 1")[0])
    assert len(recorder.files()) < 32, recorder.files()
    equal({incident["verdict"] for incident in incidents.why(f"from {recorder.folder}")},
          {"peer-closed"})


def test_a_full_disk_loses_nothing():
    module.reload()
    disk = system.temporary_folder()
    system.run("mount", "-t", "tmpfs", "-o", "size=200k", "tmpfs", str(disk))
    defer(system.run, "umount", str(disk))
    recorder, shell = Recorder(disk), Shell()
    recorder.catch_up()
    saved = recorder.events()
    churn(shell, 500)
    wait_until(lambda: "No space left" in recorder.said(), "the disk is full")
    equal(recorder.events()[:len(saved)], saved)
    system.run("mount", "-o", "remount,size=10m", str(disk))
    recorder.catch_up()
    equal(recorder.events(), events.log())
    assert recorder.said().endswith("recording again\n") and recorder.said().count("\n") == 2


def test_a_folder_has_one_recorder_and_is_private():
    events.mark()
    recorder = Recorder()
    recorder.catch_up()
    tool.refuses(f"record dir {recorder.folder}", "another recorder")
    equal([stat.S_IMODE(path.stat().st_mode) for path in (recorder.folder, *recorder.files())],
          [0o700, 0o600])
    tool.refuses(f"why from {recorder.folder}", "permission denied", prefix=system.AS_NOBODY)

    shared = system.temporary_folder()
    system.run("install", "-d", "-m", "2750", "-g", str(guest.NOBODY), str(shared))
    Recorder(shared).catch_up()
    assert tool.parsed(f"log from {shared}", prefix=system.AS_NOBODY)


def test_why_reads_the_usual_folder_beside_the_log():
    system.run("mount", "-t", "tmpfs", "tmpfs", "/var/log")
    defer(system.run, "umount", "/var/log")
    module.reload()
    recorder = Recorder("/var/log/restrack")
    events.exceed_retries(Shell())
    recorder.catch_up()
    incidents.check("peer-closed")
    recorder.stop()
    module.reload()
    jobs.write_with_wrong_key(Shell())
    equal([incident["verdict"] for incident in incidents.why()], ["peer-closed", "bad-access"])
