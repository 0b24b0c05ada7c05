# SPDX-License-Identifier: GPL-2.0
"""A row of the benchmark: a function that measures one figure, and the target for it."""

import operator
from dataclasses import dataclass
from typing import Callable

ROWS = []


@dataclass
class Target:
    words: str
    holds: Callable
    limit: float
    unit: str

    def __str__(self):
        return f"{self.words} {self.limit:g}{self.unit}"

    def verdict(self, figure):
        return "met" if self.holds(figure, self.limit) else "MISSED"


def at_least(limit, unit):
    return Target("at least", operator.ge, limit, unit)


def at_most(limit, unit):
    return Target("at most", operator.le, limit, unit)


def under(limit, unit):
    return Target("under", operator.lt, limit, unit)


@dataclass
class Row:
    name: str
    title: str
    target: Target
    guest: str
    measure: Callable

    def answers_to(self, name):
        """cost-mr answers to its own name, and to cost."""
        return f"{self.name}-".startswith(f"{name}-")

    def report(self, result):
        figure, evidence = result
        verdict = self.target.verdict(figure)
        shown = f"{figure:.2f}{self.target.unit}"
        return f"{verdict:<7}{self.name:<18}{shown:<14}{str(self.target):<19}{evidence}"


def row(name, title, target, guest="timed", **arguments):
    """Registers function(machine, **arguments), which returns (figure, what it came from).

    guest is "timed" (two CPUs), "wide" (with room for 32), "counted" (one CPU whose clock counts
    instructions), "adapter" (counted, with the model of an mlx5 adapter), or "host" for none.
    """
    def register(function):
        ROWS.append(Row(name, title, target, guest, lambda machine: function(machine, **arguments)))
        return function

    return register
