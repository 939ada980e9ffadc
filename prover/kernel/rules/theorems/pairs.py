"""Sums over pairs, and balls, where the moves and the diameter settle them."""

from fractions import Fraction

from prover.kernel.claim import Apply, Node
from prover.kernel.quantities import ECCENTRICITY, MEAN_DISTANCE, MEAN_POWER, PAIRS_AT, POWER, WIENER
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import ALWAYS, Term, add, div, mul, op, plain, raised, sub
from prover.kernel.step import Rejected, require


def _cells(question: Question) -> Term:
    return mul(*(raised(axes.side, axes.number) for axes in question.axes))


def near_pairs(term: Node, scope: Scope) -> Bound:
    """The pairs at distance 1 are the moves. If the diameter is at most 2, all other distinct cells are 2 apart."""
    question = scope.question(term)
    cells, kind = _cells(question), question.kind
    moves = mul(question.sibling(MEAN_POWER), cells)
    pairs = [cells, moves, sub(mul(cells, sub(cells, 1)), moves)]
    total, is_small = sub(mul(2, cells, sub(cells, 1)), moves), op("<=", question.sibling(), 2)
    require(question.rule and kind in (PAIRS_AT, WIENER, MEAN_DISTANCE), "the theorem is about other quantities")
    if kind is not PAIRS_AT:
        value = mul(Fraction(1, 2), total) if kind is WIENER else div(total, mul(cells, cells))
        return Bound(is_small, value, value)
    if (apart := plain(question.rest[0])) in (0, 1, 2):
        assert isinstance(apart, int)
        return Bound(is_small if apart == 2 else ALWAYS, pairs[apart], pairs[apart])
    return Bound(op("<", question.sibling(), apart), 0, 0)


def ball(term: Node, scope: Scope) -> Bound:
    """One move reaches the cell's power and the cell itself. As many as its eccentricity reach all cells."""
    match term:
        case Apply("size", (Apply("reach", (*place, radius)),)):
            question, moves = scope.question(op(ECCENTRICITY.name, *place)), scope.whole(radius, 0)
            if moves == 1:
                return Bound(ALWAYS, *[add(op(POWER.name, *place), 1)] * 2)
            return Bound(op("<=", question.node(), moves), _cells(question), _cells(question))
    raise Rejected("the term is not the size of a ball")
