"""A row is a linear inequality over literals. A literal is a variable's number, or its negative for "not"."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

TRUE = 2**62  # a literal that no row holds
FALSE = -TRUE


class Row(NamedTuple):
    """The weights of the true literals add up to at least `bound`. All is sorted, so renaming commutes with `of`.

    >>> Row.of({1: 2, -2: 2, 3: 9}, 3)  # no weight is above the bound, and a common factor is taken out
    Row(groups=((2, (-2, 1)), (3, (3,))), bound=3)
    """

    groups: tuple[tuple[int, tuple[int, ...]], ...]  # each weight, with its literals
    bound: int

    @staticmethod
    def of(weights: Mapping[int, int], bound: int) -> "Row":
        """From positive weights. No variable may come twice."""
        if bound <= 0:
            return Row((), 0)
        groups: dict[int, list[int]] = {}
        for literal, weight in weights.items():
            groups.setdefault(min(weight, bound), []).append(literal)
        factor = math.gcd(*groups) or bound
        return Row(tuple((w // factor, tuple(sorted(groups[w]))) for w in sorted(groups)), -(-bound // factor))

    @staticmethod
    def clause(literals: Iterable[int]) -> "Row":
        """One of the literals is true."""
        listed = sorted(distinct := set(literals))
        if listed and listed[0] < 0 < listed[-1] and any(-literal in distinct for literal in listed):
            return Row((), 0)
        return Row(((1, tuple(listed)),) if listed else (), 1)

    @property
    def literals(self) -> tuple[int, ...]:
        return self.groups[0][1] if len(self.groups) == 1 else tuple(chain(*(part for _, part in self.groups)))

    @property
    def weights(self) -> dict[int, int]:
        return {literal: weight for weight, part in self.groups for literal in part}

    @property
    def slack(self) -> int:
        """The most weight that may be false."""
        return sum(weight * len(part) for weight, part in self.groups) - self.bound

    def negated(self) -> "Row":
        if len(self.groups) == 1:
            return Row(((1, tuple(-literal for literal in reversed(self.literals))),), self.slack + 1)
        return Row.of({-literal: weight for literal, weight in self.weights.items()}, self.slack + 1)

    def given(self, literals: Collection[int]) -> "Row":
        """What is left to ask if these are true."""
        if {*literals, *(-literal for literal in literals)}.isdisjoint(self.literals):
            return self
        weights = self.weights
        bound = self.bound - sum(weights.pop(literal, 0) for literal in literals)
        return Row.of({literal: weight for literal, weight in weights.items() if -literal not in literals}, bound)

    def unless(self, literals: Collection[int]) -> "Row":
        """This row holds, or one of the literals does."""
        row = self.given([-literal for literal in literals])
        return Row.of(row.weights | dict.fromkeys(literals, row.bound), row.bound) if literals else row

    def renamed(self, name: Callable[[int], int]) -> "Row":
        return Row(tuple((weight, tuple(sorted(map(name, part)))) for weight, part in self.groups), self.bound)

    def lack(self, true: set[int] | frozenset[int]) -> int:
        """How much weight is still needed beside these literals. The row holds if that is not positive."""
        return self.bound - sum(weight * len(true.intersection(part)) for weight, part in self.groups)


class Linear(NamedTuple):
    """A number that depends on the variables. The constant may be infinite if there are no terms."""

    constant: Any
    terms: tuple[tuple[int, Any], ...] = ()  # each variable with its factor: an int or a Fraction, and not 0

    @staticmethod
    def tally(literals: Iterable[int]) -> "Linear":
        """How many of the literals are true."""
        constant, factors = 0, dict[int, int]()
        for literal in literals:
            constant += literal == TRUE or FALSE < literal < 0
            factors[abs(literal)] = factors.get(abs(literal), 0) + (1 if literal > 0 else -1)
        return Linear(constant, tuple(term for term in factors.items() if term[1] and term[0] != TRUE))

    @staticmethod
    def total(parts: Iterable["Linear"]) -> "Linear":
        constant, factors = 0, dict[int, int | Fraction]()
        for part in parts:
            constant += part.constant
            for variable, factor in part.terms:
                factors[variable] = factors.get(variable, 0) + factor
        return Linear(constant, tuple(term for term in factors.items() if term[1]))

    def times(self, scale: Any) -> "Linear":
        return Linear(self.constant * scale, tuple((v, factor * scale) for v, factor in self.terms if scale))

    def plus(self, constant: Any) -> "Linear":
        return Linear(self.constant + constant, self.terms)

    @property
    def denominator(self) -> int:
        return math.lcm(*{factor.denominator for _, factor in self.terms})

    @property
    def least(self) -> Any:
        return self.constant + sum(factor for _, factor in self.terms if factor < 0)

    def at_least_zero(self, strictly: bool = False) -> Row:
        scale = self.denominator
        weights = {(v if factor > 0 else -v): int(abs(factor) * scale) for v, factor in self.terms}
        needed = -self.least * scale
        return Row.of(weights, math.floor(needed) + 1 if strictly else math.ceil(needed))
