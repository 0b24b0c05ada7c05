# SPDX-License-Identifier: GPL-2.0
"""What the log holds."""

import os
import time
from datetime import datetime, timezone

from lib import devices, events, guest, module, oracle, protocol, system, tool
from lib.check import equal, eventually, fields
from lib.cleanup import defer
from lib.events import only
from lib.verbs import CmEvent, Shell

IDS = {"ctx": "ctxn", "pd": "pdn", "cq": "cqn", "srq": "srqn", "qp": "lqpn", "mr": "mrn",
       "cm_id": "cm-idn"}
SECRETS = ("rkey", "lkey", "iova", "local_dma_lkey", "unsafe_global_rkey")


def test_every_object_is_created_and_destroyed_once():
    shell = Shell()
    shell.one_of_each()
    listed = tool.listings([f"{kind} pid {shell.pid}" for kind in oracle.KINDS])
    rows = {(kind, row[IDS[kind]]): row
            for kind, found in zip(oracle.KINDS, listed.values()) for row in found}
    shell.kill()
    module.check_counts()

    log = events.log(f"pid {shell.pid}")
    for what in "create", "destroy":
        seen = [((event["object"], event[IDS[event["object"]]]), event)
                for event in log if event["event"] == what]
        equal(sorted(key for key, _ in seen), sorted(rows), f"objects of {what} events")
        for key, event in seen:
            fixed = ("ifname", "comm", "uid", "cgroup", "pdn", "ctxn", "mrlen", "cqe", "type", "ps")
            fields(event, **{name: rows[key].get(name) for name in fixed})


def test_a_qp_s_states_are_logged_with_its_fields_of_the_moment():
    shell = Shell()
    qp, peer = shell.connected_pair()
    shell.kill()
    log = events.log(f"pid {shell.pid} lqpn {qp.lqpn}")
    equal([(e["event"], e.get("from-state"), e.get("to-state"), e["state"]) for e in log],
          [("create", None, None, "RESET"), ("state", "RESET", "INIT", "INIT"),
           ("state", "INIT", "RTR", "RTR"), ("state", "RTR", "RTS", "RTS"),
           ("destroy", None, None, "RTS")])
    fields(log[1], dst_gid=None)
    fields(log[2], dst_gid=guest.GID, rqpn=peer.lqpn)


def test_a_connection_s_life_is_logged():
    shell = Shell()
    listener = shell.new_listener()
    client = shell.cm_resolve(listener.port)
    server = shell.cm_establish(client, listener)
    shell.cm_disconnect(id=client)
    shell.expect_event(server, CmEvent.DISCONNECTED)
    shell.cm_disconnect(id=server)
    shell.expect_event(client, CmEvent.DISCONNECTED)
    shell.kill()
    log = events.log(f"pid {shell.pid} object cm_id event state dst-port {listener.port}")
    equal([event["cm-event"] for event in log if "cm-event" in event],
          ["ADDR_RESOLVED", "ROUTE_RESOLVED", "CONNECT_RESPONSE", "ESTABLISHED", "DISCONNECTED"])
    fields(log[-1], from_state="CONNECT", to_state="DISCONNECT")
    fields(events.log(f"pid {shell.pid} state LISTEN")[0], event="state", to_state="LISTEN")


def test_devices_and_ports_are_logged_and_outlived():
    start = events.next_seq()
    devices.add_second()

    def story():
        return [(event["event"], event.get("port"), event.get("to-state"))
                for event in events.log(f"seq {start}- object dev dev rxe1 not event error")]

    monitor = events.Monitor("dev rxe1 object dev event destroy")
    for setting, state in ("down", "DOWN"), ("up", "ACTIVE"):
        system.run("ip", "link", "set", "eth1", setting)
        eventually(lambda: equal(story()[-1], ("state", 1, state)))
    devices.delete("rxe1")
    equal(story(), [("create", None, None), ("state", 1, "DOWN"), ("state", 1, "ACTIVE"),
                    ("destroy", None, None)])
    monitor.wait_for(len)
    fields(only(monitor.stop()), ifname="rxe1")


def test_adopted_objects_have_no_create_event():
    with module.absent():
        shell = Shell()
    module.check_counts()
    shell.kill()
    equal({(event["event"], event.get("adopted")) for event in events.log(f"pid {shell.pid}")},
          {("exit", None), ("destroy", True)})


def test_times_are_the_clock_s_and_can_be_filtered():
    before = datetime.now(timezone.utc)
    pid = events.mark()
    after = datetime.now(timezone.utc)
    log = events.log(f"pid {pid}")
    first, last = log[0]["time"], log[-1]["time"]
    assert before <= datetime.fromisoformat(first) < datetime.fromisoformat(last) <= after, log
    equal(events.log(f"since 1h pid {pid}"), log)
    equal(events.log(f"pid {pid} since 1us"), [])
    equal(events.log(f"pid {pid} time {log[1]['time']}..{log[-2]['time']}"), log[1:-1])


def test_text_reads_like_a_listing():
    shell = Shell()
    shell.new_mr(length=100)
    event = only(events.log(f"pid {shell.pid} object mr"))
    line = tool.text(f"log seq {event['seq']}")
    assert line.startswith(f"seq {event['seq']} time {event['time']} event create object mr "
                           f"dev rxe0 mrn {event['mrn']} mrlen 100 pdn {event['pdn']} "
                           f"pid {shell.pid} comm verbs-shell "), line


def test_another_pid_namespace_sees_only_its_own():
    pid = events.mark()
    assert events.log(f"pid {pid}")
    equal(events.log("object ctx,pd,cq", system.IN_PID_NAMESPACE), [])


def test_events_carry_no_keys_or_addresses():
    start = events.next_seq()
    shell = Shell()
    shell.new_mr()
    shell.refused_mr(pd=shell.own_pd, length=64)
    shell.kill()
    sent = protocol.rows("event", protocol.detail(),
                         protocol.where("seq", protocol.between(start, 2**64 - 1)))
    equal(sum("mrlen" in event for event in sent), 3, "events of MRs")
    for name in SECRETS:
        attribute = name.replace("_", "-")
        assert not any(attribute in event for event in sent), f"{name} is in {sent}"
        tool.refuses(f"log {name} 1", name)
        try:
            protocol.rows("event", protocol.where(attribute, protocol.between(0, 2**64 - 1)))
        except OSError:
            continue
        raise AssertionError(f"the module filters events on {name}")


def test_old_events_keep_their_times_when_the_clock_is_stepped():
    def step(seconds):
        time.clock_settime(time.CLOCK_REALTIME, time.time() + seconds)

    pid = events.mark()
    before = events.log(f"pid {pid}")
    step(3600)
    defer(step, -3600)
    equal(events.log(f"pid {pid}"), before)
    later = events.log(f"pid {events.mark()}")[0]["time"]
    gap = datetime.fromisoformat(later) - datetime.fromisoformat(before[-1]["time"])
    assert gap.total_seconds() >= 3600, gap


def test_the_last_few_can_be_chosen():
    pid = events.mark()
    log = events.log(f"pid {pid}")
    equal(events.log(f"last 2 pid {pid}"), log[-2:])
    equal(events.log(f"pid {pid} last 1000"), log)
    equal(events.log(f"pid {pid} event create last 1"), [log[2]])


def test_every_event_has_a_cursor_of_its_own_and_the_host():
    def first_events():
        module.reload()
        events.mark()
        return events.log()

    log = first_events() + first_events()
    equal(len({event["cursor"] for event in log}), len(log), "different cursors")
    equal({event["host"] for event in log}, {os.uname().nodename})
