# SPDX-License-Identifier: GPL-2.0
"""Requests that no sound client sends."""

import errno
import random
from contextlib import nullcontext

from lib import guest, netlink, protocol, system
from lib.check import equal, fails_with
from lib.cleanup import shared
from lib.netlink import attribute, nest, string, u32, u64
from lib.plan import by_name_on_debug, long
from lib.protocol import FILTER, LIMITS, RANGE, ROW, between, kind, where
from lib.verbs import Shell

QP = kind("qp")
ANY = between(0, 1)
MALFORMED = {
    "no kind": [],
    "kind 0": [u32(ROW["kind"], 0)],
    "kind in a gap": [u32(ROW["kind"], 15)],
    "huge kind": [u32(ROW["kind"], 0xffffffff)],
    "short kind": [attribute(ROW["kind"], b"\5")],
    "unknown attribute": [QP, u32(999, 1)],
    "a reply's attribute": [QP, u32(ROW["lqpn"], 1)],
    "trailing bytes": [QP, b"\xff\xff\3\0"],
    "flag with a payload": [QP, u32(ROW["detail"], 1)],
    "unknown device": [QP, string(ROW["dev-name"], "nonesuch0")],
    "long device name": [QP, string(ROW["dev-name"], "x" * 300)],
    "unknown port": [QP, string(ROW["dev-name"], "rxe0"), u32(ROW["port"], 9)],
    "empty filter": [QP, nest(ROW["filter"])],
    "filter with no field": [QP, nest(ROW["filter"], ANY)],
    "filter with no value": [QP, where("lqpn")],
    "unknown field": [QP, nest(ROW["filter"], u32(FILTER["field"], 0xffffffff), ANY)],
    "not a field": [QP, where("kind", ANY)],
    "another kind's field": [QP, where("mrlen", ANY)],
    "text for a number": [QP, where("lqpn", string(FILTER["text"], "1"))],
    "range for a text": [QP, where("comm", ANY)],
    "range for an address": [QP, where("dst-gid", ANY)],
    "address of 5 bytes": [QP, where("dst-gid", attribute(FILTER["address"], bytes(5)))],
    "backward range": [QP, where("lqpn", between(2, 1))],
    "half a range": [QP, where("lqpn", nest(FILTER["range"], u64(RANGE["min"], 1)))],
    "long text": [QP, where("comm", string(FILTER["text"], "x" * LIMITS["max-text"]))],
    "too many filters": [QP, where("lqpn", ANY) * (LIMITS["max-filters"] + 1)],
    "too many values": [QP, where("lqpn", ANY * LIMITS["max-filter-values"]), where("pdn", ANY)],
}


@shared
def objects():
    Shell().one_of_each()


def refusal(client, *attributes):
    client.start_listing(*attributes)
    try:
        client.read_rest()
    except netlink.Refusal as error:
        return error
    return None


def test_each_is_refused_with_a_text():
    client = protocol.Client()
    answers = {name: refusal(client, *attributes) for name, attributes in MALFORMED.items()}
    equal({name: error for name, error in answers.items() if not (error and error.strerror)}, {},
          "requests that were accepted, or refused with no text")


def test_requests_at_the_limits_are_accepted():
    client = protocol.Client()
    for filters in (where("lqpn", ANY) * LIMITS["max-filters"],
                    where("lqpn", ANY * LIMITS["max-filter-values"]),
                    where("comm", string(FILTER["text"], "x" * (LIMITS["max-text"] - 1)),
                          string(FILTER["text"], "ib_core"))):
        equal([row["lqpn"] for row in client.rows("qp", filters)], [1])


def test_wrong_commands_are_refused():
    client = protocol.Client()
    for flags, payload in ((0, bytes([200, 1, 0, 0])), (0, protocol.request("row-get", QP)),
                           (netlink.DUMP, protocol.request("status-get"))):
        with fails_with(errno.EOPNOTSUPP):
            client.ask(client.family, flags, payload)


def sound_request(generator):
    layout = generator.choice(list(protocol.KINDS.values()))
    filters = []
    for column in generator.choices(layout.columns, k=generator.randint(0, 3)):
        value = {"string": string(FILTER["text"], "verbs-shell"),
                 "binary": attribute(FILTER["address"], bytes(16))}.get(column.field.type)
        filters.append(where(column.field.name, value or between(0, generator.getrandbits(64))))
    extras = [protocol.detail(), string(ROW["dev-name"], "rxe0"), u32(ROW["port"], 1)]
    return [kind(layout.name), *extras[:generator.randint(0, 3)], *filters]


def damaged(generator, attributes):
    if generator.random() < 0.3:
        attributes += generator.choice(list(MALFORMED.values())[:-3])
    generator.shuffle(attributes)
    data = bytearray(b"".join(attributes))
    for _ in range(generator.randint(0, 3)):
        # Lengths, types and small values all sit at even offsets.
        data[generator.randrange(0, len(data), 2)] = generator.choice(
            (0, 1, 4, 5, 8, 255, generator.randrange(100)))
    return bytes(data[:generator.randrange(len(data))] if generator.random() < 0.1 else data)


def send_damaged(seed, count, privileged):
    objects()
    generator = random.Random(seed)
    secrets = {field.name for field in protocol.SPEC.fields if "admin" in field.tags}
    refused = 0
    with nullcontext() if privileged else system.unprivileged():
        client = protocol.Client()
        for _ in range(count):
            request = damaged(generator, sound_request(generator))
            client.start_listing(request)
            try:
                for row in map(protocol.decode, client.read_rest()):
                    assert privileged or not secrets & set(row), f"{request.hex()} gave {row}"
            except netlink.Refusal as error:
                assert error.strerror, f"{request.hex()} was refused with no text: {error}"
                refused += 1
    assert count / 4 < refused < count, f"{refused} of {count} were refused"


def test_seeded_damage_from_root():
    send_damaged(1, 300, privileged=True)


def test_seeded_damage_from_an_unprivileged_user():
    send_damaged(2, 300, privileged=False)


@long
@by_name_on_debug
def test_much_seeded_damage():
    send_damaged(3, guest.scaled(10000), privileged=True)
    send_damaged(4, guest.scaled(10000), privileged=False)
