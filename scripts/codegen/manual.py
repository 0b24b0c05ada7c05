# SPDX-License-Identifier: GPL-2.0
"""The Markdown of a manual page, from its outline in userspace/man.

An outline takes its text from where that is already written, with lines such as these:

    {{text events.md}}            what comes before the first section of docs/events.md
    {{text events.md#Filters}}    that section, with its subsections
    {{table events.md#Filter}}    the table whose first column has that heading
    {{fields qp}}                 the fields of a kind of row, or of the status
    {{objects}}                   a subsection with the fields of each kind of object
"""

import re
from pathlib import Path

from .field_reference import meaning, notes, value_name
from .spec import Attribute, Column, Spec

DIRECTIVE = re.compile(r"^\{\{(\w+) ?(.*)\}\}$", re.MULTILINE)
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


class OutlineError(Exception):
    pass


def _section(docs: Path, reference: str) -> str:
    name, _, title = reference.partition("#")
    text = (docs / name).read_text(encoding="utf-8")
    prose = FENCED.sub(lambda code: " " * len(code[0]), text)
    heading = re.search(rf"^(#+) {re.escape(title) or '.*'}$", prose, re.MULTILINE)
    if not heading:
        raise OutlineError(f"docs/{name} has no section '{title}'")
    depth = len(heading[1]) if title else 6
    end = re.compile(rf"^#{{1,{depth}}} ", re.MULTILINE).search(prose, heading.end())
    body = text[heading.end():end.start() if end else None].strip("\n") + "\n"
    return re.sub(r"^#{3,} ", "## ", body, flags=re.MULTILINE)


def _table(docs: Path, reference: str) -> str:
    name, _, heading = reference.partition("#")
    for table in TABLE.finditer((docs / name).read_text(encoding="utf-8")):
        if table[0].startswith(f"| {heading} |"):
            return table[0]
    raise OutlineError(f"docs/{name} has no table headed '{heading}'")


def _definition(term: str, description: str) -> str:
    return f"{term}\n: {description}\n"


def _as_definitions(table: re.Match[str]) -> str:
    """The pages' tables are too wide for a terminal."""
    headings, _, *rows = ([cell.strip().replace("\\|", "|") for cell in
                           re.split(r"(?<!\\)\|", line)[1:-1]] for line in table[0].splitlines())
    # A capital starts a mere caption, such as "Effect". Without one it is a name to compare by.
    labelled = len(headings) > 2 or headings[1][:1].islower()
    entries = []
    for term, *cells in rows:
        parts = [f"*{heading}:* {cell}" if labelled and heading not in ("", "Is") else cell
                 for heading, cell in zip(headings[1:], cells) if cell]
        entries.append(_definition(term, "\n\n  ".join(parts)))
    return "\n".join(entries)


def _field(field: Attribute, label: str, remarks: str = "") -> str:
    term = f"`{label}` *{value_name(field)}*" + (f" ({remarks})" if remarks else "")
    names = ", ".join(f"`{entry.name}`" for entry in field.enum.entries) if field.enum else ""
    return _definition(term, meaning(field) + (f" Values: {names}." if names else ""))


def _columns(columns: list[Column]) -> str:
    return "\n".join(_field(c.field, c.label, notes(c)) for c in columns)


def _fields(spec: Spec, name: str) -> str:
    if name == "status":
        return "\n".join(_field(field, field.name) for field in spec.sets[name].attributes
                         if field.type != "nest")
    for kind in spec.kinds:
        if kind.name == name:
            return _columns(kind.columns)
    raise OutlineError(f"the specification has no kind '{name}'")


def _objects(spec: Spec) -> str:
    kinds = [kind for kind in spec.kinds if kind.is_object]
    common = [c for c in kinds[0].columns if all(c in kind.columns for kind in kinds)]
    return "\n".join([f"## All types\n\n{_columns(common)}", *(
        f"## {kind.name}\n\n{kind.doc}\n\n{_columns([c for c in kind.columns if c not in common])}"
        for kind in kinds)])


def expand(outline: str, spec: Spec, docs: Path) -> str:
    def follow(directive: re.Match[str]) -> str:
        verb, argument = directive.groups()
        if verb == "text":
            return _section(docs, argument)
        if verb == "table":
            return _table(docs, argument)
        if verb == "fields":
            return _fields(spec, argument)
        if verb == "objects":
            return _objects(spec)
        raise OutlineError(f"unknown directive '{verb}'")

    text = TABLE.sub(_as_definitions, DIRECTIVE.sub(follow, outline))
    text = re.sub(r"!\[[^]]*\]\([^)]*\)", "", text)
    return re.sub(r"\[([^]]*)\]\([^) ]*\)", r"\1", text)
