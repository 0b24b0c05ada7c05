# SPDX-License-Identifier: GPL-2.0
"""Registers a dma-buf through uverbs itself, as Soft-RoCE's provider has no such verb."""

import ctypes
import fcntl
import os
import struct
from pathlib import Path

from .cleanup import defer

# From rdma/ib_user_verbs.h, ib_user_ioctl_cmds.h and rdma_user_ioctl_cmds.h.
_GET_CONTEXT, _ALLOC_PD = 0, 3
_VERBS_IOCTL, _OBJECT_MR, _REG_DMABUF_MR, _DRIVER_RXE, _MANDATORY = 0xc0181b01, 7, 4, 14, 1


def _write(file, command, answer_size):
    answer = ctypes.create_string_buffer(answer_size)
    os.write(file, struct.pack("IHHQ", command, 4, answer_size // 4, ctypes.addressof(answer)))
    return struct.unpack_from("I", answer)[0]


def register(device, length, iova):
    """The MR is this process's until the test ends. No real dma-buf is behind it."""
    node, = (path.parent.name for path in Path("/sys/class/infiniband_verbs").glob("*/ibdev")
             if path.read_text().strip() == device)
    file = os.open(f"/dev/infiniband/{node}", os.O_RDWR)
    defer(os.close, file)
    defer(os.close, _write(file, _GET_CONTEXT, 8))
    pd = _write(file, _ALLOC_PD, 4)

    key = ctypes.c_uint32()
    # By id: the MR, its PD, offset, length, iova, descriptor and access, and room for its keys.
    values = [(0, 0), (0, pd), (8, 0), (8, length), (8, iova), (4, 0), (4, 1),
              *[(4, ctypes.addressof(key))] * 2]
    attributes = b"".join(struct.pack("HHHHQ", number, size, _MANDATORY, 0, value)
                          for number, (size, value) in enumerate(values))
    header = struct.pack("HHHHQII", 24 + len(attributes), _OBJECT_MR, _REG_DMABUF_MR, len(values),
                         0, _DRIVER_RXE, 0)
    fcntl.ioctl(file, _VERBS_IOCTL, bytearray(header + attributes))
