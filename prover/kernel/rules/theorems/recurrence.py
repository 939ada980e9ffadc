"""Identities whose two sides obey a linear recurrence in each variable. Then the first cases prove them.

In `count_placements(K, n, 2, 2) = (n^4 - 9n^2 + 12n - 4)/2 for n >= 1` the left side is a polynomial of degree 4 from
n = 5 on, and so is the right. So the cases up to 9 are enough.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.arithmetic import INF, OPERATIONS, RELATIONS, Interval
from prover.kernel.claim import Apply, Binder, Bindings, Node, Number, Variable, sort_of
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.terms import ONE, ZERO
from prover.kernel.rules.theorems.sequences import Growth, Sequence, sequence_of
from prover.kernel.step import TRUE, Rejected, Step, require
from prover.kernel.trees import free_variables, mentions_pieces, plain_value, value_of

MAX_CASES = 1_000_000
_POINTWISE = (*OPERATIONS, *RELATIONS, "and", "or", "not", "implies", "iff", "if")


def _degree(node: Node) -> int:
    """Of a polynomial with whole coefficients, in all its variables together."""
    match node:
        case Number() | Variable():
            return int(isinstance(node, Variable))
        case Apply("+" | "neg" | "*" as name, parts):
            return sum(map(_degree, parts)) if name == "*" else max(map(_degree, parts))
        case Apply("^", (base, Number(times))):
            return _degree(base) * times
    raise Rejected("a part is not a polynomial with whole coefficients")


def _gap(statement: Node) -> Node:
    """A number that is 0 only where the statement holds, and an equation's sides are finite."""
    match statement:
        case Apply("=", (left, right)):
            return Apply("+", (left, Apply("neg", (right,))))
        case Apply("implies", (premise, conclusion)):
            return Apply("if", (premise, _gap(conclusion), ZERO))
    return Apply("if", (statement, ZERO, ONE))


class Identity:
    """A claim in which each term that a sequence computes has become a variable."""

    def __init__(self, claim: Node, recurrence: Callable[[Node], Any]) -> None:
        require(isinstance(claim, Binder) and claim.kind == "for", "the claim is not a 'for'")
        assert isinstance(claim, Binder)
        self.prefix, self.sequences = Prefix.of(claim), dict[Node, Sequence]()
        self._recurrence, self._strips = recurrence, dict[Node, Sequence]()
        sort_of(gap := _gap(self.prefix.body), dict.fromkeys(self.prefix.variables, "number"))
        self._gap = self._read(gap)
        self._last_named = 0  # the greatest number that the variable at hand is compared with

    def _read(self, node: Node) -> Node:
        if not (free_variables(node) and mentions_pieces(node)):
            return node
        if isinstance(node, Apply) and node.name in _POINTWISE:
            return Apply(node.name, tuple(map(self._read, node.args)))
        found = sequence_of(node, self._recurrence, self._strips)
        require(all(_degree(size) == 1 for size in found.sizes), "a size is not linear")
        self.sequences[key := Variable(f"#{len(self.sequences)}") if found.value else node] = found
        return key

    def _growth(self, node: Node, name: str) -> Growth:
        """In one variable, whatever the others are. Where a periodic part has no value is periodic too."""
        tick()
        if found := self.sequences.get(node):
            sizes = sum(name in free_variables(size) for size in found.sizes)
            return reduce(Growth.times, [found.growth] * (sizes - 1), found.growth) if sizes else Growth()
        match node:
            case Number() | Variable():
                return Growth(1, int(node == Variable(name)))
            case Apply(relation, (Variable(other), Number(last))) if relation in RELATIONS and other == name:
                self._last_named = max(self._last_named, last)
                return Growth()
            case Apply("mod", (above, Number(by))) | Apply("floor" | "ceil", (Apply("/", (above, Number(by))),)) if by:
                if not self._growth(above, name).is_periodic:
                    require(not free_variables(above) - set(self.prefix.variables), "a sequence is rounded")
                    return Growth(by, _degree(above) * (node.name != "mod"))
            case Apply("^", (base, exponent)) if plain_value(base) not in (None, 0, INF, -INF):
                if not self._growth(exponent, name).is_periodic:
                    is_plain = free_variables(exponent) <= set(self.prefix.variables)
                    require(is_plain and _degree(exponent) == 1, "an exponent is not linear")
                    return Growth(rest=1)
        if not free_variables(node):
            return Growth()
        require(isinstance(node, Apply) and node.name in _POINTWISE, "a part obeys no known recurrence")
        assert isinstance(node, Apply)
        parts = [self._growth(part, name) for part in node.args]
        match node.name, node.args:
            case _ if node.name in ("+", "neg") or all(part.is_periodic for part in parts):
                return reduce(Growth.plus, parts)
            case "*" | "/", _ if node.name == "*" or parts[1].is_periodic:
                return reduce(Growth.times, parts)
            case "^", (_, Number(times)) if 0 < times <= 64:  # the power 0 would hide where the base has no value
                return reduce(Growth.times, parts[:1] * times)
            case "if", _ if parts[0].is_periodic:
                return parts[0].times(parts[1].plus(parts[2]))
        raise Rejected("a part obeys no known recurrence")

    def cases(self) -> Iterator[dict[str, int]]:
        """For each variable: those before every size has reached its start, and then as many as the order."""
        corner, spans = dict(zip(self.prefix.variables, self.prefix.lows, strict=True)), []
        for (name, low), domain in zip(corner.items(), self.prefix.ranges, strict=True):
            self._last_named = low - 1
            order, waits = self._growth(self._gap, name).order, [self._last_named + 1 - low]
            for size, start in ((size, found.start) for found in self.sequences.values() for size in found.sizes):
                if name in free_variables(size):
                    first, second = (value_of(size, corner | {name: at}) for at in (low, low + 1))
                    require(second > first, "a size does not grow")
                    waits.append(-((first - start) // (second - first)))
            stop = low + max(waits) + order
            spans.append(range(low, stop if domain.high is None else min(stop, domain.high + 1)))
        if math.prod(span.stop - span.start for span in spans) > MAX_CASES:
            raise TooLarge("the recurrence leaves too many cases")
        return (dict(zip(corner, values, strict=True)) for values in product(*spans))

    def first_failure(self, evaluator: Evaluator) -> Bindings | None:
        computed = [(key.name, found) for key, found in self.sequences.items() if isinstance(key, Variable)]
        for case in self.cases():
            tick()
            values = {name: found.value(value_of(found.sizes[0], case)) for name, found in computed if found.value}
            if evaluator.exact(self._gap, case | values) != 0:
                return case
        return None


def recurrence(ledger: LedgerView, step: Step) -> Interval:
    """A sequence that obeys a recurrence of some order, and starts with so many zeros, has only zeros.

    With several variables that is applied to one after another. `recurrences` has the weights for each strip.
    """
    try:
        weights = iter(step.items("recurrences"))
        identity = Identity(step.claim(), lambda _: next(weights, None))
        require(identity.first_failure(Evaluator(ledger)) is None, "a case fails")
    except PastLimit as error:
        raise TooLarge(error.cause) from None
    except BadInput as error:
        raise Rejected(error.cause) from None
    return TRUE
