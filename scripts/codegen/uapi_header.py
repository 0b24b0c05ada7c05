# SPDX-License-Identifier: GPL-2.0
"""The header that the module and user space share."""

from .spec import NOTICE, Spec, c_name

LICENCE = "GPL-2.0 WITH Linux-syscall-note"


def _enum(name: str, doc: str, members: list[tuple[str, str]]) -> list[str]:
    return [f"/* {doc} */", f"enum {c_name(name).lower()} {{",
            *(f"\t{symbol} = {value}," for symbol, value in members), "};", ""]


def files(spec: Spec) -> dict[str, str]:
    lines = [f"/* SPDX-License-Identifier: {LICENCE} */", f"/* {NOTICE} */", "",
             "#ifndef _UAPI_RESTRACK_H", "#define _UAPI_RESTRACK_H", "",
             f'#define RESTRACK_FAMILY_NAME "{spec.name}"', "#define RESTRACK_FAMILY_VERSION 1", ""]

    for group in spec.groups:
        lines += [f'#define {c_name(spec.name, "mcgrp", group)} "{group}"', ""]

    for constant in spec.constants:
        lines += [f"/* {constant.doc} */",
                  f"#define {c_name(spec.name, constant.name)} {constant.value}", ""]

    for enum in spec.enums.values():
        lines += _enum(f"{spec.name}-{enum.name}", enum.doc, [
            (c_name(spec.name, enum.name, entry.name),
             hex(1 << entry.value) if enum.is_flags else str(entry.value))
            for entry in enum.entries])

    for attributes in spec.sets.values():
        members = [(a.symbol, str(a.value)) for a in attributes.attributes]
        highest = max(a.value for a in attributes.attributes)
        lines += _enum(f"{spec.name}-{attributes.name}-attr", attributes.doc,
                       [*members, ("__" + c_name(attributes.prefix, "max"), str(highest + 1))])

    lines += _enum(f"{spec.name}-command", "The family's commands.",
                   [(c_name(spec.name, "cmd", op.name), str(op.value)) for op in spec.operations])
    return {"uapi/restrack.h": "\n".join([*lines, "#endif /* _UAPI_RESTRACK_H */", ""])}
