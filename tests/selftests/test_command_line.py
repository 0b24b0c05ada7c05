# SPDX-License-Identifier: GPL-2.0
"""The tool's grammar, options and errors, against the real module."""

import json
import os
import signal

from lib import oracle, system, tool
from lib.check import equal
from lib.cleanup import shared
from lib.plan import by_name_on_debug
from lib.verbs import QpType, Shell

DEFAULT_NAMING = by_name_on_debug


@shared
def qps():
    """Returns the numbers of an RC QP with no port and of a UD QP on port 1."""
    shell = Shell()
    portless, on_port = shell.one_of_each().qp, shell.new_qp(QpType.UD)
    shell.to_init(on_port)
    return portless.lqpn, on_port.lqpn


def lqpns(rows):
    return sorted(row["lqpn"] for row in rows)


def test_link_forms_equal_rdmas():
    portless, on_port = qps()
    for query, rows in tool.listings([f"qp link {link}" for link in
                                      ("rxe0", "rxe0/", "rxe0/1", "rxe0/-")]).items():
        equal(lqpns(rows), lqpns(oracle.rows(query)), query)
    equal(lqpns(tool.rows("qp link rxe0/-")), [portless])
    equal(lqpns(tool.rows("qp link rxe0/1")), [1, on_port])


def test_lists_ranges_and_letter_case():
    portless, on_port = qps()
    expected = {
        f"qp lqpn 1-3,{on_port} type UD,gSi": [1, on_port],
        f"qp lqpn {portless:#x}": [portless],
        f"qp lqpn {portless}-{on_port} state reset": [portless],
        "qp lqpn 0-18446744073709551615": [1, portless, on_port],
        f"qp lqpn {1 << 32 | portless}": [],
        "qp comm ib_core,nobody": [1],
        "qp rqpn 0-0xffffff": [portless],
        "qp type UC": [],
    }
    equal({query: lqpns(rows) for query, rows in tool.listings(expected).items()}, expected)


def test_every_field_filters():
    def words(name, value):
        if name.endswith("-addr"):
            address, port = value.rsplit(":", 1)
            return f"{name} {address} {name.replace('addr', 'port')} {port}"
        if name in ("rkey", "lkey", "iova", "local_dma_lkey"):
            return f"{name} 0x{value}"
        if name == "adaptive-moderation":
            return f"{name} {'on' if value else 'off'}"
        if value is True:
            return f"{name} yes"
        return f"{name} {','.join(value) if isinstance(value, list) else value}"

    qps()
    Shell().connected_pair()
    everything = tool.listings(oracle.KINDS)
    cases = {f"{kind} {words(name, value)}": (kind, name, value)
             for kind, rows in everything.items() for row in rows for name, value in row.items()
             if name not in ("ifindex", "ifname", "port", "age") and value != []}
    for query, found in tool.listings(cases).items():
        kind, name, value = cases[query]
        key = oracle.ID_FIELDS[kind]
        equal([row[key] for row in found],
              [row[key] for row in everything[kind] if row.get(name) == value], query)


def test_abbreviations_and_options():
    qps()
    plain = tool.text("resource show qp")
    equal(len(plain.splitlines()), 3)
    for same in ("res list qp", "r s qp", "-o res show qp"):
        equal(tool.text(same), plain, same)
    equal(tool.text("res"), tool.text("res show rxe0"))

    pretty = tool.text("--json --pretty res show qp")
    assert len(pretty.splitlines()) > 20, pretty
    equal(json.loads(pretty), tool.rows("qp", detail=False))
    assert " age " not in plain and " age " in tool.text("--details res show qp")
    equal(tool.text("res show qp lqpn 999999"), "")


def test_help_at_each_level():
    for arguments, word in (("help", "resource"), ("-h", "status"), ("res help", "cm_id"),
                            ("res show qp help", "lqpn"), ("-V", "restrack")):
        assert word in tool.text(arguments), arguments


def test_batch_stops_at_an_error_unless_forced():
    path = tool.batch_file(["res\r", "", "# comment", "res show nonesuch0", "res"])
    summary = tool.text("res")
    for option, output in (("", summary), ("-f", summary * 2)):
        done = tool.run(f"{option} -b {path}")
        assert done.returncode > 0 and "nonesuch0" in done.stderr, done
        equal(done.stdout, output)
    tool.refuses("-b /nonesuch", "/nonesuch")


def test_bad_input_names_its_cause():
    for arguments, cause in (
            ("res show nonesuch0", "nonesuch0"),
            ("-j res show qp link nonesuch0/1", "nonesuch0"),
            ("res show qp link rxe0/0", "port"),
            ("res show qp link rxe0/2", "port"),
            ("res show qp colour red", "colour"),
            ("res show qp mrlen 1", "mrlen"),
            ("res show qp lqpn", "lqpn"),
            ("res show qp lqpn 12x", "12x"),
            ("res show mr mrlen 18446744073709551616", "18446744073709551616"),
            ("res show qp age 5parsecs", "5parsecs"),
            ("res show qp dst-gid 1.2.3", "1.2.3"),
            ("--nonesuch res", "nonesuch"),
            ("res show qp lqpn " + ",".join(map(str, range(0, 4000, 2))), "1024"),
            ("res show qp comm " + "x" * 5000, "long")):
        tool.refuses(arguments, cause)


def test_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = tool.run("res show qp", stdout=pipe)
    assert done.returncode in (0, -signal.SIGPIPE) and not done.stderr, done


def test_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        done = tool.run("res show qp", stdout=full)
    assert done.returncode > 0 and "No space left" in done.stderr, done


def test_library_example():
    portless, _ = qps()
    lines = system.run("restrack-example", "rxe0").splitlines()
    equal(len(lines), 3)
    assert lines[0].startswith(f"rxe0 QP {portless} in RESET belongs to verbs-shell"), lines
    assert lines[2].endswith("belongs to ib_core (kernel)"), lines
