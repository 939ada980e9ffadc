"""Placements by SAT and by CP-SAT. `formula` and `optimise` are for a worker process."""

import itertools
import math
import queue
import threading
from collections.abc import Iterator
from typing import Any

from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Sides, axes, cells, size
from chess_encodings.model.graph import move_graph
from chess_encodings.model.isometries import Isometries
from chess_encodings.model.symmetry import symmetry
from prover.kernel.arithmetic import Interval
from prover.kernel.quantities import DOMINATION
from prover.kernel.quantity import Quantity
from prover.kernel.rules.sets import placement_formula
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.sets import cliques


def _listed_symmetries(group: Isometries) -> list[Any]:
    """All of them, or where that would swamp the formula, the maps and then the shortest shifts."""
    shifts = itertools.product(*(range(axis.side if axis.wraps else 1) for axis in axes(group.board)))
    every = ([mapping, shift] for shift in sorted(shifts, key=sum) for mapping in group.maps)
    return list(itertools.islice(every, 1, 1 + tuning.Sets.symmetry_cells // size(group.board)))


def _symmetries(quantity: Quantity) -> list[Any]:
    """The symmetries to break, in the form of the `no_placement` step. The identity is left out."""
    if isinstance(group := symmetry(quantity.piece, quantity.board), Isometries):
        return _listed_symmetries(group)
    classes = [c for c in group.classes if c.side > 1]
    identity = {axis: (axis, 0) for axis in range(len(quantity.board))}
    changes: list[dict[int, tuple[int, int]]] = [{}]
    group_size = math.prod(math.factorial(len(c.axes)) * (1 + c.sign_symmetric) ** len(c.axes) for c in classes)
    if group_size <= tuning.Sets.whole_group:
        for c in classes:
            flips = list(itertools.product(range(1 + c.sign_symmetric), repeat=len(c.axes)))
            own = [zip(order, flip, strict=True) for order in itertools.permutations(c.axes) for flip in flips]
            maps = [dict(zip(c.axes, pairs, strict=True)) for pairs in own]
            changes = [change | more for change in changes for more in maps]
    else:
        for c in classes:
            changes += [{a: (a, 1)} for a in c.axes if c.sign_symmetric]
            for flip in range(1 + c.sign_symmetric):
                changes += [{a: (b, flip), b: (a, flip)} for a, b in itertools.combinations(c.axes, 2)]
    return [list((identity | change).values()) for change in changes[1:]]


def _nearby_order(board: Sides) -> list[int]:
    """The cells in an order in which each half, quarter and so on is a compact region."""
    everywhere = list(cells(board))

    def ordered(part: list[int]) -> list[int]:
        if len(part) == 1:
            return part
        spans = [max(column) - min(column) for column in zip(*(everywhere[cell] for cell in part), strict=True)]
        axis = spans.index(max(spans))
        part = sorted(part, key=lambda cell: everywhere[cell][axis])
        return ordered(part[: len(part) // 2]) + ordered(part[len(part) // 2 :])

    return ordered(list(range(len(everywhere))))


def shape(quantity: Quantity) -> dict[str, Any]:
    """The data of a `no_placement` step, except for the number of pieces."""
    graph = move_graph(quantity.piece, quantity.board)
    if quantity.kind is DOMINATION:
        blocks, lines = [_nearby_order(quantity.board)], cliques.lines(graph, quantity.board)
    else:
        blocks, lines = cliques.partition(graph), []
    return {"blocks": blocks, "lines": lines, "symmetries": _symmetries(quantity)}


def formula(quantity: Quantity, data: dict[str, Any]) -> Formula:
    return placement_formula(Step("no_placement", quantity, Interval(), data))


def optimise(quantity: Quantity, fewest: int, most: int, any_will_do: bool) -> Iterator[list[int]]:
    """CP-SAT's better and better placements of a size in that range. The last is the best, unless any will do."""
    from ortools.sat.python import cp_model

    graph, model = move_graph(quantity.piece, quantity.board), cp_model.CpModel()
    on = [model.new_bool_var("") for _ in range(len(graph))]
    total = cp_model.LinearExpr.sum(on)
    if quantity.kind is DOMINATION:
        for cell, sources in enumerate(graph.predecessors):
            model.add_bool_or([on[other] for other in (cell, *sources)])
        model.minimize(total)
    else:
        for clique in cliques.covering_moves(graph):
            model.add_at_most_one([on[cell] for cell in clique])
        model.maximize(total)
    model.proto.objective.domain.extend([fewest, most] if quantity.kind is DOMINATION else [-most, -fewest])
    news: queue.SimpleQueue[list[int] | None] = queue.SimpleQueue()

    class Listener(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        def on_solution_callback(self) -> None:
            news.put([cell for cell, variable in enumerate(on) if self.boolean_value(variable)])

    solver, statuses = cp_model.CpSolver(), []
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # or else clauses stay out of the LP
    solver.parameters.stop_after_first_solution = any_will_do

    def solve() -> None:
        try:
            statuses.append(solver.solve(model, Listener()))
        finally:
            news.put(None)

    threading.Thread(target=solve, daemon=True).start()
    yield from iter(news.get, None)
    if not {cp_model.OPTIMAL, cp_model.INFEASIBLE, *[cp_model.FEASIBLE] * any_will_do}.intersection(statuses):
        raise TooLarge("CP-SAT gave no answer")
