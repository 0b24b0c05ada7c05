# SPDX-License-Identifier: GPL-2.0
"""Firmware commands from this process, through libmlx5's DEVX calls."""

import ctypes
import mmap
import os
import struct
from contextlib import ExitStack
from ctypes import POINTER, byref, c_size_t, c_uint32, c_uint64, c_void_p

from .adapter import Command
from .cleanup import defer

# Fields of the kernel's mlx5_ifc.h, as first bit and width. A QP's are the same in each command.
_CQ = {"doorbell_umem": (0xa0, 32), "log_size": (0xe3, 5), "uar": (0xe8, 24), "eqn": (0x120, 32),
       "offset": (0x280, 64), "umem": (0x2c0, 32)}
_QP = {"qpn": (0x48, 24), "with_extension": (0x40, 1), "pd": (0xe8, 24), "mtu": (0x100, 3),
       "log_sq_size": (0x111, 4), "uar": (0x128, 24), "rqpn": (0x168, 24), "rlid": (0x1b0, 16),
       "timeout": (0x1c0, 5), "port": (0x2a8, 8), "send_cq": (0x4a8, 24),
       "remote_write": (0x551, 1), "doorbell": (0x5c0, 64), "rq_type": (0x625, 3),
       "doorbell_umem": (0x7e0, 32), "offset": (0x800, 64), "umem": (0x840, 32)}
_KEY = {"on_umem": (0x61, 1), "remote_write": (0x92, 1), "local_write": (0x94, 1),
        "mode": (0x96, 2), "qpn": (0xa0, 24), "pd": (0xe8, 24), "length": (0x140, 64),
        "umem": (0x320, 32), "offset": (0x340, 64)}
_COMMAND_SIZE, _ANSWER_SIZE, _QP_SYNDROME = 272, 464, 0x11f
_NO_RQ, _BY_PAGES, _ANY_QP, _MTU_1024 = 3, 1, 0xffffff, 3
_OPEN_DEVX, _UNCACHED_UAR, _PD_OBJECT, _LOCAL_WRITE = 1, 1, 1 << 6, 1
_WRITE, _SIGNALED, _INLINE = 0x8, 0x8, 1 << 31

# Places in the one umem.
_QP_DOORBELL, _RING, _SEND_QUEUE, _DATA, _SIZE = 64, 0x1000, 0x2000, 0x3000, 0x4000
_ENTRY_SIZE, _LOG_ENTRIES = 64, 6


def _command(opcode, layout, size=_COMMAND_SIZE, **values):
    bits = opcode << 8 * size - 16
    for name, value in values.items():
        first, width = layout[name]
        bits |= value << 8 * size - first - width
    return bits.to_bytes(size, "big")


def _call(name, *arguments, returns=ctypes.c_int):
    """Raises OSError for a null pointer, or an int that isn't 0."""
    function = ctypes.CDLL("libmlx5.so.1", use_errno=True)[name]
    function.restype = returns
    result = function(*arguments)
    if bool(result) == (returns is ctypes.c_int):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


class Endpoint:
    """A umem, a key, a CQ and a QP on the first device, until close() or the test's end."""

    def __init__(self):
        self._made = ExitStack()
        defer(self.close)
        devices = _call("ibv_get_device_list", None, returns=POINTER(c_void_p))
        self._context = self._make("mlx5dv_open_device", "ibv_close_device", c_void_p(devices[0]),
                                   struct.pack("QQ", _OPEN_DEVX, 0))
        self._memory = mmap.mmap(-1, _SIZE, flags=mmap.MAP_PRIVATE)
        self._memory[_RING:_SEND_QUEUE] = b"\xff" * (_SEND_QUEUE - _RING)
        umem = self._make("mlx5dv_devx_umem_reg", "mlx5dv_devx_umem_dereg", self._context,
                          byref(ctypes.c_char.from_buffer(self._memory)), c_size_t(_SIZE),
                          _LOCAL_WRITE)[0] & 0xffffffff
        uar = _call("mlx5dv_devx_alloc_uar", self._context, _UNCACHED_UAR,
                    returns=POINTER(c_uint64))
        self._doorbell, page = c_uint64.from_address(uar[0]), uar[2] & 0xffffffff
        pd, eqn, self._posted = self._new_pd(), c_uint32(), 0
        _call("mlx5dv_devx_query_eqn", self._context, 0, byref(eqn))

        _, index = self._create(Command.CREATE_MKEY, _KEY, on_umem=1, umem=umem, offset=_DATA,
                                length=_SIZE - _DATA, pd=pd, qpn=_ANY_QP, mode=_BY_PAGES,
                                local_write=1, remote_write=1)
        self.rkey = index << 8
        _, cqn = self._create(Command.CREATE_CQ, _CQ, umem=umem, offset=_RING, doorbell_umem=umem,
                              log_size=_LOG_ENTRIES, uar=page, eqn=eqn.value)
        self._qp, self.qpn = self._create(
            Command.CREATE_QP, _QP, umem=umem, offset=_SEND_QUEUE, doorbell_umem=umem,
            doorbell=_QP_DOORBELL, log_sq_size=_LOG_ENTRIES, uar=page, pd=pd, send_cq=cqn,
            rq_type=_NO_RQ)

    def close(self):
        self._made.close()

    def _make(self, create, destroy, *arguments):
        made = _call(create, *arguments, returns=POINTER(c_uint64))
        self._made.callback(_call, destroy, made)
        return made

    def _new_pd(self):
        pd = self._make("ibv_alloc_pd", "ibv_dealloc_pd", self._context)
        details = (c_uint32 * 4)()
        # struct mlx5dv_obj has an in and an out for each type, and the PD's come seventh.
        pairs = (c_void_p * 16)()
        pairs[12:14] = ctypes.addressof(pd.contents), ctypes.addressof(details)
        _call("mlx5dv_init_obj", pairs, c_uint64(_PD_OBJECT))
        return details[0]

    def _create(self, opcode, layout, **values):
        answer = ctypes.create_string_buffer(16)
        made = self._make("mlx5dv_devx_obj_create", "mlx5dv_devx_obj_destroy", self._context,
                          _command(opcode, layout, **values), c_size_t(_COMMAND_SIZE), answer,
                          c_size_t(len(answer)))
        return made, int.from_bytes(answer[9:12], "big")

    def _ask(self, call, opcode, size=_COMMAND_SIZE, **values):
        answer = ctypes.create_string_buffer(_ANSWER_SIZE)
        _call(call, self._qp, _command(opcode, _QP, size, qpn=self.qpn, **values), c_size_t(size),
              answer, c_size_t(len(answer)))
        return answer.raw

    def modify(self, opcode, **values):
        self._ask("mlx5dv_devx_obj_modify", opcode, **values)

    def connect(self, rqpn):
        self.modify(Command.RST2INIT_QP, remote_write=1, port=1)
        self.modify(Command.INIT2RTR_QP, rqpn=rqpn, rlid=1, mtu=_MTU_1024)
        self.modify(Command.RTR2RTS_QP, timeout=8)

    def stored_syndrome(self):
        answer = self._ask("mlx5dv_devx_obj_query", Command.QUERY_QP, 16, with_extension=1)
        return answer[_QP_SYNDROME]

    def write(self, rkey, data):
        """Writes up to 12 bytes to the start of a key. The 65th write overruns the CQ."""
        request = struct.pack(">IIIIQI4xI12s", self._posted << 8 | _WRITE, self.qpn << 8 | 3,
                              _SIGNALED, 0, 0, rkey, _INLINE | len(data), data)
        slot = self._posted % (1 << _LOG_ENTRIES)
        struct.pack_into("48s", self._memory, _SEND_QUEUE + slot * _ENTRY_SIZE, request)
        self._posted += 1
        struct.pack_into(">I", self._memory, _QP_DOORBELL + 4, self._posted)
        self._doorbell.value = int.from_bytes(request[:8], "little")

    def syndrome(self):
        """Of the last write's CQE: 0 for success, and None until it has come."""
        entry = self._memory[_RING + (self._posted - 1) * _ENTRY_SIZE:][:_ENTRY_SIZE]
        return None if entry[63] == 0xff else entry[55]

    def forge_ring(self, produced, last_syndrome=0):
        """Fills the ring as the card would after so many completions that are all alike."""
        count, ring = 1 << _LOG_ENTRIES, bytearray(self._memory[_RING:_SEND_QUEUE])
        for index in range(max(produced - count, 0), produced):
            syndrome = last_syndrome * (index == produced - 1)
            struct.pack_into(">55xBI3xB", ring, index % count * _ENTRY_SIZE, syndrome, self.qpn,
                             (0xd0 if syndrome else 0) | index // count % 2)
        self._memory[_RING:_SEND_QUEUE] = ring

    def vendor_err(self):
        return self._memory[_RING + (self._posted - 1) * _ENTRY_SIZE + 54]

    def data(self, length):
        return self._memory[_DATA:_DATA + length]
