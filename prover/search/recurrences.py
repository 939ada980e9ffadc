"""The shortest linear recurrence that some terms obey."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from chess_encodings.clock import tick


def shortest_recurrence(values: Sequence[Any], prime: int | None = None) -> list[Any]:
    """By Berlekamp and Massey's method, over the rationals or modulo a prime. The latest term has the first weight.

    The last weights are 0 if the first terms do not obey the others.

    >>> shortest_recurrence([5, 1, 1, 2, 3, 5, 8, 13], 101)
    [1, 1, 0]
    """
    weights, earlier, scale, gap = list[Any](), list[Any](), 1, 0
    for at, value in enumerate(values):
        tick()
        gap += 1
        miss = value - sum(w * values[at - lag] for lag, w in enumerate(weights, 1))
        if miss % prime if prime else miss:
            factor = miss * pow(scale, -1, prime) % prime if prime else Fraction(miss) / scale
            change = [*[0] * (gap - 1), factor, *(-w * factor for w in earlier)]
            mended = [(a + b) % prime if prime else a + b for a, b in zip_longest(weights, change, fillvalue=0)]
            if len(change) > len(weights):
                earlier, scale, gap = weights, miss, 0
            if 2 * len(weights := mended) > len(values):
                break
    return weights
