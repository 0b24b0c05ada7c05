# SPDX-License-Identifier: GPL-2.0
"""What the library asks the RDMA core about counters, and how it reports the answers."""

from lib import devices, guest, netlink, protocol, system, tool
from lib.check import equal
from lib.counters import ABSENT, GSI, Port, qp_with_port
from lib.plan import by_name_on_debug, on_adapter, only_on
from lib.verbs import Shell

# From the kernel's rdma_netlink.h.
STAT_GET = 5 << 10 | 17
DEV_INDEX, PORT_INDEX, RES_QP, STAT_MODE, STAT_RES, OPCOUNTER_ENABLED = 1, 3, 19, 74, 75, 104

DEFAULT_MARK = on_adapter


def software_port():
    devices.add_second()
    return Port("rxe1")


def refusals(port):
    """The reason that the tool gives for each wrong request."""
    def reason(command, arguments):
        done = tool.run(f"stat qp {command} {port.link} {arguments}")
        equal(done.returncode, 1, f"{command} {arguments}")
        return done.stderr

    shell = Shell(port.device)
    bound, free = qp_with_port(shell), qp_with_port(shell)
    cntn = port.bind(bound.lqpn)
    reasons = [reason("bind", f"lqpn {bound.lqpn}"),
               reason("bind", f"lqpn {ABSENT}"),
               reason("bind", f"lqpn {free.lqpn} cntn {ABSENT}"),
               reason("bind", f"lqpn {GSI.lqpn} cntn {cntn}"),
               reason("unbind", f"cntn {ABSENT}"),
               reason("unbind", f"cntn {cntn} lqpn {ABSENT}"),
               reason("unbind", f"cntn {cntn} lqpn {free.lqpn}")]
    # A kernel that had leaked a counter at one of those would refuse auto mode.
    port.unbind(cntn)
    port.auto("type")
    automatic = qp_with_port(shell)
    return [*reasons, reason("bind", f"lqpn {free.lqpn}"), reason("bind", f"lqpn {automatic.lqpn}"),
            reason("unbind", f"cntn {port.counter_of(automatic.lqpn)['cntn']}")]


@by_name_on_debug
def test_hardware_is_refused_in_the_modules_words():
    equal(refusals(Port()), refusals(software_port()))


def test_a_check_changes_nothing():
    client = protocol.Client()

    def check(target, command, **numbers):
        """Returns the reason for the refusal, or None."""
        attributes = [netlink.string(protocol.ROW["dev-name"], target.device),
                      netlink.attribute(protocol.ROW["check-only"]),
                      *(netlink.u32(protocol.ROW[name], value) for name, value in numbers.items())]
        try:
            equal(client.ask(client.family, 0, protocol.request(command, *attributes)), [])
        except netlink.Refusal as refusal:
            return refusal.strerror

    for port, without_port in (software_port(), None), (Port(), "the QP has no port yet"):
        shell = Shell(port.device)
        bound, free = qp_with_port(shell), qp_with_port(shell)
        cntn = port.bind(bound.lqpn)
        equal(check(port, "counter-bind", port=1, lqpn=free.lqpn), None)
        equal(check(port, "counter-bind", port=1, lqpn=shell.new_qp().lqpn, cntn=cntn),
              without_port)
        equal(check(port, "counter-unbind", port=1, cntn=cntn), None)
        equal(check(port, "counter-unbind", port=1, cntn=cntn, lqpn=bound.lqpn), None)
        equal(check(port, "counter-bind", port=1), "the request names no QP")
        equal(check(port, "counter-unbind", port=1), "the request names no counter")
        equal(check(port, "counter-unbind", port=2, cntn=cntn), "the device has no such port")
        port.check_groups([bound])


def includes_optional_counters(name):
    index = tool.parsed(f"res show {name}")[0]["ifindex"]
    request = b"".join(netlink.u32(*pair) for pair in (
        (DEV_INDEX, index), (PORT_INDEX, 1), (STAT_RES, RES_QP), (STAT_MODE, 0)))
    answer, = netlink.Socket(netlink.RDMA).ask(STAT_GET, 0, request)
    return netlink.number(dict(netlink.attributes(answer))[OPCOUNTER_ENABLED])


@only_on("newest")
def test_auto_mode_includes_optional_counters():
    Port().auto("pid")
    equal(includes_optional_counters(guest.ADAPTER), 1)


@only_on("newest")
def test_a_mode_in_use_without_optional_counters_can_be_set_again():
    port = Port()
    system.run("rdma", "stat", "qp", "set", "link", f"{guest.ADAPTER}/1", "auto", "type", "on")
    qp = qp_with_port(Shell())
    port.auto("type")
    port.check_groups([qp])
    equal(includes_optional_counters(guest.ADAPTER), 0)
