"""Tours by SAT and by CP-SAT. These are jobs for a worker process, and each imports its own solver."""

from collections.abc import Collection, Iterable

from chess_encodings.cnf.formula import Formula
from chess_encodings.cnf.tours import cut_arcs, cycle_cover, with_hub
from chess_encodings.model.board import Sides
from chess_encodings.model.graph import Graph, move_graph
from chess_encodings.model.pieces import Piece
from prover.backends.answers import Infeasible

Cycle = list[int]


def nodes_of(piece: Piece, board: Sides, hub: bool) -> Graph:
    """The move graph. For an open tour it gets a hub: one more node, joined both ways to every cell."""
    graph = move_graph(piece, board)
    return with_hub(graph) if hub else graph


def cover_formula(piece: Piece, board: Sides, hub: bool, cuts: list[Cycle]) -> Formula:
    return cycle_cover(nodes_of(piece, board, hub), hub, cuts)


def numbered_formula(piece: Piece, board: Sides, hub: bool) -> Formula:
    """Satisfiable iff there is a tour, with no cuts: ("place", x, i) is bit i of how far along the tour x comes.

    Each move adds one, except into the last node. The numbers never wrap around, so every cycle has that node.
    """
    nodes = nodes_of(piece, board, hub)
    formula, root = cycle_cover(nodes, hub), len(nodes) - 1
    places = [[formula.variable("place", x, i) for i in range(root.bit_length())] for x in range(len(nodes))]
    for bit in places[root]:
        formula.add([-bit])
    for a, targets in enumerate(nodes.successors):
        following = [formula.fresh() for _ in places[a]]
        for i, (bit, result) in enumerate(zip(places[a], following, strict=True)):
            for sign in (1, -1):
                formula.add([*(-lower for lower in places[a][:i]), sign * bit, sign * result])
                for lower in places[a][:i]:
                    formula.add([lower, sign * bit, -sign * result])
        for b in targets:
            if b != root:
                move = formula.names["move", a, b]
                formula.add([-move, *places[b]])
                for result, bit in zip(following, places[b], strict=True):
                    formula.add([-move, -result, bit])
                    formula.add([-move, result, -bit])
    return formula


def _cycles(moves: Iterable[tuple[int, int]]) -> list[Cycle]:
    after, cycles = dict(moves), []
    while after:
        cycle = [*after.popitem()]
        while cycle[-1] in after:
            cycle.append(after.pop(cycle[-1]))
        cycles.append(cycle[:-1])
    return cycles


def _spliced(moves: list[set[int]], two_way: bool, small: Cycle, cycles: list[Cycle]) -> Cycle | None:
    """Merge the small cycle into one of the others, in place, by exchanging two moves. Returns that other one."""
    for other in cycles:
        place = {node: i for i, node in enumerate(other)}
        for cycle in (small, small[::-1]) if two_way else (small,):
            for i, first in enumerate(cycle):
                for target in moves[cycle[i - 1]]:
                    if (j := place.get(target)) is not None and first in moves[other[j - 1]]:
                        other[j:j] = cycle[i:] + cycle[:i]
                        return other
    return None


def search_with_cuts(piece: Piece, board: Sides, hub: bool) -> tuple[Cycle | None, list[Cycle]]:
    """A tour, or else cuts that no cycle cover crosses, by lazy subtour elimination.

    The solver covers the nodes by disjoint cycles. These are spliced together where two moves can be exchanged, and
    each cycle that remains becomes a cut: a set of nodes that the next cover has to leave and enter.
    """
    from pysat.solvers import Cadical195

    nodes = nodes_of(piece, board, hub)
    formula, moves = cycle_cover(nodes, hub), [set(targets) for targets in nodes.successors]
    arcs = [(a, b, formula.names["move", a, b]) for a, targets in enumerate(nodes.successors) for b in targets]
    cuts: list[Cycle] = []
    if () in formula.clauses:
        return None, cuts
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            cycles, stuck = _cycles((a, b) for a, b, number in arcs if model[number - 1] > 0), list[Cycle]()
            while cycles:
                cycles.sort(key=len, reverse=True)
                small = cycles.pop()
                if _spliced(moves, nodes.two_way, small, cycles + stuck) is None:
                    stuck.append(small)
            if len(stuck) == 1:
                return stuck[0], cuts
            for cycle in stuck:
                cuts.append(sorted(cycle))
                for clause in cut_arcs(formula, nodes, cycle):
                    if not clause:
                        return None, cuts
                    solver.add_clause(clause)
    return None, cuts


def search_circuit(piece: Piece, board: Sides, hub: bool, forced: Collection[tuple[int, int]] = ()) -> Cycle | None:
    """CP-SAT's own constraint for one cycle through all nodes, which has to make the `forced` moves."""
    from ortools.sat.python import cp_model

    from prover.backends import cpsat

    nodes = nodes_of(piece, board, hub)
    if len(nodes) < 3 - hub or not all(nodes.successors) or not all(nodes.predecessors):
        return None  # the constraint would allow a cycle of two cells, and overlook a cell with no move
    model = cp_model.CpModel()
    arcs = [(a, b) for a, targets in enumerate(nodes.successors) for b in targets]
    made = {arc: model.new_bool_var("") for arc in arcs}
    model.add_circuit([(*arc, literal) for arc, literal in made.items()])
    model.add_bool_and(made[arc] for arc in forced)
    answer = cpsat.solve_model(model, [("move", *arc) for arc in arcs], symmetry_level=0, cp_model_probing_level=0)
    return None if isinstance(answer, Infeasible) else _cycles(answer.chosen("move"))[0]
