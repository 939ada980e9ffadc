"""Goals that are read off single-source distances: from one cell, or from one cell of each orbit."""

from functools import partial

from chess_encodings.model.board import FINITE, size
from chess_encodings.model.symmetry import symmetry
from prover.kernel.arithmetic import exactly
from prover.kernel.quantities import COMPONENTS, DEPTH, DISTANCE, ECCENTRICITY, INTERCEPTS, METRIC, SUMS_OVER_PAIRS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import sweeps
from prover.kernel.step import FALSE, TRUE, Step
from prover.search import tuning
from prover.search.bounds import settle_detour
from prover.search.distance.single_source import (
    single_source_cost,
    single_source_distances,
)
from prover.search.tactic import SEARCH_ENGINES, Goal, ProofContext, Tactic, on_boards

FROM_ONE_CELL = (DEPTH, DISTANCE, ECCENTRICITY, INTERCEPTS)
OVER_ALL_PAIRS = (*SUMS_OVER_PAIRS, METRIC)


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind not in (*FROM_ONE_CELL, *OVER_ALL_PAIRS, COMPONENTS):
        return None
    one = single_source_cost(engine, quantity)
    if quantity.kind in FROM_ONE_CELL:
        return one
    if quantity.kind is COMPONENTS or (quantity.kind is METRIC and quantity.has_rule):
        return tuning.Sweeps.components * one
    orbits = symmetry(quantity.piece, quantity.board).orbit_count()
    sweeps.check_searches(quantity, orbits)
    return one * (size(quantity.board) if quantity.kind is METRIC else orbits)


def search_from(context: ProofContext, engine: str, depth: Quantity) -> None:
    if context.ledger.fact(depth) is None:
        context.admit(
            Step("search", depth, exactly(single_source_distances(context, engine, depth, depth.cells[0]).depth))
        )


def _run(engine: str, goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    if not settle_detour(context, quantity):
        return
    if quantity.kind in FROM_ONE_CELL:
        search_from(context, engine, quantity.search)
        return
    if engine != "sweep":
        for source in sweeps.representatives(quantity):
            single_source_distances(context, engine, quantity, source)
    if quantity.kind is COMPONENTS:
        context.admit(Step("components", quantity, exactly(sweeps.count_components(context.ledger, quantity))))
    elif quantity.kind is not METRIC:
        context.admit(Step("census", quantity, exactly(sweeps.sum_over_pairs(context.ledger, quantity))))
    elif cells := sweeps.broken_axiom(context.ledger, quantity):
        for source in cells[:2]:
            search_from(context, "sweep", quantity.sibling(DEPTH, source))
        context.admit(Step("violation", quantity, FALSE, {"cells": cells}))
    else:
        context.admit(Step("axioms", quantity, TRUE))


TACTICS = on_boards(FINITE, *(Tactic("single source", e, partial(_cost, e), partial(_run, e)) for e in SEARCH_ENGINES))
