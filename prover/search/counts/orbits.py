"""The number of cells up to symmetry."""

from collections import Counter

from chess_encodings.model.board import Sides
from chess_encodings.model.symmetry import symmetry
from prover.search.counts.question import Answer, Question, exact
from prover.search.counts.stability import settled
from prover.search.counts.terms import Terms, binomial, floor, lift, product

LEMMA = "Orbits"


def _multisets(side: Terms, axes: Terms, sign_symmetric: bool) -> Terms:
    return binomial((floor((side - 1) / 2) if sign_symmetric else side - 1) + axes, axes)


def orbits(question: Question) -> Answer:
    """An orbit is a multiset of coordinates, or of mirror pairs of them, for each class of axes."""
    rule = question.rule
    if rule.sign_symmetric and not rule.distinguished_axes:
        if question.is_uniform:
            return exact(LEMMA, _multisets(question.side, question.dimension, True))
        sides = Counter(question.sides)
        varying = [side for side in sides if not side.is_constant]
        for number, side in enumerate(varying):
            for other in sides:
                if other not in varying[: number + 1]:
                    question.conditions.differ(side, other)
        return exact(LEMMA, product(_multisets(side, lift(axes), True) for side, axes in sides.items()))

    def shape(board: Sides) -> tuple[tuple[int, bool, bool], ...]:
        """For each class: how many leading axes it has, whether it has all the others, and whether it is
        sign_symmetric.
        """
        classes = symmetry(question.piece, board).classes
        return tuple(
            (sum(a < rule.distinguished_axes for a in c.axes), max(c.axes) >= rule.distinguished_axes, c.sign_symmetric)
            for c in classes
        )

    others = question.dimension - rule.distinguished_axes
    sizes = [(others * rest + leading, sign_symmetric) for leading, rest, sign_symmetric in settled(question, shape)]
    return exact(LEMMA, product(_multisets(question.side, axes, sign_symmetric) for axes, sign_symmetric in sizes))
