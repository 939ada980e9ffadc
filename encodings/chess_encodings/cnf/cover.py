"""The search for two cells that no template of a cover serves, as a formula that grows with the cover.

`model.templates` defines the terms. Only search uses this formula.
"""

from collections.abc import Sequence
from itertools import pairwise

from chess_encodings.cnf.formula import Formula
from chess_encodings.model.automata import Rule
from chess_encodings.model.templates import Axis, Template, accepting_states, routes


class Escape(Formula):
    """Satisfiable iff some pair of cells is served by none of the templates that were excluded.

    Variables: ("pair", i, x, y) says that axis i has the coordinate pair (x, y). Each template has an auxiliary
    variable for each axis and each joint state, which is true of at least the states that the axes so far can reach.
    """

    def __init__(self, rule: Rule, axes: Sequence[Axis]) -> None:
        super().__init__()
        self._rule, self._axes = rule, axes
        self._pairs = [
            {(x, y): self.variable("pair", i, x, y) for x in starts for y in range(side)}
            for i, (side, starts) in enumerate(axes)
        ]
        ladders = [self._choose_one(list(pairs.values())) for pairs in self._pairs]
        for i in range(rule.distinguished_axes + 1, len(axes)):
            if axes[i - 1] == axes[i]:  # these two may be swapped, so take their pairs in order
                for earlier, later in zip(ladders[i - 1], ladders[i], strict=True):
                    self.add([-later, earlier])

    def _choose_one(self, literals: Sequence[int]) -> list[int]:
        """Exactly one literal is true. Rung j of the returned ladder says that it is among the first j."""
        ladder = [self.fresh() for _ in range(len(literals) + 1)]
        self.add([-ladder[0]])
        self.add([ladder[-1]])
        for literal, (below, above) in zip(literals, pairwise(ladder), strict=True):
            for clause in ([-below, above], [-literal, above], [-literal, -below], [below, literal, -above]):
                self.add(clause)
        return ladder

    def exclude(self, template: Template) -> None:
        """Require that the template reaches no accepting state. An edge is open unless the axis's pair lacks it."""
        states = {0: self.fresh()}
        self.add([states[0]])
        edges = {axis: _pairs_by_edge(self._rule, template, axis) for axis in set(self._axes)}
        for axis, pairs in zip(self._axes, self._pairs, strict=True):
            following: dict[int, int] = {}
            for (before, after), offering in edges[axis].items():
                if before in states:
                    if after not in following:
                        following[after] = self.fresh()
                    lacking = (literal for pair, literal in pairs.items() if pair not in offering)
                    self.add([-states[before], following[after], *lacking])
            states = following
        for state in accepting_states(self._rule, template):
            if state in states:
                self.add([-states[state]])


def _pairs_by_edge(rule: Rule, template: Template, axis: Axis) -> dict[tuple[int, int], set[tuple[int, int]]]:
    edges: dict[tuple[int, int], set[tuple[int, int]]] = {}
    for (before, after, shift), bits in routes(rule, template, axis).items():
        edges.setdefault((before, after), set()).update((x, x + shift) for i, x in enumerate(axis[1]) if bits >> i & 1)
    return edges
