# SPDX-License-Identifier: GPL-2.0
"""Verbs of unrelated processes share no lock of the module's. Lockdep traces each one taken."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from lib import guest, module, system
from lib.verbs import Shell

DEFAULT_KERNELS = ("debug",)
TRACING = Path("/sys/kernel/tracing/instances/locks")
EVENT = TRACING / "events/lock/lock_acquire"
LOG_EVENTS = 1024
TURNS, LIVES = 4, 8
KINDS = 4


def lock_names():
    """Lockdep names a lock after the words that set it up. All xarrays' have one name."""
    source = "".join(path.read_text() for path in (guest.CHECKOUT / "kmod").rglob("*.c"))
    return {"&xa->xa_lock", *re.findall(r"(?:spin_lock_init|DEFINE_SPINLOCK)\((.*)\);", source)}


def take_turns(shells):
    for _ in range(TURNS):
        for shell in shells:
            for make in shell.new_mr, shell.new_qp, shell.new_ah:
                shell.destroy(handle=make(repeat=LIVES).handle, count=LIVES)
            shell.destroy(handle=shell.cq(ctx=shell.own_ctx, repeat=LIVES).handle, count=LIVES)


def shared_acquisitions(shells):
    """How often a process took a lock that the other took no less often, by the lock's name."""
    system.write(TRACING / "trace", "")
    system.write(EVENT / "enable", 1)
    take_turns(shells)
    system.write(EVENT / "enable", 0)

    takers = defaultdict(Counter)
    # The third flag is "." outside interrupts.
    for pid, address, name in re.findall(r"-(\d+) +\[\d+\] ..\.\S* .*lock_acquire: (\w+) (.*)",
                                         (TRACING / "trace").read_text()):
        takers[address, name][pid] += 1
    shared = Counter()
    for (_, name), counts in takers.items():
        shared[name] += counts.total() - max(counts.values())
    return +shared, {name for _, name in takers}


def test_two_jobs_share_only_the_kernel_s_own_locks():
    shells = []
    for job in "/one", "/other":
        system.cgroup(job)
        shells.append(Shell())
        system.move_to_cgroup(shells[-1].pid, job)
    system.make_folder(TRACING)
    system.write(TRACING / "buffer_size_kb", 4096)
    pids = " || ".join(f"common_pid == {shell.pid}" for shell in shells)
    names = " || ".join(f'name == "{name}"' for name in lock_names())
    system.write(EVENT / "filter", f"({pids}) && ({names})")

    module.unload()
    own, _ = shared_acquisitions(shells)
    # A log that is still filling hands out each chunk under its lock.
    module.load(log_events=LOG_EVENTS)
    for _ in range(16):
        for shell in shells:
            shell.cycle_mr(pd=shell.own_pd, repeat=LOG_EVENTS // 32)
    shared, taken = shared_acquisitions(shells)

    verbs = 2 * KINDS * TURNS * LIVES * len(shells)
    print(f"# in {verbs} verbs, the kernel's: {dict(own)}; the module's: {dict(shared - own)}")
    assert own and "&owner->lock" in taken, "the trace is blind"
    # What is left comes with a new leaf of ids, or a new lease on the log.
    assert (shared - own).total() < verbs / 5
