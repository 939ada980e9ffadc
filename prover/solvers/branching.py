"""Branch and bound for placements, with orbits and LP duals, written down as the kernel's `branching` step.

GLOP works in floating point. Its duals are only a proposal: scaled to integers, any weights make a sound argument,
and the kernel's own `survivors` says what they show. Call this in a worker process.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ortools.linear_solver import linear_solver_pb2 as messages
from ortools.linear_solver import pywraplp

from chess_encodings.errors import TooLarge
from chess_encodings.graph import MAX_MOVES, count_moves, move_graph
from prover.kernel.quantity import Quantity
from prover.kernel.steps.placements import orbits_fixing, survivors
from prover.solvers import cliques

SCALE = 2**20
MAX_WEIGHTS = 3_000_000  # so that the certificate stays within its size limit
MAX_MOVES_FOR_LINES = 100_000  # past this, listing the lines takes longer than finding those that matter
Weights = dict[int, int]


def _relaxation(rows: dict[int, Sequence[int]], free: set[int], orbit: Sequence[int], dominating: bool) -> Any:
    """The best fractional placement that is even on each orbit: its size, its shares, and the rows' weights."""
    sizes = Counter(orbit[cell] for cell in free)
    column = {first: number for number, first in enumerate(sizes)}
    request = messages.MPModelRequest(solver_type=messages.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing: false use_scaling: false"
    request.model.maximize = not dominating
    for count in sizes.values():
        request.model.variable.add(lower_bound=0, objective_coefficient=count)
    distinct: dict[tuple[int, ...], int] = {}
    for number, row in rows.items():
        distinct.setdefault(tuple(sorted([column[orbit[cell]] for cell in free.intersection(row)])), number)
    side = {"lower_bound" if dominating else "upper_bound": 1}
    for columns in distinct:
        terms = Counter(columns)
        request.model.constraint.add(var_index=terms.keys(), coefficient=terms.values(), **side)
    response = messages.MPSolutionResponse()
    pywraplp.Solver.SolveWithProto(request, response)
    if response.status != messages.MPSOLVER_OPTIMAL:
        raise TooLarge("the LP solver gave no answer")
    values = list(response.variable_value)
    shares = {cell: share for cell in free if (share := values[column[orbit[cell]]]) > 1e-6}
    duals = zip(distinct.values(), response.dual_value, strict=True)
    return response.objective_value, shares, {n: w for n, dual in duals if (w := round(abs(dual) * SCALE))}


class Search:
    """Looks for a placement of so many pieces. Each one found makes the aim harder, and what was closed stays so."""

    def __init__(self, quantity: Quantity, pieces: int) -> None:
        self.quantity, self.pieces, self.dominating = quantity, pieces, quantity.name == "domination"
        self.graph = graph = move_graph(quantity.piece, quantity.board)
        self.rows: list[Sequence[int]] = [[cell, *sources] for cell, sources in enumerate(graph.predecessors)]
        if not self.dominating:
            self.rows = list({cliques.grown(graph, part[0], part): None for part in cliques.partition(graph)})
            if count_moves(quantity.piece, quantity.board) <= MAX_MOVES_FOR_LINES:
                self.rows += cliques.lines(graph, quantity.board)
        self.covering = len(self.rows)
        self.tree: list[int | Weights] = []

    def _survivors(self, weights: Weights, free: set[int], orbit: Sequence[int], left: int) -> set[int]:
        sign = 1 if self.dominating else -1
        return survivors([(self.rows[row], sign * weight) for row, weight in weights.items()], free, orbit, left)

    def _relax(self, active: list[int], free: set[int], orbit: Sequence[int], left: int) -> Any:
        """For independence, overfull cliques join the `active` rows for as long as that pays."""
        previous = float("inf")
        while True:
            value, shares, weights = _relaxation({r: self.rows[r] for r in active}, free, orbit, self.dominating)
            if self.dominating or value < left - 1e-4 or (self.tree and previous - value < 0.3 * (value - left)):
                return value, shares, weights
            seeds = sorted(cell for cell in shares if orbit[cell] == cell)
            found = dict.fromkeys(cliques.overfull(self.graph, shares, seeds))
            if not found:
                return value, shares, weights
            active += range(len(self.rows), len(self.rows) + len(found))
            self.rows += found
            previous = value

    def _split_at(self, active: list[int], free: set[int], shares: dict[int, float], orbit: Sequence[int]) -> int:
        if self.dominating:
            scarce = min((free.intersection(self.rows[row]) for row in active), key=len)
            return max(sorted(scarce), key=lambda cell: shares.get(cell, 0))
        sizes = Counter(orbit[cell] for cell in free)
        firsts = [cell for cell in sorted(shares) if orbit[cell] == cell]
        return max(firsts, key=lambda c: shares[c] * sizes[c] * len(free.intersection(self.graph.adjacent[c])))

    def root_bound(self) -> int:
        """The easiest aim that the first LP alone rules out."""
        free, orbit = set(range(len(self.graph))), orbits_fixing(self.quantity, [])
        value, _, weights = self._relax(list(range(len(self.rows))), free, orbit, 0)
        step = -1 if self.dominating else 1
        pieces = int(value) - step
        while pieces < (not self.dominating) or self._survivors(weights, free, orbit, pieces):
            pieces = max(pieces + step, 0)
        self.root_tree = [weights]
        return pieces

    def placements(self) -> Iterator[list[int]]:
        """Yields better and better placements. At the end, `tree` shows that there is none of `pieces` pieces."""
        graph, written = self.graph, 0
        cases = [([0][:0], set(range(len(graph))), orbits_fixing(self.quantity, []), list(range(len(self.rows))))]
        while cases:
            if written > MAX_WEIGHTS or len(cases) * len(graph) > MAX_MOVES:
                raise TooLarge("the proof by branching grew past its limit")
            placed, free, orbit, active = cases.pop()
            left = self.pieces - len(placed)
            if self.dominating:
                active = sorted(graph.undominated(placed))
            if (not active) if self.dominating else left <= 0:
                yield placed
                return
            weights: Weights = {}
            shares: dict[int, float] = {}
            if self.dominating:
                lonely = [row for row in active if free.isdisjoint(self.rows[row])]
                weights = dict.fromkeys(lonely[:1] or active[: None if left else 1], 1)
                if (kept := self._survivors(weights, free, orbit, left)) and left > 1:
                    _, shares, weights = self._relax(active, free, orbit, left)
                    kept = self._survivors(weights, free, orbit, left)
            else:
                if free:
                    _, shares, weights = self._relax(active, free, orbit, left)
                kept = self._survivors(weights, free, orbit, left)
                active = [r for r in active if r < self.covering or sum(shares.get(c, 0) for c in self.rows[r]) > 0.9]
            if kept != free or not kept:
                self.tree.append(weights)
                written += len(weights)
                if not kept:
                    continue
                if self.dominating and any(kept.isdisjoint(self.rows[row]) for row in active):
                    cases.append((placed, kept, orbit, active))
                    continue
            shares = {cell: share for cell, share in shares.items() if cell in kept} or dict.fromkeys(kept, 1.0)
            cell = self._split_at(active, kept, shares, orbit)
            self.tree.append(cell)
            cases.append((placed, {other for other in kept if orbit[other] != orbit[cell]}, orbit, active[:]))
            rest = kept.difference([cell], () if self.dominating else graph.adjacent[cell])
            cases.append(([*placed, cell], rest, orbits_fixing(self.quantity, [*placed, cell], orbit), active))

    def data(self, pieces: int, tree: Sequence[int | Weights]) -> dict[str, Any]:
        """The step's data, with only the cliques that the tree uses."""
        names: dict[int, int] = {}

        def name(row: int) -> int:
            return row if self.dominating else names.setdefault(row, len(names))

        entries = [e if isinstance(e, int) else [[name(row), weight] for row, weight in e.items()] for e in tree]
        return {"pieces": pieces, "tree": entries, "cliques": [list(self.rows[row]) for row in names]}
