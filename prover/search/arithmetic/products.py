"""Nonlinear contradictions: from the growth of powers, and from sums of products of the facts."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations

from prover.kernel.polynomials.polynomial import (
    ONE,
    Monomial,
    Poly,
    add_up,
    constant,
    rational_power,
    reciprocal,
    times,
)
from prover.kernel.polynomials.terms import power
from prover.search import tuning
from prover.search.arithmetic import farkas
from prover.search.arithmetic.budget import spend
from prover.search.arithmetic.facts import Fact, Facts, as_factor
from prover.search.arithmetic.proofs import ABSURD, Proof, Refutation, Summand, axiom, chain, combine


def refuted_by_order(facts: Facts) -> Refutation | None:
    """Learn that powers, factorials and binomials grow with their arguments."""
    before = len(facts.rows)
    for (p, a, m), (q, b, n) in permutations(list(dict.fromkeys(_powers(facts)))[: tuning.Arithmetic.most_paired], 2):
        if not (facts.shows(a - b) and facts.shows(m - n) and facts.shows(n) and facts.shows(b)):
            continue
        if m == n or facts.shows(a - 1):
            gap = facts.shows(m - n - 1) and facts.shows(a - 1)
            strict = facts.shows(a - b, True) and facts.shows(n - 1)
            facts.learn(p - q * a if gap else p - q, partial(_larger_power, a, m, b, n, gap, strict), strict)
    growing = [atom for atom in facts.atoms if atom.kind in ("factorial", "binomial")]
    for x, y in permutations(growing[: tuning.Arithmetic.most_paired], 2):
        if x.args[1:] == y.args[1:] and facts.shows(x.args[0] - y.args[0]) and facts.shows(y.args[0]):
            facts.learn(x.poly - y.poly, axiom(f"larger_{x.kind}", x.args[0], *y.args))
    return facts.refutation if len(facts.rows) > before and facts.point() is None else None


def _powers(facts: Facts) -> Iterator[tuple[Poly, Poly, Poly]]:
    """(b^e, b, e). Factors with a constant base are gathered by their exponent, and by their base."""
    for monomial in facts.monomials():
        factors = [(atom, degree) for atom, degree in monomial if atom.kind == "exp"]
        for first, _ in factors:
            alike = tuple((atom, degree) for atom, degree in factors if atom.args[1] == first.args[1])
            base = math.prod(rational_power(atom.args[0].offset, degree) for atom, degree in alike)
            yield Poly({alike: 1}), constant(base), first.args[1]
            alike = tuple((atom, degree) for atom, degree in factors if atom.args[0] == first.args[0])
            yield Poly({alike: 1}), first.args[0], add_up(atom.args[1] * degree for atom, degree in alike)
    yield from ((atom.poly, atom.args[0], atom.args[1]) for atom in facts.atoms if atom.kind == "power")


def refuted_by_products(facts: Facts) -> Refutation | None:
    """Multiply facts by monomials where that gives a term already there, then by each other, and add them up."""
    products: dict[Fact, Summand] = {fact: (1, [as_factor(fact)]) for fact in facts.known}
    stated, targets = [fact for fact in facts.known if len(fact[0].terms) > 1], facts.monomials()
    equations = [(r.args[0] * sign, False) for r in facts.relations if r.kind == "=" for sign in (1, -1)]
    for stage in range(3):
        for fact, summand in _pairwise(facts, stated) if stage == 1 else _multiples(facts, stated, equations, targets):
            products.setdefault(fact, summand)
        if len(products) > tuning.Arithmetic.most_products:
            return None
        targets = list(dict.fromkeys(monomial for poly, _ in products for monomial in poly.terms if monomial))
        signs = [facts.sign_of(monomial) for monomial in targets if facts.is_natural(monomial)]
        every = products | {fact: (1, [as_factor(fact)]) for fact in signs}
        if weights := farkas.multipliers(list(every)):
            summands = [every.get(fact, (1, [])) for fact in weights]
            weighted = [(m * w, factors) for (m, factors), w in zip(summands, weights.values(), strict=True)]
            return lambda: facts.justified(combine(">", weighted)(ABSURD))
    return None


def _multiples(
    facts: Facts, stated: list[Fact], equations: list[Fact], targets: list[Monomial]
) -> Iterator[tuple[Fact, Summand]]:
    for poly, strict in stated:
        for monomial in _cofactors(poly, targets):
            if (poly, strict) in equations:
                yield (poly * Poly({monomial: 1}), False), (Poly({monomial: 1}), [("=", poly)])
            elif facts.is_natural(monomial):
                yield _product((poly, strict), facts.sign_of(monomial))


def _pairwise(facts: Facts, stated: list[Fact]) -> Iterator[tuple[Fact, Summand]]:
    short = [fact for fact in stated if len(fact[0].terms) <= 4][: tuning.Arithmetic.most_paired]
    for first, second in combinations(short, 2):
        yield _product(first, second)
    for monomial in facts.monomials():
        if len(monomial) == 2 and all(degree == 1 for _, degree in monomial):
            x, y = (atom.poly for atom, _ in monomial)
            for root in (x + y, x - y):
                facts.derived.append((square := (root * root, False), axiom("square", root)))
                yield square, (1, [as_factor(square)])


def _product(first: Fact, second: Fact) -> tuple[Fact, Summand]:
    return (first[0] * second[0], first[1] and second[1]), (1, [as_factor(first), as_factor(second)])


def _larger_power(a: Poly, m: Poly, b: Poly, n: Poly, gap: bool, strict: bool, rest: Proof) -> Proof:
    """a^m >= f a^n >= f b^n, where f is a if there is a gap between the exponents, and otherwise 1."""
    sign, f, between = ">" if strict else ">=", a if gap else ONE, power(a, n)
    return chain(
        axiom("larger_exponent", a, m, n, constant(int(gap))),
        axiom("strictly_larger_base" if strict else "larger_base", a, b, n),
        combine(">", [(1, [(">=", f - 1)]), (1, [])]),
        combine(sign, [(1, [(">=", power(a, m) - f * between)]), (1, [(">", f), (sign, between - power(b, n))])]),
    )(rest)


def _cofactors(poly: Poly, targets: list[Monomial]) -> list[Monomial]:
    """The monomials that take some term of the polynomial to a target."""
    spend(len(poly.terms) * len(targets) // 2)
    quotients = (times(target, reciprocal(monomial)) for monomial in poly.terms if monomial for target in targets)
    return list(dict.fromkeys(q for q in quotients if q and all(degree > 0 for _, degree in q)))
