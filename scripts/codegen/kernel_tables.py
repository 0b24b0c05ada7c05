# SPDX-License-Identifier: GPL-2.0
"""The module's tables: where each kind keeps each of its fields. See kmod/core/row.h."""

import math

from .spec import NOTICE, Attribute, Column, Kind, Spec, SpecError, c_name

MAX_COLUMNS = 64
MASKS = ("derived", "detail", "fresh", "transient", "admin")
SIZES = {"RT_FLAG": 0, "RT_LIST": 8, "RT_U32": 4, "RT_U64": 8, "RT_TEXT": 8, "RT_ADDRESS": 20}
TYPES = {"flag": "RT_FLAG", "u32": "RT_U32", "u64": "RT_U64", "string": "RT_TEXT",
         "binary": "RT_ADDRESS"}


def _type(field: Attribute) -> str:
    return "RT_LIST" if field.is_list else TYPES[field.type]


def _size(field: Attribute) -> int:
    return 1 if "byte" in field.tags else 2 if "short" in field.tags else SIZES[_type(field)]


def _kind_symbol(name: str) -> str:
    return c_name("restrack-kind", name)


def _column(column: Column, offset: int) -> str:
    field = column.field
    parent = f", {_kind_symbol(field.names)}" if field.names and "id" not in column.tags else ""
    return f"\t{{ {field.symbol}, {offset}, {_type(field)}, {_size(field)}{parent} }},"


def _place(columns: list[Column], start: int, offsets: dict[str, int]) -> int:
    """Pack the columns from start on, the most aligned first, and return the aligned end."""
    for column in sorted(columns, key=lambda c: -math.gcd(_size(c.field), 8)):
        offsets[column.field.name] = start
        start += _size(column.field)
    return (start + 7) // 8 * 8


def _mask(kind: Kind, tag: str) -> str:
    return f"{sum(1 << i for i, column in enumerate(kind.columns) if tag in column.tags):#x}ULL"


def _layout(kind: Kind, fields: list[Attribute]) -> tuple[list[str], int, int]:
    if len(kind.columns) > MAX_COLUMNS:
        raise SpecError(f"{kind.name} has more than {MAX_COLUMNS} fields")

    offsets: dict[str, int] = {}
    stored = _place([c for c in kind.columns if "derived" not in c.tags], 0, offsets)
    whole = _place([c for c in kind.columns if "derived" in c.tags], stored, offsets)
    own_id = [c.field.symbol for c in kind.columns if "id" in c.tags]

    lines = [f"static const struct rt_column {kind.name}_columns[] = {{"]
    lines += [_column(column, offsets[column.field.name]) for column in kind.columns]
    lines += ["};", "", f"static const struct rt_layout {kind.name}_layout = {{",
              f'\t.name = "{kind.name}",', f"\t.kind = {_kind_symbol(kind.name)},"]
    lines += [f"\t.id_field = {symbol}," for symbol in own_id]
    lines += [f"\t.count_field = {f.symbol}," for f in fields if f.counts == kind.name]
    lines += [f"\t.stored_size = {stored},"]
    lines += ["\t.is_subject = true,"] * kind.is_subject
    lines += [f"\t.{tag} = {_mask(kind, tag)}," for tag in MASKS]
    parents = [i for i, c in enumerate(kind.columns) if c.field.names and "id" not in c.tags]
    lines += [f"\t.parents = {sum(1 << i for i in parents):#x}ULL,"]
    lines += [f"\t.columns = {kind.name}_columns,", "\t.position = {"]
    lines += [f"\t\t[{c.field.symbol}] = {i + 1}," for i, c in enumerate(kind.columns)]
    return [*lines, "\t},", "};", ""], stored, whole


def files(spec: Spec) -> dict[str, str]:
    layouts = [_layout(kind, spec.fields) for kind in spec.kinds]

    source = ["// SPDX-License-Identifier: GPL-2.0", f"/* {NOTICE} */", "", '#include "row.h"', ""]
    for lines, _, _ in layouts:
        source += lines
    source += ["const struct rt_layout *const rt_layouts[RT_KINDS] = {"]
    source += [f"\t[{_kind_symbol(k.name)}] = &{k.name}_layout," for k in spec.kinds]

    sizes = {
        "RT_KINDS": max(kind.value for kind in spec.kinds) + 1,
        "RT_STORED_SIZE": max(stored for _, stored, _ in layouts),
        "RT_EVENT_STORED_SIZE": next(stored for kind, (_, stored, _) in zip(spec.kinds, layouts)
                                     if kind.name == "event"),
        "RT_ROW_SIZE": max(whole for _, _, whole in layouts),
    }
    header = ["/* SPDX-License-Identifier: GPL-2.0 */", f"/* {NOTICE} */", "",
              "#ifndef RT_CORE_SIZES_H", "#define RT_CORE_SIZES_H", "",
              *(f"#define {name} {value}" for name, value in sizes.items()), "", "#endif", ""]
    return {"kmod/core/layouts.c": "\n".join([*source, "};", ""]),
            "kmod/core/sizes.h": "\n".join(header)}
