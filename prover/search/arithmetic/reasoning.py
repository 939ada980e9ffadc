"""The small arguments that the reductions are justified by: logic, linear arithmetic, and single equations."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, equal, negate, relation
from prover.kernel.polynomials.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, add_up
from prover.kernel.polynomials.terms import inverse
from prover.kernel.rules.arithmetic.axioms import IDENTITIES, arguments
from prover.search.arithmetic.budget import Stuck
from prover.search.arithmetic.coefficients import by_degree
from prover.search.arithmetic.facts import Facts
from prover.search.arithmetic.products import refuted_by_products
from prover.search.arithmetic.proofs import (
    ABSURD,
    Lemma,
    Proof,
    Refutation,
    Summand,
    absurd,
    axiom,
    chain,
    combine,
    have,
    one_of,
    parts,
)


def clash(facts: Sequence[Poly]) -> Proof | None:
    """A refutation by one step, or by trichotomy."""
    goal = frozenset(facts)
    if FALSE in goal:
        return ABSURD
    for fact in facts:
        if fact.kind != "and" and goal >= parts(negate(fact)):
            return absurd(fact)
        if fact.kind == "!=" and goal >= parts(at_least(fact.args[0], 0), at_least(-fact.args[0], 0)):
            return axiom("antisymmetry", *fact.args)(absurd(fact))
    return None


def evident(*statements: Poly) -> Proof:
    """A refutation by a tableau over the relations, in which nonlinear terms are unknowns. Raises Stuck."""
    goal = conjuncts(both(*statements))
    if proof := clash(goal):
        return proof
    if (facts := Facts(goal)).point() is None:
        return facts.refutation()
    for part in sorted(goal, key=lambda part: part.kind != "or"):
        if part.kind in ("or", "!="):
            others = [other for other in goal if other != part]
            options = part.args if part.kind == "or" else sides(part)
            return one_of([(o, partial(evident, o, *others)) for o in options], partial(exhausted, part))
    if refutation := refuted_by_products(facts):
        return refutation()
    raise Stuck


def sides(unequal: Poly) -> tuple[Poly, Poly]:
    return above(unequal.args[0], 0), above(-unequal.args[0], 0)


def exhausted(choice: Poly) -> Proof:
    """Refutes an `or` whose options all fail, or a `!=` whose `sides` do."""
    return axiom("antisymmetry", *choice.args)(absurd(choice)) if choice.kind == "!=" else absurd(choice)


def follows(statement: Poly, *premises: Poly) -> Lemma:
    if parts(statement) <= parts(*premises):
        return chain()
    return have(statement, lambda: evident(*premises, negate(statement)))


@dataclass(frozen=True)
class Case:
    """Under the condition, the lemma derives that `left` equals `value`."""

    condition: Poly
    left: Poly
    value: Poly
    lemma: Lemma

    @property
    def atom(self) -> Atom:
        return self.left.atoms[0]

    @property
    def difference(self) -> tuple[str, Poly]:
        return "=", self.left - self.value

    def given(self, condition: Poly) -> "Case":
        """With a condition from which its own evidently follows."""
        return Case(condition, self.left, self.value, chain(follows(self.condition, condition), self.lemma))


def identity(name: str, *args: Poly) -> Case:
    sorts, sides = IDENTITIES[name]
    return Case(*sides(*arguments(sorts, list(args))), axiom(name, *args))


def by_cases(branches: Sequence[tuple[Poly, Refutation]]) -> Proof:
    """One of the conditions evidently holds."""
    return one_of(branches, lambda: evident(*(negate(condition) for condition, _ in branches)))


def merged(cases: Sequence[Case]) -> Case:
    """Cases of one atom that exclude each other, as one: the sum of each value times the truth of its condition."""
    left, value = cases[0].left, add_up(case.condition * case.value for case in cases)

    def refutation(holding: Case) -> Proof:
        truths = [identity("true" if c is holding else "false", c.condition).given(holding.condition) for c in cases]
        summands: list[Summand] = [(-case.value, [t.difference]) for case, t in zip(cases, truths, strict=True)]
        total = combine("=", [(1, [holding.difference]), *summands])
        return chain(holding.lemma, *(truth.lemma for truth in truths), total)(absurd(equal(left, value)))

    branches = [(case.condition, partial(refutation, case)) for case in cases if case.condition != FALSE]
    return Case(TRUE, left, value, lambda rest: have(equal(left, value), partial(by_cases, branches))(rest))


def solved(atom: Atom, slope: Poly, rest: Poly) -> Case:
    """Given the equation `slope * atom + rest = 0`."""
    reciprocal = identity("inverse", slope)
    total = combine("=", [(inverse(slope), [("=", slope * atom.poly + rest)]), (-atom.poly, [reciprocal.difference])])
    return Case(reciprocal.condition, atom.poly, -rest * inverse(slope), chain(reciprocal.lemma, total))


def cleared(poly: Poly, reciprocal: Atom) -> tuple[Poly, int]:
    """(p, j) such that the polynomial is p / d^j wherever d, of which the atom is the inverse, is not 0."""
    coefficients = by_degree(poly, reciprocal)
    highest = max(coefficients, default=0)
    return add_up(c * reciprocal.args[0] ** (highest - degree) for degree, c in coefficients.items()), highest


def modulo_inverse(zero: Poly, reciprocal: Atom) -> Summand:
    """A polynomial that vanishes where d * (1/d) = 1, as a multiple of that equation."""
    [d], coefficients = reciprocal.args, by_degree(zero, reciprocal)
    quotient = carried = ZERO
    for degree in range(max(coefficients, default=0)):
        carried = carried * d - coefficients.get(degree, ZERO)
        quotient += carried * reciprocal.poly**degree
    return quotient, [("=", d * reciprocal.poly - 1)]


def without_inverse(part: Poly, reciprocal: Atom, sign: int) -> tuple[Poly, Lemma]:
    """A relation multiplied by a power of sign * d, which is known to be positive, so that 1/d goes."""
    [poly], [d] = part.args, reciprocal.args
    numerator, degree = cleared(poly, reciprocal)
    new, positive = relation(part.kind, numerator * sign**degree), above(d * sign, 0)

    def lemma(rest: Proof) -> Proof:
        if not rest.needs & parts(new):
            return rest
        inversion = identity("inverse", d).given(positive).lemma
        if part.kind == "!=":
            scale = reciprocal.poly**degree
            zero = combine("=", [(scale, [("=", numerator)]), modulo_inverse(poly - numerator * scale, reciprocal)])
            return chain(inversion, have(new, lambda: zero(absurd(part))))(rest)
        excess = modulo_inverse((numerator - poly * d**degree) * sign**degree, reciprocal)
        product: Summand = ONE, [(part.kind, poly), *[(">", d * sign)] * degree]
        return chain(inversion, combine(part.kind, [product, excess]))(rest)

    return new, lemma
