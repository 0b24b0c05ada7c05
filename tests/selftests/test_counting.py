# SPDX-License-Identifier: GPL-2.0
"""What the module's counters count, on Soft-RoCE's real data path."""

from lib import devices, guest, kernel, module, system, tool, workloads
from lib.check import equal, eventually, fields, wait_until
from lib.cleanup import defer
from lib.counters import Port, port_statistics, qp_with_port
from lib.plan import long, needs
from lib.verbs import QKEY, READ_WRITE, QpType, Shell, State

MTU = 1024
GRH = 40
QP_SHORTCUTS = 1024
SIZES = (0, 1, 63, MTU - 1, MTU, MTU + 1, 3 * MTU, 10_001)
STATISTICS = ("tx_packets", "rx_packets", "tx_bytes", "rx_bytes", "tx_read_requests",
              "rx_read_requests", "tx_write_requests", "rx_write_requests", "retransmits",
              "tx_rnr_naks", "rx_rnr_naks", "tx_naks", "rx_naks", "completion_errors")
REMOTE_ACCESS_ERROR, FLUSHED = 10, 5


def packets(size):
    return max(1, -(-size // MTU))


class Pair:
    """Two connected QPs with a counter each. They never time out, so nothing is sent twice."""

    def __init__(self, qp_type=QpType.RC, **settings):
        self.port, self.shell = Port(), Shell()
        if qp_type == QpType.RC:
            settings["timeout"] = 0
        self.sender, self.receiver = self.shell.connected_pair(qp_type, **settings)
        self.memory = self.shell.new_mr(length=max(SIZES), access=READ_WRITE)
        self.remote = {"address": self.memory.address, "rkey": self.memory.rkey}
        self.address = {}
        if qp_type == QpType.UD:
            self.address = {"ah": self.shell.ah(pd=self.shell.own_pd, dgid=guest.GID),
                            "rqpn": self.receiver.lqpn, "qkey": QKEY}
        for qp in (self.sender, self.receiver):
            self.port.bind(qp.lqpn)

    def post(self, verb, size, **arguments):
        self.shell.call(verb, qp=self.sender, mr=self.memory, length=size, **arguments)

    def post_receive(self):
        self.shell.recv(qp=self.receiver, mr=self.memory, length=max(SIZES))

    def complete(self, count=1):
        for _ in range(count):
            equal(self.shell.completion().status, 0, "completion status")

    def send(self, size):
        self.post_receive()
        self.post("send", size, **self.address)
        self.complete(2)

    def counter(self, qp):
        return self.port.counter_of(qp.lqpn)

    def check(self, sender, receiver):
        """The statistics that aren't given are zero, but for packets, which are mirror images."""
        def check():
            near, far = self.counter(self.sender), self.counter(self.receiver)
            zeros = dict.fromkeys(STATISTICS[2:], 0)
            fields(near, **zeros | sender)
            fields(far, **zeros | receiver)
            fields(far, tx_packets=near["rx_packets"], rx_packets=near["tx_packets"])
        eventually(check)


def test_qps_that_share_a_shortcut_are_told_apart():
    first = Pair()
    first.shell.new_qp(repeat=QP_SHORTCUTS - 2)
    second = Pair()
    equal(second.sender.lqpn - first.sender.lqpn, QP_SHORTCUTS)
    first.send(10)
    second.send(200)
    second.check({"tx_bytes": 200}, {"rx_bytes": 200})
    second.shell.kill()
    first.send(3000)
    first.check({"tx_bytes": 3010}, {"rx_bytes": 3010})


def check_ten_sends(qp_type, acknowledgements):
    pair = Pair(qp_type)
    for _ in range(10):
        pair.send(64)
    pair.check({"tx_bytes": 640, "tx_packets": 10, "rx_packets": acknowledgements},
               {"rx_bytes": 640})


def test_ten_sends_on_rc():
    check_ten_sends(QpType.RC, 10)


def test_ten_sends_on_uc():
    check_ten_sends(QpType.UC, 0)


def test_ten_sends_on_ud():
    check_ten_sends(QpType.UD, 0)


def test_odd_and_multi_packet_sends():
    pair = Pair()
    for size in SIZES:
        pair.send(size)
    pair.check({"tx_bytes": sum(SIZES), "tx_packets": sum(map(packets, SIZES))},
               {"rx_bytes": sum(SIZES)})


def test_odd_sends_on_ud():
    pair, sizes = Pair(QpType.UD), (0, 1, 63, MTU - GRH - 1)
    for size in sizes:
        pair.send(size)
    pair.check({"tx_bytes": sum(sizes), "tx_packets": len(sizes)}, {"rx_bytes": sum(sizes)})


def check_writes(qp_type):
    pair = Pair(qp_type)
    for size in SIZES:
        pair.post("write", size, **pair.remote)
        pair.complete()
    pair.check({"tx_bytes": sum(SIZES), "tx_write_requests": len(SIZES),
                "tx_packets": sum(map(packets, SIZES))},
               {"rx_bytes": sum(SIZES), "rx_write_requests": len(SIZES)})


def test_writes_on_rc():
    check_writes(QpType.RC)


def test_writes_on_uc():
    check_writes(QpType.UC)


def test_reads():
    pair, sizes = Pair(), SIZES[1:]
    for size in sizes:
        pair.post("read", size, **pair.remote)
        pair.complete()
    pair.check({"rx_bytes": sum(sizes), "tx_read_requests": len(sizes), "tx_packets": len(sizes),
                "rx_packets": sum(map(packets, sizes))},
               {"tx_bytes": sum(sizes), "rx_read_requests": len(sizes)})


def test_wrapping_psn_is_no_retransmit():
    port, shell = Port(), Shell()
    port.auto("pid")
    memory = shell.new_mr(access=READ_WRITE)
    qp = qp_with_port(shell)
    for psn in (0xfffffe, 0xfffff0):
        shell.to_rtr(qp, qp.lqpn, rq_psn=psn)
        shell.to_rts(qp, sq_psn=psn, timeout=0)
        for verb in ("read", "write"):
            shell.call(verb, qp=qp, mr=memory, length=3 * MTU, address=memory.address,
                       rkey=memory.rkey)
            equal(shell.completion().status, 0, "completion status")
        shell.modify(qp=qp, state=State.RESET)
        shell.to_init(qp)
    fields(port.counter_of(qp.lqpn), retransmits=0, tx_bytes=12 * MTU, rx_bytes=12 * MTU)


def test_packets_equal_the_ports_and_an_idle_process_reads_zero():
    port, idle = Port(), Shell()
    idle.connected_pair()
    port.auto("pid")
    before = port_statistics()
    workloads.srq_pingpong(18632)

    def check():
        counters, now = port.counters(), port_statistics()
        equal(len(counters), 4, "counters")
        equal(sum(row["tx_packets"] for row in counters), now["sent_pkts"] - before["sent_pkts"])
        return now["sent_pkts"] - before["sent_pkts"]

    busy = Shell()
    qp, _ = busy.connected_pair()
    memory = busy.new_mr(access=READ_WRITE)
    busy.write(qp=qp, mr=memory, length=4096, address=memory.address, rkey=memory.rkey)
    busy.completion()
    assert eventually(check) >= 4
    fields(port.counters(f"pid {idle.pid}")[0], **dict.fromkeys(STATISTICS, 0))


def test_counter_keeps_what_departed_qps_counted_and_only_while_bound():
    pair = Pair()
    pair.send(100)
    cntn = pair.counter(pair.sender)["cntn"]
    heir = qp_with_port(pair.shell)
    pair.port.bind(heir.lqpn, cntn)
    pair.port.unbind(cntn, pair.sender.lqpn)
    pair.send(20)
    pair.port.bind(pair.sender.lqpn, cntn)
    pair.send(3)
    pair.shell.destroy(handle=pair.sender)
    fields(pair.counter(heir), cntn=cntn, lqpn=[heir.lqpn], tx_bytes=103, retransmits=0)


@needs(kernel.RXE_WAITS_FOR_RECEIVERS)
def test_missing_receive_raises_the_rnr_counts():
    pair = Pair()
    before = port_statistics()
    pair.post("send", 64)
    wait_until(lambda: pair.counter(pair.sender)["rx_rnr_naks"] >= 2, "the send is refused twice")
    pair.post_receive()
    pair.complete(2)
    naks = port_statistics()["send_rnr_err"] - before["send_rnr_err"]
    pair.check({"rx_rnr_naks": naks, "retransmits": naks, "tx_bytes": 64 * (naks + 1)},
               {"tx_rnr_naks": naks, "rx_bytes": 64 * (naks + 1)})


def test_refused_write_is_a_nak_and_an_error_but_flushes_are_not():
    pair = Pair()
    pair.shell.recv(qp=pair.sender, mr=pair.memory, length=64)
    pair.post("write", 64, address=pair.memory.address, rkey=pair.memory.rkey ^ 1)
    equal({pair.shell.completion().status for _ in range(2)}, {REMOTE_ACCESS_ERROR, FLUSHED})
    pair.check({"tx_bytes": 64, "tx_write_requests": 1, "rx_naks": 1, "completion_errors": 1},
               {"rx_bytes": 64, "rx_write_requests": 1, "tx_naks": 1})


def test_peer_that_is_not_ready_causes_retransmits():
    port, shell = Port(), Shell()
    sender, receiver = shell.new_qp(), qp_with_port(shell)
    memory = shell.new_mr(access=READ_WRITE)
    shell.connect(sender, receiver.lqpn, timeout=14, retry_cnt=7)
    port.bind(sender.lqpn)
    shell.write(qp=sender, mr=memory, length=64, address=memory.address, rkey=memory.rkey)
    wait_until(lambda: port.counter_of(sender.lqpn)["retransmits"] >= 2, "it is sent thrice")
    shell.to_rtr(receiver, sender.lqpn)
    equal(shell.completion().status, 0, "completion status")
    counter = port.counter_of(sender.lqpn)
    fields(counter, retransmits=counter["tx_packets"] - 1)


def add_wired_devices():
    """Returns the GIDs of rxe2 and rxe3, which a veth pair joins."""
    system.run("modprobe", "-a", "veth", "sch_netem")
    system.run("ip", "link", "add", "veth2", "type", "veth", "peer", "name", "veth3")
    defer(system.run, "ip", "link", "delete", "veth2")
    for setting, value in (("accept_local", 1), ("rp_filter", 0)):
        system.override(f"/proc/sys/net/ipv4/conf/all/{setting}", value)
    for end, peer in ((2, 3), (3, 2)):
        system.run("ip", "-batch", "-", stdin=f"address add 198.51.100.{end}/32 dev veth{end}\n"
                   f"link set veth{end} up\nroute add 198.51.100.{peer} dev veth{end}\n")
        devices.add(f"rxe{end}", f"veth{end}")
        defer(devices.delete, f"rxe{end}")
    module.check_counts()
    return "::ffff:198.51.100.2", "::ffff:198.51.100.3"


@long
def test_lost_packets_cause_retransmits():
    near_gid, far_gid = add_wired_devices()
    near, far, port = Shell("rxe2"), Shell("rxe3"), Port("rxe2")
    sender, receiver = near.new_qp(), far.new_qp()
    near.connect(sender, receiver.lqpn, far_gid, timeout=14, retry_cnt=7)
    far.connect(receiver, sender.lqpn, near_gid)
    source, target = near.new_mr(), far.new_mr(access=READ_WRITE)
    port.bind(sender.lqpn)
    system.run("tc", "qdisc", "add", "dev", "veth2", "root", "netem", "loss", "10%")
    writes = 50
    for _ in range(writes):
        near.write(qp=sender, mr=source, length=4 * MTU, address=target.address, rkey=target.rkey)
        equal(near.completion().status, 0, "completion status")
    counter = port.counter_of(sender.lqpn)
    assert counter["retransmits"] > 0 and counter["rx_naks"] > 0, counter
    fields(counter, retransmits=counter["tx_packets"] - 4 * writes)


def test_text_has_the_qps_on_a_line_of_their_own():
    port, shell = Port(), Shell()
    port.auto("type,pid")
    one, other = shell.connected_pair()
    start = (f"link rxe0/1 cntn {port.counter_of(one.lqpn)['cntn']} qp-type RC pid {shell.pid} "
             "comm verbs-shell " + "".join(f"{name} 0 " for name in STATISTICS))
    equal(tool.text("stat qp"), f"{start}\n    LQPN: <{one.lqpn},{other.lqpn}>\n")
    equal(tool.text("-o stat qp"), f"{start}LQPN: <{one.lqpn},{other.lqpn}>\n")
