# SPDX-License-Identifier: GPL-2.0
"""`restrack record`, and its files."""

import json
import signal
from pathlib import Path

from . import events, system
from .check import equal, wait_until


class Recorder:
    def __init__(self, folder=None, arguments="", prefix=()):
        self.folder = Path(folder or system.temporary_folder() / "saved")
        self._errors = system.temporary_folder() / "errors"
        with self._errors.open("w") as errors:
            self.process = system.start(*prefix, "restrack", "record", "dir", str(self.folder),
                                        *arguments.split(), stderr=errors)

    def said(self):
        return self._errors.read_text()

    def files(self):
        return sorted(self.folder.glob("*.jsonl"))

    def lines(self):
        """The whole ones, in order."""
        return [json.loads(line) for path in self.files()
                for line in path.read_text().split("\n")[:-1]]

    def events(self):
        return [line for line in self.lines() if "seq" in line]

    def catch_up(self):
        """Until it has saved all that has happened."""
        def has_it():
            newest = f'-{events.next_seq() - 1}"'
            assert self.process.poll() is None, f"the recorder ended: {self.said()}"
            try:
                return any(newest in path.read_text().split("\n")[-2:][0]
                           for path in self.files()[-1:])
            except FileNotFoundError:
                return False
        wait_until(has_it, "the recorder catches up")

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        equal(self.process.wait(), 0, f"exit status of the recorder, which said {self.said()}")


def check_each_seq_once(lines, end):
    """Events and `lost` lines together account for every seq before `end`."""
    seqs = [line["seq"] for line in lines if "seq" in line and line["event"] != "lost"]
    equal(seqs, sorted(set(seqs)), "the seqs")
    equal(len(seqs) + sum(line.get("count", 0) for line in lines if line["event"] == "lost"),
          end - 1, "events saved and lost")
