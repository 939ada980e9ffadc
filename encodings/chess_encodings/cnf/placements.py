"""The formula of the rule `no_placement`, which stored certificates name. New proofs use `cnf.rows`."""

from collections.abc import Sequence

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.graph import Graph

Sets = Sequence[Sequence[int]]


def placement(
    graph: Graph, dominating: bool, pieces: int, blocks: Sets, lines: Sets = (), images: Sets = ()
) -> Formula:
    """A formula that is satisfiable iff at most `pieces` dominate the board, or else iff so many attack no other.

    ("piece", x): a piece stands on x. ("line", i): one stands in the i-th of the `lines`, which may be any sets.
    `blocks` is a partition of the cells, which gives the order of counting. Each of the `images` has to be a symmetry,
    as a list of where the cells go. They give lex-leader constraints: only placements that no image puts earlier in
    that order are kept, and the earliest of all placements is one of those.
    """
    formula = Formula()
    on = [formula.variable("piece", cell) for cell in range(len(graph))]
    through: list[list[tuple[int, set[int]]]] = [[] for _ in on]
    for number, line in enumerate(map(set, lines)):
        used = formula.variable("line", number)
        formula.add([-used, *(on[cell] for cell in sorted(line))])
        for cell in sorted(line):
            formula.add([-on[cell], used])
            through[cell].append((used, line))
    for cell in range(len(graph)):
        tick()
        near = {cell, *graph.predecessors[cell]} if dominating else set(graph.adjacent[cell])
        whole = [(used, line) for used, line in through[cell] if line <= near]
        if dominating:
            others = sorted(near.difference(*(line for _, line in whole)))
            formula.add([*(used for used, _ in whole), *(on[other] for other in others)])
        else:
            for other in sorted(near):
                if other < cell:
                    formula.add([-on[cell], -on[other]])
    cap = pieces + dominating
    total = _sum(formula, [_sum(formula, [[on[cell]] for cell in block], cap) for block in blocks], cap)
    if 0 < cap <= len(total):
        formula.add([-total[-1] if dominating else total[-1]])
    elif cap and not dominating:
        formula.add([])
    for image in images:
        formula.no_less((on[x], on[image[x]]) for block in blocks for x in block if image[x] != x)
    return formula


def _sum(formula: Formula, terms: Sets, cap: int) -> Sequence[int]:
    """A totalizer. Numbers are unary, and stop at `cap`: literal i is true iff the number exceeds i."""
    if len(terms) == 1:
        return terms[0][:cap]
    left, right = _sum(formula, terms[: len(terms) // 2], cap), _sum(formula, terms[len(terms) // 2 :], cap)
    total = [formula.fresh() for _ in range(min(cap, len(left) + len(right)))]
    for i in range(len(left) + 1):
        for j in range(min(len(right), len(total) - i) + 1):
            if i + j:
                formula.add([*(-x for x in (*left[:i][-1:], *right[:j][-1:])), total[i + j - 1]])
            if i + j < len(total):
                formula.add([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
    return total
