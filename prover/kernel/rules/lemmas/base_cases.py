"""Cutting the ranges of a claim into a general case, where the lemmas apply, and base cases below it.

From the starts (6, 2), `P for n >= 4, k >= 2` has the general case `P for n >= 6, k >= 2`. Its base cases are
`P for k >= 2` with 4 and with 5 in the place of n.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prover.kernel.claim import Apply, Binder, Node, substitute
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.terms import INFINITY
from prover.kernel.sets import Range
from prover.kernel.trees import plain_value


@dataclass(frozen=True)
class Prefix:
    """The leading variables of a `for` or an `exists` whose ranges are constant, and what is said under them."""

    kind: str
    variables: tuple[str, ...]
    ranges: tuple[Range, ...]
    body: Node

    @staticmethod
    def of(node: Binder) -> "Prefix":
        kind, variables, ranges, conditions = node.kind, [], [], []
        body: Node = node
        while isinstance(body, Binder) and body.kind == kind and body.variable not in variables:
            domain = plain_value(body.domain)
            if not isinstance(domain, Range) or domain.low not in domain:
                break
            variables.append(body.variable)
            ranges.append(domain)
            conditions += [body.where] if body.where else []
            body = body.body
        for condition in reversed(conditions):
            body = Apply("implies" if kind == "for" else "and", (condition, body))
        return Prefix(kind, tuple(variables), tuple(ranges), body)

    @property
    def lows(self) -> list[int]:
        return [domain.low for domain in self.ranges]

    def starting(self, starts: Sequence[int], without: int | None = None) -> Node:
        """The claim with its ranges starting here. One variable may be left free."""
        body = self.body
        for place in reversed(range(len(starts))):
            high = self.ranges[place].high
            span = Span(self.variables[place], starts[place], INFINITY if high is None else high)
            body = body if place == without else span.over(body, self.kind)
        return body

    def has_general_case(self, starts: Sequence[int]) -> bool:
        return all(start in domain for start, domain in zip(starts, self.ranges, strict=True))

    def base_cases(self, starts: Sequence[int]) -> Iterator[Node]:
        """Each fixes one variable below its start, with the earlier ones from their starts on."""
        for place, start in enumerate(starts):
            loose = self.starting([*starts[:place], *self.lows[place:]], without=place)
            for value in range(self.lows[place], start):
                yield substitute(loose, {self.variables[place]: value})
            if start not in self.ranges[place]:
                return
