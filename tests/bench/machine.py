# SPDX-License-Identifier: GPL-2.0
"""The guest as a row sees it: the module, a population of objects, and a stopwatch."""

import os
import re
import statistics
import subprocess
import time
from pathlib import Path

REPEATS = 7


def output(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds(*command):
    """The wall time of one whole run, with its output discarded."""
    words = [str(word) for word in command]
    discard = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.monotonic()
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=discard), 0)
    elapsed = time.monotonic() - start
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), words)
    return elapsed


def median_seconds(*command):
    return statistics.median(seconds(*command) for _ in range(REPEATS))


def busy_ns():
    """The clock of a counting guest leaps ahead whenever the guest waits, even for a file."""
    timers = Path("/proc/timer_list").read_text()
    now, idle = (int(re.search(rf"{label} (\d+) nsecs", timers)[1])
                 for label in ("now at", r"idle_sleeptime +:"))
    return now - idle


def median_instructions(*command):
    """Of one whole run in a counting guest, less those of the counting itself."""
    def count(run):
        start = busy_ns()
        run()
        return busy_ns() - start

    return statistics.median(count(lambda: seconds(*command)) - count(lambda: None)
                             for _ in range(REPEATS))


def expect(what, found, wanted):
    """A fast wrong answer is no result."""
    if found != wanted:
        raise AssertionError(f"{what}: {found}, not {wanted}")


def kernel_count(kind):
    """How many objects of a kind the kernel itself counts on the guest's one device."""
    words = output("rdma", "res", "show").split()
    return int(words[words.index(kind) + 1])


class Dialogue:
    """A program that answers each line with a line."""

    def __init__(self, *command):
        self.process = subprocess.Popen(command, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, question):
        print(question, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise subprocess.CalledProcessError(self.process.wait(), self.process.args)
        return answer

    def close(self):
        self.process.communicate()


class Holder(Dialogue):
    """A process that holds objects of one kind."""

    def __init__(self, kind):
        super().__init__("bench-hold", kind)
        self.kind = kind

    def resize(self, count):
        self.ask(count)


class Scale:
    """All that a row on the host gets, where no module may be loaded."""

    def __init__(self, divisor):
        self.divisor = divisor

    def load(self):
        pass


class Machine(Scale):
    def __init__(self, divisor):
        super().__init__(divisor)
        self.holder = None
        # Soft-RoCE maps every queue into its process.
        Path("/proc/sys/vm/max_map_count").write_text("1000000")

    def scaled(self, count):
        return count // self.divisor

    def hold(self, kind, count):
        """Leaves these objects and no others. They outlast the row, as the next may want them."""
        if self.holder and self.holder.kind != kind:
            self.release()
        self.holder = self.holder or Holder(kind)
        self.holder.resize(count)

    def release(self):
        if self.holder:
            self.holder.close()
        self.holder = None

    def load(self):
        if not Path("/sys/module/restrack").exists():
            output("insmod", Path(os.environ["RESTRACK_MODULES"], "restrack.ko"))

    def unload(self):
        if Path("/sys/module/restrack").exists():
            output("rmmod", "restrack")
