"""Cutting the ranges of a claim into a tail, where the lemmas apply, and strips, which are smaller claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prover.kernel.claim import Apply, Binder, Node, literal, substitute
from prover.kernel.sets import Range
from prover.kernel.trees import plain_value
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.region import Region, Span
from prover.search.lemmas.scope import Scope
from prover.search.lemmas.terms import INFINITY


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
        while isinstance(body, Binder) and body.kind == kind:
            domain = plain_value(body.domain)
            if not isinstance(domain, Range) or (domain.high is not None and domain.high < domain.low):
                break
            if body.variable in variables:
                break
            variables.append(body.variable)
            ranges.append(domain)
            conditions += [body.where] if body.where else []
            body = body.body
        for condition in reversed(conditions):
            body = Apply("implies" if kind == "for" else "and", (condition, body))
        return Prefix(kind, tuple(variables), tuple(ranges), body)

    @property
    def truth(self) -> bool:
        """The value that the claim has if no case decides it."""
        return self.kind == "for"

    @property
    def lows(self) -> list[int]:
        return [domain.low for domain in self.ranges]

    def starting(self, starts: Sequence[int], without: int | None = None) -> Node:
        """The claim with its ranges starting here. One variable may be left free."""
        body = self.body
        for place, span in reversed(list(enumerate(self.spans(starts)))):
            body = body if place == without else span.over(body, self.kind)
        return body

    def spans(self, starts: Sequence[int]) -> tuple[Span, ...]:
        ends = (INFINITY if domain.high is None else literal(domain.high) for domain in self.ranges)
        return tuple(map(Span, self.variables, map(literal, starts), ends))

    def _is_past(self, place: int, start: int) -> bool:
        return start not in self.ranges[place]

    def tail_follows(self, starts: Sequence[int], reduction: Reduction) -> bool:
        if any(self._is_past(place, start) for place, start in enumerate(starts)):
            return True
        return reduction.shows(self.body, self.truth, Scope(Region(self.spans(starts))))

    def strips(self, starts: Sequence[int]) -> Iterator[Node]:
        """Each fixes one variable below its start, with the earlier ones from their starts on."""
        lows = self.lows
        for place, start in enumerate(starts):
            loose = self.starting([*starts[:place], *lows[place:]], without=place)
            for value in range(lows[place], start):
                yield substitute(loose, {self.variables[place]: value})
            if self._is_past(place, start):
                return
