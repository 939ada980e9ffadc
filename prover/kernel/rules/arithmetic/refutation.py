"""Replaying a proof that a statement about integers has no solution.

A goal is a set of statements, its facts. A step turns the first open goal into none, one or two others, in such a
way that if it has a solution, so has one of them. The statement is refuted when no goal is left.

A proof is {"terms": [...], "steps": [...]}. A term is built from earlier ones, and a step refers to terms: by their
place in that list, or, for a number, by its text. To refute x >= 2 and x^2 <= 3, one step multiplies and adds:

    (x - 2)(x - 2) + 4 (x - 2) + (3 - x^2) = -1 >= 0,

which is the fact FALSE, and the step "absurd" closes the goal.
"""

import math
import re
from collections.abc import Iterable
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from prover.kernel.arithmetic import Exact, from_text
from prover.kernel.polynomials.logic import both, conjuncts, connect, equal, negate, relation
from prover.kernel.polynomials.polynomial import ONE, Atom, Poly, add_up, constant, require_small, variable
from prover.kernel.polynomials.terms import FUNCTIONS, floor, fold, instance, quantify, substitute
from prover.kernel.rules.arithmetic.axioms import as_variable, axiom
from prover.kernel.step import Rejected, as_integer, as_list, require

MAX_OPEN_FACTS = 5_000_000  # the number of open goals, times the facts of the first
MAX_TABLE = 2**28  # characters in all the terms of a proof, spelt out
Goal = frozenset[Poly]


def as_exact(data: Any) -> Exact:
    require(isinstance(data, str), "a number is missing")
    return from_text(data)


def _assuming(facts: Iterable[Poly], *statements: Poly) -> Goal:
    return frozenset(facts).union(*(conjuncts(both(statement)) for statement in statements))


def _known(goal: Goal, statement: Poly) -> Poly:
    require(goal.issuperset(conjuncts(both(statement))), "a step uses a fact that it does not have")
    return statement


def _forgetting(goal: Goal, x: Atom) -> list[Poly]:
    return [fact for fact in goal if x.name not in fact.free]


class Replay:
    def __init__(self, proof: Any) -> None:
        require(isinstance(proof, dict), "the proof is missing")
        self.steps = iter(as_list(proof.get("steps")))
        self._terms: list[Poly] = []
        size = 0
        for entry in as_list(proof.get("terms")):
            self._terms.append(term := self._built(entry))
            require_small((size := size + len(term.key)) <= MAX_TABLE)

    def term(self, data: Any) -> Poly:
        tick()
        if not isinstance(data, str):
            return self._terms[as_integer(data, 0, len(self._terms) - 1)]
        if isinstance(number := as_exact(data), float):
            raise Rejected("a term is infinite")
        return constant(number)

    def _built(self, entry: Any) -> Poly:
        """Only the constructors of the normal form make terms, so whatever is written has a meaning."""
        match entry:
            case ["variable", str(name)] if re.fullmatch("[#_]?[0-9]{1,9}", name):
                return variable(name).poly
            case ["polynomial", *products]:
                return add_up(math.prod(map(self.term, as_list(factors)), start=ONE) for factors in products)
            case ["and" | "or" as kind, *parts]:
                return connect(kind, map(self.term, parts))
            case ["for" | "exists" as kind, index, body]:
                return quantify(kind, as_variable(self.term(index)), self.term(body))
            case ["sum" | "product" as kind, index, low, high, body]:
                return fold(kind, as_variable(self.term(index)), self.term(low), self.term(high), self.term(body))
            case [str(kind), *args] if kind in FUNCTIONS and len(args) == FUNCTIONS[kind][0]:
                return FUNCTIONS[kind][1](*map(self.term, args))
        raise Rejected("a term is malformed")

    def refute(self, statement: Poly) -> None:
        goals = [_assuming((), statement)]
        while goals:
            if len(goals) * len(goals[-1]) > MAX_OPEN_FACTS:
                raise TooLarge("a proof leaves too many cases open")
            goals += reversed(self.after(goals.pop(), next(self.steps, None)))

    def after(self, goal: Goal, step: Any) -> list[Goal]:
        match step:
            case ["absurd", statement]:
                _known(goal, negate(_known(goal, self.term(statement))))
                return []
            case ["split", statement]:
                claim = both(self.term(statement))
                return [_assuming(goal, negate(claim)), _assuming(goal, claim)]
            case ["axiom", str(name), *args]:
                condition, conclusion = axiom(name, [self.term(arg) for arg in args])
                _known(goal, condition)
                return [_assuming(goal, conclusion)]
            case ["combine", ">=" | ">" | "=" as kind, *summands]:
                return [_assuming(goal, self._combined(goal, kind, summands))]
            case ["instance", statement, value]:
                require((fact := _known(goal, self.term(statement))).kind == "for", "a `for` is missing")
                return [_assuming(goal, instance(fact.atoms[0], floor(self.term(value))))]
            case ["witness", statement, name]:  # the variable takes a new value, so its old facts go
                fact, x = _known(goal, self.term(statement)), as_variable(self.term(name))
                require(fact.kind == "exists" and x.name not in fact.free, "an `exists` or a new variable is missing")
                return [_assuming(_forgetting(goal, x), instance(fact.atoms[0], x.poly))]
            case ["rewrite", left, right, *facts]:
                old, new = self.term(left), self.term(right)
                require(old.is_atom, "only an atom can be rewritten")
                _known(goal, equal(old, new))
                return [_assuming(goal, *(substitute(fact, {old.atoms[0]: new}) for fact in self._facts(goal, facts)))]
            case ["substitute", name, value, preimage, *facts]:
                x, new = as_variable(self.term(name)), floor(self.term(value))
                # Where the goal holds, the new one holds with the preimage for x.
                _known(goal, equal(x.poly, substitute(new, {x: floor(self.term(preimage))})))
                return [_assuming(_forgetting(goal, x), *(substitute(f, {x: new}) for f in self._facts(goal, facts)))]
            case ["induction", name, value, bound, *facts]:
                x, earlier = as_variable(self.term(name)), floor(self.term(value))
                return [_induction(goal, x, earlier, self.term(bound), self._facts(goal, facts))]
        raise Rejected("a step of the arithmetic is missing or malformed")

    def _facts(self, goal: Goal, listed: list[Any]) -> list[Poly]:
        return [_known(goal, self.term(fact)) for fact in listed]

    def _combined(self, goal: Goal, kind: str, summands: list[Any]) -> Poly:
        """Farkas's lemma with products. A summand is [multiplier, [relation, polynomial], ...], each pair a fact.

        It is 0 if one of them is an equation. Otherwise its multiplier is a positive number, and it has their sign.
        """
        products, signs = [], set()
        for summand in map(as_list, summands):
            require(summand, "a multiplier is missing")
            product = multiplier = self.term(summand[0])
            relations = []
            for sign, factor in (as_list(pair, 2) for pair in summand[1:]):
                require(sign in (">=", ">", "="), "a factor has no known sign")
                _known(goal, relation(sign, poly := self.term(factor)))
                relations.append(sign)
                product *= poly
            if "=" not in relations:
                require(multiplier.is_constant and multiplier.offset > 0, "a multiplier is not a positive number")
                signs.add(">=" if ">=" in relations else ">")
            products.append(product)
        require({">=": True, ">": ">" in signs, "=": not signs}[kind], "the sum does not have the stated sign")
        return relation(kind, add_up(products))


def _induction(goal: Goal, x: Atom, earlier: Poly, bound: Poly, facts: list[Poly]) -> Goal:
    """Infinite descent. One of the facts is `bound >= 0`, and putting `earlier` for x lowers that by a constant.

    From a solution, do so for as long as the facts still hold. That ends, at one whose predecessor is no solution.
    """
    descent = substitute(bound, {x: earlier}) - bound
    require(relation(">=", bound) in facts and descent.is_constant and descent.offset < 0, "nothing descends")
    return _assuming(_forgetting(goal, x), *facts, negate(both(substitute(both(*facts), {x: earlier}))))
