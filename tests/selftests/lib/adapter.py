# SPDX-License-Identifier: GPL-2.0
"""Watching and breaking the model of an adapter. tests/adapter/control.c is the other side."""

import os
import struct
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from . import guest, oracle, system
from .check import wait_until
from .cleanup import defer

PCI_ADDRESS = "0000:00:08.0"
_DRIVER = Path("/sys/bus/pci/drivers/mlx5_core")
_PORT = Path(f"/sys/class/infiniband/{guest.ADAPTER}/ports/1")

_Register = IntEnum("_Register", {
    "OPCODE": 0xd0, "COMMANDS": 0xd4, "LIVE_OBJECTS": 0xd8, "REFUSAL_SYNDROME": 0xdc,
    "REFUSAL_STATUS": 0xe0, "PORT_DOWN": 0xe4, "OFF_BUS": 0xe8, "HIDES_QP_SYNDROME": 0xec,
    "NEXT_QPN": 0xf0, "TRACES": 0xf4})

# The firmware's commands, from the kernel's mlx5_ifc.h.
Command = IntEnum("Command", {
    "ANY": 0, "CREATE_MKEY": 0x200, "QUERY_MKEY": 0x201, "DESTROY_MKEY": 0x202,
    "ALLOC_MEMIC": 0x205, "CREATE_CQ": 0x400, "DESTROY_CQ": 0x401, "QUERY_CQ": 0x402,
    "MODIFY_CQ": 0x403, "CREATE_QP": 0x500, "DESTROY_QP": 0x501, "RST2INIT_QP": 0x502,
    "INIT2RTR_QP": 0x503, "RTR2RTS_QP": 0x504, "RTS2RTS_QP": 0x505, "TO_ERR_QP": 0x507,
    "TO_RST_QP": 0x50a, "QUERY_QP": 0x50b, "CREATE_XRC_SRQ": 0x705, "CREATE_DCT": 0x710,
    "ALLOC_Q_COUNTER": 0x771, "QUERY_Q_COUNTER": 0x773, "ALLOC_PD": 0x800, "ALLOC_XRCD": 0x80e,
    "CREATE_RMP": 0x90c, "CREATE_UMEM": 0xa08})
Status = IntEnum("Status", {"BAD_PARAMETER": 0x3, "BAD_RESOURCE": 0x5, "LIMIT_EXCEEDED": 0x8,
                            "BAD_RESOURCE_STATE": 0x9, "NO_RESOURCES": 0xf})


def _configuration():
    return open(f"/sys/bus/pci/devices/{PCI_ADDRESS}/config", "r+b", buffering=0)


def _write(register, value):
    with _configuration() as space:
        os.pwrite(space.fileno(), struct.pack("<I", value), register)


def _read_about(command, register):
    _write(_Register.OPCODE, command)
    with _configuration() as space:
        return struct.unpack("<I", os.pread(space.fileno(), 4, register))[0]


def commands(command=Command.ANY):
    """How many times the firmware has been given a command, refused or not."""
    return _read_about(command, _Register.COMMANDS)


def live_objects(made_by):
    """How many objects of a creating command the card holds, the driver's own among them."""
    return _read_about(made_by, _Register.LIVE_OBJECTS)


def packets():
    return int(system.read(_PORT / "counters/port_xmit_packets"))


@contextmanager
def refusing(command, status=Status.LIMIT_EXCEEDED, syndrome=0x123456):
    def answer(with_status):
        _write(_Register.OPCODE, command)
        _write(_Register.REFUSAL_SYNDROME, syndrome)
        _write(_Register.REFUSAL_STATUS, with_status)

    answer(status)
    try:
        yield
    finally:
        answer(0)


def reuse_qpn(qpn):
    """The next QP gets this number, if it is free."""
    _write(_Register.NEXT_QPN, qpn)


def trace():
    """Prints each firmware command until the test ends, to debug a test or the model."""
    _write(_Register.TRACES, 1)
    defer(_write, _Register.TRACES, 0)


def _set_port(down):
    _write(_Register.PORT_DOWN, down)
    wait_until(lambda: system.read(_PORT / "state").endswith("DOWN" if down else "ACTIVE"),
               "the port changes")


@contextmanager
def port_down():
    _set_port(down=True)
    try:
        yield
    finally:
        _set_port(down=False)


def _wait_for_device():
    wait_until(lambda: guest.ADAPTER in oracle.counts()
               and any(_PORT.parents[1].glob("device/infiniband_verbs/*")), "the adapter is back")
    system.open_device_nodes()


@contextmanager
def unbound():
    """The driver lets go of the card, and takes it away from the programs that use it."""
    system.write(_DRIVER / "unbind", PCI_ADDRESS)
    try:
        yield
    finally:
        system.write(_DRIVER / "bind", PCI_ADDRESS)
        _wait_for_device()


@contextmanager
def drivers_unloaded(*names):
    """Unloads mlx5_ib, or it and then mlx5_core."""
    system.run("rmmod", *names)
    try:
        yield
    finally:
        system.run("modprobe", "-a", "mlx5_core", "mlx5_ib")
        _wait_for_device()


@contextmanager
def off_the_bus():
    """The card stops answering, which the driver notices in seconds. It comes back empty."""
    index = oracle.device_index(guest.ADAPTER)
    # Or the driver would give up on a card that has died before.
    system.run(*f"devlink health set pci/{PCI_ADDRESS} reporter fw_fatal grace_period 0".split())
    _write(_Register.OFF_BUS, 1)
    try:
        yield
    finally:
        _write(_Register.OFF_BUS, 0)
        wait_until(lambda: oracle.device_index(guest.ADAPTER) != index, "the driver recovers")
        _wait_for_device()


def _restart(hides_qp_syndrome):
    with unbound():
        _write(_Register.HIDES_QP_SYNDROME, hides_qp_syndrome)


def use_firmware_without_qp_syndrome():
    """Until the test ends. Call it before starting programs, as it rebinds the driver."""
    _restart(hides_qp_syndrome=True)
    defer(_restart, False)
