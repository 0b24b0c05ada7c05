# SPDX-License-Identifier: GPL-2.0
"""The kernel's filter against a plain reference, on seeded random requests."""

import random

from lib import devices, guest, netlink, oracle, protocol, system
from lib.check import equal
from lib.plan import by_name_on_debug
from lib.protocol import FILTER
from lib.verbs import PS_UDP, READ_WRITE, Access, QpType, Shell, State

DEFAULT_NAMING = by_name_on_debug
SEED = 20240229
MAX = (1 << 64) - 1
# Each of these picks rows by a rule of its own, changes between two listings, or is read only
# on request.
UNTESTED = {"dev-index", "dev-name", "port", "age", "sends-outstanding", "sends-done",
            "receives-posted", "rnr-wait"}


def populate(shell):
    srqs = [shell.srq(pd=shell.own_pd) for _ in range(3)]
    for qp_type in QpType:
        shell.connected_pair(qp_type)
    shell.to_init(shell.new_qp(srq=srqs[0], repeat=2))
    broken = shell.new_qp(srq=srqs[1], thread="stays")
    shell.to_init(broken)
    shell.modify(qp=broken, state=State.ERR)
    shell.cq(ctx=shell.own_ctx, cqe=300, thread="exits")
    for length, access in ((1, 0), (4096, READ_WRITE), (70000, Access.REMOTE_READ)):
        shell.new_mr(length=length, access=access)


def build_world():
    devices.add_second()
    system.cgroup("/Batch")
    first, second = Shell(), Shell("rxe1")
    second.set_name(b"Trainer")
    second.setuid(uid=1000)
    system.move_to_cgroup(second.pid, "/Batch")
    populate(first)
    populate(second)
    listener = first.new_listener()
    first.cm_establish(first.cm_resolve(listener.port), listener)
    first.new_listener("::", ps=PS_UDP)
    second.fork_and_exit()


def values_of(row, field):
    """Returns every value by which a row may match a filter on the field."""
    if field.type == "flag":
        return [int(field.name in row)]
    if field.name == "pid":
        return [row[name] for name in ("pid", "tid") if name in row]
    value = row.get(field.name, [])
    return value if isinstance(value, list) else [value]


def random_range(generator, present):
    near = [min(max(generator.choice(present or [0]) + generator.choice((-1, 0, 0, 0, 1)), 0), MAX)
            for _ in range(2)]
    return generator.choice([(near[0], near[0]), (near[0], near[0]), (min(near), max(near)),
                             (0, near[0]), (near[0], MAX), (near[0] ^ 1 << 32,) * 2])


def random_filter(generator, field, rows):
    """Returns the filter's attribute, and the reference's test for one value."""
    present = [value for row in rows for value in values_of(row, field)]
    count = generator.randint(1, 3)
    if field.type == "string":
        change = (str, str.upper, str.lower, lambda text: text[:-1] or "x", lambda text: text + "x")
        texts = [generator.choice(change)(generator.choice(present or ["x"])) for _ in range(count)]
        return (protocol.where(field.name, *(netlink.string(FILTER["text"], t) for t in texts)),
                lambda value: value.lower() in [text.lower() for text in texts])
    if field.type == "binary":
        chosen = generator.choices([*present, generator.randbytes(4), generator.randbytes(16)],
                                   k=count)
        return (protocol.where(field.name,
                               *(netlink.attribute(FILTER["address"], a) for a in chosen)),
                lambda value: value in chosen)
    if field.enum and field.enum.is_flags:
        bits = generator.randint(1, 31)
        return (protocol.where(field.name, netlink.u64(FILTER["any-bits"], bits)),
                lambda value: value & bits)
    ranges = [random_range(generator, present) for _ in range(count)]
    return (protocol.where(field.name, *(protocol.between(*bounds) for bounds in ranges)),
            lambda value: any(low <= value <= high for low, high in ranges))


def test_kernel_agrees_with_the_reference():
    build_world()
    generator = random.Random(SEED)
    client = protocol.Client()
    outcomes = set()
    for kind in map(protocol.KINDS.get, oracle.KINDS):
        everything = client.rows(kind.name, protocol.detail())
        key = next(column.field.name for column in kind.columns if "id" in column.tags)
        candidates = [column.field for column in kind.columns if column.field.name not in UNTESTED]
        # Each field leads some requests. Filters on details must work without the details too.
        for leader in candidates * max(guest.scaled(5), 2):
            chosen = [leader, *generator.choices(candidates, k=generator.choice((0, 0, 1, 2)))]
            filters = [(field, *random_filter(generator, field, everything)) for field in chosen]
            expected = [(row["dev-name"], row[key]) for row in everything
                        if all(any(map(matches, values_of(row, field)))
                               for field, _, matches in filters)]
            request = b"".join(attribute for _, attribute, _ in filters)
            equal([(row["dev-name"], row[key]) for row in client.rows(kind.name, request)],
                  expected, f"{kind.name} by {[field.name for field in chosen]}: {request.hex()}")
            outcomes.add((kind.name, 0 < len(expected) < len(everything)))
    equal(len(outcomes), 2 * len(oracle.KINDS), "kinds whose rows were split, and not split")
