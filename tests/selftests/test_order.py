# SPDX-License-Identifier: GPL-2.0
"""The order in which objects can be destroyed, tried on the drivers themselves."""

from lib import events, guest, kernel, module, protocol, system, tool, unlisted
from lib.check import equal, fields
from lib.cleanup import defer
from lib.plan import by_name_on_debug, needs, on_both
from lib.unlisted import ID_FIELDS
from lib.verbs import READ_WRITE, Access, Shell, XrcType

DEFAULT_NAMING = by_name_on_debug
KIND_NAMES = {kind.value: name for name, kind in protocol.KINDS.items()}


def objects_in_log(filters):
    return [(event["object"], event[ID_FIELDS[event["object"]]]) for event in events.log(filters)]


class Program:
    """A Shell that remembers which of its handles is which of restrack's rows."""

    def __init__(self):
        self.shell = shell = Shell()
        self.made = {"ctx": [shell.own_ctx], "pd": [shell.own_pd], "cq": [shell.own_cq]}
        self._destroyed = []

    def add(self, kind, handle):
        self.made.setdefault(kind, []).append(handle)
        return handle

    def handles(self):
        """Returns {(kind, id): handle}. Each kind's ids rise as its objects are made."""
        return {(kind, number): handle for kind, made in self.made.items()
                for number, handle in zip(self._ids(kind), made, strict=True)}

    def _ids(self, kind):
        # A receiving XRC QP is listed as the kernel's, since several programs may hold it.
        if kind == "qp":
            return [qp.lqpn for qp in self.made[kind]]
        return unlisted.ids(kind, self.shell)

    def destroy(self, handle):
        if handle not in self._destroyed:
            self.shell.destroy(handle=handle)
            self._destroyed.append(handle)

    def destroy_in(self, order):
        handles, start = self.handles(), events.next_seq()
        equal(sorted(order), sorted(handles), "the objects in the order")
        for key in order:
            self.destroy(handles[key])
        # Closing a context is never refused. Were it too early, it would take others with it.
        equal(objects_in_log(f"seq {start}- event destroy,failed"), order)


def order_of(filters):
    return [(row["object"], row["id"]) for row in tool.parsed(f"tree order {filters}")]


def tangle():
    """A program with objects that use others of many kinds, some of them younger."""
    program = Program()
    shell, add = program.shell, program.add
    windows = [add("mw", shell.mw(pd=shell.own_pd, type=mw_type)) for mw_type in (1, 2)]
    srq = add("srq", shell.srq(pd=shell.own_pd))
    add("qp", shell.new_qp(srq=srq, recv_cq=add("cq", shell.cq(ctx=shell.own_ctx))))
    qp, _ = (add("qp", each) for each in shell.connected_pair())
    mr = add("mr", shell.new_mr(access=READ_WRITE | Access.MW_BIND))
    add("mr", shell.new_mr(pd=add("pd", shell.pd(ctx=shell.own_ctx))))

    if guest.DEVICE == guest.ADAPTER:
        xrcd = add("xrcd", shell.xrcd(ctx=shell.own_ctx))
        add("srq", shell.xrc_srq(xrcd=xrcd, pd=shell.own_pd, cq=shell.own_cq))
        add("qp", shell.new_xrc_receiver(xrcd))
        add("qp", shell.new_qp(XrcType.SEND))
        add("mr", shell.dm_mr(pd=shell.own_pd, dm=add("dm", shell.dm(ctx=shell.own_ctx))))
    else:
        add("ah", shell.new_ah())
    for window in windows:
        # At an exit, Soft-RoCE waits for a window that is bound through a QP, and then warns.
        defer(program.destroy, window)
        shell.bind_mw(mw=window, mr=mr, qp=qp)
        equal(shell.completion().status, 0, "status of the bind")
    return program


@on_both
def test_no_destroy_is_refused():
    program = tangle()
    program.destroy_in(order_of(f"pid {program.shell.pid}"))


@on_both
def test_no_destroy_of_an_adopted_object_is_refused():
    with module.absent():
        program = tangle()
    program.destroy_in(order_of(f"pid {program.shell.pid}"))


@on_both
def test_other_modules_are_given_the_same_order():
    program = tangle()
    shown = order_of("")
    internal = {("qp", qp["lqpn"]) for qp in tool.parsed("-dd res show qp")} - set(shown)
    parameters = module.load_helper("restrack_test_api")
    pairs = (pair.split(":") for pair in system.read(parameters / "destroy_order").split())
    given = [(KIND_NAMES[int(kind)], int(number)) for kind, number in pairs]

    equal(system.read(parameters / "order_stopped_after"), "3")
    equal([key for key in given if key not in internal], shown)
    equal(len(given), len(shown) + len(internal), "number of objects with the driver's own")
    handles = program.handles()
    program.destroy_in([key for key in given if key in handles])


@needs(kernel.RXE_IS_REWORKED)
def test_an_mr_goes_before_a_younger_pd_that_it_was_moved_to():
    program = Program()
    shell = program.shell
    mr = program.add("mr", shell.new_mr())
    shell.rereg(mr=mr, pd=program.add("pd", shell.pd(ctx=shell.own_ctx)))
    program.destroy_in(order_of(f"pid {shell.pid}"))


def test_otherwise_the_newest_goes_first():
    shell = Shell()
    for make in shell.new_mr, shell.new_ah, shell.new_qp, shell.new_mr, shell.new_ah:
        make()
    shell.cq(ctx=shell.own_ctx)
    created = objects_in_log(f"pid {shell.pid} event create")
    equal(len(created), 9, "number of objects")
    equal(order_of(f"pid {shell.pid}"), created[::-1])


def test_a_pd_s_order_has_its_users_whoever_owns_them():
    shell = Shell()
    creator, pdn = shell.pid, unlisted.only_id("pd", shell)
    shell.fork_and_exit()
    qp = shell.new_qp()
    first, second = tool.parsed(f"tree order pdn {pdn}")
    fields(first, object="qp", id=qp.lqpn, ifname="rxe0", pid=shell.pid)
    fields(second, object="pd", id=pdn, ifname="rxe0", pid=creator)
