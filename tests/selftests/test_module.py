# SPDX-License-Identifier: GPL-2.0
"""The module's status, and its loading and unloading."""

import errno

from lib import guest, module, oracle, protocol, system, tool
from lib.check import equal, eventually, fails_with, fields, wait_until
from lib.verbs import Shell


def test_status():
    Shell().one_of_each()
    status = tool.status()
    fields(status, version=system.read(guest.CHECKOUT / "VERSION"), misses=0, repairs=0,
           objects=sum(oracle.counts()["rxe0"].values()), live_queries=True,
           cm_id_layout="confirmed")
    states = {hook["name"]: hook["state"] for hook in status["hooks"]}
    equal(states["rdma_restrack_add"], "armed")
    assert set(states.values()) <= {"armed", "unused"}, states
    assert all(hook["feature"] for hook in status["hooks"]), status

    text = tool.text("status")
    for word in (status["version"], "misses", "repairs", "memory"):
        assert word in text, text


def test_memory_follows_the_objects():
    count = guest.scaled(2000)
    shell = Shell()
    before = protocol.status()["memory"]
    first = shell.new_mr(repeat=count)
    grown = protocol.status()["memory"] - before
    assert grown >= count * 32, grown

    shell.destroy(handle=first, count=count)
    wait_until(lambda: protocol.status()["memory"] - before < grown / 10, "the memory is freed")


def test_programs_outlive_the_module():
    shell = Shell()
    objects = shell.one_of_each()
    module.unload()
    tool.refuses("res", "module", "load")
    tool.refuses("-j status", "module", "load")
    shell.connect(objects.qp, objects.qp.lqpn)
    shell.destroy(handle=objects.mr)
    module.load()
    equal(module.counts(), oracle.counts())


def test_rmmod_is_refused_only_while_a_dump_is_open():
    Shell().new_mr(repeat=500)
    idle = protocol.Client()
    equal(len(idle.rows("mr")), 500)
    reader, _ = protocol.stalled_listing("mr")
    with fails_with(errno.EAGAIN):
        module.unload()
    equal(len(idle.rows("mr")), 500)

    reader.close()

    # Some kernels release a socket's dump only after a grace period.
    def unload():
        try:
            module.unload()
        except BlockingIOError as error:
            raise AssertionError("the module is still in use") from error
    eventually(unload)
    assert not module.is_loaded()
