# SPDX-License-Identifier: GPL-2.0
"""The specification, read and checked. Its opening comment explains the tags."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable

import yaml

NOTICE = "Generated from uapi/restrack.yaml by scripts/generate. Do not edit."
COLUMN_TAGS = {"id", "detail", "fresh"}
FIELD_TAGS = {"admin", "derived", "transient", "folded", "duration", "timestamp", "byte", "short"}
# What comes even before an object's own number.
PLACE = ("dev-index", "dev-name", "port")


class SpecError(Exception):
    pass


def c_name(*words: str) -> str:
    return "_".join(words).replace("-", "_").upper()


@dataclass(frozen=True)
class Named:
    """A constant, an enum's entry or an operation. The value of a flag is its bit's number."""

    name: str
    value: int
    doc: str
    tags: str = ""


@dataclass(frozen=True)
class Enum:
    name: str
    doc: str
    is_flags: bool
    entries: list[Named]


@dataclass(frozen=True)
class Attribute:
    name: str
    symbol: str
    value: int
    type: str
    doc: str
    enum: Enum | None
    is_hex: bool
    is_list: bool
    kinds: str
    tags: frozenset[str]
    names: str | None
    counts: str | None


@dataclass(frozen=True)
class AttributeSet:
    name: str
    prefix: str
    doc: str
    attributes: list[Attribute]


@dataclass(frozen=True)
class Column:
    """A field as one kind has it. The tags are the field's and the kind's together."""

    field: Attribute
    label: str
    tags: frozenset[str]


@dataclass(frozen=True)
class Kind:
    name: str
    value: int
    doc: str
    is_object: bool
    is_subject: bool
    nldev: bool
    columns: list[Column]


@dataclass(frozen=True)
class Spec:
    name: str
    constants: list[Named]
    enums: dict[str, Enum]
    sets: dict[str, AttributeSet]
    operations: list[Named]
    groups: list[str]
    fields: list[Attribute]
    kinds: list[Kind]


def _split_tags(doc: str) -> tuple[str, str]:
    match = re.fullmatch(r"(.*) \[(.*)\]", doc)
    return (match[1], match[2]) if match else (doc, "")


def _known_tags(words: Iterable[str], known: set[str], where: str) -> frozenset[str]:
    tags = frozenset(words)
    if tags - known:
        raise SpecError(f"{where}: unknown tag {min(tags - known)}")
    return tags


def _take_kind(words: list[str], tag: str) -> str | None:
    """Remove a tag that is followed by a kind from the words, and return that kind."""
    if tag not in words[:-1]:
        return None
    at = words.index(tag)
    del words[at]
    return words.pop(at)


def _check_unique(values: list[Any], where: str) -> None:
    for value in values:
        if values.count(value) > 1:
            raise SpecError(f"{where}: {value} is used twice")


def _numbered(items: list[Any], first: int, where: str) -> list[Named]:
    result: list[Named] = []
    for item in items:
        entry = item if isinstance(item, dict) else {"name": item}
        value = entry.get("value", result[-1].value + 1 if result else first)
        result.append(Named(entry["name"], value, *_split_tags(entry.get("doc", ""))))
    _check_unique([named.value for named in result], where)
    return result


def _attribute_set(family: str, raw: dict[str, Any], enums: dict[str, Enum]) -> AttributeSet:
    prefix = raw.get("name-prefix", f"{family}-a-{raw['name']}-").rstrip("-")
    attributes = []
    for item, named in zip(raw["attributes"], _numbered(raw["attributes"], 1, raw["name"])):
        kinds, _, tags = named.tags.partition(";")
        words = tags.split()
        names, counts = _take_kind(words, "names"), _take_kind(words, "counts")
        attributes.append(Attribute(
            name=named.name, symbol=c_name(prefix, named.name), value=named.value,
            type=item["type"], doc=named.doc,
            enum=enums[item["enum"]] if "enum" in item else None,
            is_hex=item.get("display-hint") == "hex", is_list=item.get("multi-attr", False),
            kinds=kinds, tags=_known_tags(words, FIELD_TAGS, named.name), names=names,
            counts=counts))
    return AttributeSet(raw["name"], prefix, raw["doc"], attributes)


def _kinds(entries: list[Named], fields: list[Attribute]) -> list[Kind]:
    kinds = {}
    for entry in entries:
        marks = _known_tags(entry.tags.split(), {"object", "subject", "nldev"}, entry.name)
        kinds[entry.name] = Kind(entry.name, entry.value, entry.doc, "object" in marks,
                                 "subject" in marks, "nldev" in marks, [])
    groups = {name: [kind] for name, kind in kinds.items()}
    groups["every"] = [kind for kind in kinds.values() if not kind.is_subject]
    groups["all"] = [kind for kind in kinds.values() if kind.is_object]

    for field in fields:
        for other in field.names, field.counts:
            if other and other not in kinds:
                raise SpecError(f"{field.name}: unknown kind {other}")
        for use in field.kinds.split(","):
            words, _, label = use.partition(" as ")
            group, *tags = words.split()
            if group not in groups:
                raise SpecError(f"{field.name}: unknown kind {group}")
            column = Column(field, label.strip() or field.name,
                            field.tags | _known_tags(tags, COLUMN_TAGS, field.name))
            for kind in groups[group]:
                kind.columns.append(column)

    for kind in kinds.values():
        if kind.is_object:
            kind.columns.sort(key=lambda c: (c.field.name not in PLACE, "id" not in c.tags))
        _check_unique([column.label for column in kind.columns], kind.name)
    return list(kinds.values())


def load(path: Path, names: Path | None = None) -> Spec:
    """With the file of names, rows also have the fields that the library adds."""
    raw = yaml.load(path.read_text(), yaml.CSafeLoader)
    if names:
        row = next(s["attributes"] for s in raw["attribute-sets"] if s["name"] == "row")
        after_cgroup = [attribute["name"] for attribute in row].index("cgroup") + 1
        row[after_cgroup:after_cgroup] = yaml.load(names.read_text(), yaml.CSafeLoader)
    constants = [Named(d["name"], d["value"], d["doc"])
                 for d in raw["definitions"] if d["type"] == "const"]
    enums = {d["name"]: Enum(d["name"], d["doc"], d["type"] == "flags",
                             _numbered(d["entries"], d.get("value-start", 0), d["name"]))
             for d in raw["definitions"] if d["type"] != "const"}
    sets = {s["name"]: _attribute_set(raw["name"], s, enums) for s in raw["attribute-sets"]}
    fields = [attribute for attribute in sets["row"].attributes if attribute.kinds]
    return Spec(raw["name"], constants, enums, sets,
                _numbered(raw["operations"]["list"], 1, "operations"),
                [group["name"] for group in raw["mcast-groups"]["list"]],
                fields, _kinds(enums["kind"].entries, fields))
