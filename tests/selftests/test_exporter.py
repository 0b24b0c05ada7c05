# SPDX-License-Identifier: GPL-2.0
"""restrack-exporter, against the kernel's figures and under a real Prometheus."""

import json
import re
import subprocess

from lib import devices, events, guest, jobs, module, oracle, prometheus, protocol, system, tool
from lib.check import equal, eventually
from lib.jobs import KIB, MIB
from lib.plan import by_name_on_debug, long, not_on, only_on
from lib.prometheus import Exporter
from lib.recorder import Recorder
from lib.verbs import Shell

DEFAULT_NAMING = by_name_on_debug


def counts():
    """The kernel's counts, and for the kinds that it doesn't list, the length of our listing."""
    ours = {name: len(tool.rows(f"{name} dev rxe0")) for name, kind in protocol.KINDS.items()
            if kind.is_object and not kind.nldev}
    return oracle.counts()["rxe0"] | ours


@not_on(*guest.ARM64)
def test_prometheus_finds_the_leaking_cgroup():
    for path in ("/steady", "/leaky", jobs.HOSTILE_CGROUP):
        system.cgroup(path)
    jobs.start("/steady").new_mr(repeat=500)
    jobs.start(jobs.HOSTILE_CGROUP, jobs.HOSTILE_NAME)
    leaker = jobs.start("/leaky")
    server = prometheus.Server(Exporter("--max-processes", "10"))
    server.query("restrack_up == 1")
    with jobs.leaking(leaker):
        found = server.query("sum by (cgroup, type) (delta(restrack_cgroup_objects[1m])) > 0")
    equal(found, [{"cgroup": "/leaky", "type": "mr"}])
    [hostile] = server.query('restrack_process_objects{type="pd", comm=~"a.*"}')
    equal((hostile["comm"], hostile["cgroup"]), (r'a"\\x0a\x1b[2J\xff', r'/b "\\x1b[2J\xff{}'))


@only_on("6.12")
def test_every_query_of_the_dashboard_has_data():
    system.cgroup("/full")
    devices.add_second()
    Recorder()
    full, leaker = jobs.at_memlock_limit("/full"), jobs.start()
    server = prometheus.Server(Exporter())
    server.query("count_over_time(restrack_failed_verbs_total[1m]) > 1")
    system.run("ip", "link", "set", "eth1", "down")
    events.exceed_retries(leaker)
    full.refused_mr(pd=full.own_pd, length=MIB)
    dashboard = json.loads((guest.CHECKOUT / "fleet/grafana-dashboard.json").read_text())
    with jobs.leaking(leaker):
        for panel in dashboard["panels"]:
            for target in panel["targets"]:
                server.query(target["expr"].replace("$instance", ".*"))


def test_metrics_have_the_machines_figures():
    module.reload()
    for path in ("/full", "/busy", jobs.HOSTILE_CGROUP):
        system.cgroup(path)
    jobs.count_traffic()
    full = jobs.at_memlock_limit("/full")
    jobs.write_to_peer(jobs.start("/busy"), 64 * KIB)
    jobs.write_with_wrong_key(jobs.start(jobs.HOSTILE_CGROUP, jobs.HOSTILE_NAME))
    Recorder().catch_up()

    metrics = Exporter("--max-processes", "10").scrape()
    equal(metrics.by("type", "objects", device="rxe0"), counts())
    equal(metrics.by("type", "cgroup_objects"), counts())
    equal(metrics.by("type", "process_objects"), counts())
    maxima = dict(re.findall(r"max_(pd|cq|qp|mr|srq):\s+(\d+)", system.run("ibv_devinfo", "-v")))
    equal(metrics.by("type", "max_objects"), {kind: int(most) for kind, most in maxima.items()})
    for state in ("RTS", "ERR"):
        listed = oracle.rows(f"qp state {state}")
        equal(metrics.sum("qps", state=state), len(listed), state)

    equal(metrics.sum("cgroup_pinned_bytes", cgroup="/full"), 8 * MIB)
    equal(metrics.sum("cgroup_registered_bytes", cgroup="/full"), 8 * MIB)
    equal(metrics.by("cgroup", "cgroup_memlock_ratio"), {"/full": 1})
    equal(metrics.by("pid", "process_memlock_limit_bytes"), {str(full.pid): 8 * MIB})
    equal(metrics.sum("failed_verbs_total", errno="ENOMEM", limit="memlock"), 1)
    equal(metrics.sum("cgroup_failed_verbs_total", cgroup="/full"), 1)
    equal(metrics.sum("cgroup_transmit_bytes_total", cgroup="/busy"), 64 * KIB)
    assert metrics.sum("errors_total", cause="remote-access") >= 1, metrics.text
    equal(metrics.sum("errors_total"), metrics.sum("cgroup_errors_total"))
    equal((metrics.sum("module_misses_total"), metrics.sum("module_lost_events_total")), (0, 0))
    assert metrics.sum("module_memory_bytes") > 0

    prometheus.check_with_promtool(metrics.text)
    used = set(re.findall(r"restrack_(\w+)", prometheus.RULES.read_text()))
    equal(used - {name for name, _, _ in metrics.samples}, set(), "unknown metrics in the rules")
    equal(prometheus.once().sum("process_objects"), None)


def counters(metrics):
    return {(name, *labels.items()): value for name, labels, value in metrics.samples
            if name.endswith("_total")}


def test_series_are_capped_and_counters_never_fall():
    module.reload()
    paths = ["/a", "/b", "/c"]
    for path in paths:
        system.cgroup(path)
    jobs.count_traffic()
    shells = [jobs.start(path) for path in paths]
    exporter = Exporter("--max-cgroups", "1", "--max-processes", "1")
    seen = {}

    def scrape():
        metrics = exporter.scrape()
        for series, value in counters(metrics).items():
            assert value >= seen.get(series, 0), f"{series} fell from {seen[series]} to {value}"
            seen[series] = value
        return metrics

    for count, (path, shell) in enumerate(zip(paths, shells), 1):
        jobs.write_to_peer(shell, KIB)
        shell.new_mr(repeat=count * 10)
        metrics = scrape()
        equal(set(metrics.by("cgroup", "cgroup_objects")), {path, "other", "kernel"})
        equal(set(metrics.by("pid", "process_objects")), {str(shell.pid), "other"})
        equal(metrics.by("type", "cgroup_objects"), counts())
        equal(metrics.sum("exporter_label_limit", label="cgroup"), 1)
        equal(metrics.sum("exporter_label_overflow", label="cgroup"), 2)

    for shell in shells:
        shell.kill()
        metrics = scrape()
    equal(metrics.sum("cgroup_transmit_bytes_total", cgroup="/c"), KIB)
    equal(prometheus.once().by("cgroup", "cgroup_objects_destroyed_total"),
          {"/a": 16, "/b": 26, "/c": 36, "other": 0})


def test_survives_the_module():
    jobs.start()
    module.unload()
    exporter = Exporter()
    for _ in range(2):
        equal(exporter.scrape().samples, [("up", {}, 0)])
        equal(prometheus.once().samples, [("up", {}, 0)])
        module.load()
        metrics = exporter.scrape()
        equal((metrics.sum("up"), metrics.sum("objects", device="rxe0", type="ctx")), (1, 1))
        module.unload()

    module.load()
    equal(exporter.scrape().sum("up"), 1)
    exporter.process.terminate()
    equal(exporter.process.wait(), 0)
    equal(exporter.process.stderr.read().count("not loaded"), 2)


@not_on(guest.EVICTING)
def test_shows_a_removal():
    devices.add_second()
    holder = jobs.start(device="rxe1")
    exporter = Exporter()
    deleting = devices.start_deleting("rxe1")
    eventually(lambda: equal(exporter.scrape().by("device", "device_removing"),
                             {"rxe0": 0, "rxe1": 1}))
    holder.kill()
    equal(deleting.wait(), 0)


def listeners(port):
    return [line.split()[3] for line in system.run("ss", "-Hltn", f"sport = {port}").splitlines()]


def test_listens_on_loopback_unless_told():
    exporter = Exporter()
    equal(listeners(exporter.port), ["127.0.0.1:9747"])
    equal(prometheus.get(exporter.port, "/")[0], 404)
    second = subprocess.run(["restrack-exporter"], capture_output=True, text=True)
    assert second.returncode == 1 and "cannot listen on 127.0.0.1:9747" in second.stderr, second

    other = Exporter("--listen", "127.0.0.2:0")
    equal(listeners(other.port), [f"127.0.0.2:{other.port}"])


@long
@only_on("6.12")
def test_a_new_job_is_counted_among_many_live_cgroups():
    module.reload()
    paths = [f"/job{number}" for number in range(1100)]
    for path in paths:
        system.cgroup(path)
    shell = Shell()
    for path in paths:
        shell.fork_and_exit()
        system.move_to_cgroup(shell.pid, path)
        shell.pd(ctx=shell.own_ctx)
    shell.open_own(guest.DEVICE)
    events.doom(shell, 5)
    metrics = prometheus.once("--max-cgroups", "2000")
    equal(metrics.sum("cgroup_errors_total", cgroup=paths[-1]), 5)
    equal(prometheus.once("--max-cgroups", "100").sum("exporter_label_overflow", label="cgroup"),
          len(paths) + 1 - 100)
