"""Bounds on a term that hold all over a scope, each with its proof, from bounds on the term's quantities."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, product
from typing import Any

from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.claim import Apply, Node, walk
from prover.kernel.rules.lemmas.replay import RISING, factors, rising
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import INFINITY, op, plain
from prover.kernel.step import Rejected
from prover.kernel.trees import is_quantity
from prover.search import tuning
from prover.search.lemmas.region import proves
from prover.search.theorems.requests import is_arithmetic

Proof = list[Any]
Proved = tuple[Node, Proof]
Bounds = dict[Node, Proof]  # all on one side, and never none: with nothing known from above, the bound is inf


def tidied(found: Iterable[Proved], upper: bool) -> Bounds:
    """With only the best constant, and with the first proof of each bound."""
    bounds: Bounds = {}
    for bound, proof in found:
        bounds.setdefault(bound, proof)
    if INFINITY in bounds and (not upper or len(bounds) == 1):
        return {INFINITY: bounds[INFINITY]}
    constants = {value: bound for bound in bounds if not isinstance(value := plain(bound), Node)}
    best = [constants[(min if upper else max)(constants)]] if constants else []
    varying = [bound for bound in bounds if bound != INFINITY and isinstance(plain(bound), Node)]
    return {bound: bounds[bound] for bound in best + varying}


class Bounder:
    """Each method raises Rejected unless the term is shown to be a number, or +inf, all over the scope."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._questions: dict[Node, Question] = {}

    def of_question(self, question: Question, upper: bool) -> Bounds:
        raise NotImplementedError

    def question(self, node: Node) -> Question:
        if node not in self._questions:
            self._questions[node] = self.scope.question(node)
        return self._questions[node]

    def bounds(self, term: Node, upper: bool) -> Bounds:
        if is_quantity(term):
            return self.of_question(self.question(term), upper)
        if is_arithmetic(term, self.scope):
            try:
                return {self.scope.number(term): ["term"]}
            except Rejected:
                if INFINITY not in walk(term):
                    raise
        if not isinstance(term, Apply) or term.name not in (*OPERATIONS, "if"):
            raise Rejected("the term is not an operation on numbers")
        if term.name in (*RISING, "if"):
            return tidied(self._rising(term, upper), upper)
        if term.name in ("*", "/", "neg"):
            for place in (1,) if term.name == "/" else (0, 1):
                with suppress(Rejected):
                    return tidied(self._scaled(term, place, upper), upper)
        values, proofs = zip(*map(self.value, term.args), strict=True)
        return {self.scope.number(Apply(term.name, values)): ["exact", *proofs]}

    def _rising(self, term: Apply, upper: bool) -> Iterable[Proved]:
        parts = term.args[1:] if term.name == "if" else term.args
        options = [self.bounds(part, upper) for part in parts]
        if term.name == "if":
            self.scope.assuming(term.args[0])
            (then, first), (otherwise, second) = (self.best(each, upper) for each in options)
            if INFINITY in (then, otherwise):
                raise Rejected("a branch may be inf")
            yield op("if", term.args[0], then, otherwise), ["rising", first, second]
            return
        choices = ((self.pruned(each, upper) if len(parts) > 1 else each).items() for each in options)
        for chosen in islice(product(*choices), tuning.Lemmas.most_combinations):
            yield rising(term.name, [bound for bound, _ in chosen]), ["rising", *(proof for _, proof in chosen)]

    def _scaled(self, term: Apply, place: int, upper: bool) -> list[Proved]:
        name, *parts = factors(term)
        (factor, exact), other = self.value(parts[place]), parts[1 - place]
        sign = next((sign for sign in (">", ">=", "<=") if proves(self.scope, op(sign, factor, 0))), None)
        finite = None
        if sign != ">":
            high, finite = next(iter(self.bounds(other, True).items()))
            if sign is None or name == "/" or high == INFINITY:
                raise Rejected("the sign is not known, or the other factor may be inf")
        side = upper != (sign == "<=")
        return [
            (bound if bound == INFINITY else op(name, bound, factor), ["scale", place, sign, exact, proof, finite])
            for bound, proof in self.pruned(self.bounds(other, side), side).items()
        ]

    def pruned(self, bounds: Bounds, upper: bool) -> Bounds:
        """Without the bounds that others beat everywhere."""
        beats, best = "<=" if upper else ">=", list[Node]()
        for bound in bounds:
            if not any(proves(self.scope, op(beats, other, bound)) for other in best):
                best = [other for other in best if not proves(self.scope, op(beats, bound, other))] + [bound]
        return {bound: bounds[bound] for bound in best}

    def best(self, bounds: Bounds, upper: bool) -> Proved:
        """One bound that is as good as all."""
        if len(bounds := self.pruned(bounds, upper)) == 1:
            return next(iter(bounds.items()))
        return rising("min" if upper else "max", list(bounds)), ["best", *bounds.values()]

    def formula(self, term: Node) -> Proved | None:
        """A finite bound that holds on both sides."""
        lows, highs = self.bounds(term, False), self.bounds(term, True)
        return next(((x, [lows[x], highs[x]]) for x in highs if x in lows and x != INFINITY), None)

    def value(self, term: Node) -> Proved:
        """The finite value, if the bounds meet."""
        if found := self.formula(term):
            return found
        for (high, above), (low, below) in product(self.bounds(term, True).items(), self.bounds(term, False).items()):
            if INFINITY not in (high, low) and proves(self.scope, op("<=", high, low)):
                return high, [below, above]
        raise Rejected("the bounds do not meet")

    def below(self, left: Node, relation: str, right: Node) -> Proof | None:
        """The relation is < or <=."""
        highs, lows = self.bounds(left, True), self.bounds(right, False)
        if INFINITY in lows and (relation == "<=" or INFINITY not in highs):
            return ["below", next(iter(highs.values())), lows[INFINITY]]
        if INFINITY in highs:
            return None
        for bound in highs if relation == "<=" else ():
            if bound in lows:
                return ["below", highs[bound], lows[bound]]
        for high, low in product(highs, lows):
            if proves(self.scope, op(relation, high, low)):
                return ["below", highs[high], lows[low]]
        (high, above), (low, below) = self.best(highs, True), self.best(lows, False)
        return ["below", above, below] if proves(self.scope, op(relation, high, low)) else None
