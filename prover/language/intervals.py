"""The integers that a condition allows of one variable, as far as constants say."""

import math
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from prover.kernel.arithmetic import INF, Exact
from prover.kernel.claim import Apply, Node, Variable
from prover.kernel.sets import Range
from prover.kernel.trees import plain_value

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


class Allowed(NamedTuple):
    spans: tuple[tuple[Exact, Exact], ...]  # ascending, with a gap between any two
    is_exact: bool = True  # or else the condition may rule out some of them

    def __invert__(self) -> "Allowed":
        if not self.is_exact:
            return UNKNOWN
        ends = [-INF, *(end for low, high in self.spans for end in (low - 1, high + 1)), INF]
        gaps = zip(ends[::2], ends[1::2], strict=True)
        return Allowed(tuple((low, high) for low, high in gaps if high > -INF and low < INF))

    def __or__(self, other: "Allowed") -> "Allowed":
        spans = list[tuple[Exact, Exact]]()
        for low, high in sorted(self.spans + other.spans):
            if spans and low <= spans[-1][1] + 1:
                low, high = spans[-1][0], max(high, spans.pop()[1])
            spans.append((low, high))
        return Allowed(tuple(spans), self.is_exact and other.is_exact)

    def __and__(self, other: "Allowed") -> "Allowed":
        return Allowed((~(~Allowed(self.spans) | ~Allowed(other.spans))).spans, self.is_exact and other.is_exact)


EVERYTHING, NOTHING, UNKNOWN = Allowed(((-INF, INF),)), Allowed(()), Allowed(((-INF, INF),), False)


def _between(low: Exact, high: Exact) -> Allowed:
    low, high = (low if low == -INF else math.ceil(low)), (high if high == INF else math.floor(high))
    return Allowed(((low, high),) if low <= high else ())


def _shift(term: Node, name: str) -> int | None:
    """The c of `name + c`."""
    match term:
        case Variable(other) if other == name:
            return 0
        case Apply("+", (Variable(other), constant)) if other == name and type(c := plain_value(constant)) is int:
            return c
    return None


def _compared(relation: str, term: Node, other: Node, name: str) -> Allowed:
    if (shift := _shift(term, name)) is None:
        return UNKNOWN
    value = plain_value(other)
    if relation == "in" and isinstance(value, Range):
        return _between(value.low - shift, INF if value.high is None else value.high - shift)
    if relation == "in" and isinstance(value, frozenset) and all(type(x) is int for x in value):
        return NOTHING | Allowed(tuple((x - shift, x - shift) for x in value))
    if relation == "in" or type(value) not in (int, Fraction):
        return UNKNOWN
    below, above = _between(-INF, value - shift), _between(value - shift, INF)
    return {"<=": below, ">=": above, "<": ~above, ">": ~below, "=": below & above, "!=": ~(below & above)}[relation]


def allowed(condition: Node, name: str) -> Allowed:
    """
    >>> from prover.language import parse
    >>> allowed(parse("n - 1 > 2 and n != 7 or n = 1", {"n": "number"}), "n").spans
    ((1, 1), (4, 6), (8, inf))
    """
    match condition:
        case Apply("and", parts):
            return reduce(Allowed.__and__, (allowed(part, name) for part in parts))
        case Apply("or", parts):
            return reduce(Allowed.__or__, (allowed(part, name) for part in parts))
        case Apply("not", (part,)):
            return ~allowed(part, name)
        case Apply("in", (term, members)):
            return _compared("in", term, members, name)
        case Apply(relation, (left, right)) if relation in MIRRORED:
            found = _compared(relation, left, right, name)
            return found if found.is_exact else _compared(MIRRORED[relation], right, left, name)
    return UNKNOWN
