# SPDX-License-Identifier: GPL-2.0
"""Holds output to the lists in tests/released."""

from . import guest
from .check import equal


def _keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            # A tree's nodes are alike at every depth.
            yield from _keys(item, f"{path}.{key}".replace(".children[].children", ".children"))
    else:
        yield f"{path} {({bool: 'boolean', str: 'string'}).get(type(value), 'number')}"


def check(name, present, prefix=""):
    lines = (guest.CHECKOUT / "tests/released" / name).read_text().splitlines()
    released = {line for line in lines if line.startswith(prefix) and not line.startswith("#")}
    for line in sorted(present - released):
        print(f"# new in {name}: {line}")
    assert released, f"tests/released/{name} has no line that begins with '{prefix}'"
    equal(sorted(released - present), [], "released, but gone or changed")


def check_keys(command, output):
    """The lists are of one kernel and device, as others may have less to tell."""
    if (guest.KERNEL, guest.DEVICE) == ("6.12", guest.SOFT_ROCE):
        check("json-keys", {f"{command}: {key}" for key in _keys(output, "")}, f"{command}: ")
