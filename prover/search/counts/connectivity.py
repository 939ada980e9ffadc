"""Components, and the infinite distances between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides
from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Apply
from prover.kernel.ledger import LedgerView
from prover.search.counts.question import Answer, Question, exact
from prover.search.counts.stability import settled
from prover.search.counts.terms import NoForm, Terms, lift

PARITY = "Parity classes"
MAX_SEED_CELLS = 2500
MAX_SEED_AXES = 4


@dataclass(frozen=True)
class _Span:
    """What some moves span modulo 2. On k axes it has 2^(slope * k + offset) cosets."""

    slope: int
    offset: int
    moves_every_axis: bool

    def exponent(self, dimension: Terms) -> Terms:
        return dimension * self.slope + self.offset


def _span(rule: Rule, board: Sides, longest: int) -> _Span:
    """Of the words with no letter above `longest`. Their multiples add nothing modulo 2.

    A word is summed up as a vector, which has a bit for each leading axis and one for the sum of the others,
    and as the set of the parities of those others.
    """
    lead, words = min(rule.distinguished_axes, len(board)), set()
    for automaton in rule.automata:
        partial = {(0, 0, frozenset[int]())}
        for axis, layer in enumerate(automaton.transitions(board, 1)):
            partial = {
                (after, vector ^ step % 2 << min(axis, lead), later | {step % 2} if axis >= lead else later)
                for (state, vector, later), (before, step, after) in product(partial, layer)
                if before == state and abs(step) <= longest
            }
        words |= {(vector, later) for _, vector, later in partial}
    spread = [vector % (1 << lead) | (1 in later) << lead for vector, later in words]
    everywhere = all(any(vector >> axis & 1 for vector in spread) for axis in range(min(lead + 1, len(board))))
    if any(len(later) == 2 for _, later in words):
        return _Span(0, lead + 1 - _rank(vector for vector, _ in words), everywhere)
    return _Span(1, -_rank(spread), everywhere)


def _rank(vectors: Iterable[int]) -> int:
    spanned = {0}
    for vector in vectors:
        spanned |= {vector ^ other for other in spanned}
    return len(spanned).bit_length() - 1


def _spans(question: Question) -> tuple[_Span, _Span]:
    """Of all moves, and of those whose steps are at most 1."""
    if question.moving is not None:
        raise NoForm
    question.conditions.at_least(question.side, 2)
    rule = question.rule
    return settled(question, lambda board: (_span(rule, board, board[0]), _span(rule, board, 1)))


def parity_classes(question: Question) -> Answer:
    """Where unit steps span as much as all moves do, the components are the cosets."""
    if not question.rule.sign_symmetric:
        raise NoForm
    of_all, of_units = _spans(question)
    if of_all != of_units or not of_units.moves_every_axis:
        raise NoForm
    return exact(PARITY, lift(2) ** of_all.exponent(question.dimension))


def unreachable(question: Question) -> Answer:
    """No move leaves a coset, so with two cosets every cell has another at an infinite distance."""
    question.conditions.at_least(_spans(question)[0].exponent(question.dimension), 1)
    return exact(PARITY, Apply("inf"))


def _is_connected(piece: Piece, board: Sides) -> bool:
    return not LedgerView().distances(piece, board, (0,) * len(board)).unreached


def connected(question: Question) -> Answer:
    """A small cube that is connected, by a sweep, and whose overlapping copies cover every larger one."""
    side, dimension, rule = question.side, question.dimension, question.rule
    if question.moving is not None or not rule.sign_symmetric:
        raise NoForm
    if question.side == 1:
        return exact("Connected seeds", lift(1))
    widest = min(2 * rule.reach + 2, MAX_SEED_CELLS)
    for k in range(1, MAX_SEED_AXES + 1):
        if dimension == k or (rule.ignores_still_axes and not (dimension.is_constant and dimension.whole < k)):
            for n in range(2, 1 + (min(widest, side.whole) if side.is_constant else widest)):
                if n**k <= MAX_SEED_CELLS and _is_connected(question.piece, (n,) * k):
                    question.conditions.at_least(side, n)
                    question.conditions.at_least(dimension, k)
                    return exact("Connected seeds", lift(1))
    raise NoForm
