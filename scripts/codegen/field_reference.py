# SPDX-License-Identifier: GPL-2.0
"""The manual's page of fields."""

from .library_tables import identifier
from .spec import NOTICE, Attribute, Column, Spec

INTRODUCTION = """\
# Fields

Every field of every kind of row, in the order shown. Each is also a filter and, unless it is
*folded* into another field, a JSON key. [commands.md](commands.md) says how values are written.
A field that isn't known is left out. *Library* is its constant in `restrack::field`.
"""
NOTES = {"detail": "`-d`", "admin": "CAP_NET_ADMIN", "folded": "folded"}
VALUES = {"flag": "flag", "string": "text", "binary": "address"}
# The protocol folds these into the link, but JSON has them as keys.
JSON_KEYS = ("dev-index", "dev-name", "port")


def value_name(field: Attribute) -> str:
    if field.enum:
        return field.enum.name
    if "duration" in field.tags:
        return "duration"
    if "timestamp" in field.tags:
        return "time"
    if field.is_list:
        return "numbers"
    return "hexadecimal" if field.is_hex else VALUES.get(field.type, "number")


def meaning(field: Attribute) -> str:
    return field.doc.partition(" In a request")[0]


def notes(column: Column) -> str:
    tags = column.tags - {"folded"} if column.field.name in JSON_KEYS else column.tags
    return ", ".join(note for tag, note in NOTES.items() if tag in tags)


def _value(field: Attribute) -> str:
    name = value_name(field)
    return f"[{name}](#{name})" if field.enum else name


def _row(column: Column) -> str:
    field = column.field
    return (f"| `{column.label}` | {_value(field)} | {meaning(field)} | {notes(column)} "
            f"| `{identifier(field.name)}` |")


def files(spec: Spec) -> dict[str, str]:
    lines = [f"<!-- {NOTICE} -->", "", INTRODUCTION]
    for kind in spec.kinds:
        lines += [f"## {kind.name}", "", kind.doc, "",
                  "| Field | Value | Meaning | Notes | Library |", "|---|---|---|---|---|",
                  *(_row(column) for column in kind.columns), ""]

    status = [field for field in spec.sets["status"].attributes if field.type != "nest"]
    lines += ["## status", "", spec.sets["status"].doc, "", "| Field | Value | Meaning |",
              "|---|---|---|", *(f"| `{f.name}` | {_value(f)} | {f.doc} |" for f in status), ""]

    lines += ["## Named values", ""]
    shown = spec.fields + status + spec.sets["hook"].attributes
    for enum in {field.enum.name: field.enum for field in shown if field.enum}.values():
        lines += [f"### {enum.name}", "", enum.doc, ""]
        if any(entry.doc for entry in enum.entries):
            lines += [*(f"- `{entry.name}`: {entry.doc}" for entry in enum.entries), ""]
        else:
            lines += [", ".join(f"`{entry.name}`" for entry in enum.entries), ""]
    return {"docs/fields.md": "\n".join(lines)}
