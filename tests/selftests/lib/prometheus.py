# SPDX-License-Identifier: GPL-2.0
"""restrack-exporter, and Debian's Prometheus, on the guest's loopback."""

import json
import re
import socket
from subprocess import PIPE, STDOUT
from urllib.parse import quote

from . import guest, system
from .check import eventually

PROGRAMS = guest.CHECKOUT / "build/prometheus"
RULES = guest.CHECKOUT / "userspace/exporter/alerts.yml"
SERVER_PORT = 9090


def _program(name):
    assert (PROGRAMS / name).exists(), f"{name} is missing: run scripts/fetch-prometheus"
    return PROGRAMS / name


def get(port, path):
    """Returns the status and the body."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"GET {path} HTTP/1.0\r\n\r\n".encode())
        head, _, body = connection.makefile("rb").read().decode().partition("\r\n\r\n")
    return int(head.split()[1]), body


def check_with_promtool(text):
    # The programs are this machine's own.
    if guest.KERNEL not in guest.ARM64:
        system.run(_program("promtool"), "check", "metrics", stdin=text)


class Metrics:
    def __init__(self, text):
        self.text = text
        self.samples = [
            (name, dict(re.findall(r'(\w+)="((?:\\.|[^"])*)"', labels)), float(value))
            for name, labels, value in re.findall(r"^restrack_(\w+)(.*) (\S+)$", text, re.M)]

    def by(self, label, name, /, **wanted):
        """Returns {the label's value: the sum of its series}."""
        sums = {}
        for found, labels, value in self.samples:
            if found == name and wanted.items() <= labels.items():
                sums[labels.get(label)] = sums.get(labels.get(label), 0) + value
        return sums

    def sum(self, name, **wanted):
        """Returns None if there is no such series."""
        return self.by(None, name, **wanted).get(None)


def once(*arguments):
    return Metrics(system.run("restrack-exporter", "--once", *arguments))


class Exporter:
    def __init__(self, *arguments):
        self.process = system.start(*system.AS_NOBODY, "restrack-exporter", *arguments,
                                    stderr=PIPE, text=True)
        greeting = self.process.stderr.readline()
        assert "serving" in greeting, greeting
        self.port = int(re.search(r":(\d+)/metrics", greeting)[1])

    def scrape(self):
        status, body = get(self.port, "/metrics")
        assert status == 200, body
        return Metrics(body)


class Server:
    def __init__(self, exporter):
        folder = system.temporary_folder()
        target = {"targets": [f"127.0.0.1:{exporter.port}"]}
        (folder / "config").write_text(json.dumps({
            "global": {"scrape_interval": "3s" if guest.KERNEL == "debug" else "1s"},
            "rule_files": [str(RULES)],
            "scrape_configs": [{"job_name": "restrack", "static_configs": [target]}]}))
        self.log = folder / "log"
        with self.log.open("w") as log:
            system.start(_program("prometheus"), f"--config.file={folder}/config",
                         f"--storage.tsdb.path={folder}/data",
                         f"--web.listen-address=127.0.0.1:{SERVER_PORT}", stdout=log, stderr=STDOUT)

    def query(self, expression):
        """Waits until there is a result, and returns the labels of its series."""
        def check():
            try:
                status, body = get(SERVER_PORT, f"/api/v1/query?query={quote(expression)}")
            except ConnectionError as error:
                status, body = None, error
            series = json.loads(body)["data"]["result"] if status == 200 else []
            assert series, f"{expression}: {body}\n{self.log.read_text()}"
            return [one["metric"] for one in series]
        return eventually(check)
