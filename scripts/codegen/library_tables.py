# SPDX-License-Identifier: GPL-2.0
"""The library's typed constants and its tables. See userspace/include/restrack/schema.hpp."""

import json

from .spec import NOTICE, Attribute, Column, Enum, Kind, Spec

PREAMBLE = ["// SPDX-License-Identifier: GPL-2.0", f"// {NOTICE}", "// clang-format off"]
PUBLIC_TAGS = ("id", "detail", "admin", "folded", "duration", "timestamp")
TYPES = {"flag": "flag", "u32": "u32", "u64": "u64", "string": "text", "binary": "address"}
VALUE_TYPES = {"flag": "bool", "u32": "std::uint32_t", "u64": "std::uint64_t",
               "text": "std::string_view", "address": "Address",
               "list": "std::span<const std::uint32_t>"}
BOOLEAN_ENUM = "on-off"
# Keywords and standard macros that a name in the specification might be.
RESERVED = {"auto", "class", "default", "delete", "errno", "explicit", "export", "int", "new",
            "namespace", "private", "public", "register", "signed", "static", "unsigned", "virtual"}
# count_fields() was released in this order, which is that of the columns of ps. Others follow.
FIRST_COUNTS = ("ctx", "pd", "cq", "qp", "srq", "mr", "cm_id")


def identifier(name: str) -> str:
    word = name.lower().replace("-", "_")
    return word + "_" if word in RESERVED else word


def _class_name(enum: Enum) -> str:
    return enum.name.title().replace("-", "")


def _type(field: Attribute) -> str:
    return "list" if field.is_list else TYPES[field.type]


def _value_type(field: Attribute) -> str:
    if "duration" in field.tags:
        return "std::chrono::nanoseconds"
    if "timestamp" in field.tags:
        return "Timestamp"
    if field.enum:
        return "bool" if field.enum.name == BOOLEAN_ENUM else _class_name(field.enum)
    return VALUE_TYPES[_type(field)]


def _status_fields(spec: Spec) -> list[Attribute]:
    return [field for field in spec.sets["status"].attributes if field.type != "nest"]


def _enum_class(enum: Enum) -> list[str]:
    lines = [f"/// {enum.doc}", f"enum class {_class_name(enum)} : std::uint32_t {{"]
    for entry in enum.entries:
        value = f"1U << {entry.value}" if enum.is_flags else entry.value
        doc = f" ///< {entry.doc}" if entry.doc else ""
        lines.append(f"    {identifier(entry.name)} = {value},{doc}")
    return [*lines, "};", ""]


def _constants(namespace: str, template: str, fields: list[Attribute]) -> list[str]:
    lines = [f"namespace {namespace} {{", ""]
    for field in fields:
        lines += [f"/// {field.doc}", f"inline constexpr {template}<{_value_type(field)}> "
                  f"{identifier(field.name)}{{{field.value}}};"]
    return [*lines, "", f"}} // namespace {namespace}", ""]


def _header(spec: Spec) -> list[str]:
    lines = [*PREAMBLE, "#pragma once", "", "#include <restrack/address.hpp>",
             "#include <restrack/field.hpp>", "",
             *(f"#include <{name}>" for name in ("chrono", "cstdint", "span", "string_view")),
             "", "namespace restrack {", "",
             "using Timestamp = std::chrono::sys_time<std::chrono::nanoseconds>;", ""]
    for enum in spec.enums.values():
        if enum.name != BOOLEAN_ENUM:
            lines += _enum_class(enum)
    lines += _constants("field", "Field", spec.fields)
    lines += _constants("status_field", "StatusField", _status_fields(spec))
    return [*lines, "} // namespace restrack", ""]


def _array(declaration: str, items: list[str]) -> list[str]:
    return [f"constexpr {declaration}[] = {{", *(f"    {{{item}}}," for item in items), "};", ""]


def _enum_info(enum: Enum) -> list[str]:
    name = enum.name.replace("-", "_")
    style = "flags" if enum.is_flags else "boolean" if enum.name == BOOLEAN_ENUM else "choice"
    entries = [f'"{e.name}", {1 << e.value if enum.is_flags else e.value}U' for e in enum.entries]
    return [*_array(f"EnumEntry {name}_entries", entries)[:-1],
            f'constexpr EnumInfo {name}_enum{{"{enum.name}", EnumStyle::{style}, {name}_entries}};',
            ""]


def _column(field: Attribute, label: str, tags: frozenset[str]) -> str:
    names = [tag for tag in PUBLIC_TAGS if tag in tags] + ["hex"] * field.is_hex
    mask = " | ".join(f"Column::{name}" for name in names) or "0"
    enum = f"&{field.enum.name.replace('-', '_')}_enum" if field.enum else "nullptr"
    return (f'{{{field.value}}}, Type::{_type(field)}, {mask}, "{label}", {enum}, '
            f"{json.dumps(field.doc)}")


def _columns(spec: Spec, kind: Kind) -> list[Column]:
    """An event may have the fields of any object too, so some of its labels come twice."""
    columns = {column.field.name: column for column in kind.columns}
    if kind.name == "event":
        others = [other for other in spec.kinds if other.is_object or other.is_subject]
        for column in (c for other in others for c in other.columns):
            only_listed = {"fresh", "derived"} <= column.tags
            if not (column.field.is_list or only_listed or "admin" in column.tags):
                columns.setdefault(column.field.name,
                                   Column(column.field, column.label, column.field.tags))
    return list(columns.values())


def _kind_info(kind: Kind) -> str:
    return (f'Kind::{identifier(kind.name)}, {json.dumps(kind.is_object)}, "{kind.name}", '
            f"{json.dumps(kind.doc)}, {identifier(kind.name)}_columns")


def _count_fields(spec: Spec) -> list[Attribute]:
    order = [*FIRST_COUNTS, *(kind.name for kind in spec.kinds if kind.name not in FIRST_COUNTS)]
    return [field for name in order for field in spec.fields if field.counts == name]


def _switch(signature: str, subject: str, cases: list[tuple[str, str]], default: str) -> list[str]:
    return ["", f"{signature} noexcept {{", f"    switch ({subject}) {{",
            *(f"    case {case}: return {result};" for case, result in cases),
            f"    default: return {default};", "    }", "}"]


def _relations(spec: Spec) -> list[str]:
    """These are functions because KindInfo and Column are released, and can't gain members."""
    used = [(f"field::{identifier(field.name)}.id", f"Kind::{identifier(field.names)}")
            for field in spec.fields if field.names]
    counts = [(f"Kind::{identifier(field.counts)}", f"field::{identifier(field.name)}")
              for field in spec.fields if field.counts]
    nldev = [(f"Kind::{identifier(kind.name)}", "true") for kind in spec.kinds if kind.nldev]
    return [*_switch("std::optional<Kind> used_kind(const Column& column)",
                     "column.is(Column::id) ? 0 : column.field.id", used, "std::nullopt"),
            *_switch("std::optional<FieldId> count_field(Kind kind)", "kind", counts,
                     "std::nullopt"),
            *_switch("bool is_listed_by_kernel(Kind kind)", "kind", nldev, "false")]


def _source(spec: Spec) -> list[str]:
    enums = {field.enum.name: field.enum for field in spec.fields + _status_fields(spec)
             + spec.sets["hook"].attributes if field.enum}
    lines = [*PREAMBLE, "", "#include <restrack/schema.hpp>", "#include <restrack/usage.hpp>", "",
             "// NOLINTBEGIN(bugprone-branch-clone)", "namespace restrack {", "namespace {", ""]
    for enum in enums.values():
        lines += _enum_info(enum)
    kinds = [kind for kind in spec.kinds if not kind.is_subject]
    for kind in kinds:
        lines += _array(f"Column {identifier(kind.name)}_columns",
                        [_column(c.field, c.label, c.tags) for c in _columns(spec, kind)])
    lines += _array("KindInfo kind_table", [_kind_info(kind) for kind in kinds])
    lines += _array("Column status_table",
                    [_column(f, f.name, f.tags) for f in _status_fields(spec)])
    lines += _array("Column hook_table",
                    [_column(f, f.name, f.tags) for f in spec.sets["hook"].attributes])
    lines += _array("FieldId count_table", [f"field::{identifier(field.name)}.id"
                                            for field in _count_fields(spec)])
    return [*lines, "} // namespace", "",
            "std::span<const KindInfo> kinds() noexcept { return kind_table; }",
            "std::span<const Column> status_columns() noexcept { return status_table; }",
            "std::span<const Column> hook_columns() noexcept { return hook_table; }",
            "std::span<const FieldId> count_fields() noexcept { return count_table; }",
            *_relations(spec), "", "} // namespace restrack",
            "// NOLINTEND(bugprone-branch-clone)", ""]


def files(spec: Spec) -> dict[str, str]:
    return {"userspace/include/restrack/fields.hpp": "\n".join(_header(spec)),
            "userspace/lib/tables.cpp": "\n".join(_source(spec))}
