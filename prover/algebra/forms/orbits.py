"""The number of cells up to symmetry."""

from collections import Counter

from chess_encodings.board import Board
from chess_encodings.symmetry import symmetry
from prover.algebra.forms.question import Answer, Question, exact
from prover.algebra.forms.stability import settled
from prover.algebra.forms.terms import Terms, binomial, floor, lift, product

LEMMA = "Orbits"


def _multisets(side: Terms, axes: Terms, mirrored: bool) -> Terms:
    return binomial((floor((side - 1) / 2) if mirrored else side - 1) + axes, axes)


def orbits(question: Question) -> Answer:
    """An orbit is a multiset of coordinates, or of mirror pairs of them, for each class of axes."""
    rule = question.rule
    if rule.mirrored and not rule.lead:
        if question.is_uniform:
            return exact(LEMMA, _multisets(question.side, question.dimension, True))
        sides = Counter(question.sides)
        varying = [side for side in sides if not side.is_constant]
        for number, side in enumerate(varying):
            for other in sides:
                if other not in varying[: number + 1]:
                    question.conditions.differ(side, other)
        return exact(LEMMA, product(_multisets(side, lift(axes), True) for side, axes in sides.items()))

    def shape(board: Board) -> tuple[tuple[int, bool, bool], ...]:
        """For each class: how many leading axes it has, whether it has all the others, and whether it is mirrored."""
        classes = symmetry(question.piece, board).classes
        return tuple((sum(a < rule.lead for a in c.axes), max(c.axes) >= rule.lead, c.mirrored) for c in classes)

    others = question.dimension - rule.lead
    sizes = [(others * rest + leading, mirrored) for leading, rest, mirrored in settled(question, shape)]
    return exact(LEMMA, product(_multisets(question.side, axes, mirrored) for axes, mirrored in sizes))
