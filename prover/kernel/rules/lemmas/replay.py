"""The checker of a proof tree. A proof is a list: the name of its last step, and then that step's arguments.

Goals are taken apart until they compare two numbers. `a <= b` is then proved by an upper bound of a and a lower bound
of b, which name no quantity. With `["below", ["lemma", "axiswise", ["widest"], ["arithmetic"], ["term"]], ["term"]]`,
the goal `d_n^k(K) <= n` leaves the lemma's condition `k >= 1` to arithmetic, and then `n - 1 <= n`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, TypeVar

from chess_encodings.clock import tick
from prover.kernel.arithmetic import OPERATIONS, RELATIONS, from_text
from prover.kernel.claim import Apply, Node, Variable, literal, sort_of, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import METRICAL
from prover.kernel.rules.arithmetic import require_proved
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.lemmas import built, coordinates, gaps, reductions  # noqa: F401 (they declare the lemmas)
from prover.kernel.rules.lemmas.goals import Goal, alternative, subgoals
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import INFINITY, NEVER, ONE, ZERO, folded, joined, op, tree
from prover.kernel.rules.theorems import THEOREMS, check_symbols
from prover.kernel.step import Rejected, as_integer, as_list, require
from prover.kernel.trees import is_quantity, replaced

Item = TypeVar("Item")
RISING = ("+", "min", "max", "floor", "ceil")


def rising(name: str, bounds: list[Node]) -> Node:
    """An operation that rises with each argument, on bounds that are finite or the constant inf."""
    finite = [bound for bound in bounds if bound != INFINITY]
    return op(name, *finite) if finite == bounds or (finite and name == "min") else INFINITY


def factors(term: Apply) -> tuple[str, Node, Node]:
    """A product, a quotient or a negation, as an operation on two arguments."""
    if term.name == "neg":
        return "*", literal(-1), term.args[0]
    return term.name, joined("*", list(term.args[:-1])), term.args[-1]


def cited(question: Question, name: str, witness: Any, scope: Scope) -> Bound:
    """What a lemma says of the question. Two need more than the question, and so are not in the table."""
    if name == "closed_form":
        return instance(question, as_list(witness, 1)[0])
    if name == "comparison":
        return reductions.comparison(question, _item(scope.values, as_list(witness, 1)[0])[0])
    require(name in LEMMAS and question.kind in LEMMAS[name][1], "there is no such lemma about this quantity")
    function = LEMMAS[name][0]
    return function(question, *as_list(witness, function.__code__.co_argcount - 1))


def applied(term: Node, name: str, witness: Any, scope: Scope) -> Bound:
    """What a theorem says of the term. Its module is loaded only now.

    Theorems bind names that start with `#`. Under one of those, a second theorem would capture it.
    They know of no cell that is only a name.
    """
    require(name in THEOREMS, "there is no such theorem")
    require(not any(span.variable.startswith("#") for span in scope.spans), "a theorem's variable is in scope")
    function = getattr(import_module(THEOREMS[name]), name)
    arguments = as_list(witness, function.__code__.co_argcount - 2)
    stated: Bound = function(term, replace(scope, cells=()), *arguments)
    check_symbols(stated)
    return stated


def supposing(quantity: Node, scope: Scope) -> tuple[Scope, Scope]:
    """The two cases for a distance: it is a whole number, which gets a name, or it is inf."""
    question, name = scope.question(quantity), f"distance {len(scope.values) + 1}"
    require(question.kind in METRICAL, "only a distance can be named")
    finite = replace(scope.with_spans([Span(name, ZERO, INFINITY)]), values=(*scope.values, (question, Variable(name))))
    return finite, replace(scope, values=(*scope.values, (question, INFINITY)))


def _item(items: Sequence[Item], place: Any) -> Item:
    return items[as_integer(place, 0, len(items) - 1)]


class Replay:
    """`obligations` has the proofs of the arithmetic statements, in the order in which each is first needed."""

    def __init__(self, ledger: LedgerView, obligations: Iterator[Any]) -> None:
        self.ledger, self._obligations = ledger, obligations
        self._proved: set[tuple[Node, Node]] = set()

    def obligation(self, scope: Scope, statement: Node) -> Any:
        return next(self._obligations, None)

    def discharge(self, scope: Scope, statement: Node) -> None:
        """An obligation is [kept, starts, proof]. The proof is of the statement all over a wider scope.

        That has only the `kept` assumptions. Each of `starts` is [span, c], for a variable that starts at c or later.
        """
        key = scope.claim(statement), statement  # the claim alone may have no value where an assumption fails
        if key in self._proved:
            return
        kept, starts, proof = as_list(self.obligation(scope, statement), 3)
        spans = list(scope.spans)
        for place, start in (as_list(entry, 2) for entry in as_list(starts)):
            scope.need(op(">=", _item(spans, place).low, as_integer(start)))
            spans[place] = spans[place]._replace(low=start)
        assumptions = tuple(_item(scope.assumptions, place) for place in as_list(kept))
        require_proved(replace(scope, spans=tuple(spans), assumptions=assumptions).claim(statement), proof)
        self._proved.add(key)

    def shows(self, node: Node, scope: Scope, proof: Any) -> None:
        """That the statement is defined and true at every point of the scope."""
        tick()
        match proof, node:
            case ["arithmetic"], _:
                scope.need(node)
            case ["empty"], _:
                scope.need(NEVER)
            case ["fact"], _:
                require(sort_of(node) == "truth" and Evaluator(self.ledger).truth(node, {}), "a fact is missing")
            case ["all", *proofs], _:
                self._shows_each(subgoals(node, scope), proofs)
            case ["one", chosen, *proofs], Apply("or", parts):
                self._shows_each(alternative(parts, as_integer(chosen, 0, len(parts) - 1), scope), proofs)
            case ["name", place, *proofs], _:
                cases = supposing(_item(list(filter(is_quantity, walk(node))), place), scope)
                self._shows_each([(node, case) for case in cases], proofs)
            case ["absurd", place, inner], _:
                quantity = _item(scope.values, place)[0].node()
                self.shows(Apply("<", (quantity, quantity)), scope, inner)
            case ["below", above, below], Apply("<" | "<=" as relation, (left, right)):
                high, low = self.bound(left, True, scope, above), self.bound(right, False, scope, below)
                if relation == "<" or low not in (high, INFINITY):
                    require(high != INFINITY, "the smaller side may be inf")
                    scope.need(op(relation, high, low))
            case ["values", first, second], Apply(relation, (left, right)) if relation in RELATIONS:
                scope.need(op(relation, self.value(left, scope, first), self.value(right, scope, second)))
            case ["predicate", inner], Apply("not", (predicate,)):
                require(self.bound(predicate, True, scope, inner) == ZERO, "the predicate may hold")
            case ["predicate", inner], _:
                require(self.bound(node, False, scope, inner) == ONE, "the predicate may fail")
            case _:
                raise Rejected("a step of the proof is malformed, or does not fit its goal")

    def _shows_each(self, goals: list[Goal], proofs: list[Any]) -> None:
        for goal, proof in zip(goals, as_list(proofs, len(goals)), strict=True):
            self.shows(*goal, proof)

    def value(self, term: Node, scope: Scope, proof: Any) -> Node:
        """The finite value of a term, from a lower and an upper bound that meet."""
        below, above = as_list(proof, 2)
        low, high = self.bound(term, False, scope, below), self.bound(term, True, scope, above)
        require(high != INFINITY, "a value may be inf")
        if low != high:
            scope.need(op("<=", high, low))
        return high

    def bound(self, term: Node, upper: bool, scope: Scope, proof: Any) -> Node:
        """An upper or a lower bound, which is arithmetic and finite, or the constant inf.

        A return also means that at every point of the scope the term is defined, and is not -inf.
        """
        tick()
        match proof, term:
            case ["term"], _:
                return scope.number(term)
            case ["best", first, *others], _:
                return rising("min" if upper else "max", [self.bound(term, upper, scope, p) for p in (first, *others)])
            case ["simplify", inner, *picks], _:
                return _simplified(self.bound(term, upper, scope, inner), picks, scope)
            case ["theorem", str(name), witness, condition, inner], _:
                stated = applied(term, name, witness, scope)
                self.shows(stated.condition, scope, condition)
                return self.bound(tree(stated.high if upper else stated.low), upper, scope, inner)
            case _, _ if is_quantity(term):
                return self.quantity(scope.question(term), upper, scope, proof)
            case ["rising", *proofs], Apply(name, parts) if name in RISING and len(proofs) == len(parts):
                return rising(name, [self.bound(x, upper, scope, p) for x, p in zip(parts, proofs, strict=True)])
            case ["rising", first, second], Apply("if", (condition, then, otherwise)):
                scope.assuming(condition)
                branches = self.bound(then, upper, scope, first), self.bound(otherwise, upper, scope, second)
                require(INFINITY not in branches, "a branch may be inf")
                return op("if", condition, *branches)
            case ["scale", *arguments], Apply("*" | "/" | "neg"):
                return self._scaled(term, upper, scope, *as_list(arguments, 5))
            case ["exact", *proofs], Apply(name, parts) if name in OPERATIONS and len(proofs) == len(parts):
                return scope.number(
                    Apply(name, tuple(self.value(x, scope, p) for x, p in zip(parts, proofs, strict=True)))
                )
        raise Rejected("a bound's proof is malformed, or does not fit its term")

    def _scaled(self, term: Apply, upper: bool, scope: Scope, *arguments: Any) -> Node:
        """A factor or a divisor has an exact value and a known sign. Unless it is > 0, the other has to be finite."""
        (place, sign, exact, inner, finite), (name, *parts) = arguments, factors(term)
        factor, other = self.value(_item(parts, place), scope, exact), parts[1 - place]
        require(sign in (">", ">=", "<=") and (name == "*" or (place, sign) == (1, ">")), "the sign does not fit")
        scope.need(op(sign, factor, 0))
        bound = self.bound(other, upper != (sign == "<="), scope, inner)
        if sign != ">":
            require(INFINITY not in (bound, self.bound(other, True, scope, finite)), "a factor may be inf")
        return bound if bound == INFINITY else op(name, bound, factor)

    def quantity(self, question: Question, upper: bool, scope: Scope, proof: Any) -> Node:
        """A bound on a quantity that is well formed. A predicate counts as 1 or 0."""
        match proof:
            case ["trivial"]:
                return (ONE if question.kind.is_predicate else INFINITY) if upper else ZERO
            case ["named", place]:
                require(_item(scope.values, place)[0] == question, "the name is another quantity's")
                return _item(scope.values, place)[1]
            case ["fact", str(text)]:
                sort_of(question.node())  # it has no variable
                known, value = self.ledger.bounds(Evaluator().quantity(question.node(), {})), from_text(text)
                require(known.high <= value if upper else 0 <= value <= known.low, "a fact is missing")
                return literal(value)
            case ["lemma", str(name), witness, condition, inner]:
                stated = cited(question, name, witness, scope)
                self.shows(stated.condition, scope, condition)
                return self.bound(tree(stated.high if upper else stated.low), upper, scope, inner)
        raise Rejected("a bound's proof is malformed, or does not fit its quantity")


def _simplified(bound: Node, picks: list[Any], scope: Scope) -> Node:
    """Each pick is [place, side]: that subtree is the min or max of two terms, and this one always wins."""
    for place, side in (as_list(pick, 2) for pick in picks):
        tick()
        match part := _item(list(walk(bound)), place):
            case Apply("min" | "max" as name, (_, _) as pair):
                scope.need(op("<=" if name == "min" else ">=", _item(pair, side), pair[1 - side]))
                bound = folded(replaced(bound, {part: pair[side]}))
            case _:
                raise Rejected("the part is not a min or a max of two terms")
    return bound
