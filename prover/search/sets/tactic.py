"""Domination and independence numbers. A placement gives one bound; LP duals or a refutation give the other."""

import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from chess_encodings.model.board import FINITE, cell_at, size
from chess_encodings.model.graph import count_moves, move_graph
from prover.backends import engines, process
from prover.backends.answers import Solution
from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DOMINATION, INDEPENDENCE, PLACEMENTS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.sets import beyond
from prover.kernel.step import Step
from prover.search import matching, tuning
from prover.search.bounds import improve
from prover.search.sets import biased_search, branching, cliques, local_search, models
from prover.search.tactic import Goal, Instance, ProofContext, Tactic, on_boards

# Searches by branching whose time slice ran out, for each proof in progress.
_put_aside: WeakKeyDictionary[LedgerView, dict[tuple[Quantity, int], branching.Search]] = WeakKeyDictionary()


def _limits(engine: str) -> tuple[int, int]:
    """The most cells and moves of a board that is given to a worker."""
    if engine == "sat":
        return tuning.Sets.sat_cells, tuning.Sets.sat_moves
    return tuning.Sets.solver_cells, tuning.Sets.solver_moves


def _listing_cost(goal: Goal, context: ProofContext, *limits: int) -> float | None:
    if goal.quantity.kind not in PLACEMENTS:
        return None
    piece, board = goal.quantity.piece, goal.quantity.board
    return tuning.Sets.seconds_per_move * (count_moves(piece, board, *limits) + size(board))


def _solver_cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    """The time to state the problem. The search itself cannot be foreseen, so the time slices take care of it."""
    listing = _listing_cost(goal, context, *_limits(engine))
    return None if listing is None else tuning.start_seconds(engine) + listing


def _greedy(quantity: Quantity) -> list[int]:
    greedy = local_search.greedy_dominating if quantity.kind is DOMINATION else local_search.greedy_independent
    return greedy(move_graph(quantity.piece, quantity.board))


def _next_size(goal: Goal, context: ProofContext) -> int | None:
    """How many pieces to try to place next, or None if the goal is met. For a value, start at the greedy number."""
    known, dominating = context.bounds(goal.quantity), goal.quantity.kind is DOMINATION
    if goal.is_met(known):
        return None
    if goal.threshold is not None:
        return min(goal.threshold, size(goal.quantity.board)) + (not dominating)
    greedy = len(_greedy(goal.quantity))
    return int(min(known.high - 1, greedy) if dominating else max(known.low + 1, greedy))


def _shown_by(quantity: Quantity, placed: Collection[int]) -> Interval:
    return Interval(0, len(placed)) if quantity.kind is DOMINATION else Interval(len(placed))


def _admit_placement(context: ProofContext, quantity: Quantity, placed: Collection[int]) -> None:
    data = {"placement": [cell_at(quantity.board, cell) for cell in sorted(placed)]}
    improve(context, "placement", quantity, _shown_by(quantity, placed), data)


def _admit_tree(context: ProofContext, quantity: Quantity, data: dict[str, Any]) -> None:
    improve(context, "branching", quantity, beyond(quantity, data["pieces"]), data)


def _admit_cover(context: ProofContext, quantity: Quantity, cover: list[list[int]]) -> None:
    tree = [[[number, 1] for number in range(len(cover))]]
    _admit_tree(context, quantity, {"pieces": len(cover) + 1, "cliques": cover, "tree": tree})


def _greedy_bounds(goal: Goal, context: ProofContext) -> None:
    """Bounds that need no solver. On a bipartite graph, a matching gives the independence number exactly."""
    quantity = goal.quantity
    graph = move_graph(quantity.piece, quantity.board)
    if quantity.kind is DOMINATION:
        apart = local_search.greedy_packing(graph)
        _admit_tree(context, quantity, {"pieces": len(apart) - 1, "cliques": [], "tree": [[[x, 1] for x in apart]]})
    elif (colour := matching.one_colour(graph)) is None:
        _admit_cover(context, quantity, cliques.partition(graph))
    else:
        placed, cover = matching.konig(graph, colour)
        _admit_placement(context, quantity, placed)
        _admit_cover(context, quantity, cover)


def _search_locally(work: int, goal: Goal, context: ProofContext) -> None:
    """A large board sees thousands of small gains, so they are admitted at lengthening intervals."""
    quantity, best = goal.quantity, _greedy(goal.quantity)
    search = local_search.dominating if quantity.kind is DOMINATION else local_search.independent
    better = search(move_graph(quantity.piece, quantity.board), best, work)
    start = due = time.monotonic()
    try:
        while not goal.is_met(context.bounds(quantity) & _shown_by(quantity, best)):
            if len(best) < tuning.LocalSearch.few_pieces or time.monotonic() >= due:
                _admit_placement(context, quantity, best)
                due = start + tuning.LocalSearch.admission_growth * (time.monotonic() - start)
            if (placed := next(better, None)) is None:
                break
            best = placed
    finally:
        _admit_placement(context, quantity, best)


def _local_search(name: str, work: Callable[[], int]) -> Tactic:
    def cost(goal: Goal, context: ProofContext) -> float | None:
        listing = _listing_cost(goal, context)
        return None if listing is None else tuning.LocalSearch.seconds_per_work * work() + listing

    return Tactic(name, "heuristic", cost, lambda goal, context: _search_locally(work(), goal, context))


def _biased_cost(goal: Goal, context: ProofContext) -> float | None:
    listing = _listing_cost(goal, context, *_limits("heuristic")) if goal.quantity.kind is INDEPENDENCE else None
    return None if listing is None else tuning.BiasedSearch.seconds + listing


def _search_with_bias(goal: Goal, context: ProofContext) -> None:
    enough = context.bounds(goal.quantity).high if goal.threshold is None else goal.threshold + 1
    for placed in process.stream(biased_search.independent, goal.quantity, enough):
        _admit_placement(context, goal.quantity, placed)


def _relax(goal: Goal, context: ProofContext) -> None:
    _admit_tree(context, goal.quantity, process.call(branching.first_bound, goal.quantity))


def _branch(goal: Goal, context: ProofContext) -> None:
    quantity, searches = goal.quantity, _put_aside.setdefault(context.ledger, {})
    while (pieces := _next_size(goal, context)) is not None:
        search = process.call(branching.advance, quantity, pieces, searches.get((quantity, pieces)))
        searches.pop((quantity, pieces), None)
        if search.found is not None:
            _admit_placement(context, quantity, search.found)
        elif search.cases:
            searches[quantity, pieces] = search
        else:
            _admit_tree(context, quantity, search.data())


def _by_sat(goal: Goal, context: ProofContext) -> None:
    quantity, shape = goal.quantity, models.shape(goal.quantity)
    while (pieces := _next_size(goal, context)) is not None:
        data, bounds = {**shape, "pieces": pieces}, beyond(quantity, pieces)
        answer = process.call(engines.solve, "sat", not context.trust_solver, models.formula, quantity, data)
        if isinstance(answer, Solution):
            _admit_placement(context, quantity, answer.chosen("piece"))
        elif not context.report(quantity, bounds, "sat"):
            context.admit(Step("no_placement", quantity, bounds, data, answer.open))


def _by_cpsat(goal: Goal, context: ProofContext) -> None:
    quantity, known, cells = goal.quantity, context.bounds(goal.quantity), size(goal.quantity.board)
    if quantity.kind is DOMINATION:
        sizes = int(known.low), int(min(cells, known.high - 1 if goal.threshold is None else goal.threshold))
    else:
        fewest = int(min(cells, known.low if goal.threshold is None else goal.threshold)) + 1
        sizes = fewest, int(min(known.high, cells + 1))
    for placed in process.stream(models.optimise, quantity, *sizes, goal.threshold is not None):
        _admit_placement(context, quantity, placed)
    if (pieces := _next_size(goal, context)) is not None:
        context.certify(quantity, beyond(quantity, pieces), "cpsat")


def _instance(goal: Goal) -> Instance | None:
    quantity, dominating = goal.quantity, goal.quantity.kind is DOMINATION
    if quantity.kind not in PLACEMENTS or goal.threshold is None:
        return None
    count_moves(quantity.piece, quantity.board, *_limits("sat"))
    data = {**models.shape(quantity), "pieces": goal.threshold + (not dominating)}
    meaning = "piece_X: a piece stands on cell X, counting cells from 0 in lexicographic order; symmetries are broken"
    return Instance(models.formula(quantity, data), not dominating, True, meaning)


TACTICS = on_boards(
    FINITE,
    Tactic("greedy bounds", "argument", _listing_cost, _greedy_bounds),
    _local_search("brief local search", lambda: tuning.LocalSearch.brief_work),
    Tactic("relaxation", "lp", partial(_solver_cost, "lp"), _relax),
    _local_search("short local search", lambda: tuning.LocalSearch.short_work),
    Tactic("branching", "lp", partial(_solver_cost, "lp"), _branch),
    Tactic("placement", "sat", partial(_solver_cost, "sat"), _by_sat, _instance),
    _local_search("long local search", lambda: tuning.LocalSearch.long_work),
    Tactic("biased search", "heuristic", _biased_cost, _search_with_bias),
    Tactic("placement", "cpsat", partial(_solver_cost, "cpsat"), _by_cpsat),
    _local_search("longest local search", lambda: tuning.LocalSearch.longest_work),
)
