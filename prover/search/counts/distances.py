"""Sums over all pairs of cells, for rules whose distance is the greatest, or the sum, of distances along the axes."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, rule_of
from prover.search.counts.question import Answer, Question, exact
from prover.search.counts.stability import holds
from prover.search.counts.terms import NoForm, Terms, binomial, floor, lift, series
from prover.search.counts.words import families

MAX_STRIDE = 30
MAX_CONVOLUTION_BITS = 2**35


@dataclass(frozen=True)
class Product:
    """One move takes any step of up to `stride` (None: of any size), on all axes `together`, or else on one."""

    together: bool
    stride: int | None

    @property
    def lemma(self) -> str:
        return "King-like distances" if self.together else "Rook-like distances"

    @property
    def rule(self) -> Rule:
        if self.stride is None:
            return rule_of(Piece("slider", (1,)))
        steps = tuple(Piece("leaper", (step,)) for step in range(1, self.stride + 1))
        return rule_of(Piece("K") if self.together else Piece("|", steps))

    def beyond(self, side: Terms, moves: Terms) -> Terms:
        """The ordered pairs of coordinates that so many moves do not join, for fewer moves than its diameter."""
        gap = moves * (side - 1 if self.stride is None else self.stride)
        return (side - 1 - gap) * (side - gap)

    def diameter(self, side: Terms) -> Terms:
        """That of one axis, or 1 for a slider on a side of 1."""
        return lift(1) if self.stride is None else floor((side - 2 + self.stride) / self.stride)


def product_of(question: Question) -> Product:
    """The product rule that has the same moves on the question's boards."""
    if question.moving is not None:
        raise NoForm
    longest = max(family.first for family in families(question.rule))
    for candidate in (Product(True, 1), Product(False, None), Product(False, min(longest, MAX_STRIDE))):
        if _has_moves_of(question, candidate.rule):
            return candidate
    raise NoForm


def _has_moves_of(question: Question, other: Rule) -> bool:
    def same(board: Sides) -> bool:
        return includes(question.rule, other, board) and includes(other, question.rule, board)

    return holds(question, same, other)


def over_pairs(question: Question) -> Answer:
    moves, side, dimension = product_of(question), question.side, question.dimension
    # Pairs of coordinates are counted in units that make the whole come out as a count, or as a probability.
    unit = side**2 if question.name in ("mean_distance", "probability") else lift(1)
    if question.numbers:
        count = _king_range if moves.together else _rook_range
        return exact(moves.lemma, count(question, moves, unit))
    everything, last = side**2 / unit, moves.diameter(side)
    if moves.together:
        near = series(lambda t: (everything - moves.beyond(side, t - 1) / unit) ** dimension, 1, last)
        summed = last * everything**dimension - near
    else:
        one_axis = series(lambda t: moves.beyond(side, t - 1) / unit, 1, last)
        summed = dimension * one_axis * everything ** (dimension - 1)
    return exact(moves.lemma, summed / (2 if question.name == "wiener" else 1))


def _king_range(question: Question, moves: Product, unit: Terms) -> Terms:
    side, conditions = question.side, question.conditions

    def within(t: Terms) -> Terms:
        if t == -1:
            return lift(0)
        if (past := t - side + 1).is_constant and past.whole >= 0:
            return (side**2 / unit) ** question.dimension
        conditions.at_least(t, 0)
        conditions.at_least(side - t, 0)
        return ((side**2 - moves.beyond(side, t)) / unit) ** question.dimension

    low, high = question.numbers[0], question.numbers[-1]
    if (high - low).is_constant and (high - low).whole < 0:
        return lift(0)
    conditions.at_least(high - low, -1)
    return within(high) - within(low - 1)


def _rook_range(question: Question, moves: Product, unit: Terms) -> Terms:
    """The axes add their distances. For a slider, the sum is the number of axes on which the cells differ."""
    side, dimension = question.side, question.dimension
    low, high = question.numbers[0], question.numbers[-1]
    if all(number.is_constant for number in (side, dimension, low, high)):
        return lift(_convolved(moves, side, dimension.whole, range(low.whole, high.whole + 1))) / unit**dimension
    if moves.stride is not None:
        raise NoForm
    question.conditions.at_least(high - low, -1)
    question.conditions.at_least(side, 2)
    return series(lambda t: binomial(dimension, t) * (side - 1) ** t, low, high) * (side / unit) ** dimension


def _convolved(moves: Product, side: Terms, dimension: int, wanted: range) -> int:
    """The wanted coefficients of f^k added up, where f counts one axis's pairs by distance: f (f^k)' = k f' f^k."""
    n, diameter = side.whole, moves.diameter(side).whole
    last = min(wanted.stop - 1, dimension * diameter)
    terms = min(diameter, last)
    if last * terms * (4096 + 2 * dimension * n.bit_length()) > MAX_CONVOLUTION_BITS:
        raise NoForm
    beyond = [moves.beyond(side, lift(t)).whole if t < diameter else 0 for t in range(terms + 1)]
    at = [far - farther for far, farther in pairwise(beyond)]
    latest = deque([(side**dimension).whole], maxlen=terms + 1)
    found = latest[0] * (0 in wanted)
    for t in range(1, last + 1):
        tick()
        steps = enumerate(zip(at, latest, strict=False), 1)
        latest.appendleft(sum((d * (dimension + 1) - t) * pairs * earlier for d, (pairs, earlier) in steps) // (t * n))
        found += latest[0] * (t in wanted)
    return found
