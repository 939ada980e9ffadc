"""Bounds on a number that hold all over a region, and the arithmetic of such bounds."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, product
from typing import Protocol

from prover.kernel.arithmetic import INF, Interval
from prover.kernel.claim import Apply, Node, literal
from prover.search.estimate import Estimate
from prover.search.lemmas.question import Question
from prover.search.lemmas.region import Region
from prover.search.lemmas.terms import INFINITY, applied, constant

MAX_COMBINATIONS = 32


class Open(Exception):
    """The lemmas do not show even that a term has a value."""


@dataclass(frozen=True)
class Enclosure:
    """The number is defined, and is not -inf. Each bound is defined and finite, but for INFINITY among the lows."""

    lows: tuple[Node, ...] = ()
    highs: tuple[Node, ...] = ()

    @staticmethod
    def of(lows: Iterable[Node], highs: Iterable[Node] = ()) -> "Enclosure":
        lows = _best(lows, "max")
        if INFINITY in lows:
            return Enclosure((INFINITY,))
        return Enclosure(lows, _best((high for high in highs if high != INFINITY), "min"))

    @staticmethod
    def exactly(term: Node) -> "Enclosure":
        return Enclosure.of([term], [term])

    @staticmethod
    def between(bounds: Interval) -> "Enclosure":
        return Enclosure.of([literal(bounds.low)], [literal(bounds.high)] if bounds.high < INF else [])

    @staticmethod
    def from_estimates(estimates: Iterable[Estimate], region: Region) -> "Enclosure":
        valid = [e for e in estimates if e.valid is None or region.proves(e.valid)]
        return Enclosure.of([e.low for e in valid if e.low], [e.high for e in valid if e.high])

    @property
    def is_infinite(self) -> bool:
        return INFINITY in self.lows

    @property
    def is_finite(self) -> bool:
        return bool(self.highs)

    @property
    def formula(self) -> Node | None:
        """A bound from both sides."""
        return next((high for high in self.highs if high in self.lows), None)

    def __and__(self, other: "Enclosure") -> "Enclosure":
        return Enclosure.of(self.lows + other.lows, self.highs + other.highs)

    def pruned(self, region: Region) -> "Enclosure":
        """Without the bounds that others beat everywhere."""

        def kept(bounds: tuple[Node, ...], beats: str) -> tuple[Node, ...]:
            best: list[Node] = []
            for bound in bounds:
                if not any(region.proves(applied(beats, (other, bound))) for other in best):
                    best = [other for other in best if not region.proves(applied(beats, (bound, other)))] + [bound]
            return tuple(best)

        return Enclosure(kept(self.lows, ">="), kept(self.highs, "<="))

    def value(self, region: Region) -> Node:
        """The finite value, if the bounds meet."""
        for high in self.highs:
            if high in self.lows or any(region.proves(applied("<=", (high, low))) for low in self.lows):
                return high
        raise Open

    def is_below(self, other: "Enclosure", relation: str, region: Region) -> bool:
        """The relation is < or <=."""
        if other.is_infinite:
            return relation == "<=" or self.is_finite
        if relation == "<=" and set(self.highs) & set(other.lows):
            return True
        if any(region.proves(applied(relation, pair)) for pair in product(self.highs, other.lows)):
            return True
        if not self.highs or not other.lows or len(self.highs) * len(other.lows) == 1:
            return False
        highs, lows = self.pruned(region).highs, other.pruned(region).lows
        return region.proves(applied(relation, (applied("min", highs), applied("max", lows))))

    def interval(self) -> Interval:
        """What the constant bounds say of a quantity."""
        if self.is_infinite:
            return Interval(INF, INF)
        lows, highs = ([x for x in map(constant, bounds) if x is not None] for bounds in (self.lows, self.highs))
        return Interval(max([0, *lows]), min([INF, *highs]))


class Premises(Protocol):
    """What is known, all over a region, of the smaller questions that a lemma rests on."""

    region: Region

    def enclose(self, question: Question) -> Enclosure: ...


def _best(bounds: Iterable[Node], choice: str) -> tuple[Node, ...]:
    distinct = dict.fromkeys(bounds)
    constants = [bound for bound in distinct if constant(bound) is not None]
    return (*([applied(choice, constants)] if constants else []), *(b for b in distinct if b not in constants))


def _each(name: str, choices: Iterable[Iterable[Node]]) -> list[Node]:
    return [applied(name, parts) for parts in islice(product(*choices), MAX_COMBINATIONS)]


def combined(name: str, parts: list[Enclosure], region: Region) -> Enclosure:
    """The bounds on an operation's result. Raises Open if it might have none, as with inf - inf."""
    infinite = any(part.is_infinite for part in parts)
    if len(parts) > 1:
        parts = [part.pruned(region) for part in parts]
    match name, parts:
        case "+" | "max" | "floor" | "ceil", _ if infinite:
            return Enclosure.exactly(INFINITY)
        case "+" | "floor" | "ceil", _:
            return Enclosure.of(_each(name, (p.lows for p in parts)), _each(name, (p.highs for p in parts)))
        case "max", _:
            return Enclosure.of((low for p in parts for low in p.lows), _each(name, (p.highs for p in parts)))
        case "min", _:
            finite = [part for part in parts if not part.is_infinite]
            lows = _each(name, (part.lows for part in finite)) if finite else [INFINITY]
            return Enclosure.of(lows, (high for part in finite for high in part.highs))
        case "neg", [operand] if operand.is_finite:
            return Enclosure.of(_each(name, [operand.highs]), _each(name, [operand.lows]))
        case "*", [first, second, _, *_]:
            return combined(name, [combined(name, [first, second], region), *parts[2:]], region)
        case "*", [first, second]:
            return _product(first, second, region)
        case "/", [above, below]:
            divisor = below.value(region)
            if region.shows("x > 0", x=divisor):
                return above if above.is_infinite else _scaled(name, above, divisor)
    result = Apply(name, tuple(part.value(region) for part in parts))
    if not region.is_defined(result):
        raise Open
    return Enclosure.exactly(result)


def _scaled(name: str, operand: Enclosure, by: Node) -> Enclosure:
    return Enclosure.of(_each(name, [operand.lows, [by]]), _each(name, [operand.highs, [by]]))


def _product(first: Enclosure, second: Enclosure, region: Region) -> Enclosure:
    for factor, other in [(first, second), (second, first)]:
        if value := factor.formula:
            if region.shows("x >= 0" if other.is_finite else "x > 0", x=value):
                return other if other.is_infinite else _scaled("*", other, value)
            if other.is_finite and region.shows("x <= 0", x=value):
                return _scaled("*", Enclosure(other.highs, other.lows), value)
    return Enclosure.exactly(applied("*", (first.value(region), second.value(region))))
