"""Sums over all pairs of cells, for rules whose distance is the greatest, or the sum, of distances along the axes."""

from collections import deque
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.quantities import MEAN_DISTANCE, PROBABILITY, WIENER
from prover.kernel.rules.counts.large_cubes import settled
from prover.kernel.rules.counts.words import limit, series
from prover.kernel.rules.question import Hypotheses, Question
from prover.kernel.rules.terms import Term, add, apply, div, mul, plain, quotient, raised, sub
from prover.kernel.step import as_integer, require

MAX_STRIDE = 100
MAX_CONVOLUTION_BITS = 2**35


def _read(question: Question, data: Mapping[str, Any], needs: Hypotheses, model: Piece) -> tuple[Term, ...]:
    """Once the piece has the model's moves: the side, the dimension, a unit, and all pairs of coordinates in that unit.

    The unit makes the result a count, or else a mean or a probability.
    """
    ours, theirs, side, dimension = question.rule, rule_of(model), question.side, question.dimension
    same = settled(question, data, needs, lambda b: includes(ours, theirs, b) and includes(theirs, ours, b), theirs)
    require(same, f"the piece does not have the moves of {model}")
    is_share = question.kind in (MEAN_DISTANCE, PROBABILITY)
    return (side, dimension, raised(side, 2), 1) if is_share else (side, dimension, 1, raised(side, 2))


def _apart(side: Term, gap: Term) -> Term:
    """The ordered pairs of coordinates that differ by more than `gap`, which is from 0 to the side."""
    return mul(sub(side, add(gap, 1)), sub(side, gap))


def king_like(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """The distance is the widest gap, so the pairs within t moves are a k-th power. The mean adds up its tails.

    For a range of distances s..t, `data["past"]` says how many of t and s - 1 are at least the diameter.
    """
    side, dimension, unit, everything = _read(question, data, needs, Piece("K"))

    def within(moves: Term) -> Term:
        return raised(div(sub(raised(side, 2), _apart(side, moves)), unit), dimension)

    if not (ends := [plain(end) for end in question.rest]):
        near = series(question, lambda t: within(sub(t, 1)), 1, sub(side, 1), mul(2, dimension))
        return div(sub(mul(sub(side, 1), raised(everything, dimension)), near), _halving(question))
    high, low, past, counts = ends[-1], sub(ends[0], 1), as_integer(data.get("past"), 0, 2), list[Term]()
    if isinstance(high, int) and isinstance(low, int) and high <= low:
        return 0
    needs.assume(high, ">=", low)
    for moves, is_past in ((high, past >= 1), (low, past == 2)):
        if is_past:
            needs.assume(moves, ">=", sub(side, 1))
        elif moves != -1:
            needs.assume(moves, ">=", 0)
            needs.assume(moves, "<=", side)
        counts.append(raised(everything, dimension) if is_past else 0 if moves == -1 else within(moves))
    return sub(*counts)


def _halving(question: Question) -> int:
    return 2 if question.kind is WIENER else 1


def rook_like(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """A move takes a step of up to `data["stride"]`, or with None of any size, on one axis. So the axes add up."""
    stride = None if data.get("stride") is None else as_integer(data["stride"], 1, MAX_STRIDE)
    model = Piece("|", tuple(Piece("leaper", (s + 1,)) for s in range(stride))) if stride else Piece("slider", (1,))
    side, dimension, unit, everything = _read(question, data, needs, model)
    diameter = quotient(add(side, stride - 2), stride) if stride else 1  # of one axis
    if not (ends := [plain(end) for end in question.rest]):
        one_axis = series(question, lambda t: _apart(side, mul(sub(t, 1), stride or 0)), 1, diameter, 2)
        total = mul(dimension, div(one_axis, unit), raised(everything, sub(dimension, 1)))
        return div(total, _halving(question))
    if all(isinstance(number, int) for number in (side, dimension, *ends)):
        n, k, low, high = map(as_integer, (side, dimension, ends[0], ends[-1]))
        return div(_convolved(n, k, stride or n, range(low, min(high, k * as_integer(diameter)) + 1)), raised(unit, k))
    require(not stride, "the lemma needs numbers here")

    def at(moves: Term) -> Term:  # the cells differ on so many axes
        return mul(apply("binomial", dimension, moves), raised(sub(side, 1), moves))

    total = at(ends[0]) if ends[0] == ends[-1] else series(question, at, ends[0], ends[-1], None)
    return mul(total, raised(side if unit == 1 else div(1, side), dimension))


def _convolved(n: int, k: int, stride: int, wanted: range) -> int:
    """The wanted coefficients of f^k added up, where f counts one axis's pairs by distance: f (f^k)' = k f' f^k."""
    last = wanted.stop - 1
    degree = min((n - 2) // stride + 1, last)
    limit(last * degree * (4096 + 2 * k * n.bit_length()), MAX_CONVOLUTION_BITS)
    beyond = [as_integer(_apart(n, min(t * stride, n)), most=n * n) for t in range(degree + 1)]
    at = [far - farther for far, farther in pairwise(beyond)]
    latest = deque([int(OPERATIONS["^"](n, k))], maxlen=degree + 1)
    found = latest[0] * (0 in wanted)
    for t in range(1, last + 1):
        tick()
        steps = enumerate(zip(at, latest, strict=False), 1)
        latest.appendleft(sum((d * (k + 1) - t) * pairs * earlier for d, (pairs, earlier) in steps) // (t * n))
        found += latest[0] * (t in wanted)
    return found
