"""The functions that atoms stand for, and substitution.

Every function is total here: 1/0 is 0, so is 0 to a negative power, and the factorial of a negative number is 1.
Where a claim is defined is a separate statement, so these values never reach a verdict.
Exponents, the ends of ranges, and the arguments of factorial and binomial are rounded down.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import count

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.polynomials import polynomial
from prover.kernel.polynomials.logic import both, connect, relation
from prover.kernel.polynomials.polynomial import ONE, ZERO, Atom, Poly, add_up, constant, fresh, progress, variable

MAX_EXPANDED = 64  # terms of a sum, or factors of a product or a binomial, that are written out at once
MAX_EVALUATED = 5000  # the same, if the result is a number
MAX_TRIAL_DIVISOR = 1000


def floor(poly: Poly) -> Poly:
    """Whole multiples of whole monomials move out, so that equal floors tend to be the same atom."""
    if poly.is_whole:
        return poly
    outside = Poly({m: math.floor(c) for m, c in poly.terms.items() if all(atom.is_whole for atom, _ in m)})
    inside = poly - outside
    if inside.is_constant:
        return outside
    if all(atom.is_whole for atom in inside.atoms):
        varying = inside - inside.offset
        inside = varying + Fraction(math.floor(inside.offset * varying.denominator), varying.denominator)
    return outside + Atom("floor", (inside,)).poly


def ceil(poly: Poly) -> Poly:
    if all(atom.is_whole for atom in poly.atoms):
        return floor(poly + 1 - Fraction(1, poly.denominator))
    return -floor(-poly)


def maximum(left: Poly, right: Poly) -> Poly:
    gap = left - right
    if gap.is_constant:
        return left if gap.offset > 0 else right
    return Atom("max", tuple(sorted((left, right), key=lambda poly: poly.key))).poly


def inverse(poly: Poly) -> Poly:
    if not poly.terms:
        return ZERO
    if len(poly.terms) > 1:
        scale = (1 if poly.terms[max(poly.terms)] > 0 else -1) / poly.content
        return Atom("inverse", (poly * scale,)).poly * scale
    [(monomial, c)] = poly.terms.items()
    result = Poly(
        {polynomial.reciprocal(tuple(factor for factor in monomial if factor[0].kind == "exp")): 1 / Fraction(c)}
    )
    for atom, degree in monomial:
        if atom.kind != "exp":
            result *= (atom.args[0] if atom.kind == "inverse" else Atom("inverse", (atom.poly,)).poly) ** degree
    return result


def power(base: Poly, exponent: Poly) -> Poly:
    """A constant base is factored into atoms "exp", p^m with p > 1, and "sign", (-1)^m. Each m is a monomial."""
    exponent = floor(exponent)
    if exponent.is_constant:
        degree = int(exponent.offset)
        return base**degree if degree >= 0 else inverse(base) ** -degree
    if not base.terms:
        return relation("=", exponent)
    if not base.is_constant:
        return Atom("power", (base, exponent)).poly
    value = base.offset
    factors = _factors(abs(value.numerator)) | {p: -times for p, times in _factors(value.denominator).items()}
    result = constant(polynomial.rational_power(value, int(exponent.offset)))
    for monomial, c in exponent.terms.items():
        if monomial:
            part = Poly({monomial: 1})
            for p, times in factors.items():
                result *= Poly({((Atom("exp", (constant(p), part)), times * int(c)),): 1})
            if value < 0 and c % 2:
                result *= Atom("sign", (part,)).poly
    return result


def _factors(number: int) -> dict[int, int]:
    """A large factor may be composite."""
    factors: dict[int, int] = {}
    for divisor in range(2, min(number, MAX_TRIAL_DIVISOR)):
        while number % divisor == 0:
            progress(1 + number.bit_length() // 2048)
            number //= divisor
            factors[divisor] = factors.get(divisor, 0) + 1
    return factors | {number: 1} if number > 1 else factors


def _calculated(name: str, *args: Poly) -> Poly:
    try:
        value = int(OPERATIONS[name](*(arg.offset for arg in args)))
    except BadInput:
        raise TooLarge("a number is too large") from None
    progress(value.bit_length() // 256)
    return constant(value)


def factorial(poly: Poly) -> Poly:
    poly = floor(poly)
    if poly.is_constant:
        return _calculated("factorial", poly) if poly.offset > 0 else ONE
    return Atom("factorial", (poly,)).poly


def falling(top: Poly, length: int) -> Poly:
    result = ONE
    for i in range(length):
        result *= top - i
    return result


def binomial(top: Poly, chosen: Poly) -> Poly:
    top, chosen = floor(top), floor(chosen)
    if top.is_constant and chosen.is_constant:
        return _calculated("binomial", top, chosen)
    if chosen.is_constant and chosen.offset <= MAX_EXPANDED:
        length = int(chosen.offset)
        return falling(top, length) * Fraction(1, math.factorial(length)) if length >= 0 else ZERO
    return Atom("binomial", (top, chosen)).poly


def bind(kind: str, index: Atom, *args: Poly) -> Poly:
    """The atom that binds the index in its last argument, under a name that depends on the shape alone."""
    *ends, body = args
    taken = (body.free - {index.name}).union(*(end.free for end in ends))
    name = next(name for i in count(body.height) if (name := f"#{i}") not in taken)
    return Atom(
        kind, (*ends, body if name == index.name else substitute(body, {index: variable(name).poly})), name
    ).poly


def instance(binder: Atom, value: Poly) -> Poly:
    return substitute(binder.args[-1], {variable(binder.name): value})


def quantify(kind: str, index: Atom, body: Poly) -> Poly:
    """ "for" or "exists", over all integers."""
    return bind(kind, index, both(body)) if index.name in body.free else both(body)


def fold(kind: str, index: Atom, low: Poly, high: Poly, body: Poly) -> Poly:
    """ "sum" or "product". A sum is split into its monomials, and factors without the index move out."""
    low, high = floor(low), floor(high)
    length = high - low + 1
    is_number = low.is_constant and body.free <= {index.name}
    if length.is_constant and length.offset <= (MAX_EVALUATED if is_number else MAX_EXPANDED):
        parts = (substitute(body, {index: low + i}) for i in range(int(length.offset)))
        return add_up(parts) if kind == "sum" else math.prod(parts, start=ONE)
    if kind == "product":
        if index.name not in body.free:
            return power(body, maximum(length, ZERO))
        return bind(kind, index, low, high, body)
    if list(body.terms.values()) == [1] and all(index.name in atom.free for atom in body.atoms):
        return bind(kind, index, low, high, body)
    sums = []
    for monomial, c in body.terms.items():
        inside = tuple(factor for factor in monomial if index.name in factor[0].free)
        outside = tuple(factor for factor in monomial if factor not in inside)
        sums.append(Poly({outside: c}) * fold(kind, index, low, high, Poly({inside: 1})))
    return add_up(sums)


def substitute(poly: Poly, values: Mapping[Atom, Poly]) -> Poly:
    """Replace variables, or other atoms, all at once."""
    images: dict[Atom, Poly] = {}
    for atom in poly.atoms:
        if atom in values:
            images[atom] = values[atom]
        elif any(replaced in atom for replaced in values):
            images[atom] = _rebuilt(atom, values)
    if not images:
        return poly
    if poly.is_atom:
        return images[poly.atoms[0]]
    powers: dict[tuple[Atom, int], Poly] = {}

    def image(monomial: polynomial.Monomial, c: polynomial.Rational) -> Poly:
        result = Poly({tuple(factor for factor in monomial if factor[0] not in images): c})
        for factor in monomial:
            if factor[0] in images:
                if factor not in powers:
                    powers[factor] = power(images[factor[0]], constant(factor[1]))
                result *= powers[factor]
        return result

    return add_up(image(monomial, c) for monomial, c in poly.terms.items())


def _rebuilt(atom: Atom, values: Mapping[Atom, Poly]) -> Poly:
    if atom.name:
        index, body = variable(atom.name), atom.args[-1]
        if atom.name in (taken := atom.free.union(*(old.free | new.free for old, new in values.items()))):
            body = instance(atom, (index := fresh(taken)).poly)  # so that nothing is captured
        body = substitute(body, values)
        if atom.kind in ("for", "exists"):
            return quantify(atom.kind, index, body)
        return fold(atom.kind, index, substitute(atom.args[0], values), substitute(atom.args[1], values), body)
    if atom.kind in ("and", "or"):  # lazily, as a later part may be too large
        return connect(atom.kind, (substitute(arg, values) for arg in atom.args))
    return FUNCTIONS[atom.kind][1](*(substitute(arg, values) for arg in atom.args))


FUNCTIONS: dict[str, tuple[int, Callable[..., Poly]]] = {  # by the kind of atom, each with its number of arguments
    **{kind: (1, partial(relation, kind)) for kind in polynomial.RELATIONS},
    "floor": (1, floor),
    "inverse": (1, inverse),
    "factorial": (1, factorial),
    "sign": (1, partial(power, -ONE)),
    "exp": (2, power),
    "power": (2, power),
    "max": (2, maximum),
    "binomial": (2, binomial),
}
