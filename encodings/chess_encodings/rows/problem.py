"""A problem: which variables can be true together, and what is to be made small."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.rows.row import TRUE, Linear, Row

Network = tuple[tuple[int, tuple[int, ...]], ...]  # variables with their neighbours; the true ones have to be connected
Objective = tuple[tuple[int, Linear], ...]  # its value is the greatest of the numbers whose literal is true
Image = tuple[int, ...]  # of each literal, which is the index: the negative ones count from the end


@dataclass(frozen=True)
class Problem:
    """The first variables have `names`, and the last are `gates`. Any between are choices that some part makes."""

    names: tuple[Any, ...]
    variable_count: int
    gates: tuple[Row, ...]  # each is true exactly if this row holds, and the `rows` and `conflicts` say so
    rows: tuple[Row, ...]
    conflicts: tuple[frozenset[int], ...]  # for each variable, those that cannot be true with it
    networks: tuple[Network, ...] = ()
    objective: Objective = ()

    def __hash__(self) -> int:
        return self.variable_count ^ len(self.rows)

    @property
    def variables(self) -> range:
        return range(1, self.variable_count + 1)

    def below(self, value: Any) -> "Problem":
        """With more rows, which say that the objective is less than the value."""
        rows = []
        for guard, part in self.objective:
            if math.inf in (abs(value), abs(part.constant)):
                row = Row((), int(part.constant >= value))
            else:
                row = part.times(-1).plus(value).at_least_zero(strictly=True)
            rows += [row.unless([-guard] * (guard != TRUE))] * (row.bound > 0)
        return replace(self, rows=(*self.rows, *rows, *[Row((), 1)] * (value == -math.inf)))

    def completed(self, ones: Iterable[int]) -> set[int]:
        """The true literals if, of the variables that are no gates, just these are true."""
        chosen, first = set(ones), self.variable_count - len(self.gates) + 1
        true = {variable if variable in chosen else -variable for variable in range(1, first)}
        for gate, row in enumerate(self.gates, first):
            true.add(gate if row.lack(true) <= 0 else -gate)
        return true

    def holds(self, true: set[int]) -> bool:
        tick()
        return (
            all(row.lack(true) <= 0 for row in self.rows)
            and all(true.isdisjoint(self.conflicts[literal]) for literal in true if literal > 0)
            and all(len(parts(dict(network).__getitem__, true & dict(network).keys())) < 2 for network in self.networks)
        )

    def cut(self, network: int, inside: Iterable[int]) -> tuple[list[int], list[int], list[int]]:
        """Some of a network, its border, and the rest. If the first and the last have a true one, so has the border."""
        near = dict(self.networks[network])
        within = near.keys() & inside
        border = {other for variable in within for other in near[variable]} - within
        return sorted(within), sorted(border), sorted(near.keys() - within - border)

    def extended(self, targets: Sequence[int]) -> Image | None:
        """From where the named variables go. A gate goes to the gate of its row's image, if there is one."""
        first = self.variable_count - len(self.gates) + 1
        image = list(image_of([*targets, *self.variables[len(targets) :]]))
        gates = {row: gate for gate, row in enumerate(self.gates, first)}
        for gate, row in enumerate(self.gates, first):
            if (other := gates.pop(row.renamed(image.__getitem__), None)) is None:
                return None
            image[gate], image[-gate] = other, -other
        return tuple(image)

    @cached_property
    def _constraints(self) -> tuple[frozenset[Row], frozenset[Network]]:
        return frozenset(self.rows), frozenset(self.networks)

    def is_kept_by(self, image: Image) -> bool:
        """Whether a permutation maps each constraint to a constraint. Then it maps each solution to a solution."""
        name, (rows, networks) = image.__getitem__, self._constraints
        tick()
        return (
            all(row.renamed(name) in rows for row in self.rows)
            and all(self.conflicts[name(v)].issuperset(map(name, near)) for v, near in enumerate(self.conflicts))
            and all(
                tuple(sorted((name(v), tuple(sorted(map(name, near)))) for v, near in network)) in networks
                for network in networks
            )
        )


def image_of(targets: Sequence[int]) -> Image:
    """From where the variables 1, 2, ... go."""
    return (0, *targets, *[-target for target in reversed(targets)])


def parts(near: Callable[[int], Iterable[int]], members: Set[int]) -> list[set[int]]:
    """The connected components of these members."""
    left, found = set(members), []
    while left:
        found.append(pending := {left.pop()})
        while pending := left.intersection(other for member in pending for other in near(member)):
            tick()
            left -= pending
            found[-1] |= pending
    return found
