# SPDX-License-Identifier: GPL-2.0
"""A netlink client that will send anything, and read as slowly as a test likes."""

import socket
import struct

from .cleanup import defer

GENERIC, RDMA = 16, 20
REQUEST, ACK, DUMP = 0x1, 0x4, 0x300
NESTED = 0x8000

_ERROR, _DONE = 2, 3
_SOL_NETLINK, _CAP_ACK, _EXT_ACK = 270, 10, 11
_HEADER = struct.Struct("IHHII")
_ATTRIBUTE = struct.Struct("HH")


def attribute(number, payload=b""):
    return _ATTRIBUTE.pack(4 + len(payload), number) + payload + bytes(-len(payload) % 4)


def u32(number, value):
    return attribute(number, struct.pack("I", value))


def u64(number, value):
    return attribute(number, struct.pack("Q", value))


def string(number, text):
    return attribute(number, text.encode() + b"\0")


def nest(number, *members):
    return attribute(number | NESTED, b"".join(members))


def attributes(data):
    """Yields (number, payload)."""
    offset = 0
    while offset < len(data):
        length, number = _ATTRIBUTE.unpack_from(data, offset)
        assert 4 <= length <= len(data) - offset, f"broken attribute in {data!r}"
        yield number & ~NESTED, data[offset + 4:offset + length]
        offset += length + 3 & ~3


def number(payload):
    return int.from_bytes(payload, "little")


def text(payload):
    return payload.rstrip(b"\0").decode(errors="surrogateescape")


class Refusal(OSError):
    """Its strerror is the kernel's extended-ack text, or empty."""


class Socket:
    """The kernel sizes a dump's parts to the reader's buffer, from about 4 to 32 KiB."""

    def __init__(self, protocol, buffer_size=32768):
        self._socket = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, protocol)
        self._socket.setsockopt(_SOL_NETLINK, _CAP_ACK, 1)
        self._socket.setsockopt(_SOL_NETLINK, _EXT_ACK, 1)
        self._buffer_size = buffer_size
        self.finished = True
        defer(self.close)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._socket.close()

    def send(self, family, flags, payload):
        """Asks for an acknowledgement too, so that every answer has an end."""
        header = _HEADER.pack(_HEADER.size + len(payload), family, REQUEST | ACK | flags, 1, 0)
        self._socket.send(header + payload)
        self.finished = False

    def read_part(self):
        """Returns the payloads in the next datagram."""
        data, _, flags, _ = self._socket.recvmsg(self._buffer_size)
        assert not flags & socket.MSG_TRUNC, f"a reply is larger than {self._buffer_size} bytes"
        payloads = []
        offset = 0
        while offset < len(data):
            length, kind = _HEADER.unpack_from(data, offset)[:2]
            payload = data[offset + _HEADER.size:offset + length]
            offset += length + 3 & ~3
            if kind in (_ERROR, _DONE):
                self._finish(kind, payload)
            else:
                payloads.append(payload)
        return payloads

    def read_rest(self):
        payloads = []
        while not self.finished:
            payloads += self.read_part()
        return payloads

    def ask(self, family, flags, payload):
        self.send(family, flags, payload)
        return self.read_rest()

    def _finish(self, kind, payload):
        self.finished = True
        error, = struct.unpack_from("i", payload)
        if error:
            extras = dict(attributes(payload[4 + (_HEADER.size if kind == _ERROR else 0):]))
            raise Refusal(-error, text(extras.get(1, b"")))
