"""Limits of sequences."""

import math
from fractions import Fraction

from prover.kernel.arithmetic import INF, Exact
from prover.kernel.polynomials.logic import above, at_least, both, connect, relation
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, STATEMENTS, TRUE, Atom, Poly, Rational, constant
from prover.kernel.polynomials.terms import MAX_EXPANDED, factorial, falling, substitute
from prover.kernel.rules.arithmetic.axioms import Rate, dominant_term
from prover.search import tuning
from prover.search.arithmetic import sums
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.cases import period, piecewise, power_cases
from prover.search.arithmetic.coefficients import linear_in, nested
from prover.search.arithmetic.proofs import add, axiom, chain
from prover.search.arithmetic.reasoning import Case, cleared, identity, merged, solved


def limit_of(poly: Poly, index: Atom) -> Exact:
    """Raises Stuck if there is none, or none is found. Each rewriting holds for all large values of the index."""
    for atom in poly.atoms:
        if atom.kind == "floor" and (line := linear_in(poly, atom)):
            with allowance(tuning.Arithmetic.squeeze_work):  # the sequence lies between these two
                return _common([line[0] * (atom.args[0] - gap) + line[1] for gap in (0, 1)], index)
    for atom in nested(poly):
        if 1 < (modulus := period(atom, index)) <= tuning.Arithmetic.limit_period:
            return _common([substitute(poly, {index: index.poly * modulus + r}) for r in range(modulus)], index)
        if case := in_the_end(atom, index):
            return limit_of(substitute(poly, {case.atom: case.value}), index)
    (rate, c), (other_rate, d) = (_dominant(part, index) for part in _quotient(poly, index))
    if c == 0 or rate < other_rate:
        return 0
    return constant(Fraction(c) / d).offset if rate == other_rate else INF if c * d > 0 else -INF


def _common(sequences: list[Poly], index: Atom) -> Exact:
    limits = {limit_of(sequence, index) for sequence in sequences}
    if len(limits) > 1:
        raise Stuck
    return limits.pop()


def in_the_end(atom: Atom, index: Atom) -> Case | None:
    """What an atom is from some point on, if that is simpler. The case's condition then holds."""
    n, args = index.poly, atom.args
    if atom.kind == "max" or atom.kind in STATEMENTS:
        return _prevailing(piecewise(atom), index)
    if atom.kind == "floor" and not isinstance(near := limit_of(args[0], index), float):
        return _floor_is(atom, math.floor(near) - (isinstance(near, int) and sign(args[0] - near, index) < 0))
    if atom.kind == "sum" and (cases := sums.simpler(atom)):
        return merged(cases)
    if atom.kind == "power":
        return _prevailing(power_cases(*args), index)
    if atom.kind == "inverse":
        return _prevailing([identity("inverse_of_zero", *args)], index)
    if atom.kind == "factorial" and (gap := args[0] - n).is_constant and 0 < abs(int(gap.offset)) <= MAX_EXPANDED:
        if gap.offset > 0:
            return identity("factorial_step", n, gap)
        step, case = identity("factorial_step", *args, -gap), solved(atom, falling(n, -int(gap.offset)), -factorial(n))
        return Case(both(step.condition, case.condition), case.left, case.value, chain(step.lemma, case.lemma))
    if atom.kind == "binomial" and (args[0] - args[1]).is_constant and sign(args[0], index) > 0:
        return identity("binomial_symmetry", *args)
    return None


def _prevailing(cases: list[Case] | None, index: Atom) -> Case | None:
    return next((case for case in cases or () if _holds(case.condition, index)), None)


def _floor_is(atom: Atom, value: int) -> Case:
    [x], rounded = atom.args, atom.poly
    lemma = chain(
        axiom("floor_bounds", x),
        add(">", (">", rounded + 1 - x), (">=", x - value)),
        add(">", (">=", x - rounded), (">", -x + value + 1)),
        axiom("antisymmetry", rounded - value),
    )
    return Case(both(at_least(x, value), above(constant(value + 1), x)), rounded, constant(value), lemma)


def _holds(statement: Poly, index: Atom) -> bool:
    """From some point on; and if not, it fails from some point on."""
    if statement.kind in RELATIONS:
        return relation(statement.kind, constant(sign(statement.args[0], index))) == TRUE
    if statement.kind in ("and", "or"):
        return connect(statement.kind, (constant(int(_holds(arg, index))) for arg in statement.args)) == TRUE
    if statement.kind != "constant":
        raise Stuck
    return statement == TRUE


def sign(poly: Poly, index: Atom) -> int:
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
    if (term := dominant_term(poly, index)) is None or not term[1].is_constant:
        raise Stuck
    return term[0], term[1].offset
