# SPDX-License-Identifier: GPL-2.0
"""The module's tables: where each kind keeps each of its fields. See kmod/core/row.h."""

from .spec import NOTICE, Attribute, Column, Kind, Spec, SpecError, c_name

MAX_COLUMNS = 64
SIZES = {"RT_FLAG": 0, "RT_LIST": 8, "RT_U32": 4, "RT_U64": 8, "RT_TEXT": 8, "RT_ADDRESS": 20}
TYPES = {"flag": "RT_FLAG", "u32": "RT_U32", "u64": "RT_U64", "string": "RT_TEXT",
         "binary": "RT_ADDRESS"}


def _type(field: Attribute) -> str:
    return "RT_LIST" if field.is_list else TYPES[field.type]


def _place(columns: list[Column], start: int, offsets: dict[str, int]) -> int:
    """Pack the columns from start on, those of eight bytes first, and return the aligned end."""
    for column in sorted(columns, key=lambda c: SIZES[_type(c.field)] != 8):
        offsets[column.field.name] = start
        start += SIZES[_type(column.field)]
    return (start + 7) // 8 * 8


def _mask(kind: Kind, tag: str) -> str:
    return f"{sum(1 << i for i, column in enumerate(kind.columns) if tag in column.tags):#x}ULL"


def _layout(kind: Kind) -> tuple[list[str], int, int]:
    if len(kind.columns) > MAX_COLUMNS:
        raise SpecError(f"{kind.name} has more than {MAX_COLUMNS} fields")

    offsets: dict[str, int] = {}
    stored = _place([c for c in kind.columns if "derived" not in c.tags], 0, offsets)
    whole = _place([c for c in kind.columns if "derived" in c.tags], stored, offsets)
    own_id = [c.field.symbol for c in kind.columns if "id" in c.tags]

    lines = [f"static const struct rt_column {kind.name}_columns[] = {{"]
    lines += [f"\t{{ {c.field.symbol}, {offsets[c.field.name]}, {_type(c.field)} }},"
              for c in kind.columns]
    lines += ["};", "", f"static const struct rt_layout {kind.name}_layout = {{",
              f'\t.name = "{kind.name}",', f"\t.kind = {c_name('restrack-kind', kind.name)},"]
    lines += [f"\t.id_field = {symbol}," for symbol in own_id]
    lines += [f"\t.stored_size = {stored},"]
    lines += [f"\t.{tag} = {_mask(kind, tag)}," for tag in ("derived", "detail", "fresh", "admin")]
    lines += [f"\t.columns = {kind.name}_columns,", "\t.position = {"]
    lines += [f"\t\t[{c.field.symbol}] = {i + 1}," for i, c in enumerate(kind.columns)]
    return [*lines, "\t},", "};", ""], stored, whole


def files(spec: Spec) -> dict[str, str]:
    layouts = [_layout(kind) for kind in spec.kinds]

    source = ["// SPDX-License-Identifier: GPL-2.0", f"/* {NOTICE} */", "", '#include "row.h"', ""]
    for lines, _, _ in layouts:
        source += lines
    source += ["const struct rt_layout *const rt_layouts[RT_KINDS] = {"]
    source += [f"\t[{c_name('restrack-kind', k.name)}] = &{k.name}_layout," for k in spec.kinds]

    sizes = {
        "RT_KINDS": max(kind.value for kind in spec.kinds) + 1,
        "RT_OBJECT_KINDS": max(kind.value for kind in spec.kinds if kind.is_object) + 1,
        "RT_STORED_SIZE": max(stored for _, stored, _ in layouts),
        "RT_EVENT_STORED_SIZE": next(stored for kind, (_, stored, _) in zip(spec.kinds, layouts)
                                     if kind.name == "event"),
        "RT_ROW_SIZE": max(whole for _, _, whole in layouts),
    }
    header = ["/* SPDX-License-Identifier: GPL-2.0 */", f"/* {NOTICE} */", "",
              "#ifndef RT_CORE_LAYOUTS_H", "#define RT_CORE_LAYOUTS_H", "",
              *(f"#define {name} {value}" for name, value in sizes.items()), "", "#endif", ""]
    return {"kmod/core/layouts.c": "\n".join([*source, "};", ""]),
            "kmod/core/layouts.h": "\n".join(header)}
