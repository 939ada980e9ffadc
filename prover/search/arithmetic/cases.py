"""Atoms that are defined by cases. The conditions of an atom's cases exclude each other, and one of them holds."""

import math

from prover.kernel.polynomials.logic import above, at_least, both, connect, either, equal, negate, relation
from prover.kernel.polynomials.polynomial import ONE, STATEMENTS, ZERO, Atom, Poly, add_up, constant
from prover.kernel.polynomials.terms import factorial, floor, inverse, power

Cases = list[tuple[Poly, Poly]]  # a condition, and the atom's value under it


def piecewise(atom: Atom) -> Cases | None:
    """Of a maximum, a power of -1, or a statement that is used as a number."""
    if atom.kind == "max":
        left, right = atom.args
        return [(at_least(left, right), left), (above(right, left), right)]
    if atom.kind == "sign":
        [exponent] = atom.args
        even = equal(floor(exponent * inverse(constant(2))) * 2, exponent)
        return [(even, ONE), (negate(even), -ONE)]
    if atom.kind in STATEMENTS:
        return [(atom.poly, ONE), (negate(atom.poly), ZERO)]
    return None


def binomial_cases(top: Poly, chosen: Poly) -> Cases:
    def quotient(upper: Poly) -> Poly:
        return factorial(upper) * inverse(factorial(chosen)) * inverse(factorial(upper - chosen))

    return [
        (both(at_least(chosen, 0), at_least(top, chosen)), quotient(top)),
        (either(above(ZERO, chosen), both(at_least(top, 0), above(chosen, top))), ZERO),
        (both(at_least(chosen, 0), above(ZERO, top)), power(-ONE, chosen) * quotient(chosen - top - 1)),
    ]


def power_cases(base: Poly, exponent: Poly) -> Cases | None:
    """A power of a product, or to a sum, as a product of simpler powers."""
    if len(base.terms) == 1:
        [(monomial, c)] = base.terms.items()
        if c != 1 or len(monomial) > 1 or monomial[0][1] != 1 or monomial[0][0].kind in ("exp", "power", "inverse"):
            factors = (power(_atom_power(atom, exponent), constant(degree)) for atom, degree in monomial)
            return [(ONE, math.prod(factors, start=power(constant(c), exponent)))]
    for atom in base.atoms:
        if atom.kind == "inverse":
            numerator, degree = cleared(base, atom)
            value = power(numerator, exponent) * inverse(power(atom.args[0], exponent)) ** degree
            vanishes = equal(atom.args[0], 0)
            return [(negate(vanishes), value), (vanishes, power(base.by_degree(atom).get(0, ZERO), exponent))]
    if base.content != 1:
        return [(ONE, power(constant(base.content), exponent) * power(base * (1 / base.content), exponent))]
    if exponent.is_whole and list(exponent.terms.values()) != [1]:
        parts = (power(power(base, Poly({monomial: 1})), constant(c)) for monomial, c in exponent.terms.items())
        return [(relation("!=", base), math.prod(parts, start=ONE)), (equal(base, 0), equal(exponent, 0))]
    return None


def _atom_power(atom: Atom, exponent: Poly) -> Poly:
    if atom.kind in ("exp", "power"):
        return power(atom.args[0], atom.args[1] * exponent)
    return inverse(power(atom.args[0], exponent)) if atom.kind == "inverse" else power(atom.poly, exponent)


def cleared(poly: Poly, reciprocal: Atom) -> tuple[Poly, int]:
    """(p, j) such that the polynomial is p / d^j wherever d, of which the atom is the inverse, is not 0."""
    parts = poly.by_degree(reciprocal)
    highest = max(parts, default=0)
    return add_up(part * reciprocal.args[0] ** (highest - degree) for degree, part in parts.items()), highest


def without_maximum(statement: Poly) -> Poly | None:
    """An inequality that is monotonic in a maximum holds of both its arguments, or else of either."""
    if statement.kind in (">=", ">"):
        [poly] = statement.args
        for atom in poly.atoms:
            if atom.kind == "max" and (parts := poly.linear_in(atom)) and parts[0].is_constant:
                options = (relation(statement.kind, parts[0] * arg + parts[1]) for arg in atom.args)
                return connect("or" if parts[0].offset > 0 else "and", options)
    return None


def period(atom: Atom, index: Atom) -> int:
    """A modulus such that, within one residue class, the index is no longer a factor under this floor or sign."""
    if atom.kind not in ("floor", "sign"):
        return 1
    coefficients = [c for m, c in atom.args[0].terms.items() if index in dict(m) and all(a.is_whole for a, _ in m)]
    return math.lcm(*(2 if atom.kind == "sign" else c.denominator for c in coefficients))
