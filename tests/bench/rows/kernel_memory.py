# SPDX-License-Identifier: GPL-2.0
"""Kernel memory for each object, by the kernel's own accounts rather than the module's."""

import time
from pathlib import Path

from machine import expect, output
from row import at_most, row

# Fewer would drown in the allocator's own slack, so --quick leaves this alone.
OBJECTS = 20_000
SETTLED_BYTES = 64 * 1024
ACCOUNTS = ("Slab:", "VmallocUsed:", "Percpu:")


def sample():
    # Wait for deferred frees, then empty the caches and fold in the per-CPU counters.
    time.sleep(0.5)
    output("sh", "-c", "for cache in /sys/kernel/slab/*; do "
                       "[ -L $cache ] || echo 1 >$cache/shrink; done 2>/dev/null; "
                       "echo 1 >/proc/sys/vm/stat_refresh")
    lines = [line.split() for line in Path("/proc/meminfo").read_text().splitlines()]
    return 1024 * sum(int(words[1]) for words in lines if words[0] in ACCOUNTS)


def kernel_bytes():
    previous = sample()
    for _ in range(20):
        current = sample()
        if abs(current - previous) <= SETTLED_BYTES:
            return current
        previous = current
    raise TimeoutError("the kernel's memory never settled")


def module_bytes(machine, kind, count):
    """What unloading gives back, once the module has seen these objects being made."""
    machine.load()
    machine.hold(kind, count)
    loaded = kernel_bytes()
    machine.unload()
    return loaded - kernel_bytes()


def drain(machine):
    """Unloading any module also frees the vmalloc areas that earlier rows left."""
    machine.release()
    kernel_bytes()
    machine.unload()
    Path("/proc/sys/vm/drop_caches").write_text("2")


# The target is for 512 CPUs, but an emulated guest with hundreds does not boot.
@row("memory-wide", "the same with 32 possible CPUs", at_most(16, " MiB"), "wide", cpus=32)
@row("memory-fixed", "kernel memory with no objects", at_most(11, " MiB"), cpus=2)
def fixed_memory(machine, cpus):
    expect("CPUs", Path("/sys/devices/system/cpu/possible").read_text(), f"0-{cpus - 1}\n")
    drain(machine)
    size = module_bytes(machine, "mr", 0)
    return size / 2**20, f"{size >> 10:,} KiB"


@row("memory-cm_id", "kernel memory for a cm_id", at_most(512, " B"), kind="cm_id")
@row("memory-qp", "kernel memory for a QP", at_most(512, " B"), kind="qp")
@row("memory-srq", "kernel memory for an SRQ", at_most(256, " B"), kind="srq")
@row("memory-cq", "kernel memory for a CQ", at_most(256, " B"), kind="cq")
@row("memory-pd", "kernel memory for a PD", at_most(256, " B"), kind="pd")
@row("memory-mr", "kernel memory for an MR", at_most(256, " B"), kind="mr")
def per_object(machine, kind):
    drain(machine)
    fixed, total = module_bytes(machine, kind, 0), module_bytes(machine, kind, OBJECTS)
    return (total - fixed) / OBJECTS, f"{fixed >> 10:,} KiB, {total >> 10:,} KiB with {OBJECTS:,}"
