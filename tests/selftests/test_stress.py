# SPDX-License-Identifier: GPL-2.0
"""Everything at once. The kernel's own checks are most of the verdict."""

import random
import signal
import time
from subprocess import DEVNULL

from lib import adapter, devices, guest, module, oracle, system, tool
from lib.check import equal, fields
from lib.plan import by_name, by_name_on_debug, long, on_adapter, on_both, only_on
from lib.verbs import Shell
from lib.workloads import Churn, Lister


def kill_owners_during_listings(times):
    generator = random.Random(times)
    devices.ensure_address()
    bystander = Shell()
    bystander.one_of_each()
    lister = Lister()
    for _ in range(times):
        churn = Churn(threads=3)
        churn.advance(3)
        time.sleep(generator.random() / 10)
        churn.kill()
        fields(tool.row(f"qp pid {bystander.pid}"), comm="verbs-shell")
    lister.stop()
    oracle.check_everything()


@on_both
def test_owners_are_killed_during_listings():
    kill_owners_during_listings(2)


@on_both
@long
@by_name_on_debug
def test_many_owners_are_killed_during_listings():
    kill_owners_during_listings(max(guest.scaled(20), 6))


def reload_under_load(times):
    churn = Churn()
    churn.advance()
    for turn in range(1, times + 1):
        module.reload()
        churn.advance()
        # What adoption got wrong in a race shows only once the churn stands still.
        if turn % 5 == 0 or turn == times:
            system.freeze(churn.process)
            module.check_counts()
            churn.process.send_signal(signal.SIGCONT)
    system.freeze(churn.process)
    for kind in oracle.KINDS:
        oracle.check_ids(kind)


@on_both
def test_module_is_reloaded_under_load():
    reload_under_load(3)


@long
@only_on("debug")
def test_module_is_reloaded_ten_times_under_load():
    reload_under_load(10)


@long
@by_name
@only_on("debug")
def test_module_is_reloaded_fifty_times_under_load():
    reload_under_load(50)


def delete_under_load(name, address):
    churn = Churn(address, errors=DEVNULL)
    churn.advance(2)
    deleting = devices.start_deleting(name)
    churn.kill()
    equal(deleting.wait(), 0, "rdma link delete")


@long
def test_links_come_and_go_under_load():
    devices.add_second()
    steady, lister = Churn(threads=1), Lister()
    for _ in range(max(guest.scaled(5), 2)):
        delete_under_load("rxe1", devices.SECOND_ADDRESS)
        devices.add("rxe1", "eth1")
        steady.advance()
    lister.stop()
    steady.kill()
    oracle.check_everything()


@long
def test_driver_is_reloaded_under_load():
    lister = Lister()
    for _ in range(2):
        delete_under_load("rxe0", guest.ADDRESS)
        with devices.modules_unloaded("rdma_rxe"):
            module.check_counts()
    lister.stop()
    Shell().one_of_each()
    oracle.check_everything()


@on_adapter
def test_driver_is_unbound_under_load():
    lister = Lister()
    for _ in range(2):
        churn = Churn(errors=DEVNULL)
        churn.advance(2)
        with adapter.unbound():
            churn.kill()
            module.check_counts()
    lister.stop()
    oracle.check_everything()
