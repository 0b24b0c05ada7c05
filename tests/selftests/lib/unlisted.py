# SPDX-License-Identifier: GPL-2.0
"""The kinds that the kernel doesn't list. Only their program can say what restrack should show."""

from . import oracle, tool

ID_FIELDS = oracle.ID_FIELDS | {"ah": "ahn", "mw": "mwn", "xrcd": "xrcdn", "dm": "dmn"}


def ids(kind, shell):
    return [row[ID_FIELDS[kind]] for row in tool.rows(f"{kind} pid {shell.pid}")]


def only_id(kind, shell):
    return tool.row(f"{kind} pid {shell.pid}")[ID_FIELDS[kind]]
