# SPDX-License-Identifier: GPL-2.0
"""One job across two guests whose clocks differ. `why` reads their files with no module loaded."""

import base64
import io
import tarfile
import time

from lib import events, incidents, module, partner, system, tool
from lib.check import equal, fields, wait_until
from lib.cleanup import defer
from lib.partner import RemoteShell
from lib.plan import in_pair, long
from lib.recorder import Recorder
from lib.verbs import READ_WRITE, Shell
from lib.workloads import NvmeOverFabrics

DEFAULT_MARK = in_pair

HERE, THERE = "198.51.100.1", "198.51.100.2"
RETRIES = {"timeout": 16, "retry_cnt": 3}
SKEW = 5


class Cluster:
    """Each guest has rxe1 on an interface of its own, so that tests can break that."""

    def __init__(self, skew):
        partner.set_clock_ahead(skew)
        for run, address in (partner.run_here, HERE), (partner.run, THERE):
            run("ip link add wire0 link cable0 type macvlan && ip link set wire0 addrgenmode none"
                f" && ip address add {address}/24 dev wire0 && ip link set wire0 up"
                " && rdma link add rxe1 type rxe netdev wire0")
        partner.defer_on_both("rdma link delete rxe1 && ip link delete wire0")
        module.reload()
        partner.run("rm -rf /tmp/saved; insmod $RESTRACK_MODULES/restrack.ko")
        defer(partner.run, "pkill restrack; while [ -e /sys/module/restrack ]; do rmmod restrack;"
              " done; true")
        partner.run("restrack record dir /tmp/saved host there >/dev/null 2>&1 &")
        self.recorder = Recorder(system.temporary_folder() / "here", "host here")
        self.recorder.catch_up()
        partner.run("until grep -qs recording /tmp/saved/*; do sleep 0.1; done")

    def start_job(self, cgroup=""):
        """Rank 0 is there. Rank 1 is connected to it and to rank 2, both of which are here."""
        self.ranks = [RemoteShell("rxe1", f"{cgroup} env RANK=0"),
                      *(Shell("rxe1", prefix=("env", f"RANK={rank}")) for rank in (1, 2))]
        self.to_first, self.to_second = self.join(1, 0, THERE, HERE), self.join(2, 1, HERE, HERE)

    def join(self, rank, other_rank, peer_address, address):
        one, other = self.ranks[rank], self.ranks[other_rank]
        qp, peer = one.new_qp(), other.new_qp()
        one.connect(qp, peer.lqpn, f"::ffff:{peer_address}", **RETRIES)
        other.connect(peer, qp.lqpn, f"::ffff:{address}", **RETRIES)
        source, target = one.new_mr(length=1 << 16), other.new_mr(length=1 << 16, access=READ_WRITE)

        def write(length=1 << 16):
            one.write(qp=qp, mr=source, length=length, address=target.address, rkey=target.rkey)
            return one.completion().status
        equal(write(), 0, "status of a write")
        return write

    def play_out(self, length=1 << 16):
        """Rank 1 fails towards rank 0 and gives up. Then rank 2 fails towards it."""
        wait_until(lambda: self.to_first(length) != 0, "rank 1 fails")
        self.ranks[1].begin("quit", code=1)
        self.ranks[1].process.wait()
        equal(self.to_second(), events.RETRY_EXCEEDED)

    def gather(self):
        """Unloads both modules, and returns the folder with the files of both."""
        partner.run("pkill restrack; while pgrep restrack; do sleep 0.1; done")
        self.recorder.stop()
        for rank in getattr(self, "ranks", []):
            rank.kill()
        partner.run("rmmod restrack")
        module.unload()
        archive = base64.b64decode(partner.run("tar -C /tmp -cz saved | base64"))
        tarfile.open(fileobj=io.BytesIO(archive)).extractall(self.recorder.folder.parent)
        return self.recorder.folder.parent

    def check(self, verdict, **origin):
        folder = self.gather()
        incident = incidents.check(verdict, 2, f"from {folder}", **origin)
        equal([(event["host"], event["rank"]) for event in incident["affected"]],
              [("here", 1), ("here", 2)])
        print(*(f"# {line}" for line in tool.text(f"why from {folder}").splitlines()), sep="\n")
        alone = incidents.check("unknown", 2, f"from {self.recorder.folder}", rank=1)
        equal(alone["missing"], [f"::ffff:{THERE}"])
        return incident


def test_a_rank_is_killed():
    """By the clocks, it dies seconds after the failures that it causes."""
    cluster = Cluster(SKEW)
    cluster.start_job()
    cluster.ranks[0].kill()
    cluster.play_out()
    incident = cluster.check("peer-killed", host="there", rank=0, signal="KILL", oom=None)
    assert incident["time"] > incident["affected"][0]["time"], incident


@long
def test_a_rank_runs_out_of_memory():
    cluster = Cluster(-SKEW)
    partner.run("cd /sys/fs/cgroup && echo +memory >cgroup.subtree_control && mkdir -p small"
                " && echo 32M >small/memory.max")
    cluster.start_job("sh -c 'echo $$ >/sys/fs/cgroup/small/cgroup.procs && exec \"$@\"' sh")
    cluster.ranks[0].begin("devour")
    cluster.ranks[0].wait()
    cluster.play_out()
    assert "OOM" in cluster.check("peer-killed", host="there", rank=0, oom=True)["summary"]


@long
def test_a_rank_exits_early():
    cluster = Cluster(SKEW)
    cluster.start_job()
    cluster.ranks[0].begin("quit", code=0)
    cluster.ranks[0].wait()
    cluster.play_out()
    cluster.check("peer-exited", host="there", rank=0, exit_code=0)


@long
def test_a_link_is_cut():
    cluster = Cluster(SKEW)
    cluster.start_job()
    partner.run("ip link set wire0 down")
    cluster.play_out()
    folder = cluster.gather()
    incident = incidents.check("port-down", None, f"from {folder}", host="there", object="dev")
    assert {1, 2} <= {event["rank"] for event in incident["affected"]}, incident


def test_a_link_is_lossy_and_the_launcher_then_kills_the_peer():
    """By the clocks, the peer dies before the failure."""
    cluster = Cluster(-SKEW)
    cluster.start_job()
    partner.run("tc qdisc add dev wire0 root netem loss 95%")
    # One packet each. A longer write, of which a part is acknowledged, may never complete.
    cluster.play_out(length=64)
    cluster.ranks[0].kill()
    cluster.check("path", host="here", rank=1, cause="retry-exceeded")


@long
def test_an_address_is_lost():
    cluster = Cluster(SKEW)
    cluster.start_job()
    partner.run(f"ip address delete {THERE}/24 dev wire0")
    cluster.play_out()
    cluster.check("address-changed", host="there", src_gid=f"::ffff:{THERE}")


@long
def test_an_nvme_target_is_silent_for_a_while():
    cluster = Cluster(SKEW)
    NvmeOverFabrics(4420, address=HERE, is_remote=True)
    partner.run(f"modprobe nvme-rdma && echo transport=rdma,traddr={HERE},trsvcid=4420,"
                "nqn=restrack-4420,nr_io_queues=1,queue_size=16,reconnect_delay=3"
                " >/dev/nvme-fabrics")
    disconnect = "for c in /sys/class/nvme/*; do [ ! -e $c ] || echo 1 >$c/delete_controller; done"
    defer(partner.run, disconnect)
    system.run(*"tc qdisc add dev wire0 root netem loss 100%".split())
    time.sleep(30)
    system.run(*"tc qdisc delete dev wire0 root".split())
    wait_until(lambda: partner.run("cat /sys/class/nvme/*/state") == "live", "the disk is back")
    partner.run(disconnect)

    folder = cluster.gather()
    print(*(f"# {line}" for line in tool.text(f"why from {folder}").splitlines()), sep="\n")
    incident = incidents.check("connection-lost", None, f"from {folder}", host="there",
                               role="nvme-host", dst_addr=f"{HERE}:4420")
    assert incident["recovered"] > incident["time"], incident
    fields(incidents.check("connection-lost", None, f"from {folder}/saved"),
           recovered=incident["recovered"])
