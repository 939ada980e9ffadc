"""The value of a polynomial at given integers."""

import math
from fractions import Fraction

from prover.kernel.polynomials import terms
from prover.kernel.polynomials.polynomial import Atom, Poly, Rational, constant, rational_power, variable
from prover.search import tuning
from prover.search.arithmetic import sums
from prover.search.arithmetic.budget import Stuck, allowance, spend

Model = dict[str, int]  # a variable that is left out is 0


def at(poly: Poly, model: Model) -> Poly:
    """What is left may still have quantifiers and long sums."""
    return terms.substitute(poly, {variable(name): constant(model.get(name, 0)) for name in sorted(poly.free)})


def integer_at(poly: Poly, model: Model) -> int:
    if not (number := sums.evaluated(at(poly, model))[0]).is_constant:
        raise Stuck
    return int(number.offset)


def holds(statement: Poly, model: Model) -> bool | None:
    """None if a quantifier or a very large number is in the way."""
    with allowance(tuning.Arithmetic.evaluation_work):
        return _value(statement, model, {}) == 1
    return None


def _value(poly: Poly, model: Model, known: dict[Atom, Rational]) -> Rational:
    total: Rational = 0
    for monomial, term in poly.terms.items():
        for atom, degree in monomial:
            if atom not in known:
                known[atom] = _atom_value(atom, model, known)
            term *= known[atom] if degree == 1 else rational_power(known[atom], degree)
        total += term
    spend(1 + len(poly.terms) // 4)
    return total


def _atom_value(atom: Atom, model: Model, known: dict[Atom, Rational]) -> Rational:
    args = (_value(arg, model, known) for arg in atom.args)
    match atom.kind:
        case "variable":
            return model.get(atom.name, 0)
        case "and":
            return int(all(args))
        case "or":
            return int(any(args))
        case ">=":
            return int(next(args) >= 0)
        case "floor":
            return math.floor(next(args))
        case "max":
            return max(args)
        case "inverse":
            return 1 / Fraction(divisor) if (divisor := next(args)) else 0
        case "for" | "exists":
            raise Stuck
        case "sum" | "product":
            members = range(int(next(args)), int(next(args)) + 1)
            parts = (_value(atom.args[2], model | {atom.name: member}, {}) for member in members)
            return sum(parts) if atom.kind == "sum" else math.prod(parts)
    return terms.FUNCTIONS[atom.kind][1](*map(constant, args)).offset
