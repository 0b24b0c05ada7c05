# SPDX-License-Identifier: GPL-2.0
"""top, in a real terminal and in a pipe."""

import json
import os
import signal
from subprocess import PIPE

from lib import jobs, module, system, tool
from lib.check import equal, fields
from lib.plan import by_name_on_debug
from lib.terminal import Terminal

DEFAULT_NAMING = by_name_on_debug
TOP = "restrack top interval 0.5"
FOOTER = "q quit"


def first_row(lines):
    return lines[2].split()[:2]


def test_leak_rises_to_the_top():
    system.cgroup("/leaky")
    large, leaker = jobs.start(name=b"large"), jobs.start("/leaky", b"leaker")
    large.new_mr(repeat=3000)
    terminal = Terminal()
    terminal.enter(TOP)
    lines = terminal.wait_for(lambda lines: first_row(lines) == [str(large.pid), "large"])
    assert "RX/s" in lines[1] and lines[23].startswith(FOOTER), lines

    with jobs.leaking(leaker):
        terminal.wait_for(lambda lines: first_row(lines) == [str(leaker.pid), "leaker"])
    terminal.press("Enter")
    mrs = len(tool.rows(f"mr pid {leaker.pid}"))
    terminal.wait_for(f"leaker pid {leaker.pid} uid 0 cgroup /leaky")
    terminal.wait_for(f"used by {mrs} mr")
    terminal.press("BSpace", "b")
    terminal.wait_for(lambda lines: "by cgroup" in lines[0] and first_row(lines)[0] == "/leaky")
    terminal.press("b", "b", "S", "S")
    terminal.wait_for(lambda lines: "sort mr" in lines[0] and "large" in lines[2])
    terminal.press("/", "LEAK", "Enter")
    terminal.wait_for(lambda lines: "leaker" in lines[2] and not lines[3])


def test_latest_errors_and_resizing():
    full = jobs.at_memlock_limit()
    broken = jobs.start(name=jobs.HOSTILE_NAME)
    qp = jobs.write_with_wrong_key(broken)
    terminal = Terminal()
    terminal.enter(TOP)
    terminal.wait_for("rxe0 reg_mr: ENOMEM, memlock 8.0M of 8.0M")
    terminal.wait_for(f"loader[{full.pid}]")
    terminal.wait_for(rf"\x1b[2J\xff[{broken.pid}] ")
    terminal.wait_for(f"qp {qp.lqpn}: remote-access")

    for columns, rows in ((120, 40), (30, 6), (80, 24)):
        terminal.resize(columns, rows)
        terminal.wait_for(lambda lines: len(lines) == rows and lines[-1].startswith(FOOTER)
                          and lines[0].startswith("restrack top") and "PID" in lines[1]
                          and ("RX/s" in lines[1]) == (columns >= 80))


def test_needs_no_privilege_and_outlives_the_module():
    shell = jobs.start(name=b"survivor")
    own = jobs.at_memlock_limit()
    terminal = Terminal()
    terminal.enter(" ".join((*system.AS_NOBODY, TOP)))
    terminal.wait_for(lambda lines: any(f"loader[{own.pid}] " in line and "reg_mr: ENOMEM" in line
                                        for line in lines))
    terminal.wait_for(f"{shell.pid} survivor")
    jobs.unload_between_listings()
    terminal.wait_for("not loaded")
    module.load()
    terminal.wait_for(f"{shell.pid} survivor")


def test_terminal_is_restored_on_any_exit():
    folder = system.temporary_folder()
    terminal = Terminal()
    # A shell that traps SIGINT goes on with its line after the command has died of it.
    terminal.enter(f"cd {folder}; ulimit -c 0; trap : INT; stty -g >before")
    endings = [("q", 0), ("C-c", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129),
               (signal.SIGQUIT, 131)]
    for turn, (ending, status) in enumerate(endings):
        terminal.enter(f"sh -c 'echo $$ >pid; exec {TOP}'; s=$?; stty -g >after; "
                       f"echo turn {turn} ended $s")
        terminal.wait_for(FOOTER)
        equal(terminal.state("alternate_on") + terminal.state("cursor_flag"), "10")
        if isinstance(ending, str):
            terminal.press(ending)
        else:
            os.kill(int(system.read(folder / "pid")), ending)
        terminal.wait_for(f"turn {turn} ended {status}")
        equal(terminal.state("alternate_on") + terminal.state("cursor_flag"), "01")
        equal(system.read(folder / "after"), system.read(folder / "before"), "the tty's settings")

    terminal.enter(f"TERM=nonesuch {TOP}")
    terminal.wait_for("unknown terminal type 'nonesuch'")


def test_batch_mode_has_rates():
    jobs.count_traffic()
    shell = jobs.start()
    top = system.start("restrack", "-j", "top", "interval", "0.3", "pid", str(shell.pid),
                       stdout=PIPE)
    frames = map(json.loads, top.stdout)
    fields(next(frames)[0], growth=0, created_per_second=0, tx_bytes_per_second=0, objects=3)

    jobs.write_to_peer(shell, jobs.KIB)
    jobs.write_with_wrong_key(shell)
    rates = {"created", "errors", "tx-bytes", "rx-bytes"}
    for _, [row] in zip(range(200), frames):
        rates = {name for name in rates if row[f"{name}-per-second"] == 0}
        if not rates and row["objects"] == 9:
            break
    equal(rates, set(), "rates that stayed at zero")
    fields(row, growth=6)

    text = tool.text(f"top interval 0.1 count 2 pid {shell.pid}")
    equal([line.split()[:1] for line in text.splitlines()],
          [["1"], ["PID"], [str(shell.pid)], []] * 2)
