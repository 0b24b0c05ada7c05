# SPDX-License-Identifier: GPL-2.0
"""Both drivers, the recorder, `leaks`, listings, kills, unbinding and reloads, all at once."""

import errno
import random
import signal
import time
from pathlib import Path
from subprocess import DEVNULL

from lib import adapter, devices, module, oracle, protocol, system
from lib.check import equal, wait_until
from lib.plan import by_name, lasts, long, on_adapter
from lib.recorder import Recorder
from lib.workloads import Churn, Lister

DEFAULT_MARK = on_adapter
DEFAULT_NAMING = by_name
DEFAULT_KERNELS = ("debug", "6.12")
MB = 1 << 20
# The log remembers a few hundred bytes of each process that it has events of.
MODULE_SLACK = MB // 4
KERNEL_SLACK = 4 * MB


def unload_among_readers():
    try:
        module.unload()
    except OSError as error:
        equal(error.errno, errno.EWOULDBLOCK)
    return not module.is_loaded()


def kernel_memory():
    """Shrinking a cache also empties KASAN's quarantine of it."""
    system.write("/proc/sys/vm/drop_caches", 2)
    for cache in Path("/sys/kernel/slab").iterdir():
        if not cache.is_symlink():
            system.write(cache / "shrink", 1)
    lines = [line.split() for line in Path("/proc/meminfo").read_text().splitlines()]
    return 1024 * sum(int(words[1]) for words in lines
                      if words[0] in ("SUnreclaim:", "VmallocUsed:", "Percpu:"))


class Machine:
    """One job on Soft-RoCE lives through it all. The others come and go on both devices."""

    def __init__(self):
        devices.add_second()
        self.generator = random.Random(1)
        self.steady = Churn(devices.SECOND_ADDRESS, threads=1)
        self.recorder = Recorder(arguments="max-size 8M")
        self.rounds = 0

    def round(self):
        on_card = Churn(errors=DEVNULL)
        lister = Lister()
        leaks = system.start("restrack", "leaks", "pid", str(on_card.process.pid), stdout=DEVNULL)
        victim = Churn(devices.SECOND_ADDRESS)
        for churn in on_card, victim:
            churn.advance(self.generator.randint(1, 3))
        time.sleep(self.generator.random())
        victim.kill()
        if self.rounds % 2:
            with adapter.unbound():
                on_card.kill()
        else:
            on_card.kill()
        leaks.send_signal(signal.SIGINT)
        leaks.wait()
        lister.stop()
        self.steady.advance()
        self.rounds += 1

    def reload(self):
        on_card = Churn()
        wait_until(unload_among_readers, "the module can be unloaded")
        module.load()
        on_card.advance()
        on_card.kill()

    def rest(self):
        """Checks the tables while nothing moves, and returns the memory in use."""
        system.freeze(self.steady.process)
        module.check_counts()
        for kind in oracle.KINDS:
            oracle.check_ids(kind)
        self.recorder.catch_up()
        memory = protocol.status()["memory"], kernel_memory()
        print(f"# after {self.rounds} rounds: the module has {memory[0]:,} bytes, "
              f"the kernel {memory[1]:,}", flush=True)
        self.steady.process.send_signal(signal.SIGCONT)
        return memory


def soak(stretches, seconds_each):
    machine = Machine()
    start = time.monotonic()
    memories = []
    for stretch in range(1, stretches + 1):
        machine.reload()
        machine.round()
        machine.round()
        while time.monotonic() < start + stretch * seconds_each:
            machine.round()
        memories.append(machine.rest())

    # What waits to be freed can inflate one sample by megabytes, which would hide a leak.
    few = max(1, stretches // 3)
    for samples, slack in zip(zip(*memories), (MODULE_SLACK, KERNEL_SLACK)):
        assert min(samples[-few:]) < min(samples[:few]) + slack, f"memory has grown: {samples}"
    machine.steady.kill()
    machine.recorder.stop()
    oracle.check_everything()


@long
def test_two_short_stretches():
    soak(2, 0)


@long
@lasts(4800)
def test_an_hour():
    soak(6, 600)
