# SPDX-License-Identifier: GPL-2.0
"""`restrack report`."""

import json
import tarfile

from lib import events, faults, incidents, module, system, tool
from lib.check import equal, wait_until
from lib.cleanup import defer
from lib.plan import on_both
from lib.recorder import Recorder
from lib.verbs import Shell

DEFAULT_KERNELS = ("6.12",)


def members(path):
    with tarfile.open(path) as archive:
        return {member.name.partition("/")[2]: archive.extractfile(member).read().decode()
                for member in archive}


@on_both
def test_it_has_the_story_and_no_key_or_address():
    module.reload()
    shell = Shell()
    mr = shell.new_mr()
    events.exceed_retries(shell)
    verdicts = incidents.why("")
    folder = system.temporary_folder()
    path = folder / "ticket.tar.gz"
    equal(tool.text(f"report {path}"), "")
    equal(path.stat().st_mode & 0o77, 0)

    parts = members(path)
    assert "kernel: " in parts["state/versions.txt"] and "src-gid" in parts["state/gids.jsonl"]
    state = {name[6:-5]: json.loads(text) for name, text in parts.items() if name.endswith(".json")}
    assert all(state[name] for name in ("status", "check", "owners", "port-counters")), state
    equal([row["mrn"] for row in state["mr"]], [row["mrn"] for row in tool.rows("mr")])
    everything = "".join(parts.values())
    for secret in ('"rkey"', '"lkey"', '"iova"', f"{mr.address:x}", str(mr.address)):
        assert secret not in everything, secret

    logged = events.log()
    module.unload()
    system.run("tar", "-C", str(folder), "-xf", str(path))
    equal((len(verdicts), state["why"]), (1, verdicts))
    for source in (path, next(folder.glob("restrack-report-*"))):
        equal(tool.parsed(f"why from {source}"), verdicts)
        equal(tool.parsed(f"log from {source}"), logged)


def test_it_has_what_the_recorder_saved_of_an_earlier_load():
    system.run("mount", "-t", "tmpfs", "tmpfs", "/var/log")
    defer(system.run, "umount", "/var/log")
    path = system.temporary_folder() / "ticket"
    module.unload()
    tool.refuses(f"report {path}", "not loaded")
    assert not path.exists()

    module.load()
    recorder = Recorder("/var/log/restrack")
    events.exceed_retries(Shell())
    recorder.catch_up()
    recorder.stop()
    module.unload()
    assert "status.json is left out" in tool.run(f"report {path}").stderr
    equal(len(tool.parsed(f"why from {path}")), 1)
    assert "not loaded" in members(path)["state/problems.txt"]
    tool.refuses(f"report {path}", "exists")


def test_it_has_the_status_that_names_disabled_hooks():
    module.expect_misses()
    path = system.temporary_folder() / "ticket"
    system.override(faults.KPROBES_SWITCH, 0)
    wait_until(lambda: tool.run("status").returncode, "status fails")
    equal(tool.text(f"report {path}"), "")
    status = json.loads(members(path)["state/status.json"])
    assert "disabled" in [hook["state"] for hook in status["hooks"]], status
