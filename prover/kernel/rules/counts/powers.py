"""The lemma "Counting moves": the power of a cell, and the mean power, as weighted counts of words."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Apply
from prover.kernel.rules.counts.words import Family, Weight, families, listed, series, weigh
from prover.kernel.rules.question import Hypotheses, Question, one_by_one
from prover.kernel.rules.terms import Term, add, apply, div, mul, raised, sub
from prover.kernel.step import as_integer, require
from prover.kernel.trees import free_variables


def moving_axes(question: Question) -> Term | None:
    """The j of `slider(j)`, if j is a variable. Such a piece has no one automaton."""
    match question.mover:
        case Apply("slider", counts) if len(set(counts)) == 1 and free_variables(counts[0]):
            return counts[0]
    return None


def shape_of(question: Question) -> Rule:
    """The rule. For `slider(j)` it is that of `slider(1)`, which has the same letters, lengths and symmetries."""
    return rule_of(Piece("slider", (1,)) if moving_axes(question) else question.piece)


def _weigh(question: Question, family: Family, weight: Weight, needs: Hypotheses) -> Term:
    if moving := moving_axes(question):
        return mul(apply("binomial", question.dimension, moving), raised(weight({-1: 1, 1: 1}), moving))
    return weigh(family.automaton, weight, question.dimension, needs)


def _chance(family: Family, index: Term, side: Term, signs: dict[int, int]) -> Term:
    """A `Weight`: at the family's index-th length, a step s fits from n - |s| of the n coordinates."""
    length = add(family.first - family.period, mul(family.period, index))
    lost = mul(length, Fraction(sum(sign * abs(letter) for letter, sign in signs.items()), family.first))
    return div(sub(mul(sum(signs.values()), side), lost), side) if lost else sum(signs.values())


def mean_power(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """A random cell's coordinates are independent, so the chance that a move fits is a product over the axes."""
    k = question.dimension

    def on_cube(family: Family, index: Term) -> Term:
        return _weigh(question, family, partial(_chance, family, index, question.side), needs)

    def on_box(family: Family, word: tuple[int, ...]) -> Term:
        moving = [(axis.side, m) for axis, m in zip(one_by_one(question.axes), word, strict=True) if m]
        last = apply("min", *(family.fitting(m, sub(side, 1), needs) for side, m in moving))
        return series(question, lambda i: mul(*(_chance(family, i, side, {m: 1}) for side, m in moving)), 1, last, k)

    if question.is_cube:
        lasts = {f: f.fitting(f.first, sub(question.side, 1), needs) for f in families(shape_of(question))}
        return add(*(series(question, partial(on_cube, family), 1, last, k) for family, last in lasts.items()))
    unsigned = Counter((family, tuple(map(abs, word))) for family, word in _all_words(question))
    return add(*(mul(times, on_box(*move)) for move, times in unsigned.items()))


def _all_words(question: Question) -> list[tuple[Family, tuple[int, ...]]]:
    return [(f, word) for f in families(question.rule) for word in listed(f.automaton, as_integer(question.dimension))]


def power(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """A word gives one move for each length at which all of its steps fit."""
    require(question.axes[0].coordinates, "a cell's coordinates are not at hand")
    axes = question.axes if len(question.axes) == 1 else one_by_one(question.axes)
    rooms = [(x, sub(side, add(x, 1))) for _, side, (x,) in axes]
    if len(rooms) == 1:
        return diagonal_power(question, *rooms[0], needs)
    fits = (
        apply("min", *(family.fitting(m, room[m > 0], needs) for room, m in zip(rooms, word, strict=True) if m))
        for family, word in _all_words(question)
    )
    return add(*fits)


def diagonal_power(question: Question, below: Term, above: Term, needs: Hypotheses, ascending: bool = False) -> Term:
    """The power of the cell with these rooms on every axis. `ascending` promises that below <= above.

    At any length, the letters that fit are those from some d <= 0 to some u >= 0. Inclusion and exclusion count the
    lengths with a given d and u, and the weights 0 and 1 count the words of those letters.
    """
    parts = []
    for family in families(shape_of(question)):
        fit = {m: family.fitting(m, above if m > 0 else below, needs) for m in family.automaton.letters if m}
        downs, ups = ([0, *sorted((m for m in fit if m * sign > 0 and fit[m]), key=abs)] for sign in (-1, 1))
        ends = list(product(enumerate(downs), enumerate(ups)))[1:]
        both_fit = {
            (i, j): fit[down] if ascending and -down >= up else apply("min", *(fit[m] for m in (down, up) if m))
            for (i, down), (j, up) in ends
        }
        for (i, down), (j, up) in ends:
            signed = (mul((-1) ** (a + b), both_fit.get((i + a, j + b), 0)) for a in (0, 1) for b in (0, 1))
            if lengths := add(*signed):
                parts.append(mul(lengths, _weigh(question, family, partial(_between, down, up), needs)))
    return add(*parts)


def _between(down: int, up: int, signs: dict[int, int]) -> Term:
    return sum(sign for letter, sign in signs.items() if down <= letter <= up)
