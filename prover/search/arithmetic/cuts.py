"""A proof that linear inequalities have no integer solution, along the path of the Omega test.

Dividing a row by the gcd of its coefficients is a Chvatal-Gomory cut, and eliminating an unknown is a sum of rows.
The dark shadow is no consequence of the rows. But a solution either lies on one of a few planes close to a lower
bound, which are split off in turn, or is far from all lower bounds; and the real shadow of that is the dark one.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from prover.kernel.polynomials.logic import at_least
from prover.kernel.polynomials.polynomial import Monomial, Poly, Rational, add_up
from prover.search.arithmetic import omega
from prover.search.arithmetic.budget import Stuck, spend
from prover.search.arithmetic.omega import Row
from prover.search.arithmetic.proofs import ABSURD, Lemma, Proof, chain, combine, split


@dataclass(frozen=True)
class _Bound:
    """A row, after any changes of variable, as a weighted sum of facts `poly >= 0` in the original unknowns."""

    row: Row
    weights: dict[Poly, Rational]

    @property
    def poly(self) -> Poly:
        return add_up(poly * weight for poly, weight in self.weights.items())

    @property
    def lemma(self) -> Lemma:
        return combine(">=", [(weight, [(">=", poly)]) for poly, weight in self.weights.items()])


def refutation(polys: Iterable[Poly]) -> Proof:
    """That these whole polynomials are all at least 0."""
    return _refute([_Bound({m: int(c) for m, c in poly.terms.items()}, {poly: 1}) for poly in polys])


def _sum(a: int, left: _Bound, b: int, right: _Bound) -> _Bound:
    weights = {p: a * left.weights.get(p, 0) + b * right.weights.get(p, 0) for p in left.weights | right.weights}
    return _Bound(omega.combined(a, left.row, b, right.row), weights)


def _refute(bounds: list[_Bound]) -> Proof:
    tightest: dict[omega.Form, tuple[int, int, _Bound]] = {}
    for bound in bounds:
        spend(1 + len(bound.row))
        divisor, offset = math.gcd(*(c for x, c in bound.row.items() if x)), bound.row.get((), 0)
        if divisor:
            form = tuple(sorted((x, c // divisor) for x, c in bound.row.items() if x))
            if form not in tightest or offset // divisor < tightest[form][0]:
                tightest[form] = offset // divisor, divisor, bound
        elif offset < 0:
            return bound.lemma(ABSURD)
    system, cuts = {}, []
    for form, (offset, divisor, bound) in tightest.items():
        weights: dict[Poly, Rational] = {poly: Fraction(weight, divisor) for poly, weight in bound.weights.items()}
        if excess := bound.row.get((), 0) % divisor:
            weights = {(bound.poly - excess) * Fraction(1, divisor): 1}
            if len(bound.weights) > 1:  # a multiple of one fact has the same normal form
                cuts.append(bound.lemma)
        system[form] = _Bound(dict(form) | ({(): offset} if offset else {}), weights)
    if not system:
        raise Stuck
    width, form = omega.narrowest({form: offset for form, (offset, _, _) in tightest.items()})
    if width > 0:
        return chain(*cuts)(_project(list(system.values()), system[form], width))
    low, high = system[form], system[omega.opposite(form)]
    rest = [_sum(1, low, 1, high)] if width < 0 else _without_equation([low, high, *system.values()])
    return chain(*cuts)(_refute(rest))


def _without_equation(bounds: list[_Bound]) -> list[_Bound]:
    """The first two are an equation. Euclid's algorithm changes variables, which alters no polynomial and no gcd."""
    while True:
        equation = bounds[0].row
        unknown = min((x for x in equation if x), key=lambda x: abs(equation[x]))
        if abs(pivot := equation[unknown]) == 1:
            break
        change = {x: -(c // pivot) for x, c in equation.items() if x != unknown}
        bounds = [_Bound(omega.combined(1, b.row, b.row.get(unknown, 0), change), b.weights) for b in bounds]
    return [
        _sum(1, bound, abs(c), bounds[c * pivot > 0]) if (c := bound.row.get(unknown)) else bound for bound in bounds
    ]


def _shadow(system: list[_Bound], unknown: Monomial) -> list[_Bound]:
    lower, upper = ([bound for bound in system if bound.row.get(unknown, 0) * sign > 0] for sign in (1, -1))
    sums = [_sum(-high.row[unknown], low, low.row[unknown], high) for low in lower for high in upper]
    return [*(bound for bound in system if unknown not in bound.row), *sums]


def _project(system: list[_Bound], strip: _Bound, width: float) -> Proof:
    unknown, _, _, distances = omega.cheapest_column([bound.row for bound in system])
    shadow = _shadow(system, unknown)
    if not any(distances) or omega.solve(bound.row for bound in shadow) is None:
        return _refute(shadow)
    is_narrow, lower = width < sum(distances), [bound for bound in system if bound.row.get(unknown, 0) > 0]
    planes: list[tuple[Poly, Proof]] = []
    for bound, distance in [(strip, int(width) + 1)] if is_narrow else zip(lower, distances, strict=True):
        place, poly = system.index(bound), bound.poly
        for gap in range(distance):
            at_most = _Bound(omega.combined(-1, bound.row, gap, {(): 1}), {-poly + gap: 1})
            planes.append((at_least(poly, gap + 1), _refute([*system, at_most])))
            system[place] = _Bound(omega.combined(1, bound.row, -gap - 1, {(): 1}), {poly - gap - 1: 1})
    rest = _refute(system if is_narrow else _shadow(system, unknown))
    for beyond, proof in reversed(planes):
        rest = split(beyond, proof, rest)
    return rest
