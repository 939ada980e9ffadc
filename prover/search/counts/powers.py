"""The power of a cell, and the mean power."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product as pairs

from prover.search.counts.question import Answer, Question, exact
from prover.search.counts.terms import NoForm, Terms, binomial, least, lift, product, series, total
from prover.search.counts.words import Family, families, listed, words_of

LEMMA = "Counting moves"


def _weigh(question: Question, family: Family, weight: Callable[[int], Terms]) -> Terms:
    if question.moving is not None:
        return binomial(question.dimension, question.moving) * (weight(1) + weight(-1)) ** question.moving
    return words_of(family.automaton).weigh(weight, question.dimension, question.conditions)


def _starts(family: Family, index: Terms, side: Terms, letter: int) -> Terms:
    """The share of an axis from which the letter's step stays on the board, if it is not longer than the side."""
    return (side - family.length(index) * abs(letter) / family.first) / side


def mean_power(question: Question) -> Answer:
    """The chance that a move fits from a random cell is a product over the axes."""
    mean = _mean_on_cube if question.is_uniform else _mean_on_box
    return exact(LEMMA, total(mean(question, family) for family in families(question.rule)))


def _mean_on_cube(question: Question, family: Family) -> Terms:
    lengths = family.fitting(family.first, question.side - 1, question.conditions)
    return series(lambda i: _weigh(question, family, partial(_starts, family, i - 1, question.side)), 1, lengths)


def _words(question: Question, family: Family) -> list[tuple[int, ...]]:
    if question.moving is not None:
        raise NoForm
    return listed(family.automaton, question.dimension.whole)


def _mean_on_box(question: Question, family: Family) -> Terms:
    def mean(word: tuple[int, ...]) -> Terms:
        moving = [(side, letter) for side, letter in zip(question.sides, word, strict=True) if letter]
        lengths = least(family.fitting(letter, side - 1, question.conditions) for side, letter in moving)
        return series(lambda i: product(_starts(family, i - 1, *axis) for axis in moving), 1, lengths)

    unsigned = Counter(tuple(map(abs, word)) for word in _words(question, family))
    return total(mean(word) * times for word, times in unsigned.items())


def power(question: Question) -> Answer:
    if question.is_uniform:
        return exact(LEMMA, diagonal_power(question, question.cell[0], question.side - 1 - question.cell[0]))
    rooms = [{True: side - 1 - x, False: x} for side, x in zip(question.sides, question.cell, strict=True)]
    lengths = (
        least(family.fitting(m, room[m > 0], question.conditions) for room, m in zip(rooms, word, strict=True) if m)
        for family in families(question.rule)
        for word in _words(question, family)
    )
    return exact(LEMMA, total(lengths))


def diagonal_power(question: Question, below: Terms, above: Terms, ascending: bool = False) -> Terms:
    """The power of the cell with these rooms on every axis. `ascending` promises that below <= above."""
    return total(_diagonal_moves(question, family, below, above, ascending) for family in families(question.rule))


def _diagonal_moves(question: Question, family: Family, below: Terms, above: Terms, ascending: bool) -> Terms:
    """Sort the words by their least and greatest letters: those two decide at how many lengths a word fits."""
    conditions, letters = question.conditions, family.automaton.letters
    downs, ups = [m for m in reversed(letters) if m <= 0], [m for m in letters if m >= 0]
    fit = {m: family.fitting(m, above if m > 0 else below, conditions) for m in letters if m}
    downs, ups = ([m for m in ends if fit.get(m) != 0] for ends in (downs, ups))

    def between(down: int, up: int) -> Terms:
        return _weigh(question, family, lambda letter: lift(int(down <= letter <= up)))

    within = {(i, j): between(downs[i], ups[j]) for i, j in pairs(range(len(downs)), range(len(ups))) if i or j}
    moves = []
    for (i, j), words in within.items():
        words = words - within.get((i - 1, j), 0) - within.get((i, j - 1), 0) + within.get((i - 1, j - 1), 0)
        binding = [downs[i]] if ascending and -downs[i] >= ups[j] else [downs[i], ups[j]]
        moves.append(words * least(fit[letter] for letter in binding if letter))
    return total(moves)
