"""Contradictions among linear inequalities over the reals, in which each monomial is an unknown of its own."""

import math
from collections.abc import Sequence
from fractions import Fraction

from prover.kernel.polynomials.polynomial import ONE, ZERO, Monomial, Poly, add_up
from prover.search.arithmetic.budget import spend

_RIGHT = -1  # the column of the right-hand side
Equation = dict[int, int]


def contradictory(positive: Sequence[Poly], nonnegative: Sequence[Poly]) -> bool:
    """Whether they add up to 0 with weights >= 0, some positive one taking part. The weights are checked."""
    facts = _usable(
        [(poly * poly.denominator, i <= len(positive)) for i, poly in enumerate([ONE, *positive, *nonnegative])]
    )
    equations: dict[Monomial, Equation] = {}
    for column, (poly, _) in enumerate(facts):
        for monomial, c in poly.terms.items():
            equations.setdefault(monomial, {})[column] = int(c)
    scale = {column: 1 for column, (_, strict) in enumerate(facts) if strict} | {_RIGHT: 1}
    weights = _nonnegative_solution(list(equations.values()), scale)
    return (
        all(weight >= 0 for weight in weights.values())
        and any(weight > 0 and facts[column][1] for column, weight in weights.items())
        and add_up(facts[column][0] * weight for column, weight in weights.items()) == ZERO
    )


def _usable(facts: list[tuple[Poly, bool]]) -> list[tuple[Poly, bool]]:
    """Without those that have a term which no other can cancel."""
    while True:
        spend(sum(len(poly.terms) for poly, _ in facts))
        signs = {(monomial, c > 0) for poly, _ in facts for monomial, c in poly.terms.items()}
        kept = [fact for fact in facts if all((monomial, c < 0) in signs for monomial, c in fact[0].terms.items())]
        if len(kept) == len(facts):
            return kept
        facts = kept


def _nonnegative_solution(homogeneous: list[Equation], goal: Equation) -> dict[int, Fraction]:
    """The simplex method with Bland's rule. Every basic solution is 0 until the goal can be met in one pivot."""
    basis: dict[int, Equation] = {}
    pending = sorted(homogeneous, key=len, reverse=True)

    def pivot(row: Equation, column: int) -> None:
        nonlocal goal
        row = row if row[column] > 0 else {j: -c for j, c in row.items()}
        pending[:] = [_eliminated(other, row, column) for other in pending]
        basis.update({j: _eliminated(other, row, column) for j, other in basis.items()})
        basis[column], goal = row, _eliminated(goal, row, column)

    while pending:
        if row := pending.pop():
            pivot(row, max(row))
    while (entering := min((j for j, c in goal.items() if c > 0 and j != _RIGHT), default=None)) is not None:
        leaving = min((j for j, row in basis.items() if row.get(entering, 0) > 0), default=None)
        if leaving is None:
            return {entering: Fraction(1)} | {j: Fraction(-row.get(entering, 0), row[j]) for j, row in basis.items()}
        pivot(basis.pop(leaving), entering)
    return {}


def _eliminated(row: Equation, pivot: Equation, column: int) -> Equation:
    if column not in row:
        return row
    a, b = pivot[column], row[column]
    spend((len(row) + len(pivot)) * (1 + (a * b).bit_length() // 256) // 8 + 1)
    result = {j: c for j in row | pivot if (c := a * row.get(j, 0) - b * pivot.get(j, 0))}
    divisor = math.gcd(*result.values())
    return {j: c // divisor for j, c in result.items()} if divisor > 1 else result
