"""Claims over unbounded ranges, and boards too large for any search, by the lemmas of docs/lemmas.md."""

import math

from prover.kernel.claim import Binder, Node, walk
from prover.kernel.quantities import CATCHES, DEPTH, INTERCEPTS, TOURS
from prover.kernel.quantities.counts import COUNT_PLACEMENTS
from prover.kernel.trees import mentions_pieces
from prover.search import tuning
from prover.search.tactic import ClaimTactic, Goal, ProofContext, Tactic
from prover.search.theorems.requests import is_written_set

ENGINE = "algebra"


def _is_over_cells(node: Node) -> bool:
    return isinstance(node, Binder) and node.kind == "for" and getattr(node.domain, "name", "") == "C"


def _argue(node: Binder, context: ProofContext) -> None:
    if mentions_pieces(node) or any(is_written_set(part) or _is_over_cells(part) for part in walk(node)):
        from prover.search.lemmas import claims

        claims.argue(node, context)


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind in (DEPTH, CATCHES, INTERCEPTS):
        return None
    if quantity.kind is COUNT_PLACEMENTS:  # its polynomial takes many counts, each as hard as this one
        return None
    is_listed = quantity.kind.definition or quantity.kind in TOURS
    least = tuning.Lemmas.least_listed_cells if is_listed else tuning.Lemmas.least_cells
    return tuning.Lemmas.seconds if sum(map(math.log, quantity.board)) > math.log(least) else None


def _instantiate(goal: Goal, context: ProofContext) -> None:
    from prover.search.lemmas import claims

    claims.instantiate(goal, context)


TACTICS = (Tactic("lemmas", ENGINE, _cost, _instantiate),)
CLAIM_TACTICS = (ClaimTactic("lemmas", 30, _argue),)
