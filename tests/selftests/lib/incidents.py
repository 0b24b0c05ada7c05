# SPDX-License-Identifier: GPL-2.0
"""`restrack why`, and the check that its simulation is true to these real runs."""

import functools
import sys

from . import events, guest, tool
from .check import equal, eventually, fields

sys.path.append(str(guest.CHECKOUT / "tests/simulation"))

# The simulation's processes are the ranks of a Slurm job, which the selftest `services` covers.
_NAMES = {"job", "step", "rank", "unit"}


def why(arguments=""):
    return tool.parsed(f"why {arguments}")


def _shape(event):
    return tuple(event.get(key) for key in ("event", "object", "cause", "reason", "to-state",
                                            "verb", "signal", "oom", "cm-event", "role", "state",
                                            "devx"))


@functools.cache
def _simulated():
    from faults import FAULTS
    from story import Story

    examples = {}
    for story in map(Story, range(len(FAULTS) * 3)):
        if story.is_adapter == (guest.DEVICE == guest.ADAPTER):
            examples |= {_shape(event): event for event in story.events}
    return examples


def check_simulation(real_events):
    """A simulated event has only keys that a real one of its shape has, with the same types."""
    examples = _simulated()
    real = {}
    for event in real_events:
        # mlx5 makes a QP for itself at the first registration, which the simulation doesn't model.
        if (event.get("type"), event.get("comm")) != ("DRIVER", "mlx5_ib"):
            real.setdefault(_shape(event), {}).update(event)
    for shape in real.keys() & examples.keys():
        made_up = {key: value for key, value in examples[shape].items()
                   if key not in _NAMES | {"exited", "ifindex", "ifname"}
                   and not isinstance(real[shape].get(key), type(value))}
        assert not made_up, f"the simulation adds {made_up} to {real[shape]}"
        for key in {"found", "age", "rqpn", "timeout", "dlid", "dst-gid"} & real[shape].keys():
            assert key in examples[shape] or shape[1] != "qp" or shape[0] == "failed", \
                f"the simulation lacks the {key} of {real[shape]}"


def check(verdict, affected=1, arguments="", **origin):
    """Waits for this to be the only incident, and returns it. None stands for any count."""
    def holds():
        incidents = why(arguments)
        equal([incident["verdict"] for incident in incidents], [verdict], f"{incidents!s:.2500}")
        assert affected in (None, len(incidents[0]["affected"])), incidents[0]
        fields(incidents[0]["origin"], **origin)
        return incidents[0]

    incident = eventually(holds)
    assert incident["summary"] and incident["advice"], incident
    if guest.KERNEL == "6.12":
        check_simulation(events.log(arguments))
    return incident
