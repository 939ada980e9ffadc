"""A diameter's lower bound from a distance that the statement has. So a user who knows a far pair can supply it."""

import operator
from collections.abc import Iterator

from chess_encodings.model.board import BOX, contains
from prover.kernel.quantities import DIAMETER, DISTANCE
from prover.kernel.quantity import Quantity
from prover.search import tuning
from prover.search.bounds import compare_with
from prover.search.distance.template_enumeration import separate_if_quick
from prover.search.tactic import DELEGATES, Goal, ProofContext, Tactic


def _pairs(goal: Goal, context: ProofContext) -> Iterator[Quantity]:
    """Those that may be far, on a box that holds this one. A smaller box has no path that a larger one lacks."""
    diameter, board, moves = goal.quantity, goal.quantity.board, goal.threshold
    if diameter.kind is DIAMETER and moves is not None and diameter.has_rule:
        for named in dict.fromkeys(context.named_distances):
            is_alike = named.piece == diameter.piece and named.board.kind == BOX and len(named.board) == len(board)
            is_inside = is_alike and all(map(operator.le, board, named.board))
            if is_inside and all(contains(board, x) for x in named.cells) and context.bounds(named).high > moves:
                yield named


def _cost(goal: Goal, context: ProofContext) -> float | None:
    return DELEGATES if any(_pairs(goal, context)) else None


def _run(goal: Goal, context: ProofContext) -> None:
    """A pair that is still open gets only the quick test."""
    moves = goal.threshold
    assert moves is not None
    for named in list(_pairs(goal, context)):
        far = goal.quantity.sibling(DISTANCE, *named.cells)
        if context.bounds(far).low <= moves:
            separate_if_quick(context, far, moves, tuning.Enumeration.for_a_far_pair)
        if context.bounds(named).low > moves:
            context.settle(Goal(far, moves))
        if context.bounds(far).low > moves:
            return compare_with(context, goal.quantity, far)


TACTICS = (Tactic("named pair", "argument", _cost, _run),)
