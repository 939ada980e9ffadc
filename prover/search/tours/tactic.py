"""Open and closed tours: by a short argument, by a quick heuristic, and by either solver."""

from collections.abc import Iterable, Sequence
from functools import partial

from chess_encodings.model.board import FINITE, cell_at, cells, size
from chess_encodings.model.graph import MAX_CELLS, count_moves, move_graph
from prover.backends import engines, process
from prover.backends.answers import Infeasible
from prover.faults import Fault
from prover.kernel.quantities import CLOSED_TOUR, OPEN_TOUR, TOURS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.tours import separates
from prover.kernel.step import FALSE, TRUE, Step
from prover.search import matching, tuning
from prover.search.bounds import off_centre
from prover.search.tactic import Goal, Instance, ProofContext, Style, Tactic, on_boards
from prover.search.tours import models, rotations


def _cost(goal: Goal, slowdown: float, start: float = 0) -> float | None:
    if goal.quantity.kind not in TOURS:
        return None
    piece, board = goal.quantity.piece, goal.quantity.board
    return start + slowdown * tuning.Tours.seconds_per_move * (count_moves(piece, board) + size(board))


def _solver_cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    if goal.quantity.kind not in TOURS:
        return None
    count_moves(goal.quantity.piece, goal.quantity.board, MAX_CELLS, tuning.Tours.solver_moves)
    return _cost(goal, tuning.Tours.search_slowdown, tuning.start_seconds(engine))


def _admit_tour(context: ProofContext, quantity: Quantity, nodes: Sequence[int]) -> None:
    """If the nodes include the hub, the tour starts after it."""
    if (hub := size(quantity.board)) in nodes:
        nodes = [*nodes[nodes.index(hub) + 1 :], *nodes[: nodes.index(hub)]]
    context.admit(Step("tour", quantity, TRUE, {"tour": [cell_at(quantity.board, node) for node in nodes]}))


def _try_removing(context: ProofContext, quantity: Quantity, candidates: Iterable[set[int]]) -> None:
    graph = move_graph(quantity.piece, quantity.board)
    for removed in candidates:
        if separates(graph, removed, quantity.kind is CLOSED_TOUR):
            data = {"removed": [cell_at(quantity.board, cell) for cell in sorted(removed)]}
            context.admit(Step("separator", quantity, FALSE, data))
            return


def _count_colours(goal: Goal, context: ProofContext) -> None:
    rarer = matching.one_colour(move_graph(goal.quantity.piece, goal.quantity.board))
    _try_removing(context, goal.quantity, [set(), rarer] if rarer else [set()])


def _find_bottleneck(goal: Goal, context: ProofContext) -> None:
    _try_removing(context, goal.quantity, matching.bottlenecks(move_graph(goal.quantity.piece, goal.quantity.board)))


def _rotate(seeds: range, goal: Goal, context: ProofContext) -> None:
    quantity, board = goal.quantity, goal.quantity.board
    graph = move_graph(quantity.piece, board)
    reversible = graph.successors
    if not graph.two_way:
        reversible = [sorted(set(a).intersection(b)) for a, b in zip(graph.successors, graph.predecessors, strict=True)]
    outward = [off_centre(board, cell) for cell in cells(board)]
    for seed in seeds:
        if path := rotations.find_tour(reversible, outward, quantity.kind is CLOSED_TOUR, seed):
            _admit_tour(context, quantity, path)
            return


def _first_rotations(goal: Goal, context: ProofContext) -> None:
    _rotate(range(tuning.Tours.first_tries), goal, context)


def _more_rotations(goal: Goal, context: ProofContext) -> None:
    first = tuning.Tours.first_tries
    _rotate(range(first, first + tuning.Tours.more_tries), goal, context)


def _by_sat(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    problem = quantity.piece, quantity.board, quantity.kind is OPEN_TOUR
    cycle, cuts = process.call(models.search_with_cuts, *problem)
    if cycle is not None:
        _admit_tour(context, quantity, cycle)
    elif not context.report(quantity, FALSE, "sat"):
        answer = process.call(engines.solve, "sat", True, models.cover_formula, *problem, cuts)
        if not isinstance(answer, Infeasible):
            raise Fault("sat found no tour, and then could not refute its own formula")
        context.admit(Step("no_tour", quantity, FALSE, {"cuts": cuts}, answer.open))


def _by_cpsat(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    cycle = process.call(models.search_circuit, quantity.piece, quantity.board, quantity.kind is OPEN_TOUR)
    if cycle is None:
        context.certify(quantity, FALSE, "cpsat")
    else:
        _admit_tour(context, quantity, cycle)


def _instance(goal: Goal, style: Style) -> Instance | None:
    quantity, hub = goal.quantity, goal.quantity.kind is OPEN_TOUR
    if quantity.kind not in TOURS:
        return None
    count_moves(quantity.piece, quantity.board, MAX_CELLS, tuning.Tours.export_moves)
    meaning = "move_A_B: cell B follows cell A, counting cells from 0 in lexicographic order"
    meaning += f"; node {size(quantity.board)} joins the two ends" * hub + "; place_A_I: bit I of A's place in the tour"
    return Instance(models.numbered_formula(quantity.piece, quantity.board, hub), True, True, meaning)


TACTICS = on_boards(
    FINITE,
    Tactic("colour count", "argument", lambda goal, _: _cost(goal, 1), _count_colours),
    Tactic("separator", "argument", lambda goal, _: _cost(goal, tuning.Tours.matching_slowdown), _find_bottleneck),
    Tactic("rotations", "heuristic", lambda goal, _: _cost(goal, tuning.Tours.rotation_slowdown), _first_rotations),
    Tactic("more rotations", "heuristic", lambda goal, _: _cost(goal, tuning.Tours.search_slowdown), _more_rotations),
    Tactic("cycle cover", "sat", partial(_solver_cost, "sat"), _by_sat, _instance),
    Tactic("circuit", "cpsat", partial(_solver_cost, "cpsat"), _by_cpsat),
)
