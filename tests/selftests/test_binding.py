# SPDX-License-Identifier: GPL-2.0
"""Binding QPs to the module's own counters."""

import random
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from lib import devices, guest, module, netlink, protocol, system, tool, workloads
from lib.check import equal, eventually, fields
from lib.counters import GSI, Port, qp_with_port
from lib.plan import by_name_on_debug, long, only_on
from lib.verbs import READ_WRITE, QpType, Shell, State


def test_container_sees_no_counter_that_it_has_shared():
    port, stranger, shell = Port(), Shell(), Shell(prefix=system.IN_PID_NAMESPACE)
    inside = ("nsenter", "--pid", "--target", str(shell.pid))
    port.auto("type")
    qp = qp_with_port(shell)
    equal([counter["lqpn"] for counter in port.counters(prefix=inside)], [[qp.lqpn]])
    qp_with_port(stranger)
    equal(port.counters(prefix=inside), [])
    stranger.kill()
    equal(port.counters(prefix=inside), [])


def test_pid_is_the_process_not_its_thread():
    port, shell = Port(), Shell()
    port.auto("pid")
    qps = [qp_with_port(shell, **thread) for thread in ({}, {"thread": "exits"},
                                                        {"thread": "stays"})]
    port.check_groups(qps)
    fields(port.counters()[0], pid=shell.pid, comm="verbs-shell")


def test_auto_mode_binds_existing_user_qps_and_off_releases_them():
    port = Port()
    with module.absent():
        shell = Shell()
        adopted = qp_with_port(shell)
    seen, portless = qp_with_port(shell), shell.new_qp()
    port.auto("type")
    port.check_groups([adopted, seen])
    shell.to_init(portless)
    port.check_groups([adopted, seen, portless])

    port.auto_off()
    equal(port.mode(), "qp auto off")
    qp_with_port(shell)
    port.check_groups()


def test_new_categories_regroup_and_the_same_ones_change_nothing():
    port, shell = Port(), Shell()
    rc, ud = qp_with_port(shell), qp_with_port(shell, QpType.UD)
    port.auto("type")
    before = port.counters()
    port.auto("type")
    equal(port.counters(), before)
    port.auto("pid")
    port.check_groups([rc, ud])


def test_auto_off_keeps_manual_counters():
    port = Port()
    qp = qp_with_port(Shell())
    port.bind(qp.lqpn)
    port.auto_off()
    port.check_groups([qp])


def test_kernel_qps_are_bound_only_by_hand_and_may_share():
    port = Port()
    port.auto("type")
    workloads.NvmeOverFabrics(4431)
    port.check_groups()
    port.auto_off()

    lqpns = [qp["lqpn"] for qp in tool.rows("qp type RC")]
    cntn = port.bind(GSI.lqpn)
    for lqpn in lqpns:
        port.bind(lqpn, cntn)
    equal(len(lqpns), 4, "NVMe's QPs")
    equal([counter["lqpn"] for counter in port.counters()], [[GSI.lqpn, *lqpns]])


def test_each_port_has_its_own_mode_and_counters():
    devices.add_second()
    first, second = Port(), Port("rxe1")
    near, far = qp_with_port(Shell()), qp_with_port(Shell("rxe1"))
    cntn = first.bind(near.lqpn)
    second.refuses("bind", f"lqpn {far.lqpn} cntn {cntn}", "no such counter")
    tool.text("stat qp set link rxe1 auto pid on")
    equal([first.mode(), second.mode()], ["qp auto off", "qp auto pid on"])
    equal([(row["ifname"], row["lqpn"]) for row in tool.parsed("stat qp")],
          [("rxe0", [near.lqpn]), ("rxe1", [far.lqpn])])


def test_limit_leaves_qps_unbound_and_status_counts_them():
    port, shell = Port(), Shell()
    system.override("/sys/module/restrack/parameters/max_counters", 2)
    before = tool.status()["unbound-qps"]
    port.auto("type")
    rc, uc, ud, rc2 = (qp_with_port(shell, qp_type)
                       for qp_type in (QpType.RC, QpType.UC, QpType.UD, QpType.RC))
    port.check_groups([rc, rc2], [uc])
    fields(tool.status(), unbound_qps=before + 1)

    port.auto_off()
    cntn = port.bind(rc.lqpn)
    port.bind(uc.lqpn)
    port.refuses("bind", f"lqpn {ud.lqpn}", "max_counters")
    port.bind(ud.lqpn, cntn)


def test_long_list_of_qps_arrives_whole():
    port, shell = Port(), Shell()
    count = guest.scaled(1200)
    first = shell.new_qp(depth=1, repeat=count)
    for handle in range(first.handle, first.handle + count):
        shell.modify(qp=handle, state=State.INIT, port=1, pkey_index=0, access=0)
    port.auto("type")
    counter, = port.counters()
    equal(counter["lqpn"], [qp["lqpn"] for qp in tool.rows("qp type RC", detail=False)])
    equal(len(counter["lqpn"]), count)


def test_malformed_changes_are_refused():
    port = Port()
    device = netlink.string(protocol.ROW["dev-name"], "rxe0")
    link = device + netlink.u32(protocol.ROW["port"], 1)
    client = protocol.Client()
    for command, attributes in (("counter-mode-set", link + netlink.u32(protocol.ROW["auto"], 4)),
                                ("counter-mode-set", device + netlink.u32(protocol.ROW["auto"], 1)),
                                ("counter-mode-set", link), ("counter-bind", link),
                                ("counter-unbind", link)):
        try:
            client.ask(client.family, netlink.ACK, protocol.request(command, attributes))
        except netlink.Refusal as refusal:
            assert refusal.strerror, f"{command} is refused without a reason"
        else:
            raise AssertionError(f"{command} accepts {attributes}")
    equal(port.mode(), "qp auto off")


@only_on("debug")
def test_device_that_cannot_count_is_refused():
    """Only this kernel has Soft-iWARP."""
    devices.add_iwarp()
    for command in ("show link siw0", "mode link siw0/1", "set link siw0 auto type on",
                    "bind link siw0/1 lqpn 2", "unbind link siw0/1 cntn 1"):
        tool.refuses(f"stat qp {command}", "siw0", "can't be counted")
    for command in ("show", "mode supported"):
        tool.refuses(f"stat {command} link siw0", "siw0", "no port statistics")
    for command in ("stat", "stat qp mode"):
        equal([row["ifname"] for row in tool.parsed(command)], ["rxe0"], command)


def write_and_destroy(shell, stop):
    memory = shell.new_mr(length=1 << 16, access=READ_WRITE)
    rounds = 0
    while not stop.is_set():
        pair = shell.connected_pair()
        shell.write(qp=pair[0], mr=memory, length=1 << 16, address=memory.address,
                    rkey=memory.rkey)
        # Soft-RoCE itself can use a QP after it is freed, if that happens as a packet arrives.
        equal(shell.completion().status, 0)
        for qp in pair if rounds % 2 else reversed(pair):
            shell.destroy(handle=qp)
        rounds += 1
    return rounds


def shuffle_bindings(port, generator):
    """The QPs come and go meanwhile, so some of the commands are refused."""
    commands = [f"set {port.link} auto {mode}" for mode in ("type on", "pid on", "type,pid on")]
    commands += [f"set {port.link} auto off", "show"]
    tool.text(["-b", tool.batch_file(f"stat qp {command}" for command in commands)])

    lqpns = [qp["lqpn"] for qp in tool.rows("qp", detail=False)]
    lqpns += range(max(lqpns) + 1, max(lqpns) + 8)
    cntn = port.bind(lqpns[1])
    commands = [f"bind {port.link} lqpn {lqpn} {generator.choice(('', f'cntn {cntn}'))}"
                for lqpn in generator.sample(lqpns, len(lqpns))]
    commands += [f"unbind {port.link} cntn {cntn} lqpn {lqpn}" for lqpn in lqpns[::2]]
    commands += ["show", *(f"unbind {port.link} cntn {cntn + n}" for n in range(len(lqpns) + 1))]
    done = tool.run(["-f", "-b", tool.batch_file(f"stat qp {command}" for command in commands)])
    assert done.returncode in (0, 1), done
    port.check_groups()


def race_bindings(rounds):
    port = Port()
    pingpong = workloads.srq_pingpong(18631, qps=1)
    witness = Shell()
    sender, _ = witness.connected_pair()
    memory = witness.new_mr(length=1 << 16, access=READ_WRITE)
    steady = [qp["lqpn"] for qp in tool.rows("qp type RC")]
    for process in pingpong:
        process.send_signal(signal.SIGCONT)
    churn, shell, stop = workloads.Churn(threads=1), Shell(), Event()
    with ThreadPoolExecutor() as pool:
        destroyer = pool.submit(write_and_destroy, shell, stop)
        try:
            for turn in range(rounds):
                shuffle_bindings(port, random.Random(turn))
        finally:
            stop.set()
        assert destroyer.result() > 0
    churn.advance()
    churn.kill()

    def check_counting():
        counter, = port.counters()
        equal(counter["lqpn"], steady)
        assert counter["rx_write_requests"] > 0 and counter["rx_bytes"] > 0, counter

    # Its completion shows that there was traffic to count, which nothing shows of the ping-pong.
    port.auto("type")
    witness.write(qp=sender, mr=memory, length=64, address=memory.address, rkey=memory.rkey)
    equal(witness.completion().status, 0)
    eventually(check_counting)


def test_bindings_race_with_traffic_and_destroys():
    race_bindings(1)


@long
@by_name_on_debug
def test_bindings_race_with_traffic_and_destroys_for_long():
    race_bindings(5)
