"""Limits of sequences."""

import math
from fractions import Fraction

from prover.kernel.arithmetic import INF, Exact
from prover.kernel.polynomials.logic import connect, relation
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, STATEMENTS, TRUE, ZERO, Atom, Poly, Rational, constant
from prover.kernel.polynomials.terms import MAX_EXPANDED, binomial, factorial, falling, inverse, substitute
from prover.search.arithmetic import signs, sums
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.cases import cleared, period, piecewise, power_cases

MAX_PERIOD = 1000
SQUEEZE_WORK = 200_000
Rate = tuple[int, Rational, int]  # (i, b, j) stands for n!^i * b^n * n^j


def limit_of(poly: Poly, index: Atom) -> Exact:
    """Raises Stuck if there is none, or none is found. Each rewriting holds for all large values of the index."""
    for atom in poly.atoms:
        if atom.kind == "floor" and (line := poly.linear_in(atom)):
            with allowance(SQUEEZE_WORK):  # the sequence lies between these two
                return _common([line[0] * (atom.args[0] - gap) + line[1] for gap in (0, 1)], index)
    for atom in poly.nested():
        if 1 < (modulus := period(atom, index)) <= MAX_PERIOD:
            return _common([substitute(poly, {index: index.poly * modulus + r}) for r in range(modulus)], index)
        if (value := _in_the_end(atom, index)) is not None:
            return limit_of(substitute(poly, {atom: value}), index)
    (rate, c), (other_rate, d) = (_dominant(part, index) for part in _quotient(poly, index))
    if c == 0 or rate < other_rate:
        return 0
    return constant(Fraction(c) / d).offset if rate == other_rate else INF if c * d > 0 else -INF


def _common(sequences: list[Poly], index: Atom) -> Exact:
    limits = {limit_of(sequence, index) for sequence in sequences}
    if len(limits) > 1:
        raise Stuck
    return limits.pop()


def _in_the_end(atom: Atom, index: Atom) -> Poly | None:
    """What an atom is from some point on, if that is simpler."""
    if atom.kind == "max" or atom.kind in STATEMENTS:
        return next(value for condition, value in piecewise(atom) or () if _holds(condition, index))
    if atom.kind == "floor" and not isinstance(near := limit_of(atom.args[0], index), float):
        return constant(math.floor(near) - (isinstance(near, int) and _sign(atom.args[0] - near, index) < 0))
    if atom.kind == "sum":
        return sums.simpler(atom)
    if atom.kind == "power" and (cases := power_cases(*atom.args)):
        return next(value for condition, value in cases if _holds(condition, index))
    if atom.kind == "inverse" and not _holds(relation("!=", atom.args[0]), index):
        return ZERO
    if (
        atom.kind == "factorial"
        and (gap := atom.args[0] - index.poly).is_constant
        and 0 < abs(int(gap.offset)) <= MAX_EXPANDED
    ):
        if gap.offset > 0:
            return factorial(index.poly) * falling(atom.args[0], int(gap.offset))
        return factorial(index.poly) * inverse(falling(index.poly, -int(gap.offset)))
    if atom.kind == "binomial" and (gap := atom.args[0] - atom.args[1]).is_constant and _sign(atom.args[0], index) > 0:
        return binomial(atom.args[0], gap)
    return None


def _holds(statement: Poly, index: Atom) -> bool:
    """From some point on; and if not, it fails from some point on."""
    if statement.kind in RELATIONS:
        return relation(statement.kind, constant(_sign(statement.args[0], index))) == TRUE
    if statement.kind in ("and", "or"):
        return connect(statement.kind, (constant(int(_holds(arg, index))) for arg in statement.args)) == TRUE
    if statement.kind != "constant":
        raise Stuck
    return statement == TRUE


def _sign(poly: Poly, index: Atom) -> int:
    (_, c), (_, d) = (_dominant(part, index) for part in _quotient(poly, index))
    return (c * d > 0) - (c * d < 0)


def _quotient(poly: Poly, index: Atom) -> tuple[Poly, Poly]:
    for atom in poly.atoms:
        if atom.kind == "inverse":
            numerator, degree = cleared(poly, atom)
            (a, b), (c, d) = _quotient(numerator, index), _quotient(atom.args[0], index)
            if _dominant(c, index)[1] == 0:
                raise Stuck
            return a * d**degree, b * c**degree
    return poly, ONE


def _dominant(poly: Poly, index: Atom) -> tuple[Rate, Rational]:
    rates: dict[Rate, Rational] = {}
    fastest = factorial(index.poly).atoms[0]
    for monomial, c in poly.terms.items():
        if (growth := signs.growth(tuple(factor for factor in monomial if factor[0] != fastest), index)) is None:
            raise Stuck
        rate = (dict(monomial).get(fastest, 0), *growth)
        rates[rate] = rates.get(rate, 0) + c
    return max(((rate, c) for rate, c in rates.items() if c), default=((0, 1, 0), 0))
