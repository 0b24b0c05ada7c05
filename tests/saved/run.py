# SPDX-License-Identifier: GPL-2.0
"""Saved events give the same answers in every form in which people keep them, and those that any
release wrote still open whole."""

import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/released/saved"
sys.path.insert(0, str(ROOT / "tests/simulation"))


def run(*arguments, data=b""):
    return subprocess.run([ROOT / "build/bin/restrack", *arguments], input=data, timeout=30,
                          capture_output=True)


def lines_of(events, **options):
    return [json.dumps(event, **{"separators": (",", ":"), **options}) for event in events]


def joined(lines, end="\n"):
    return "".join(line + end for line in lines).encode()


def tar_of(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return archive.getvalue()


class Saved(unittest.TestCase):
    def parsed(self, *arguments, data=b"", notice=""):
        done = run("-j", *arguments, data=data)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr.decode(), f"^{notice}$")
        return json.loads(done.stdout)

    def refuses(self, data, message):
        done = run("why", "from", "-", data=data)
        self.assertEqual((done.returncode, done.stdout), (1, b""), data[:80])
        self.assertRegex(done.stderr.decode(), message)


class Forms(Saved):
    @classmethod
    def setUpClass(cls):
        from story import Story

        story = next(story for story in map(Story, range(0, 1000, 22)) if story.is_whole)
        cls.files = {host.name: events for host, events in story.files.items()}
        cls.events = [event for events in cls.files.values() for event in events]
        cls.lines = lines_of(cls.events)

    def answers(self, *paths, **options):
        paths = paths or ["-"]
        return (self.parsed("why", "from", *paths, **options),
                sorted(self.parsed("log", "from", *paths, **options), key=lambda e: e["cursor"]))

    def setUp(self):
        self.expected = self.answers(data=joined(self.lines))
        self.assertEqual([incident["verdict"] for incident in self.expected[0]], ["peer-killed"])

    def test_events_come_back_as_they_were(self):
        self.assertCountEqual(self.expected[1], [event for event in self.events if "seq" in event])

    def test_each_form_of_one_file(self):
        lines, clean = self.lines, joined(self.lines)
        pretty = {host: json.dumps(events, indent=4).splitlines()
                  for host, events in self.files.items()}
        turns = [host for host, text in pretty.items() for _ in text]
        random.Random(1).shuffle(turns)
        rest = {host: iter(text) for host, text in pretty.items()}
        for name, data in {
            "CRLF and blank lines": joined(lines, "\r\n\r\n"),
            "a byte order mark": b"\xef\xbb\xbf" + clean,
            "no last end of line": clean[:-1],
            "zeros after a power cut": clean + bytes(5000),
            "an array": json.dumps(self.events * 9).encode(),
            "an array for each host": joined(map(json.dumps, self.files.values())),
            "indented": joined(lines_of(self.events, indent=2, separators=None)),
            "a space in each time": clean.replace(b"-21T", b"-21 "),
            "sorted keys": joined(lines_of(self.events, sort_keys=True)),
            "shuffled, and twice": joined(random.Random(1).sample(lines * 2, len(lines) * 2)),
            "pdsh": joined(f"{event['host']}: {line}" for event, line in zip(self.events, lines)),
            "pdsh, indented": joined(f"{host}: {next(rest[host])}" for host in turns),
            "clush -b": joined(text for host, events in self.files.items()
                               for text in ("-" * 15, host, "-" * 15, *lines_of(events))),
            "grep": joined(f"logs/a.jsonl:{line}" for line in lines),
            "tail": joined(["==> a.jsonl <==", *lines]),
            "syslog": joined(f"Mar  9 14:05:07 node1 restrack[7]: {line}" for line in lines),
            "with standard error": joined([*lines, "restrack: some events that might have matched"
                                           " are gone: the log is whole since noon"]),
            "gzip, joined": gzip.compress(joined(lines[:9])) + gzip.compress(joined(lines[9:])),
            "xz": lzma.compress(clean),
            "bzip2": bz2.compress(clean),
            "zstd": subprocess.run(["zstd"], input=clean, stdout=subprocess.PIPE).stdout,
            "jq": subprocess.run(["jq", "."], input=clean, stdout=subprocess.PIPE).stdout,
            "tar": tar_of({"a/1.gz": gzip.compress(joined(lines[:9])), "a/2": joined(lines[9:]),
                           "a/empty": b"", "a/._2": b"\0\5"}),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.answers(data=data), self.expected)

    def test_folders_and_overlapping_copies(self):
        with tempfile.TemporaryDirectory() as folder:
            for host, events in self.files.items():
                Path(folder, host).mkdir()
                Path(folder, host, "new").write_bytes(joined(lines_of(events[3:])))
                Path(folder, host, "old").write_bytes(joined(lines_of(events[:7])))
                Path(folder, host, ".thinning").write_text("rubbish")
            self.assertEqual(self.answers(folder, f"{folder}/node1"), self.expected)

    def test_a_last_line_may_be_cut_anywhere(self):
        line = next(line for line in self.lines if '"error"' in line).encode()
        notice = r"restrack: -:\d+: an event is cut short, and is left out\n"
        for size in range(1, len(line), 7):
            for data in (joined(self.lines) + line[:size], line[:size] + joined(self.lines)):
                with self.subTest(line[:size]):
                    self.assertEqual(self.parsed("why", "from", "-", data=data, notice=notice),
                                     self.expected[0])

    def test_anything_else_is_named_by_its_line(self):
        event = self.events[2]
        for text, reason in {
            "pdsh@head: node3: ssh exited with exit code 255": "not an event",
            "seq 1 time 2025-03-09T14:05:07.250000Z event create": "not an event",
            '{"ifname":"rxe0","lqpn":1}': "no 'event'",
            '{"seq":1,,}': "not valid JSON",
            json.dumps(event | {"time": "noon"}): "its time",
            json.dumps(event | {"pid": "7"}): "its pid",
            json.dumps(event | {"seq": -1}): "its seq",
            json.dumps(self.events[0] | {"format": 2}): "newer restrack",
            '{"a":' + "[" * 10_000_000: "nested too deeply",
            "[" * 10_000_000: "array holds an array",
            '{"a":"' + "x" * 10_000_000: "too long",
        }.items():
            with self.subTest(text[:60]):
                self.refuses(joined([*self.lines[:2], text, *self.lines]), f"-:3: .*{reason}")
        self.refuses("\n".join(self.lines).encode("utf-16"), "-:1: ")
        self.refuses(gzip.compress(joined(self.lines))[:-200], "cannot read '-'")

    def test_an_empty_file_is_no_clean_bill(self):
        self.assertEqual(self.parsed("why", "from", "-", notice=".*no events.*\n"), [])

    def test_what_a_later_release_adds_is_kept(self):
        events = [self.events[2] | {"new": {"a": [1, "\x1b"]}, "cause": "new-cause"},
                  self.events[3] | {"event": "new-event", "mrlen": 2 ** 64 - 1}]
        self.assertEqual(self.parsed("log", "from", "-", data=joined(lines_of(events))), events)


class Released(Saved):
    def test_each_sample_opens_whole(self):
        paths = [path for path in SAMPLES.rglob("*.json*") if path.name != "why.json"]
        self.assertGreaterEqual(len(paths), 4)
        for path in paths:
            text = path.read_text()
            lines = json.loads(text) if text[0] == "[" else map(json.loads, text.splitlines())
            with self.subTest(path):
                self.assertCountEqual(self.parsed("log", "from", path),
                                      [line for line in lines if "seq" in line])

    def test_each_sample_keeps_its_verdicts(self):
        for folder in SAMPLES.iterdir():
            paths = [path for path in folder.iterdir() if path.name != "why.json"]
            with self.subTest(folder):
                self.assertEqual([[incident["verdict"], incident["origin"]["seq"]]
                                  for incident in self.parsed("why", "from", *paths)],
                                 json.loads((folder / "why.json").read_text()))


if __name__ == "__main__":
    unittest.main()
