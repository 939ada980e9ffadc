"""Tours as sets of moves. An open tour is closed up through a hub: one more node, joined both ways to every cell."""

from collections.abc import Collection, Iterable

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.graph import Graph


def with_hub(graph: Graph) -> Graph:
    return Graph([*([*targets, len(graph)] for targets in graph.successors), range(len(graph))], graph.two_way)


def cycle_cover(nodes: Graph, hub: bool, cuts: Iterable[Collection[int]] = ()) -> Formula:
    """("move", a, b): b comes after a. If `hub`, the last node is the hub.

    Satisfiable iff disjoint cycles cover the nodes, none of them just two cells, and they leave and enter each cut.
    A tour is such a cover, if no cut is empty or holds every node.
    """
    formula = Formula()
    for a in range(len(nodes)):
        formula.exactly_one([formula.variable("move", a, b) for b in nodes.successors[a]])
        formula.exactly_one([formula.variable("move", b, a) for b in nodes.predecessors[a]])
    for a, targets in enumerate(nodes.successors):
        for b in targets:
            if a < b < len(nodes) - hub and ("move", b, a) in formula.names:
                formula.add([-formula.names["move", a, b], -formula.names["move", b, a]])
    for cut in cuts:
        for clause in cut_arcs(formula, nodes, cut):
            formula.add(clause)
    return formula


def cut_arcs(formula: Formula, nodes: Graph, cut: Collection[int]) -> tuple[list[int], list[int]]:
    """The moves out of a set of nodes, and the moves into it."""
    tick()
    inside = set(cut)
    return (
        [formula.names["move", a, b] for a in sorted(inside) for b in nodes.successors[a] if b not in inside],
        [formula.names["move", b, a] for a in sorted(inside) for b in nodes.predecessors[a] if b not in inside],
    )
