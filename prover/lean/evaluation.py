"""Finite statements that Lean decides by running them: arithmetic, and distances by the sweep."""

import math
from itertools import islice
from typing import NamedTuple

from chess_encodings.errors import BadInput, PastLimit
from chess_encodings.model.board import has_more_cells, size
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import DIAMETER, METRICAL, RADIUS
from prover.kernel.query import is_over_sets
from prover.kernel.trees import is_quantity, mentions_pieces
from prover.lean.document import Document, check, tactics
from prover.lean.steps.sweeps import MAX_CELLS, search_cost
from prover.lean.steps.witnesses import MOVE_SECONDS

MAX_SECONDS = 300  # compiled
KERNEL_SECONDS, COMPILED_SECONDS = 1e-3, 2e-6  # for each symbol


class Work(NamedTuple):
    cases: float = 0
    kernel: float = 0
    compiled: float = 0

    def times(self, factor: float) -> "Work":
        return Work(*(factor * part for part in self))


ENDLESS = Work(math.inf, math.inf, math.inf)


def work(node: Node, bindings: Bindings, evaluator: Evaluator) -> Work:
    """An estimate, from one case of each range."""
    try:
        return _work(node, bindings, evaluator)
    except Undecided:
        return ENDLESS
    except PastLimit:
        raise
    except BadInput:  # behind a guard
        return Work()


def _work(node: Node, bindings: Bindings, evaluator: Evaluator) -> Work:
    if isinstance(node, Binder):
        domain = None if is_over_sets(node) or node.kind == "least" else evaluator.exact(node.domain, bindings)
        if domain is None or isinstance(domain, list) or (count := sets.size(domain)) >= 2**64:
            return ENDLESS
        if not count:
            return Work()
        last = domain.high if isinstance(domain, sets.Range) else next(islice(sets.members(domain), 1))
        each = work(node.instance, {**bindings, node.variable: last}, evaluator)
        return each._replace(cases=max(1, each.cases)).times(float(count))
    if not isinstance(node, Apply):
        return Work(0, KERNEL_SECONDS, COMPILED_SECONDS)
    if node.name in ("^", "factorial", "binomial") and not mentions_pieces(node):
        evaluator.value(node, bindings)  # a number that is past the kernel's limit is past Lean's
    if is_quantity(node):
        return _sweeps(node, bindings, evaluator)
    if node.name == "in" and isinstance(ball := node.args[1], Apply) and ball.name == "reach":
        return _sweeps(Apply("distance", (*ball.args[:3], node.args[0])), bindings, evaluator)
    own = Work(0, KERNEL_SECONDS, COMPILED_SECONDS).times(
        1 + _moves(node, bindings, evaluator) * MOVE_SECONDS / KERNEL_SECONDS
    )
    return Work(*map(sum, zip(own, *(work(part, bindings, evaluator) for part in node.args), strict=True)))


def _moves(node: Apply, bindings: Bindings, evaluator: Evaluator) -> float:
    """How many steps along an axis a predicate tests."""
    if node.name in ("attacks", "legal"):
        return sum(1 for _ in walk(node))
    if node.name not in ("attackers", "independent", "dominates"):
        return 0
    members = float(sets.size(evaluator.exact(node.args[2], bindings)))
    others = size(evaluator.exact(node.args[1], bindings)) if node.name == "dominates" else members
    return 2 * members * (1 if node.name == "attackers" else min(others, 2**64))


def _sweeps(node: Apply, bindings: Bindings, evaluator: Evaluator) -> Work:
    quantity = evaluator.quantity(node, bindings)
    if quantity.kind not in METRICAL or has_more_cells(quantity.board, MAX_CELLS):
        return ENDLESS
    board, rule = quantity.board, quantity.rule
    cost = search_cost(quantity, len(board) if rule.slides else 1 + sum(board) // (2 * rule.reach))
    return Work(1, *(part * (size(board) if quantity.kind in (RADIUS, DIAMETER) else 1) for part in cost))


def needs_facts(node: Node) -> bool:
    return any(is_quantity(part) or (isinstance(part, Apply) and part.name == "reach") for part in walk(node))


def evaluated(node: Node, estimate: Work, document: Document) -> str | None:
    """A proof of the statement or of its negation, whichever holds."""
    if estimate.compiled > MAX_SECONDS or estimate.cases == INF:
        return None
    if mentions_pieces(node):
        document.use("Witnesses")
    if not needs_facts(node):
        return tactics(check(estimate.kernel))
    document.use("Landmarks")
    return tactics("simp only [distance_eq, eccentricity_eq, radius_eq, diameter_eq]", check(estimate.kernel))
