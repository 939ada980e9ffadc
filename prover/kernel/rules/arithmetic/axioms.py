"""The axioms of the arithmetic. Each holds, where its condition does, for the total functions of `polynomials.terms`.

An entry starts with one letter for each argument:
  q  any polynomial       z  one that is evidently whole     c  a whole constant from 1 to MAX_DEGREE
  s  a statement          i  a variable, the index           f  a polynomial, and the only one that may have the index
A final * stands for any number of q.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from prover.kernel.polynomials import polynomial, terms
from prover.kernel.polynomials.logic import above, at_least, both, either, equal, implies, negate, relation
from prover.kernel.polynomials.polynomial import ONE, TRUE, ZERO, Atom, Monomial, Poly, Rational, constant
from prover.kernel.polynomials.terms import binomial, factorial, falling, floor, fold, inverse, power, substitute
from prover.kernel.step import Rejected, require

Identity = tuple[Poly, Poly, Poly]  # a condition, and two sides that are equal under it
Implication = tuple[Poly, Poly]  # a condition and a conclusion
Rate = tuple[int, Rational, int]  # (i, b, j) stands for n!^i * b^n * n^j; in the end a larger one outgrows a smaller


def natural(*polys: Poly) -> Poly:
    return both(*(at_least(poly, 0) for poly in polys))


def whole(poly: Poly) -> Poly:
    return equal(floor(poly), poly)


def _power_of_sum(base: Poly, exponent: Poly) -> Identity:
    factors = (power(power(base, Poly({monomial: 1})), constant(c)) for monomial, c in exponent.terms.items())
    return relation("!=", base), power(base, exponent), math.prod(factors, start=ONE)


def _power_of_product(base: Poly, exponent: Poly, *factors: Poly) -> Identity:
    powers = math.prod((power(factor, exponent) for factor in factors), start=ONE)
    return equal(base, math.prod(factors, start=ONE)), power(base, exponent), powers


def _binomial(n: Poly, k: Poly) -> Identity:
    return natural(k, n - k), binomial(n, k), factorial(n) * inverse(factorial(k)) * inverse(factorial(n - k))


def _empty(kind: str, r: Atom, low: Poly, high: Poly, body: Poly) -> Identity:
    return above(low, high), fold(kind, r, low, high, body), ZERO if kind == "sum" else ONE


def _split(kind: str, r: Atom, low: Poly, high: Poly, body: Poly, middle: Poly) -> Identity:
    first, second = fold(kind, r, low, middle, body), fold(kind, r, middle + 1, high, body)
    joined = first + second if kind == "sum" else first * second
    return natural(middle + 1 - low, high - middle), fold(kind, r, low, high, body), joined


def _reindexed(backwards: bool, r: Atom, low: Poly, high: Poly, body: Poly) -> Identity:
    term = substitute(body, {r: high - r.poly if backwards else low + r.poly})
    return TRUE, fold("sum", r, low, high, body), fold("sum", r, ZERO, high - low, term)


def _by_residues(r: Atom, low: Poly, high: Poly, body: Poly, modulus: int) -> Identity:
    step, classes = Fraction(1, modulus), []
    for residue in range(modulus):
        term = substitute(body, {r: r.poly * modulus + residue})
        classes.append(fold("sum", r, terms.ceil((low - residue) * step), floor((high - residue) * step), term))
    return TRUE, fold("sum", r, low, high, body), polynomial.add_up(classes)


def _telescoping(r: Atom, low: Poly, high: Poly, antidifference: Poly) -> Identity:
    following, last, first = (substitute(antidifference, {r: value}) for value in (r.poly + 1, high + 1, low))
    return at_least(high + 1, low), fold("sum", r, low, high, following - antidifference), last - first


def _binomial_theorem(r: Atom, n: Poly, x: Poly, y: Poly, order: Poly) -> Identity:
    """(x + y)^n expanded, differentiated `order` times by x, and multiplied by x^order."""
    term = binomial(r.poly, order) * binomial(n, r.poly) * power(x, r.poly) * power(y, n - r.poly)
    total = binomial(n, order) * power(x, order) * power(x + y, n - order)
    return natural(n, order), fold("sum", r, ZERO, n, term), total


def _termwise(kind: str, r: Atom, low: Poly, high: Poly, body: Poly) -> Implication:
    every = terms.quantify("for", r, implies(natural(r.poly - low, high - r.poly), relation(kind, body)))
    return both(every, at_least(high, low) if kind == ">" else TRUE), relation(kind, fold("sum", r, low, high, body))


def rate(monomial: Monomial, n: Atom) -> Rate | None:
    base: Rational = 1
    for atom, degree in monomial:
        if atom.kind == "exp" and atom.args[1] == n.poly:
            base *= polynomial.rational_power(atom.args[0].offset, degree)
        elif atom != n and (atom.kind, atom.args) != ("factorial", (n.poly,)):
            return None
    return sum(degree for atom, degree in monomial if atom.kind == "factorial"), base, dict(monomial).get(n, 0)


def dominant_term(poly: Poly, n: Atom) -> tuple[Rate, Poly] | None:
    """The highest rate of growth in n, with its coefficient. None if some term has no rate."""
    rates: dict[Rate, Poly] = {}
    for monomial, c in poly.terms.items():
        inside = tuple(factor for factor in monomial if n.name in factor[0].free)
        if (growth := rate(inside, n)) is None:
            return None
        rates[growth] = rates.get(growth, ZERO) + Poly({tuple(f for f in monomial if f not in inside): c})
    return max(((growth, c) for growth, c in rates.items() if c.terms), default=((0, 1, 0), ZERO))


def _dominance(n: Atom, poly: Poly) -> Implication:
    """If its dominant term is positive, so is the polynomial from some point on."""
    if (term := dominant_term(poly, n)) is None:
        raise Rejected("a term has no known rate of growth")
    start = polynomial.fresh(poly.free | n.free)
    beyond = terms.quantify("for", n, implies(at_least(n.poly, start.poly), above(poly, 0)))
    return above(term[1], 0), terms.quantify("exists", start, beyond)


IDENTITIES: dict[str, tuple[str, Callable[..., Identity]]] = {
    "antisymmetry": ("q", lambda x: (natural(x, -x), x, ZERO)),
    "true": ("s", lambda s: (s, s, ONE)),
    "false": ("s", lambda s: (negate(s), s, ZERO)),
    "max": ("qq", lambda x, y: (at_least(x, y), terms.maximum(x, y), x)),
    "floor_shift": ("qqz", lambda x, y, n: (equal(y, n), floor(x), floor(x - y) + y)),
    "inverse": ("q", lambda x: (relation("!=", x), x * inverse(x), ONE)),
    "inverse_of_zero": ("q", lambda x: (equal(x, 0), inverse(x), ZERO)),
    "even_power": ("z", lambda n: (whole(n * Fraction(1, 2)), power(-ONE, n), ONE)),
    "odd_power": ("z", lambda n: (negate(whole(n * Fraction(1, 2))), power(-ONE, n), -ONE)),
    "power_of_sum": ("qz", _power_of_sum),
    "power_of_product": ("qz*", _power_of_product),
    "power_of_power": ("qzz", lambda x, m, n: (TRUE, power(power(x, m), n), power(x, m * n))),
    "power_of_inverse": ("qz", lambda x, n: (TRUE, power(inverse(x), n), inverse(power(x, n)))),
    "factorial_base": ("z", lambda n: (above(ZERO, n), factorial(n), ONE)),
    "factorial_step": ("zc", lambda n, c: (natural(n), factorial(n + c), factorial(n) * falling(n + c, c))),
    "binomial": ("zz", _binomial),
    "binomial_zero": ("zz", lambda n, k: (either(above(ZERO, k), natural(n, k - n - 1)), binomial(n, k), ZERO)),
    "upper_negation": ("zz", lambda n, k: (TRUE, binomial(n, k), power(-ONE, k) * binomial(k - n - 1, k))),
    "binomial_symmetry": ("zz", lambda n, k: (natural(n), binomial(n, k), binomial(n, n - k))),
    **{f"empty_{kind}": ("izzf", partial(_empty, kind)) for kind in ("sum", "product")},
    **{f"split_{kind}": ("izzfz", partial(_split, kind)) for kind in ("sum", "product")},
    "shift_sum": ("izzf", partial(_reindexed, False)),
    "reverse_sum": ("izzf", partial(_reindexed, True)),
    "sum_by_residues": ("izzfc", _by_residues),
    "telescoping": ("izzf", _telescoping),
    "binomial_theorem": ("izqqz", _binomial_theorem),
}
IMPLICATIONS: dict[str, tuple[str, Callable[..., Implication]]] = {
    "square": ("q", lambda x: (TRUE, natural(x * x))),
    "max_bound": ("qq", lambda x, y: (TRUE, at_least(terms.maximum(x, y), x))),
    "floor_bounds": ("q", lambda x: (TRUE, both(at_least(x, floor(x)), above(floor(x) + 1, x)))),
    "whole_power": ("zz", lambda b, n: (natural(n), whole(power(b, n)))),
    "idempotent_power": (  # if b^2 = b modulo 1/x, then so is b^n
        "zzq",
        lambda b, n, x: (both(natural(n - 1), whole((b * b - b) * x)), whole((power(b, n) - b) * x)),
    ),
    "natural_power": ("qz", lambda x, n: (natural(x), natural(power(x, n)))),
    "positive_power": ("qz", lambda x, n: (above(x, 0), above(power(x, n), 0))),
    "bernoulli": ("qz", lambda x, n: (natural(x, n), at_least(power(x, n), n * (x - 1) + 1))),
    "larger_base": ("qqz", lambda x, y, n: (natural(x - y, y, n), at_least(power(x, n), power(y, n)))),
    "strictly_larger_base": (
        "qqz",
        lambda x, y, n: (both(above(x, y), natural(y, n - 1)), above(power(x, n), power(y, n))),
    ),
    "larger_exponent": (
        "qzzz",
        lambda x, m, n, k: (natural(x - 1, m - n - k), at_least(power(x, m), power(x, n) * power(x, k))),
    ),
    "factorial_bound": ("z", lambda n: (TRUE, at_least(factorial(n), n))),
    "larger_factorial": ("zz", lambda m, n: (at_least(m, n), at_least(factorial(m), factorial(n)))),
    "natural_binomial": ("zz", lambda n, k: (natural(n), natural(binomial(n, k)))),
    "positive_binomial": ("zz", lambda n, k: (natural(k, n - k), above(binomial(n, k), 0))),
    "inner_binomial": ("zz", lambda n, k: (natural(k - 1, n - k - 1), at_least(binomial(n, k), n))),
    "binomial_bound": ("zz", lambda n, k: (natural(n), at_least(power(constant(2), n), binomial(n, k)))),
    "larger_binomial": ("zzz", lambda m, n, k: (natural(m - n, n), at_least(binomial(m, k), binomial(n, k)))),
    **{f"termwise{kind}": ("izzf", partial(_termwise, kind)) for kind in (">=", ">", "=")},
    "dominance": ("if", _dominance),
}


def as_variable(poly: Poly) -> Atom:
    require(poly.is_atom and poly.kind == "variable", "a variable is missing")
    return poly.atoms[0]


def arguments(sorts: str, args: list[Poly]) -> list[Poly | Atom | int]:
    if sorts.endswith("*"):
        sorts = sorts[:-1].ljust(len(args), "q")
    require(len(sorts) == len(args), "an axiom has the wrong number of arguments")
    read: list[Poly | Atom | int] = []
    for sort, arg in zip(sorts, args, strict=True):
        is_small = arg.is_whole and arg.is_constant and 1 <= arg.offset <= polynomial.MAX_DEGREE
        require({"z": arg.is_whole, "s": arg.is_statement, "c": is_small}.get(sort, True), "an argument is ill-sorted")
        require(sorts[0] != "i" or sort in "if" or not arg.free & args[0].free, "the index would be captured")
        read.append(as_variable(arg) if sort == "i" else int(arg.offset) if sort == "c" else arg)
    return read


def axiom(name: str, args: list[Poly]) -> Implication:
    if name in IDENTITIES:
        condition, left, right = IDENTITIES[name][1](*arguments(IDENTITIES[name][0], args))
        return condition, equal(left, right)
    require(name in IMPLICATIONS, "there is no such axiom")
    return IMPLICATIONS[name][1](*arguments(IMPLICATIONS[name][0], args))
