"""How one document writes trees and refers to steps."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.language import Reading
from prover.output.documents.phrases import Steps
from prover.output.names import names_in
from prover.search.portfolio.coordinates import with_coordinates

MAX_MEMBERS = 48  # of a set or a cell
MAX_REPEATS = 6  # of one coordinate, before a cell is written with `diag`
MAX_RUNS = 12


class Notation:
    def __init__(self, reading: Reading, numbers: Mapping[int, int]) -> None:
        """`numbers` has the number under which each step of the certificate is shown."""
        self._names, self._own, self._numbers = names_in(reading), set(walk(reading.written)), numbers

    def shown(self, node: Node) -> Node:
        """With the user's names, readable names for a proof's own variables, and long lists cut short."""
        return with_coordinates(self._renamed(node), self._own)

    def _renamed(self, node: Node) -> Node:
        if node in self._own:
            return node
        if node in self._names:
            return self._names[node]
        match node:
            case Variable(name):
                return Variable(_readable(name))
            case Binder("sum", _, domain, None, Number(1)):
                return Apply("size", (self._renamed(domain),))
            case Binder("sum", _, _, None, Apply("if", (condition, Number(1), Number(0)))):
                return self._renamed(replace(node, where=condition, body=Number(1)))
            case Binder(kind, variable, domain, where, body):
                where = where and self._renamed(where)
                return Binder(kind, _readable(variable), self._renamed(domain), where, self._renamed(body))
            case Apply("cell", (Variable(first), *_) as args) if first.endswith("[1]"):
                if args == tuple(Variable(f"{first[:-3]}[{axis + 1}]") for axis in range(len(args))):
                    return Variable(first[:-3])
            case Apply("cell", args) if is_long_diagonal(node):
                return Apply("diag", (self._renamed(args[0]), Number(len(args))))
            case Apply("set" | "cell" as name, args) if len(args) > MAX_MEMBERS:
                rest = Variable(f"and {len(args) - MAX_MEMBERS // 2:,} more")
                return Apply(name, (*map(self._renamed, args[: MAX_MEMBERS // 2]), rest))
        return replace(node, args=tuple(map(self._renamed, node.args))) if isinstance(node, Apply) else node

    def reference(self, steps: Steps, dash: str) -> str:
        numbers = sorted(self._numbers[place] for place in steps.places)
        return ("step" + "s" * (len(numbers) > 1) + " ") * steps.has_noun + runs(numbers, dash)


def is_long_diagonal(node: Apply) -> bool:
    """Whether it is a cell that is shown with `diag`."""
    return node.name == "cell" and len(node.args) > MAX_REPEATS and len(set(node.args)) == 1


def runs(numbers: list[int], dash: str = "-") -> str:
    """
    >>> runs([1, 2, 3, 5, 6])
    '1-3, 5, 6'
    """
    found = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    parts = [f"{run[0]}{dash}{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in found]
    return ", ".join(parts[:MAX_RUNS]) + f" and others, {len(numbers):,} in all" * (len(parts) > MAX_RUNS)


def _readable(name: str) -> str:
    """The kernel's own variables have names that no statement can bind."""
    if found := re.fullmatch(r"#(\w)([\d.]+)", name):
        return f"{found[1]}_{found[2].replace('.', '')}"
    return name.replace("distance ", "D_")
