# SPDX-License-Identifier: GPL-2.0
"""The module's tables: where each kind keeps each of its fields. See kmod/core/row.h."""

import math
from collections.abc import Callable

from .spec import NOTICE, Attribute, Column, Kind, Spec, SpecError, c_name

MAX_COLUMNS = 64
# rt_copy_stored() moves this many bytes at a time.
COPY_STEP = 32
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


def _has_tag(tag: str) -> Callable[[Column], bool]:
    return lambda column: tag in column.tags


def _bits(kind: Kind, test: Callable[[Column], object]) -> str:
    return f"{sum(1 << i for i, column in enumerate(kind.columns) if test(column)):#x}ULL"


class Layout:
    def __init__(self, kind: Kind, fields: list[Attribute]) -> None:
        if len(kind.columns) > MAX_COLUMNS:
            raise SpecError(f"{kind.name} has more than {MAX_COLUMNS} fields")
        self.kind = kind
        self.counted_by = [field for field in fields if field.counts == kind.name]
        self.offsets: dict[str, int] = {}
        self.kept = [c for c in kind.columns if "derived" not in c.tags]
        self.stored = _place(self.kept, 0, self.offsets)
        if self.counted_by:
            self.stored = max(self.stored, COPY_STEP)
        self.whole = _place([c for c in kind.columns if "derived" in c.tags], self.stored,
                            self.offsets)

    def _place_name(self, column: Column) -> str:
        return c_name(f"rt-{self.kind.name}", column.field.name)

    def _place_value(self, column: Column) -> str:
        return (f"{self.kind.value}, {self.kind.columns.index(column)}, "
                f"{self.offsets[column.field.name]}, {_size(column.field)}")

    def shape(self, shelf: int) -> list[str]:
        """The members of its struct rt_shape."""
        members = [f".kind = {_kind_symbol(self.kind.name)}", f".shelf = {shelf}",
                   f".size = {self.stored}"]
        members += [f".{tag} = {_bits(self.kind, _has_tag(tag))}"
                    for tag in ("derived", "admin", "transient")]
        for column in self.kept:
            member = "id" if "id" in column.tags else column.field.name.replace("-", "_")
            if member in ("id", "last_seq", "pinned_bytes"):
                members += [f".{member} = RT_PLACE_INIT({self._place_value(column)})"]
        return members

    def places(self, shelf: int) -> list[str]:
        lines = [f"#define {c_name('rt-shape', self.kind.name)} {{ \\"]
        lines += [f"\t{member}, \\" for member in self.shape(shelf)]
        lines += ["}", ""]
        lines += [f"#define {self._place_name(c)} RT_PLACE({self._place_value(c)})"
                  for c in self.kept if _type(c.field) in ("RT_FLAG", "RT_U32", "RT_U64")]
        return [*lines, ""]

    def source(self) -> list[str]:
        kind = self.kind
        masks = {tag: _bits(kind, _has_tag(tag)) for tag in MASKS}
        masks["parents"] = _bits(kind, lambda c: c.field.names and "id" not in c.tags)
        masks["words"] = _bits(kind, lambda c: _size(c.field) == 4)
        masks["lists"] = _bits(kind, lambda c: c.field.is_list)

        lines = [f"static const struct rt_column {kind.name}_columns[] = {{"]
        lines += [_column(column, self.offsets[column.field.name]) for column in kind.columns]
        lines += ["};", "", f"static const struct rt_layout {kind.name}_layout = {{",
                  f'\t.name = "{kind.name}",', f"\t.kind = {_kind_symbol(kind.name)},"]
        lines += [f"\t.id_field = {c.field.symbol}," for c in kind.columns if "id" in c.tags]
        for field in self.counted_by:
            lines += [f"\t.count_field = {field.symbol},",
                      f"\t.shape = {c_name('rt-shape', kind.name)},"]
        lines += [f"\t.stored_size = {self.stored},"]
        lines += ["\t.is_subject = true,"] * kind.is_subject
        lines += [f"\t.{name} = {mask}," for name, mask in masks.items()]
        lines += [f"\t.columns = {kind.name}_columns,", "\t.position = {"]
        lines += [f"\t\t[{c.field.symbol}] = {i + 1}," for i, c in enumerate(kind.columns)]
        return [*lines, "\t},", "};", ""]


def _header(name: str, lines: list[str]) -> str:
    guard = f"RT_CORE_{name.upper()}_H"
    return "\n".join(["/* SPDX-License-Identifier: GPL-2.0 */", f"/* {NOTICE} */", "",
                      f"#ifndef {guard}", f"#define {guard}", "", *lines, "", "#endif", ""])


def files(spec: Spec) -> dict[str, str]:
    layouts = [Layout(kind, spec.fields) for kind in spec.kinds]
    objects = [layout for layout in layouts if layout.counted_by]

    source = ["// SPDX-License-Identifier: GPL-2.0", f"/* {NOTICE} */", "", '#include "row.h"', ""]
    for layout in layouts:
        source += layout.source()
    source += ["const struct rt_layout *const rt_layouts[RT_KINDS] = {"]
    source += [f"\t[{_kind_symbol(k.name)}] = &{k.name}_layout," for k in spec.kinds]

    places = [line for shelf, layout in enumerate(objects) for line in layout.places(shelf)]
    sizes = {
        "RT_KINDS": max(kind.value for kind in spec.kinds) + 1,
        "RT_SHELVES": len(objects),
        "RT_COPY_STEP": COPY_STEP,
        "RT_STORED_SIZE": max(layout.stored for layout in layouts),
        "RT_ROW_SIZE": max(layout.whole for layout in layouts),
    }
    return {"kmod/core/layouts.c": "\n".join([*source, "};", ""]),
            "kmod/core/places.h": _header("places", places[:-1]),
            "kmod/core/sizes.h": _header("sizes", [f"#define {n} {v}" for n, v in sizes.items()])}
