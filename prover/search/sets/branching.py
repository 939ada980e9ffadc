"""Branch and bound for placements, over orbits and with LP duals, written down as the kernel's `branching` step.

A case has some pieces placed and some cells free. Its LP has a row for each undominated cell (at least one piece) or
each clique (at most one). The duals weigh the rows, which closes the case or rules out cells. If it stays open, it is
split: a piece stands on some cell, or none stands in that cell's orbit.

For example, 4 rooks on 3x3 cannot be independent: weigh each rank by 1. Each piece uses up 1, and the total is 3.

GLOP works in floating point, and its duals are only a proposal. Scaled to integers, any weights make a sound argument,
and the kernel's own `survivors` says what they show. `first_bound` and `advance` are jobs for a worker.

>>> from chess_encodings.model.pieces import Piece
>>> from prover.kernel.quantities import INDEPENDENCE
>>> step = first_bound(Quantity(INDEPENDENCE, Piece("R~"), (3, 3)))
>>> step["pieces"], len(step["tree"])
(4, 1)
"""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chess_encodings.errors import TooLarge
from chess_encodings.model.graph import MAX_MOVES, Graph, count_moves, move_graph
from prover.kernel.quantities import DOMINATION
from prover.kernel.quantity import Quantity
from prover.kernel.rules.sets import orbits_fixing, survivors
from prover.search import tuning
from prover.search.sets import cliques

Weights = dict[int, int]  # by row
Shares = dict[int, float]  # by cell


@dataclass
class _Case:
    placed: list[int]
    free: set[int]
    orbit: Sequence[int]
    active: list[int]  # the rows of its LP


def _linear_program(rows: Sequence[Sequence[int]], case: _Case, dominating: bool) -> tuple[float, Shares, Weights]:
    """The best fractional placement that is constant on each orbit: its size, its cells' shares, and the duals."""
    from ortools.linear_solver import linear_solver_pb2 as messages
    from ortools.linear_solver import pywraplp

    sizes = Counter(case.orbit[cell] for cell in case.free)
    numbers = {first: number for number, first in enumerate(sizes)}
    column = {cell: numbers[case.orbit[cell]] for cell in case.free}
    request = messages.MPModelRequest(solver_type=messages.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing: false use_scaling: false"
    request.model.maximize = not dominating
    for count in sizes.values():
        request.model.variable.add(lower_bound=0, objective_coefficient=count)
    distinct = {tuple(sorted(map(column.__getitem__, case.free.intersection(rows[row])))): row for row in case.active}
    side = {"lower_bound" if dominating else "upper_bound": 1}
    for terms in map(Counter, distinct):
        request.model.constraint.add(var_index=terms.keys(), coefficient=terms.values(), **side)
    response = messages.MPSolutionResponse()
    pywraplp.Solver.SolveWithProto(request, response)
    if response.status != messages.MPSOLVER_OPTIMAL:
        raise TooLarge("the LP solver gave no answer")
    values = list(response.variable_value)
    shares = {cell: values[number] for cell, number in column.items() if values[number] > 1e-6}
    duals = zip(distinct.values(), response.dual_value, strict=True)
    weights = {row: w for row, dual in duals if (w := round(abs(dual) * tuning.Branching.scale))}
    return response.objective_value, shares, weights


class Search:
    """A search for a placement of so many pieces. It pickles, so it can be put aside and taken up again."""

    def __init__(self, quantity: Quantity, pieces: int) -> None:
        self.quantity, self.pieces, self.dominating = quantity, pieces, quantity.kind is DOMINATION
        graph = self.graph
        self.rows: list[Sequence[int]]
        if self.dominating:
            self.rows = [[cell, *sources] for cell, sources in enumerate(graph.predecessors)]
        else:
            self.rows = [*dict.fromkeys(cliques.grown(graph, part[0], part) for part in cliques.partition(graph))]
            if count_moves(quantity.piece, quantity.board) <= tuning.Branching.moves_for_lines:
                self.rows += cliques.lines(graph, quantity.board)
        self.lasting = len(self.rows)  # these rows cover the board, and stay in every LP
        self.cases = [_Case([], set(range(len(graph))), orbits_fixing(quantity, []), list(range(self.lasting)))]
        self.tree: list[int | Weights] = []
        self.found: list[int] | None = None

    @property
    def graph(self) -> Graph:
        return move_graph(self.quantity.piece, self.quantity.board)

    def kept(self, case: _Case, weights: Weights) -> set[int]:
        rows = [(self.rows[row], weight if self.dominating else -weight) for row, weight in weights.items()]
        return survivors(rows, case.free, case.orbit, self.pieces - len(case.placed))

    def relax(self, case: _Case) -> tuple[float, Shares, Weights]:
        """Solve the case's LP. For independence, violated cliques are added as cuts for as long as that pays."""
        previous, left = math.inf, self.pieces - len(case.placed)
        for _ in range(tuning.Branching.cut_rounds):
            value, shares, weights = _linear_program(self.rows, case, self.dominating)
            stalled = self.tree and previous - value < tuning.Branching.least_progress * (value - left)
            if self.dominating or value < left - 1e-4 or stalled:
                break
            seeds = sorted(cell for cell in shares if case.orbit[cell] == cell)
            if not (found := dict.fromkeys(cliques.overfull(self.graph, shares, seeds))):
                break
            case.active += range(len(self.rows), len(self.rows) + len(found))
            self.rows += found
            previous = value
        return value, shares, weights

    def _narrow(self, case: _Case, weights: Weights) -> None:
        kept = self.kept(case, weights)
        if kept != case.free or not kept:
            self.tree.append(weights)
            case.free = kept

    def _split(self, case: _Case, cell: int) -> None:
        self.tree.append(cell)
        placed, orbit = [*case.placed, cell], case.orbit
        others = {other for other in case.free if orbit[other] != orbit[cell]}
        rest = case.free.difference([cell], () if self.dominating else self.graph.adjacent[cell])
        self.cases.append(_Case(case.placed, others, orbit, case.active[:]))
        self.cases.append(_Case(placed, rest, orbits_fixing(self.quantity, placed, orbit), case.active))

    def dominate(self, case: _Case) -> None:
        """One node for domination: of the cell with the fewest dominators, split at the one that the LP favours."""

        def fewest_options() -> int:
            return min(case.active, key=lambda row: len(case.free.intersection(self.rows[row])))

        case.active, shares = sorted(self.graph.undominated(case.placed)), Shares()
        if not case.active:
            self.found = case.placed
            return
        if self.pieces - len(case.placed) <= 1 or not case.free:
            self._narrow(case, dict.fromkeys(case.active, 1))
        elif not case.free.isdisjoint(self.rows[fewest_options()]):
            _, shares, weights = self.relax(case)
            self._narrow(case, weights)
        if case.free:
            row = fewest_options()
            if options := sorted(case.free.intersection(self.rows[row])):
                self._split(case, max(options, key=lambda cell: shares.get(cell, 0)))
            else:
                self.tree.append({row: 1})

    def pack(self, case: _Case) -> None:
        """One node for independence: split at a cell that the LP favours, and that rules out much either way."""
        if len(case.placed) == self.pieces:
            self.found = case.placed
            return
        _, shares, weights = self.relax(case) if case.free else (0, Shares(), Weights())
        self._narrow(case, weights)
        if case.free:
            tight = tuning.Branching.tight
            case.active = [r for r in case.active if r < self.lasting or cliques.fill(self.rows[r], shares) > tight]
            sizes = Counter(case.orbit[cell] for cell in case.free)
            reach = {cell: len(case.free.intersection(self.graph.adjacent[cell])) + 1 for cell in sorted(sizes)}
            self._split(case, max(reach, key=lambda cell: shares.get(cell, 0) * sizes[cell] * reach[cell]))

    def data(self) -> dict[str, Any]:
        """The step's data, with only the cliques that the tree uses."""
        names: dict[int, int] = {}

        def name(row: int) -> int:
            return row if self.dominating else names.setdefault(row, len(names))

        tree = [e if isinstance(e, int) else [[name(row), weight] for row, weight in e.items()] for e in self.tree]
        return {"pieces": self.pieces, "tree": tree, "cliques": [list(self.rows[row]) for row in names]}


def first_bound(quantity: Quantity) -> dict[str, Any]:
    """The data of the best step that needs one LP and no split."""
    search = Search(quantity, 0)
    value, _, weights = search.relax(search.cases[0])
    search.pieces = int(value) + 1 if search.dominating else max(1, int(value))
    while search.kept(search.cases[0], weights):
        search.pieces += -1 if search.dominating else 1
    search.tree.append(weights)
    return search.data()


def advance(quantity: Quantity, pieces: int, search: Search | None) -> Search:
    """Start the search, or carry it on, for a moment. It is over once it has `found` a placement or has no `cases`."""
    search = search or Search(quantity, pieces)
    written = sum(len(entry) for entry in search.tree if isinstance(entry, dict))
    pause = time.monotonic() + tuning.Branching.pause + written * tuning.Branching.pause_per_weight
    while search.cases and search.found is None:
        if written > tuning.Branching.most_weights or len(search.cases) * len(search.graph) > MAX_MOVES:
            raise TooLarge("the proof by branching grew past its limit")
        (search.dominate if search.dominating else search.pack)(search.cases.pop())
        if time.monotonic() > pause:
            break
    return search
