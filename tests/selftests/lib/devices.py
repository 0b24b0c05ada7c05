# SPDX-License-Identifier: GPL-2.0
"""RDMA devices and the kernel modules under them."""

import re
from contextlib import contextmanager
from pathlib import Path

from . import guest, module, oracle, system
from .check import wait_until
from .cleanup import defer

SECOND_ADDRESS = "192.0.2.2"
WIRE_ADDRESS, ABSENT_ADDRESS = "198.51.100.1", "198.51.100.9"


def _on_netdev(netdev):
    return [path.parent.name for path in Path("/sys/class/infiniband").glob("*/parent")
            if system.read(path) == netdev]


def maxima():
    text = system.run("ibv_devinfo", "-v", "-d", guest.DEVICE)
    return {name: int(value) for name, value in re.findall(r"(max_\w+):\s+(\d+)\n", text)}


def add(name, netdev, driver="rxe"):
    system.run("rdma", "link", "add", name, "type", driver, "netdev", netdev)
    system.open_device_nodes()


def delete(name):
    system.run("rdma", "link", "delete", name)


def start_deleting(name):
    """Returns the rdma process, which waits for as long as a program holds the device."""
    process = system.start("rdma", "link", "delete", name)
    wait_until(lambda: name not in oracle.counts(), f"the kernel stops listing {name}")
    return process


def _remove_second():
    for name in _on_netdev("eth1"):
        delete(name)
    system.run("ip", "link", "delete", "eth1")


def add_second():
    """Adds rxe1 on eth1 until the test ends. Call it before starting programs that use it."""
    system.run("ip", "-batch", "-", stdin="link add eth1 type dummy\n"
               f"address add {SECOND_ADDRESS}/32 dev eth1\nlink set eth1 up\n")
    defer(_remove_second)
    add("rxe1", "eth1")
    if module.is_loaded():
        module.check_counts()


def add_wire():
    """Adds rxe1 on one end of a cable, wire0, with WIRE_ADDRESS. Nobody has ABSENT_ADDRESS."""
    system.run("ip", "-batch", "-", stdin="link add wire0 type veth peer wire1\n"
               "link set wire0 addrgenmode none\n"
               f"address add {WIRE_ADDRESS}/24 dev wire0\nlink set wire1 up\nlink set wire0 up\n")
    defer(system.run, "ip", "link", "delete", "wire0")
    add("rxe1", "wire0")
    defer(delete, "rxe1")
    module.check_counts()


def ensure_address():
    """rdma_cm reaches the guest's device at guest.ADDRESS, which on the adapter takes IPoIB.

    That isn't there from the start, as it keeps asking the firmware about its port.
    """
    if guest.DEVICE == guest.SOFT_ROCE:
        return
    if not module.is_loaded("ib_ipoib"):
        system.run("modprobe", "ib_ipoib")
        defer(module.discard, "ib_ipoib")
    system.run("ip", "-batch", "-",
               stdin=f"address replace {guest.ADDRESS}/32 dev ib0\nlink set ib0 up\n")


def add_iwarp():
    """Adds siw0, a device of another driver, until the test ends."""
    system.run("modprobe", "siw")
    defer(module.discard, "siw")
    add("siw0", "eth0", "siw")
    defer(delete, "siw0")
    module.check_counts()


def _restore_stack():
    system.run("modprobe", "-a", "rdma_rxe", "rdma_ucm")
    if not _on_netdev("eth0"):
        add("rxe0", "eth0")


@contextmanager
def modules_unloaded(*names):
    """Unloads modules of the RDMA stack, in the order given, for the length of the block."""
    try:
        if "rdma_rxe" in names and _on_netdev("eth0"):
            delete("rxe0")
        # Earlier tests may have left users of rdma_cm loaded.
        for name in ("nvme_rdma", "nvmet_rdma", *names):
            module.discard(name)
        yield
    finally:
        _restore_stack()
