"""Goals that are read off whole distance maps."""

from functools import partial

from chess_encodings.board import size
from chess_encodings.symmetry import symmetry
from prover.kernel.arithmetic import exactly
from prover.kernel.maps import MAX_CACHE_BYTES
from prover.kernel.quantity import Quantity
from prover.kernel.step import FALSE, TRUE, Step
from prover.kernel.steps import searches
from prover.tactics.base import SEARCH_ENGINES, Bench, Goal, Tactic
from prover.tactics.tools.bounds import settle_detour
from prover.tactics.tools.surveys import sources_at_once, survey, survey_cost, sweep_together

FROM_ONE_CELL = ("depth", "distance", "eccentricity")
OVER_ALL_PAIRS = ("mean_distance", "wiener", "pairs_at", "probability", "metric")


def _cost(engine: str, goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if quantity.name not in (*FROM_ONE_CELL, *OVER_ALL_PAIRS, "components"):
        return None
    one = survey_cost(engine, quantity)
    if quantity.name in FROM_ONE_CELL:
        has_formula = engine != "sweep" and quantity.has_rule and quantity.name != "depth"
        return one + (60 if has_formula else 0)
    if quantity.name == "components" or (quantity.name == "metric" and quantity.has_rule):
        return 2 * one
    orbits = symmetry(quantity.piece, quantity.board).orbit_count()
    searches.check_searches(quantity, orbits)
    return one * (size(quantity.board) if quantity.name == "metric" else orbits)


def search_from(bench: Bench, engine: str, depth: Quantity) -> None:
    if bench.ledger.fact(depth) is None:
        bench.admit(Step("search", depth, exactly(survey(bench, engine, depth, depth.cells[0]).depth)))


def _sweep_ahead(bench: Bench, quantity: Quantity) -> None:
    """Share out the searches of a census, as many as the cache will keep, unless the first shows an infinite sum."""
    sources = searches.representatives(quantity)
    first = survey(bench, "sweep", quantity, sources[0])
    sources = sources[1 : MAX_CACHE_BYTES // (2 * first.bytes)]
    count = sources_at_once(quantity, len(sources))
    for start in range(0, len(sources), count) if count > 1 and (quantity.numbers or not first.unreached) else ():
        bench.progress(f"{start:,} of {len(sources):,} searches made")
        sweep_together(bench, quantity, sources[start : start + count])


def _run(engine: str, goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    if not settle_detour(bench, quantity):
        return
    if quantity.name in FROM_ONE_CELL:
        search_from(bench, engine, quantity.search)
        return
    if engine != "sweep":
        for source in searches.representatives(quantity):
            survey(bench, engine, quantity, source)
    elif quantity.name not in ("components", "metric"):
        _sweep_ahead(bench, quantity)
    if quantity.name == "components":
        bench.admit(Step("components", quantity, exactly(searches.count_components(bench.ledger, quantity))))
    elif quantity.name != "metric":
        bench.admit(Step("census", quantity, exactly(searches.census_of(bench.ledger, quantity))))
    elif cells := searches.broken_axiom(bench.ledger, quantity):
        for source in cells[:2]:
            search_from(bench, "sweep", quantity.sibling("depth", source))
        bench.admit(Step("violation", quantity, FALSE, {"cells": cells}))
    else:
        bench.admit(Step("axioms", quantity, TRUE))


TACTICS = tuple(Tactic("search", e, partial(_cost, e), partial(_run, e)) for e in SEARCH_ENGINES)
