"""A region is a set of values for some variables. It answers what arithmetic proves to hold all over it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import RELATIONS, Undecided, whole
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, sort_of, walk
from prover.kernel.trees import free_variables, plain_value, value_of
from prover.search.arithmetic.decide import decide
from prover.search.lemmas.terms import ALWAYS, applied, folded, formula, whole_constant

SAMPLES = ((0,), (1, 2, 0, 3), (2, 1, 5), (40, 0, 7), (3, 41, 100))  # how far past their starts the variables are
MAX_EXPONENT = 64  # of a constant lower bound


@dataclass(frozen=True)
class Span:
    """A variable over the whole numbers between two ends, which are defined and may depend on earlier variables."""

    variable: str
    low: Node
    high: Node

    def over(self, body: Node, kind: str = "for") -> Binder:
        return Binder(kind, self.variable, Apply("range", (self.low, self.high)), None, body)


@dataclass(frozen=True)
class Region:
    spans: tuple[Span, ...] = ()
    assumptions: tuple[Node, ...] = ()  # each is defined wherever the earlier ones hold

    def with_span(self, span: Span) -> "Region":
        return replace(self, spans=(*self.spans, span))

    def assuming(self, condition: Node) -> "Region":
        return replace(self, assumptions=(*self.assumptions, condition))

    def span_of(self, name: str) -> Span | None:
        return next((span for span in self.spans if span.variable == name), None)

    def claim(self, statement: Node) -> Node:
        """The statement for every point of the region. A variable that nothing mentions is left out."""
        for condition in reversed(self.assumptions):
            statement = Apply("implies", (condition, statement))
        for span in reversed(self.spans):
            if span.variable in free_variables(statement):
                statement = span.over(statement)
        return statement

    def proves(self, statement: Node) -> bool:
        """Whether an arithmetic statement is shown to be defined and true at every point."""
        if self.is_evident(statement):
            return True
        if self._fails_at_a_sample(statement):
            return False
        wider = Region(tuple(map(self._without_powers, self.spans)))
        return _is_true(wider.claim(statement)) or (wider != self and _is_true(self.claim(statement)))

    def _fails_at_a_sample(self, statement: Node) -> bool:
        """Most candidates for a bound are false, and this finds that out far sooner than a decision would."""
        test = Region((), self.assumptions).claim(statement)
        if any(isinstance(part, Binder) for part in walk(test)) or not all(map(self.span_of, free_variables(test))):
            return False
        for offsets in SAMPLES:
            point: dict[str, int] = {}
            with suppress(BadInput, Undecided):
                for span, offset in zip(self.spans, cycle(offsets)):
                    low, high = value_of(span.low, point), value_of(span.high, point)
                    point[span.variable] = whole(min(low + offset, high), "a sample", low)
                if value_of(test, point) is False:
                    return True
        return False

    def simplified(self, term: Node) -> Node:
        """Without the choices of `min` and `max` that go the same way everywhere."""
        if not isinstance(term, Apply):
            return term
        parts = [self.simplified(part) for part in term.args]
        if term.name in ("min", "max") and len(parts) == 2:
            for small, large in (parts, parts[::-1]):
                if self.proves(applied(">=", (large, small))):
                    return small if term.name == "min" else large
        return applied(term.name, parts)

    def shows(self, text: str, **values: Node | int) -> bool:
        return self.proves(formula(text, **values))

    def is_whole(self, term: Node) -> bool:
        return self._is_plainly_whole(term) or self.proves(Apply("=", (Apply("floor", (term,)), term)))

    def is_defined(self, node: Node) -> bool:
        """Of a term, or of a statement."""
        if self._is_plainly_whole(node):
            return True
        if (
            isinstance(node, Apply)
            and node.name in (*RELATIONS, "and", "or", "not")
            and all(map(self.is_defined, node.args))
        ):
            return True
        sort = sort_of(node, dict.fromkeys(free_variables(node), "number"))
        return sort in ("truth", "number") and self.proves(Apply("iff" if sort == "truth" else "=", (node, node)))

    def is_evident(self, statement: Node) -> bool:
        """Whether the starts of the ranges show it at once."""
        match statement:
            case Apply("and", parts):
                return all(map(self.is_evident, parts))
            case Apply(">=", (term, bound)):
                least, wanted = self._least(term), whole_constant(bound)
                if least is not None and wanted is not None:
                    return least >= wanted
                span = self.span_of(term.name) if isinstance(term, Variable) else None
                return span is not None and folded(span.low) in (bound, formula("b + 1", b=bound))
        return statement == ALWAYS

    def _is_plainly_whole(self, term: Node) -> bool:
        if isinstance(term, Apply) and term.name in ("+", "*", "neg", "abs", "min", "max"):
            return all(map(self._is_plainly_whole, term.args))
        return (isinstance(term, Variable) and self.span_of(term.name) is not None) or self._least(term) is not None

    def _least(self, term: Node) -> int | None:
        """A lower bound of a term that is plainly whole, and grows with its variables."""
        if isinstance(term, Variable):
            span = self.span_of(term.name)
            return self._least(span.low) if span else None
        if not isinstance(term, Apply) or term.name not in ("+", "*", "^"):
            return whole_constant(term)
        parts = [part for part in map(self._least, term.args) if part is not None]
        if len(parts) < len(term.args) or (term.name != "+" and min(parts) < 0):
            return None
        if term.name == "^":
            return int(min(parts[0], 2**64) ** min(parts[1], MAX_EXPONENT)) if parts[0] else None
        return sum(parts) if term.name == "+" else math.prod(parts)

    def _without_powers(self, span: Span) -> Span:
        steep = any(isinstance(part, Apply) and part.name == "^" for part in walk(span.low))
        least = self._least(span.low) if steep and free_variables(span.low) else None
        return span if least is None else replace(span, low=literal(least))


@lru_cache(maxsize=8192)
def _is_true(claim: Node) -> bool:
    tick()
    if not isinstance(claim, Binder):
        return plain_value(claim) is True
    try:
        return not free_variables(claim) and decide(claim, locate=False).truth is True
    except (BadInput, TooLarge):
        return False
