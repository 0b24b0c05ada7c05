# SPDX-License-Identifier: GPL-2.0
"""The restrack program. Arguments are one string, split at spaces, or a list."""

import json
import subprocess

from . import system
from .check import equal

_sessions = {}


def _words(arguments):
    return arguments.split() if isinstance(arguments, str) else arguments


def run(arguments, prefix=(), **options):
    """Returns the finished process. Its output must be valid UTF-8."""
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([*prefix, "restrack", *_words(arguments)], stderr=subprocess.PIPE,
                          encoding="utf-8", **options)


def text(arguments, prefix=()):
    done = run(arguments, prefix)
    equal((done.returncode, done.stderr), (0, ""), f"restrack {arguments}")
    return done.stdout


def parsed(arguments, prefix=()):
    return json.loads(text(["-j", *_words(arguments)], prefix))


def _ask(command, detail):
    """Asks a tool that stays running, since starting one takes a second on the debug kernel."""
    session = _sessions.pop(detail, None) or subprocess.Popen(
        ["restrack", "-j", *["-d"] * detail, "-b", "/dev/stdin"], encoding="utf-8",
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    print(command, file=session.stdin, flush=True)
    answer = session.stdout.readline()
    assert answer.endswith("\n"), f"restrack {command}: {session.communicate()[1]}"
    _sessions[detail] = session
    return json.loads(answer)


def rows(arguments, prefix=(), detail=True):
    """Returns the rows of `res show ARGUMENTS`."""
    if prefix:
        return parsed(f"{'-d' if detail else ''} res show {arguments}", prefix)
    return _ask(f"res show {arguments}", detail)


def row(arguments, prefix=()):
    found = rows(arguments, prefix)
    equal(len(found), 1, f"number of rows for '{arguments}' in {found}")
    return found[0]


def status(prefix=()):
    return parsed("status", prefix) if prefix else _ask("status", detail=False)


def batch_file(commands):
    path = system.temporary_folder() / "commands"
    path.write_text("".join(f"{command}\n" for command in commands))
    path.parent.chmod(0o755)
    return path


def listings(queries, prefix=()):
    """Returns {arguments: rows} for many listings, from one process."""
    if not prefix:
        return {query: rows(query) for query in queries}
    path = batch_file(f"res show {query}" for query in queries)
    answers = text(f"-j -d -b {path}", prefix).splitlines()
    return dict(zip(queries, map(json.loads, answers), strict=True))


def refuses(arguments, *causes, prefix=()):
    """Checks that a command fails, prints no result, and names each cause."""
    done = run(arguments, prefix)
    seen = f"restrack {arguments!s:.200}: exit {done.returncode}, {done.stdout!r}, {done.stderr!r}"
    assert done.returncode > 0 and not done.stdout, seen
    for cause in causes:
        assert cause.lower() in done.stderr.lower(), f"{seen} doesn't mention '{cause}'"
