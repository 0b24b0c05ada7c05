# SPDX-License-Identifier: GPL-2.0
"""The restrack family, spoken directly. Names and numbers come from uapi/restrack.yaml."""

import os
import sys

from . import guest, netlink

sys.path.append(str(guest.CHECKOUT / "scripts"))
from codegen import spec  # noqa: E402

# Netlink makes no smaller buffers for a dump.
SMALLEST_PART = min(os.sysconf("SC_PAGESIZE"), 8192)
SPEC = spec.load(guest.CHECKOUT / "uapi/restrack.yaml")
KINDS = {kind.name: kind for kind in SPEC.kinds}
LIMITS = {constant.name: constant.value for constant in SPEC.constants}
COMMANDS = {operation.name: operation.value for operation in SPEC.operations}
ROW, FILTER, RANGE = ({attribute.name: attribute.value for attribute in SPEC.sets[name].attributes}
                      for name in ("row", "filter", "range"))

_ATTRIBUTES = {name: {attribute.value: attribute for attribute in members.attributes}
               for name, members in SPEC.sets.items()}
_DECODERS = {"u32": netlink.number, "u64": netlink.number, "string": netlink.text,
             "flag": lambda _: True, "binary": bytes, "nest": bytes}
_CONTROLLER, _GET_FAMILY, _FAMILY_ID, _FAMILY_NAME = 16, 3, 1, 2


def decode(payload, attribute_set="row"):
    """Returns a message's attributes by their names in the specification. Enums stay numbers."""
    result = {}
    for number, data in netlink.attributes(payload[4:]):
        attribute = _ATTRIBUTES[attribute_set][number]
        value = _DECODERS[attribute.type](data)
        if attribute.is_list:
            result.setdefault(attribute.name, []).append(value)
        else:
            assert attribute.name not in result, f"{attribute.name} came twice"
            result[attribute.name] = value
    return result


def kind(name):
    return netlink.u32(ROW["kind"], KINDS[name].value)


def detail():
    return netlink.attribute(ROW["detail"])


def between(low, high):
    return netlink.nest(FILTER["range"], netlink.u64(RANGE["min"], low),
                        netlink.u64(RANGE["max"], high))


def where(field, *values):
    return netlink.nest(ROW["filter"], netlink.u32(FILTER["field"], ROW[field]), *values)


def request(command, *attributes):
    return bytes([COMMANDS[command], 1, 0, 0]) + b"".join(attributes)


class Client(netlink.Socket):
    def __init__(self, buffer_size=32768):
        super().__init__(netlink.GENERIC, buffer_size)
        query = bytes([_GET_FAMILY, 1, 0, 0]) + netlink.string(_FAMILY_NAME, SPEC.name)
        reply, = self.ask(_CONTROLLER, 0, query)
        self.family = netlink.number(dict(netlink.attributes(reply[4:]))[_FAMILY_ID])

    def status(self):
        reply, = self.ask(self.family, 0, request("status-get"))
        return decode(reply, "status")

    def start_listing(self, *attributes):
        self.send(self.family, netlink.DUMP, request("row-get", *attributes))

    def rows(self, name, *attributes):
        self.start_listing(kind(name), *attributes)
        return [decode(payload) for payload in self.read_rest()]


def status():
    with Client() as client:
        return client.status()


def rows(name, *attributes):
    with Client() as client:
        return client.rows(name, *attributes)


def stalled_listing(name, *attributes):
    """Returns a client that has read the first part of a listing, and that part's rows."""
    client = Client(buffer_size=SMALLEST_PART)
    client.start_listing(kind(name), *attributes)
    first = [decode(payload) for payload in client.read_part()]
    assert not client.finished, "the listing is too short to stall"
    return client, first
