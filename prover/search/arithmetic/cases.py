"""Atoms that are defined by cases. The conditions of an atom's cases exclude each other, and one of them holds."""

import math
from functools import partial

from prover.kernel.polynomials.logic import above, connect, relation
from prover.kernel.polynomials.polynomial import ONE, STATEMENTS, ZERO, Atom, Poly, constant
from prover.kernel.polynomials.terms import power
from prover.search.arithmetic.coefficients import linear_in
from prover.search.arithmetic.proofs import Lemma, Proof, absurd, axiom, chain, combine, have
from prover.search.arithmetic.reasoning import Case, by_cases, cleared, identity, modulo_inverse


def piecewise(atom: Atom) -> list[Case] | None:
    """Of a maximum, a power of -1, or a statement that is used as a number."""
    if atom.kind == "max":
        left, right = atom.args
        return [identity("max", left, right), identity("max", right, left).given(above(right, left))]
    if atom.kind == "sign":
        return [identity("even_power", *atom.args), identity("odd_power", *atom.args)]
    if atom.kind in STATEMENTS:
        return [identity("true", atom.poly), identity("false", atom.poly)]
    return None


def binomial_cases(atom: Atom) -> list[Case]:
    top, chosen = atom.args
    negated, quotient = identity("upper_negation", top, chosen), identity("binomial", chosen - top - 1, chosen)
    sign = power(-ONE, chosen)
    joined = combine("=", [(1, [negated.difference]), (sign, [quotient.difference])])
    below = Case(quotient.condition, atom.poly, sign * quotient.value, chain(negated.lemma, quotient.lemma, joined))
    return [identity("binomial", top, chosen), identity("binomial_zero", top, chosen), below]


def power_cases(base: Poly, exponent: Poly) -> list[Case] | None:
    """A power of a product, or to a sum, as a product of simpler powers."""
    if len(base.terms) == 1:
        [(monomial, c)] = base.terms.items()
        [(atom, degree), *others] = monomial
        if c != 1 or others or (degree > 1 and atom.kind != "exp"):
            factors = ([Poly({((a, d),): 1})] if a.kind == "exp" else [a.poly] * d for a, d in monomial)
            return [identity("power_of_product", base, exponent, constant(c), *(f for each in factors for f in each))]
        if atom.kind in ("exp", "power"):
            return [identity("power_of_power", atom.args[0], atom.args[1] * degree, exponent)]
        if atom.kind == "inverse":
            return [identity("power_of_inverse", atom.args[0], exponent)]
    for atom in base.atoms:
        if atom.kind == "inverse":
            numerator, degree = cleared(base, atom)
            product = identity("power_of_product", base, exponent, numerator, *[atom.poly] * degree)
            inversion = identity("inverse", *atom.args)
            same = combine("=", [modulo_inverse(base - numerator * atom.poly**degree, atom)])
            lemma = chain(inversion.lemma, same, product.lemma)
            return [
                Case(inversion.condition, product.left, product.value, lemma),
                identity("inverse_of_zero", *atom.args),
            ]
    if base.content != 1:
        return [identity("power_of_product", base, exponent, constant(base.content), base * (1 / base.content))]
    if list(exponent.terms.values()) != [1]:
        return [identity("power_of_sum", base, exponent), identity("power_of_product", base, exponent, ZERO)]
    return None


def without_maximum(statement: Poly) -> tuple[Poly, Lemma] | None:
    """An inequality that is monotonic in a maximum holds of both its arguments, or else of either."""
    if statement.kind in (">=", ">"):
        for atom in statement.args[0].atoms:
            if atom.kind == "max" and (line := linear_in(statement.args[0], atom)) and line[0].is_constant:
                return _at_each_argument(statement, atom, *line)
    return None


def _at_each_argument(statement: Poly, atom: Atom, slope: Poly, rest: Poly) -> tuple[Poly, Lemma]:
    kind, fact = statement.kind, (1, [(statement.kind, statement.args[0])])
    options = [relation(kind, slope * arg + rest) for arg in atom.args]
    if slope.offset < 0:
        bounds = [axiom("max_bound", *atom.args), axiom("max_bound", *reversed(atom.args))]
        sums = [combine(kind, [fact, (-slope, [(">=", atom.poly - arg)])]) for arg in atom.args]
        return connect("and", options), chain(*bounds, *sums)

    def attained(case: Case, option: Poly) -> Proof:
        return chain(case.lemma, combine(kind, [fact, (-slope, [case.difference])]))(absurd(option))

    def refutation() -> Proof:
        pairs = zip(piecewise(atom) or (), options, strict=True)
        return by_cases([(case.condition, partial(attained, case, option)) for case, option in pairs])

    return (choice := connect("or", options)), have(choice, refutation)


def period(atom: Atom, index: Atom) -> int:
    """A modulus such that, within one residue class, the index is no longer a factor under this floor or sign."""
    if atom.kind not in ("floor", "sign"):
        return 1
    coefficients = [c for m, c in atom.args[0].terms.items() if index in dict(m) and all(a.is_whole for a, _ in m)]
    return math.lcm(*(2 if atom.kind == "sign" else c.denominator for c in coefficients))
