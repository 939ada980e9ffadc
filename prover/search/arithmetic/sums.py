"""Closed forms of finite sums. Each equals its sum for all values of the variables, empty ranges included."""

import math
from fractions import Fraction

from prover.kernel.polynomials.logic import above, at_least, both, negate
from prover.kernel.polynomials.polynomial import FALSE, ONE, RELATIONS, TRUE, ZERO, Atom, Poly, add_up, constant, fresh
from prover.kernel.polynomials.terms import (
    MAX_EXPANDED,
    ceil,
    falling,
    floor,
    fold,
    instance,
    inverse,
    maximum,
    power,
    substitute,
)
from prover.search.arithmetic.cases import period, piecewise

MAX_PERIOD = 1000


def simpler(total: Atom) -> Poly | None:
    """The sum in closed form, or in terms of sums of simpler things."""
    index = fresh(total.free)
    low, high, body = total.args[0], total.args[1], instance(total, index.poly)
    for method in (_geometric, _binomial, _by_parts):
        if (result := method(index, low, high, body)) is not None:
            return result
    return None


def _factored(body: Poly, index: Atom, top: Poly | None = None) -> tuple[int, Poly, Poly] | None:
    """(j, x, y) if the body is r^j * x^r * y^(top - r), for r from 0 to top."""
    if list(body.terms.values()) != [1]:
        return None
    degree, x, y = 0, ONE, ONE
    for atom, times in next(iter(body.terms)):
        base = -ONE if atom.kind == "sign" else atom.args[0] if atom.kind in ("exp", "power") else None
        if atom == index:
            degree = times
        elif base is None or index.name in base.free:
            return None
        elif atom.args[-1] == index.poly:
            x *= power(base, constant(times))
        elif top is not None and atom.args[-1] == top - index.poly:
            y *= power(base, constant(times))
        else:
            return None
    return degree, x, y


def _geometric(index: Atom, low: Poly, high: Poly, body: Poly) -> Poly | None:
    """r^j b^r telescopes: it is the difference of q(r) b^r for a polynomial q, which is found from the top down."""
    factors = _factored(body, index)
    if factors is None or not factors[1].is_constant or not factors[1].terms:
        return None
    (degree, base, _), r = factors, index.poly
    rest, q = r**degree, ZERO
    while rest.terms:
        j, leading = max(rest.by_degree(index).items())
        term = r ** (j + 1) * Fraction(1, j + 1) if base == ONE else r**j * inverse(base - 1)
        q += term * leading
        rest -= (substitute(term, {index: r + 1}) * base - term) * leading
    after, before = (substitute(q, {index: end}) * power(base, end) for end in (high + 1, low))
    return at_least(high + 1, low) * (after - before)


def _binomial(index: Atom, low: Poly, high: Poly, body: Poly) -> Poly | None:
    """The binomial theorem and its derivatives, less the few terms that the range leaves out."""
    atom = next((atom for atom in body.atoms if atom.kind == "binomial" and atom.args[1] == index.poly), None)
    if atom is None or index.name in (top := atom.args[0]).free or not (parts := body.linear_in(atom)):
        return None
    factors = _factored(parts[0], index, top)
    if (
        factors is None
        or parts[1] != ZERO
        or not all(p.is_constant and p.offset <= MAX_EXPANDED for p in (low, top - high))
    ):
        return None
    if low.offset < 0 or (top - high).offset < 0:  # if top is negative, the terms past these ends are not 0
        return None
    degree, x, y = factors
    full = add_up(falling(top, i) * x**i * power(x + y, top - i) * _stirling(degree, i) for i in range(degree + 1))
    left_out = fold("sum", index, ZERO, low - 1, body) + fold("sum", index, high + 1, top, body)
    return at_least(high, low) * (full - left_out)


def _stirling(n: int, k: int) -> int:
    """r^n is the sum over k of this, times r(r-1)...(r-k+1)."""
    return int(sum((-1) ** (k - i) * math.comb(k, i) * i**n for i in range(k + 1))) // math.factorial(k)


def _by_parts(index: Atom, low: Poly, high: Poly, body: Poly) -> Poly | None:
    """Cut the range into residue classes, or at the point where a linear inequality turns."""

    def over(start: Poly, end: Poly, old: Atom, new: Poly) -> Poly:
        return fold("sum", index, start, end, substitute(body, {old: new}))

    for atom in body.nested():
        if index.name not in atom.free:
            continue
        if 1 < (modulus := period(atom, index)) <= MAX_PERIOD:
            step = Fraction(1, modulus)
            return add_up(
                over(ceil((low - r) * step), floor((high - r) * step), index, index.poly * modulus + r)
                for r in range(modulus)
            )
        if atom.kind == "sum" and (inner := simpler(atom)) is not None:
            return over(low, high, atom, inner)
        if atom.kind == "max":
            return over(low, high, atom, add_up(condition * value for condition, value in piecewise(atom) or ()))
        if atom.kind in RELATIONS and (parts := atom.args[0].linear_in(index)) and parts[0].is_constant:
            if atom.kind in ("=", "!="):
                zero = both(at_least(atom.args[0], 0), negate(above(atom.args[0], 0)))
                return over(low, high, atom, zero if atom.kind == "=" else negate(zero))
            rising, root = parts[0].offset > 0, -parts[1] * inverse(parts[0])
            turn = ceil(root) if rising == (atom.kind == ">=") else floor(root) + 1
            before, after = (FALSE, TRUE) if rising else (TRUE, FALSE)
            return over(low, -maximum(-high, ONE - turn), atom, before) + over(maximum(low, turn), high, atom, after)
    return None


def evaluated(poly: Poly) -> Poly:
    """With sums in closed form as far as that goes."""
    while True:
        forms = {atom: form for atom in poly.nested() if atom.kind == "sum" and (form := simpler(atom)) is not None}
        if not forms:
            return poly
        poly = substitute(poly, forms)
