# SPDX-License-Identifier: GPL-2.0
"""QP counters through the tool, and the kernel's own statistics to compare them with."""

import json
from types import SimpleNamespace

from . import devices, guest, module, system, tool
from .check import equal
from .cleanup import defer

GSI = SimpleNamespace(lqpn=1)
ABSENT = 0xfffff0


class Port:
    """A device's one port. Its mode and its counters are gone again when the test ends."""

    def __init__(self, device=guest.DEVICE):
        self.device, self.link = device, f"link {device}/1"
        defer(self._reset)

    def _reset(self):
        if module.is_loaded():
            self.auto_off()
            for counter in self.counters():
                self.unbind(counter["cntn"])

    def _change(self, command, arguments):
        equal(tool.text(f"stat qp {command} {self.link} {arguments}"), "", "a change's output")

    def auto(self, categories):
        self._change("set", f"auto {categories} on")

    def auto_off(self):
        self._change("set", "auto off")

    def bind(self, lqpn, cntn=None):
        """Returns the counter's number."""
        self._change("bind", f"lqpn {lqpn}" + (f" cntn {cntn}" if cntn else ""))
        return self.counter_of(lqpn)["cntn"]

    def unbind(self, cntn, lqpn=None):
        self._change("unbind", f"cntn {cntn}" + (f" lqpn {lqpn}" if lqpn else ""))

    def mode(self):
        row, = tool.parsed(f"stat qp mode {self.link}")
        return row["mode"]

    def counters(self, filters="", prefix=()):
        return tool.parsed(f"stat qp show {self.link} {filters}", prefix)

    def counter_of(self, lqpn):
        found = self.counters(f"lqpn {lqpn}")
        equal(len(found), 1, f"counters of QP {lqpn} in {found}")
        return found[0]

    def check_groups(self, *groups):
        """There is a counter for each group of QPs, and no other."""
        equal(sorted(counter["lqpn"] for counter in self.counters()),
              sorted(sorted(qp.lqpn for qp in group) for group in groups), "the counters' QPs")

    def refuses(self, command, arguments, *causes, prefix=()):
        """Checks too that nothing has changed."""
        def state():
            return self.mode(), [(row["cntn"], row["lqpn"]) for row in self.counters()]

        before = state()
        tool.refuses(f"stat qp {command} {self.link} {arguments}", *causes, prefix=prefix)
        equal(state(), before, "the port after a refusal")


def qp_with_port(shell, *qp_type, **arguments):
    qp = shell.new_qp(*qp_type, **arguments)
    shell.to_init(qp)
    return qp


def port_statistics(device="rxe0"):
    row, = json.loads(system.run("rdma", "-j", "stat", "show", "link", device))
    return row


def add_device_with(helper):
    """Adds rxe1, with the operations of a test-only module, which must outlast it."""
    module.load_helper(helper)
    devices.add_second()


def check_like_rdma(*commands):
    """Compares text and JSON byte for byte, in batches because rdma is slow to start."""
    batch = tool.batch_file(commands)
    for options in ([], ["-p"], ["-j"]):
        words = [*options, "-b", batch]
        equal(tool.text(words), system.run("rdma", *words), f"{options} {commands}")
