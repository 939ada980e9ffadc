"""The search for a proof of a goal. It takes the goal apart as the kernel will, and notes which bounds were lacking."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.claim import Apply, Node, sort_of, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import INTERCEPTS, METRICAL
from prover.kernel.query import is_over_sets
from prover.kernel.rules.lemmas.goals import Goal, alternative, subgoals
from prover.kernel.rules.lemmas.replay import supposing
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import INFINITY, NEVER, ONE, ZERO, add, op, tree
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables, is_quantity, plain_value
from prover.search import tuning
from prover.search.lemmas.bounds import Proof
from prover.search.lemmas.library import Library
from prover.search.lemmas.region import proves
from prover.search.lemmas.witnesses import Witness
from prover.search.theorems.requests import Citation, Lack, atoms, is_arithmetic

_NOT_RISING = ("neg", "abs", "mod", "/", "^", "binomial")
_OPEN = (Rejected, BadInput)


class Want(NamedTuple):
    """A better bound on this question might have helped: from above or from below, and perhaps to this number."""

    question: Question
    above: bool
    target: int | None = None


class Reduction:
    def __init__(self, ledger: LedgerView, witnesses: Sequence[Witness | Citation]) -> None:
        self.wants: dict[Want | Lack, None] = {}
        self._ledger, self._witnesses = ledger, witnesses
        self._libraries: dict[Scope, Library] = {}

    def library(self, scope: Scope) -> Library:
        if scope not in self._libraries:
            self._libraries[scope] = Library(self._ledger, self._witnesses, scope, self.shows)
        return self._libraries[scope]

    def shows(self, node: Node, scope: Scope) -> Proof | None:
        """A proof that the statement is defined and true all over the scope, with its arithmetic left out."""
        tick()
        with suppress(*_OPEN):
            if proof := self._shows(node, scope):
                return proof
        return ["empty"] if proves(scope, NEVER) else None

    def _shows(self, node: Node, scope: Scope) -> Proof | None:
        if is_arithmetic(node, scope):
            scope.need(node)
            return ["arithmetic"]
        if not free_variables(node) and sort_of(node) == "truth":
            with suppress(BadInput):
                if (known := Evaluator(self._ledger).truth(node, {})) is not None:
                    return ["fact"] if known else None
        match node:
            case Apply("or", parts):
                for chosen in (place for place, part in enumerate(parts) if not scope.is_arithmetic(part)):
                    with suppress(*_OPEN):
                        if proof := self._each(["one", chosen], alternative(parts, chosen, scope)):
                            return proof
                return None
            case Apply("not", (predicate,)) if _is_predicate(predicate):
                return self._predicate(predicate, False, scope)
            case _ if _is_predicate(node):
                return self._predicate(node, True, scope)
            case Apply("<" | "<=" as relation, (left, right)) if not _has_choice(node, scope):
                return self._below(left, relation, right, scope)
            case Apply("=", (left, right)):  # an equation is often easier than its two halves
                with suppress(*_OPEN):
                    first, second = (self.library(scope).formula(side) for side in (left, right))
                    if first and second and proves(scope, op("=", first[0], second[0])):
                        return ["values", first[1], second[1]]
        if proof := self._each(["all"], subgoals(node, scope)):
            return proof
        if isinstance(node, Apply) and node.name == "!=":
            (a, first_proof), (b, second_proof) = map(self.library(scope).value, node.args)
            return ["values", first_proof, second_proof] if proves(scope, op("!=", a, b)) else None
        return None

    def _each(self, step: Proof, goals: list[Goal]) -> Proof | None:
        for goal in goals:
            if not (proof := self.shows(*goal)):
                return None
            step = [*step, proof]
        return step

    def _predicate(self, node: Node, truth: bool, scope: Scope) -> Proof | None:
        library = self.library(scope)
        self.wants |= dict.fromkeys(Want(question, truth) for _, question in self._questions(node, scope))
        self.wants[Lack(node, not truth, scope)] = None
        proof = library.bounds(node, not truth).get(ONE if truth else ZERO)
        return proof and ["predicate", proof]

    def _below(self, left: Node, relation: str, right: Node, scope: Scope) -> Proof | None:
        with suppress(*_OPEN):
            if proof := self.library(scope).below(left, relation, right):
                return proof
        larger = {question: node for node, question in self._questions(right, scope) if question.kind in METRICAL}
        if 0 < len(larger) <= tuning.Lemmas.most_named and self._questions(left, scope):
            with suppress(*_OPEN):
                if proof := self._by_naming(Apply(relation, (left, right)), list(larger.values()), scope, scope):
                    return proof
        for side, other, above in [(left, right, True), (right, left, False)]:
            bound = plain_value(other) if is_quantity(side) else None
            strict = (relation == "<") * (-1 if above else 1)
            self.note_wants(side, above, scope, bound + strict if isinstance(bound, int) else None)
            if atoms(side) == [side] and is_arithmetic(other, scope):
                goal = other if relation == "<=" else tree(add(other, strict))
                del self.wants[Lack(side, above, scope)]
                self.wants[Lack(side, above, scope, goal)] = None
        return None

    def _by_naming(self, goal: Apply, unnamed: list[Node], scope: Scope, outer: Scope) -> Proof | None:
        """Give a name to each distance on the right, finite or not, and bound those on the left by these names."""
        if not unnamed:
            return self.library(scope).below(goal.args[0], goal.name, goal.args[1])
        quantity, *others = unnamed
        (low, below), (high, above) = (
            next(iter(self.library(outer).bounds(quantity, x).items())) for x in (False, True)
        )
        place, named = len(scope.values), ["named", len(scope.values)]
        finite, infinite = supposing(quantity, scope)
        step: Proof = ["name", list(filter(is_quantity, walk(goal))).index(quantity)]
        for case, is_absurd, reason in [
            (finite, low == INFINITY, [named, below]),
            (infinite, high != INFINITY, [above, named]),
        ]:
            proof = ["absurd", place, ["below", *reason]] if is_absurd else self._by_naming(goal, others, case, outer)
            if not proof:
                return None
            step.append(proof)
        return step

    def _questions(self, node: Node, scope: Scope) -> list[tuple[Node, Question]]:
        if is_quantity(node):
            with suppress(*_OPEN):
                return [(node, self.library(scope).question(node))]
        elif isinstance(node, Apply) and node.name in OPERATIONS:
            return [found for part in node.args for found in self._questions(part, scope)]
        return []

    def note_wants(self, term: Node, above: bool, scope: Scope, target: int | None = None) -> None:
        rises = not any(
            isinstance(p, Apply) and p.name in _NOT_RISING and self._questions(p, scope) for p in walk(term)
        )
        for _, question in self._questions(term, scope):
            for side in [above] if rises else [True, False]:
                self.wants[Want(question, side, target)] = None
        for atom in atoms(term):
            for side in [above] if atom == term else [above, not above]:
                self.wants[Lack(atom, side, scope)] = None


def _is_predicate(node: Node) -> bool:
    """Whether it is proved by a bound, and not by its parts."""
    match node:
        case Apply("independent" | "dominates") | Apply("subset", (_, Apply("C"))):
            return True
        case Apply(name):
            return is_quantity(node) and name != INTERCEPTS.name
    return is_over_sets(node) and getattr(node, "kind", "") == "exists"


def _has_choice(comparison: Node, scope: Scope) -> bool:
    """Whether the kernel splits it at an `if`. Otherwise a comparison has no parts."""
    try:
        return bool(subgoals(comparison, scope))
    except _OPEN:
        return False
